"""Reads users' files, and keeps Stepwell's own in the data folder."""
