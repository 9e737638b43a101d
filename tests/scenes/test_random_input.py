"""A short run of random input. `tests.benchmarks.soak` makes a long one."""

import pytest

from tests.scenes.random_input import STARTS, Monkey, confined_to


@pytest.mark.parametrize("start", STARTS)
def test_random_input(start, tmp_path):
    with confined_to(tmp_path):
        monkey = Monkey(start, tmp_path, *STARTS[start])
        while monkey.events < 900:
            monkey.turn()
        monkey.shell.close()
