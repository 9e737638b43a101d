"""Boards in the formats that people bring. `reader` is the way in, and `writer` the way out."""
