"""The graph scene in the window."""
