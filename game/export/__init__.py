"""Writes frames to picture files."""
