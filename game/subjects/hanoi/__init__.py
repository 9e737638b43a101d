"""The Tower of Hanoi: a game, its solver, and a user's own solver."""
