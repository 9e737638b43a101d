"""Call trees: Fibonacci from formulas, or any function from a recording."""
