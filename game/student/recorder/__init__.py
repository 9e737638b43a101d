"""The child process that runs, records and checks a user's Python. It needs only Python."""
