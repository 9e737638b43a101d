"""Calls a user's Hanoi solver in its own way, and collects its moves."""
