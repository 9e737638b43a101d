"""Levels from the editors Tiled and LDtk."""
