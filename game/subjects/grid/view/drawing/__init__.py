"""Drawing a board, and all that a run puts on it."""
