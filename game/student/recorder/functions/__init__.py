"""Checks any function, against its own examples or against a solution."""
