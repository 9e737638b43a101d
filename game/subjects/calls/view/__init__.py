"""The call tree in the window."""
