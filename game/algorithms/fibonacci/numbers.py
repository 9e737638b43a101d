"""The Fibonacci numbers. Views get them from the call tree, and not from here."""

from functools import cache


@cache
def fibonacci(n: int) -> int:
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)
