"""A user's Hanoi solver, or their list of moves: its timeline and its check."""
