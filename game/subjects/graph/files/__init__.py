"""The files that hold a graph."""
