"""The grid's two timelines: searches crossing a board, and a maze being built on one."""
