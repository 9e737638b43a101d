"""The host of a subject, and the window around it."""
