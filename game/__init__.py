"""Stepwell: recursion and pathfinding, one step at a time."""
