import random

import networkx as nx
import pytest

from game.student.recorder.syntax import CallGraph, parse


def source_of(graph):
    return "".join(f"def f{n}(): {'; '.join(f'f{to}()' for to in graph[n]) or 0}\n" for n in graph)


@pytest.mark.parametrize("seed", range(30))
def test_it_agrees_with_networkx(seed):
    expected = nx.gnm_random_graph(14, 16, seed, directed=True)
    expected.add_edge(*[random.Random(seed).randrange(14)] * 2)
    found = CallGraph(parse(source_of(expected)))
    assert found.recursive == {f"f{n}" for cycle in nx.simple_cycles(expected) for n in cycle}
    assert found.reached_from(["f0"]) == {f"f{n}" for n in {0, *nx.descendants(expected, 0)}}
    assert found.leading_to(["f0"]) == {f"f{n}" for n in {0, *nx.ancestors(expected, 0)}}


def test_a_ring_of_five_thousand_functions_is_recursive():
    assert len(CallGraph(parse(source_of(nx.cycle_graph(5000, nx.DiGraph)))).recursive) == 5000
