"""Calls a user's search in its own way, watches it, and checks what it returns."""
