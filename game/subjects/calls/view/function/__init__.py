"""The call tree of any function: an example, or the user's own."""
