"""Draws a graph, and a search on it."""
