"""A grid's files: saved scenes, boards, examples and scenarios."""
