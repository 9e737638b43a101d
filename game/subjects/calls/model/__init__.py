"""Recursive Fibonacci, call by call."""
