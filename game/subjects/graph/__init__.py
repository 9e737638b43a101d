"""Searches on graphs with named nodes."""
