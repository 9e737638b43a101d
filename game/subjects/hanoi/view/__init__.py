"""The Tower of Hanoi scene."""
