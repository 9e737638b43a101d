"""The runs that a call tree shows: Fibonacci's three methods, and any function."""
