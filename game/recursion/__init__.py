"""Call trees, and the recording of a user's function."""
