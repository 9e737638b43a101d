"""Recognises, runs and checks a search that takes a graph with named nodes."""
