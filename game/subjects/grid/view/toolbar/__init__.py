"""The pathfinding scene's toolbar, with its menus and panels."""
