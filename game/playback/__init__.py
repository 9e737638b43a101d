"""Timelines, which can show any step of a run, and the player that moves along them."""
