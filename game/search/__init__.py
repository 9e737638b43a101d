"""The searches that run on any space, and the trace from which their steps are read."""
