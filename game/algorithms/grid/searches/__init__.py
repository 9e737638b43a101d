"""The searches. Each is a generator that expands one node a step, and keeps notes in its Leg."""
