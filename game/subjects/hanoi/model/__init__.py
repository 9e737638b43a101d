"""The Tower of Hanoi: its rules, its solver and a game's setup."""
