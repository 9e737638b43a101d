"""Reads, runs and judges a user's Python."""
