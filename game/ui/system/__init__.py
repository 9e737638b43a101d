"""The real window and speaker, and all that differs between systems and pygame versions."""
