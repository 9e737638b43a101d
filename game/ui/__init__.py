"""The window, drawing, input and controls. Nothing here knows about a subject."""
