"""The pathfinding scene."""
