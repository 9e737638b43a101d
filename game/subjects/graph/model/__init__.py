"""Graphs, the rules of a search, and its run."""
