"""Any recursive function, as a recording of its calls."""
