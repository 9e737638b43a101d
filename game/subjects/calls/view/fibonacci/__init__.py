"""The Fibonacci tree scene."""
