"""The screen for choosing a puzzle, and the player's progress through them."""
