"""A short run of random input. `tests.benchmarks.soak` makes a long one."""

import pytest

from tests.scenes.random_input import Monkey, confined_to


@pytest.mark.parametrize("scene", ["hanoi", "fibonacci", "grid"])
def test_random_input(scene, tmp_path):
    with confined_to(tmp_path):
        monkey = Monkey(scene, tmp_path, scene)
        while monkey.events < 900:
            monkey.turn()
        monkey.shell.close()
