"""The scene in which a user's own solver, or their list of moves, moves the disks."""
