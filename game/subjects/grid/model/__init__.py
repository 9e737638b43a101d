"""Boards, the searches that cross them and the mazes that fill them."""
