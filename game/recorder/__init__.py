"""The child process that runs a user's Python and records its calls. It needs only Python."""
