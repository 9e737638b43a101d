"""Changing a board with the pointer or the keyboard."""
