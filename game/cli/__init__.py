"""The command line: arguments in, and a window, JSON or a picture out."""
