"""The searches. Each is a generator that expands one node per step, and records it in a Leg."""
