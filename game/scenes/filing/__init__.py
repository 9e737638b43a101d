"""The window's dealings with files: opening, saving, autosaving and exporting."""
