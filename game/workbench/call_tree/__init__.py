"""Lays out and draws any call tree."""
