"""The window, drawing, input and controls. Nothing here knows about a subject."""

import os

# pygame greets on standard output as it is imported.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
