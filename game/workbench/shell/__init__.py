"""The window around the scenes: the top bar, help, preferences and the routing of input."""
