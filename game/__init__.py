"""Stepwell: recursion and pathfinding, one step at a time."""

import os

# pygame greets on standard output as it is imported.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
