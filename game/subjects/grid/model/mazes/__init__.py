"""The mazes. Each is a generator of changes to a board's cells, in the order that it makes them."""
