"""Saved files, each of which holds a whole scene."""
