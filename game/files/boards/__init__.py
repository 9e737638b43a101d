"""Board files in many formats. `reader` reads them, and `writer` writes them."""
