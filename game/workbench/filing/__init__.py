"""The window's file handling: opening, saving, autosaving and exporting."""
