"""What the pathfinding scene can be doing, with one class for each mode."""
