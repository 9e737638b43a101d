"""Stepwell: recursion and pathfinding, one step at a time."""

import os

__version__ = "2.0.0"

# pygame greets on standard output as it is imported.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
