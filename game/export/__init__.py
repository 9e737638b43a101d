"""Frames to picture files."""
