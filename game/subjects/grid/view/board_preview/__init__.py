"""The dialog that shows how a board was read, and lets the user correct it."""
