"""The fields of a saved Fibonacci tree."""

from game.core.files.versioned_json import Fields
from game.subjects.calls.model.fibonacci import FibonacciSetup, Method


def write(setup: FibonacciSetup) -> dict[str, object]:
    return {"n": setup.n, "base": setup.base, "method": setup.method, "comparing": setup.comparing}


def read(fields: Fields) -> FibonacciSetup:
    usual = FibonacciSetup()
    return FibonacciSetup(
        fields.get("n", int),
        fields.get("base", int, usual.base),
        fields.choice("method", {method: method for method in Method}, usual.method),
        fields.get("comparing", bool, usual.comparing),
    )
