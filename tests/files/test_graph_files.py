"""Graphs in each format that Stepwell reads, and the text that it writes."""

import json
import math
from contextlib import suppress

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.core.errors import InputError
from game.core.files.source import Source
from game.subjects.graph.files.reader import looks_like_a_graph, read_graph, read_h
from game.subjects.graph.files.writer import graph_text
from game.subjects.graph.model.graph import Edge, Graph


def source(text, encoding="utf-8"):
    return Source("g.txt", text.encode(encoding))


def read(text, directed=None):
    return read_graph(source(text), directed)


def edges(reading):
    return ", ".join(f"{reading.graph.edge_name(e)} {e.cost:g}" for e in reading.graph.edges)


def graphml(body, keys="", direction="undirected"):
    return f'<graphml>{keys}<graph edgedefault="{direction}">\n{body}</graph></graphml>'


WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
BOTH_WAYS = [
    "S A 2\nA G 3.5",
    "S-A 2\nA-G 3.5",
    "S - A: 2\nA – G = 3.5",
    "S -- A (2)\nA <-> G, 3.5",
    "S - A - 2\nA - G - 3.5",
    "S-A 2, A-G 3.5",
    "S-A-2; A-G-3.5",
    "S A = 2\nA G [3.5]",
    "S - A (cost 2)\nA - G, weight: 3.5",
    "S: A:2\nA: S:2 G:3.5\nG: A:3.5",
    "S A 2\nA G 3.5\nHeuristics:\nS 5\nA: 3\nh(G) = 0",
    "Nodes: 3\nEdges:\nS A 2\nA G 3.5",
    "Vertices: S, A, G\n0 2 0\n2 0 3.5\n0 3.5 0",
    "S A: 2\nA G: 3.5",
    "SA 2\nAG 3.5",
    "SA 2, AG 3.5",
    "S A 2\nAG 3.5\nh: S=1, A=1, G=0",
    "S,A,2,\nA,G,3.5,\n,,,",
    "S;A;2\nA;G;3,5",
    "S A 2\nA G 3,5",
    "S\tA\t2\r\nA\tG\t3.5\r\n",
    '"S","A","2"\n"A","G","3,5"',
    "S,A,2\nA,G,3.5".translate(WIDE),
    "```text\n# roads\nS A 2  # short\n\nA G 3.5\n```",
    "3 2\nS A 2\nA G 3.5",
    "3\n2\nS A 2\nA G 3.5",
    "(S, A, 2)\n(A, G, 3.5)",
    "S A {'weight': 2}\nA G {'weight': 3.5}",
    "from,to,km\nS,A,2\nA,G,3.5",
    "Id,Weight,Target,Source\n1,2,A,S\n2,3.5,G,A",
    "| From | To | Cost |\n|---|---|---|\n| S | A | 2 |\n| A | G | 3.5 |",
    "S: A 2\nA: S 2, G 3.5\nG: A 3.5",
    ",S,A,G\nS,0,2,0\nA,2,0,3.5\nG,0,3.5,0",
    "S A G\n0 2 inf\n2 0 3.5\ninf 3.5 0",
    "S 0 2 -\nA 2 0 3.5\nG - 3.5 0",
    '{"S": {"A": 2}, "A": {"S": 2, "G": 3.5}, "G": {"A": 3.5}}',
    "roads = {\n 'S': [('A', 2)],  # one\n 'A': [('S', 2), ('G', 3.5)], 'G': [('A', 3.5)]}",
    "{'S': [(2, 'A')], 'A': [(2, 'S'), (3.5, 'G')], 'G': [(3.5, 'A')]}",
    "edges = [('S', 'A', 2), ('A', 'G', 3.5)]",
    '{"links": [{"source": "S", "target": "A", "weight": 2}, {"from": "A", "to": "G", "w": 3.5}]}',
    'graph { S -- A [label=2]; "A":n -- G [weight="3.5"] }',
    graphml(
        '<edge source="S" target="A"/><edge source="A" target="G"><data key="d">3.5</data></edge>',
        '<key id="d" for="edge" attr.name="weight"><default>2</default></key>',
    ),
]
ONE_WAY = [
    "S -> A 2\nA -> G: 3.5",
    "S→A 2\nG <- A 3,5",
    "S -2-> A\nA --3.5--> G",
    "directed\nS A 2\nA G 3.5",
    "Source,Target,Type,Weight\nS,A,Directed,2\nA,G,Directed,3.5",
    "{'S': {'A': 2}, 'A': {'G': 3.5}}",
    "[{'id': 'S', 'edges': [{'to': 'A', 'cost': 2}]}, {'id': 'A', 'edges': {'G': 3.5}}]",
    "digraph g { edge [weight=2]; S -> A; subgraph { A -> {G} [weight=3.5] } }",
    'graph: """\nstart_state: S\ngoal_states: G\nS go A 2.0\nA 0:A->G G 3.5\n"""',
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", BOTH_WAYS + ONE_WAY)
def test_each_form_gives_the_same_graph(text, encoding):
    reading = read_graph(source(text, encoding))
    assert edges(reading) == ("S→A 2, A→G 3.5" if text in ONE_WAY else "S–A 2, A–G 3.5")
    assert (reading.start, reading.goals, reading.warnings) == (0, (2,), [])
    assert looks_like_a_graph(source(text, encoding))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A -> B 2\nB C 3", "A→B 2, B–C 3"),
        ("A -> B 2\nB -> A 2", "A→B 2, B→A 2"),
        ("New York,Winston-Salem,2", "New York–Winston-Salem 2"),
        ("New York -> Los Angeles 2", "New York→Los Angeles 2"),
        ("Room 1 -> Room 2", "Room 1→Room 2 1"),
        ("A;B;1.071,25", "A–B 1071.25"),
        ("R&D;1,B,2", "R&D;1–B 2"),
        (",a,b\nA,0,2\nB,2,0", "A–B 2"),
        ("1 2 3\n2 4 5\n3 5 6", "1–2 3, 2–4 5, 3–5 6"),
        ("a-1,b-1", "a-1–b-1 1"),
        ("from,to,cost\nGO:1,b,2\nc - d,b,3", "GO:1–b 2, c - d–b 3"),
        ("a-1 a-2", "a-1–a-2 1"),
        ("0: 1 2\n1: 2", "0→1 1, 0→2 1, 1→2 1"),
        ("g: h\nh: g", "g–h 1"),
        ("0 1 4\n1 2 5\n0 2 6", "0–1 4, 1–2 5, 0–2 6"),
        ("0 1 4\n1 0 0\n4 0 0", "0–1 1, 0–2 4"),
        ("3 2\n1 2\n2 3", "1–2 1, 2–3 1"),
        ("{'A': {'C', 'B'}}", "A→C 1, A→B 1"),
        ("{(0, 0): [(0, 1)], (0, 1): []}", "(0, 0)→(0, 1) 1"),
        ('digraph { a [label="X"]; a -> b -> c }', "X→b 1, b→c 1"),
    ],
)
def test_forms_that_look_alike(text, expected):
    assert edges(read(text)) == expected


def test_the_note_says_what_was_chosen():
    assert read("A B\nB C").note == (
        "g.txt: 3 nodes and 2 edges, undirected, start chosen at A, goal chosen at C"
    )


def test_settings():
    reading = read("start: b\ngoal: A, X\nh: A=1, B=2, X=0\nA B\nnode: X")
    assert reading.graph.names == ("X", "A", "B")
    assert (reading.start, reading.goals, reading.graph.h) == (2, (1, 0), (0, 1, 2))
    assert read("goal: none\nA B").goals == ()


@pytest.mark.parametrize(
    "theirs",
    [nx.petersen_graph(), nx.star_graph(4), nx.path_graph("SAG"), nx.cycle_graph(4, nx.DiGraph)],
)
def test_an_adjacency_list_from_networkx(theirs, tmp_path):
    nx.write_adjlist(theirs, file := tmp_path / "g.adjlist")
    text, wanted = file.read_text(), {(str(a), str(b)) for a, b in theirs.edges}
    assert looks_like_a_graph(source(text))
    for reading, directed, is_guessed in (
        (read(text), theirs.is_directed(), not theirs.is_directed()),
        (read("directed\n" + text), True, False),
        (read(text + "undirected"), False, False),
        (read(text, directed=True), True, False),
    ):
        names, found = reading.graph.names, reading.graph.edges
        assert {(names[it.source], names[it.target]) for it in found} == wanted
        assert {it.one_way for it in found} == {directed}
        assert any("add the line: directed" in it for it in reading.warnings) == is_guessed


def test_the_direction_can_be_overridden():
    assert edges(read("A B 2\nB A 3", directed=True)) == "A→B 2, B→A 3"
    assert edges(read("A -> B 2", directed=False)) == "A–B 2"


@pytest.mark.parametrize(
    ("text", "expected", "warning"),
    [
        ("A B 3\nB A 2", "A–B 2", "two costs"),
        ("A B 3\nA -> B 2", "A→B 2, B→A 3", "two costs"),
        ("A B 3\nB C", "A–B 3, B–C 1", "Line 2: Some edges have no cost"),
        ("5 5 4\n1 2\n2 3\n3 4\n1 4", "1–2 1, 2–3 1, 3–4 1, 1–4 1", "read as counts"),
        ("source,target,year\nA,B,1999", "A–B 1", "year isn’t named cost"),
        ("{'A': {'x': 1, 'y': 2}}", "A→x 1, A→y 2", "No neighbour is also a key"),
        ("A b\nB C", "A–b 1, B–C 1", "b and B are two different nodes"),
        ("A,B 2", "A–B 2 1", "Line 1: 'B 2' was read as one name"),
        ("1 2 3\n2\n3 2", "1→2 1, 1→3 1, 3→2 1", "a node and its neighbours"),
        ("NY 19\nTX 29", "NY–19 1, TX–29 1", "Line 1: 'NY' was read as one name. If it is two"),
        ("Rome A 2\nAB 3", "Rome–A 2, AB–3 1", "Line 2: 'AB' was read as one name"),
        ("9 9\nA B 3", "A–B 3", "don’t match"),
        ("0 2 999\n2 0 999\n999 999 0", "0–1 2", "999 was read as no edge"),
    ],
)
def test_doubts(text, expected, warning):
    reading = read(text)
    assert edges(reading) == expected
    assert warning in reading.warnings[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A B 2\nB C -1", "Line 2: The edge B–C costs -1"),
        ("A B 2\nB C 1\nC D x", "Line 3: 'x' isn’t a number"),
        ("A B 2\nB C 1\nC D 1 2 3", "Line 3: Can’t read"),
        ("A;B;2\nB;C;1,234", "Line 2: 1,234 could be 1234 or 1.234"),
        ("A B\nh: Z=1", "Line 2: Z has an h"),
        ("A B\nstart: Z", "Line 2: The graph has no node named 'Z'"),
        ("0 1 1 1\n1 0 1\n1 1 0 1\n1 1 1 0", "Line 2: Each row"),
        ("{'A': {'B': 1},\n'B': {'A': print(1)}}", r"Line 2: 'print\(1\)' isn’t a number"),
        ("{'A': ['B'],\n'B': ['A'}", "Line 2: Can’t read this as Python"),
        ("graph {\na -- b\nb -- c [label=-2] }", "Line 3: The edge b–c"),
        (graphml("<node id='a'>"), "Line 2"),
    ],
)
def test_a_mistake_is_named_with_its_line(text, message):
    with pytest.raises(InputError, match=f"^g.txt: {message}"):
        read(text)
    assert looks_like_a_graph(source(text))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[" * 100_000,
        "9999999 1\n1 2",
        "graph " + "{" * 50 + "}" * 50,
        "graph {" + "a -- b;" * 100_000 + "}",
        '<!DOCTYPE g [<!ENTITY a "b">]><graphml/>',
        "A " * 1_000_000,
        "\n" * 1_000_000,
        "A" * 41 + " B",
    ],
    ids=lambda text: text[:12],
)
def test_input_past_a_limit_is_refused(text):
    with pytest.raises(InputError):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "S.#\n..E",
        "S,#,12\n.,.,E",
        "0 1 0\n0 0 0\n1 1 0",
        "0 1 0\n0 0 0\n1 1 0\n0 0 0",
        "0 0 0 0\n" * 4,
        "[[0, 1, 0, 0], [0, 0, 0, 1], [1, 1, 0, 0], [0, 0, 0, 0]]",
        '{"maze": [[0, 1], [0, 0]]}',
        '{"height": 1, "layers": [{"data": [1, 0], "name": "walls"}], "width": 2}',
        '<?xml version="1.0"?><map width="2"></map>',
        "type octile\nheight 2\nwidth 2\nmap\n..\n.@",
        "version 1\n0\ta.map\t9\t9\t1\t1\t2\t2\t1.4\n0\ta.map\t9\t9\t1\t2\t2\t2\t1",
        "image: map.pgm\norigin: [1, 0, 2]\nnegate: 0\nfree_thresh: 0",
        "4,8,9\n7,8,7\n4,3,7\n8,2,6",
        "hello world",
    ],
)
def test_a_board_does_not_look_like_a_graph(text):
    assert not looks_like_a_graph(source(text))


def test_a_large_file_is_judged_by_its_start():
    rows = [[int(abs(x - y) == 1) for x in range(300)] for y in range(300)]
    assert looks_like_a_graph(source(json.dumps(rows)))
    assert looks_like_a_graph(source("\n".join(" ".join(map(str, row)) for row in rows)))
    assert looks_like_a_graph(source(json.dumps({n: {n + 1: 2} for n in range(9999)})))
    assert not looks_like_a_graph(source(json.dumps([[1 - x for x in row] for row in rows])))


def test_a_street_map_is_in_metres_and_no_line_is_longer_than_its_edge():
    def data(**values):
        return "".join(f'<data key="{key}">{value}</data>' for key, value in values.items())

    body = (
        f'{data(crs="epsg:4326")}<node id="1">{data(x=10, y=60)}</node>'
        f'<node id="2">{data(x=10.01, y=60.01)}</node>'
        f'<edge source="1" target="2">{data(length=1243.1)}</edge>'
    )
    graph = read(graphml(body, direction="directed")).graph
    south, north = graph.positions
    assert north[1] < south[1]
    assert 1240 < math.dist(south, north) <= graph.edges[0].cost == 1243.1


def test_positions_in_dot_are_turned_over():
    assert read('graph { a [pos="0,0!"]; b [pos="1,2"] }').graph.positions == ((0, 0), (1, -2))


@pytest.mark.parametrize(
    "text",
    ["S=6,A=4.5", "h: S=6; A=4,5", "S 6\nA 4.5", "node,h\nS,6\nA,4.5", "{'S': 6, 'A': 4.5}"],
)
def test_h(text):
    assert read_h(text) == {"S": 6, "A": 4.5}


def test_h_with_numbers_for_names_and_with_a_mistake():
    assert read_h("1=6,2=4") == {"1": 6, "2": 4}
    with pytest.raises(InputError, match="Line 2"):
        read_h("S=6\nA=far")


@given(st.sampled_from(BOTH_WAYS + ONE_WAY), st.data())
def test_a_damaged_file_is_read_or_refused(text, data):
    at, length = data.draw(st.integers(0, len(text))), data.draw(st.integers(0, 9))
    text = text[:at] + data.draw(st.text("\n\t ,;:'\"()[]{}->0A", max_size=4)) + text[at + length :]
    looks_like_a_graph(source(text))
    with suppress(InputError):
        read(text)


NAMES = st.text(min_size=1, max_size=6).filter(str.isprintable) | st.sampled_from(
    [
        "0",
        "1",
        "2",
        "3",
        "h",
        "none",
        "start",
        "end",
        "x",
        "inf",
        "a b",
        '"',
        "\\",
        "#",
        "\uff21",
        " ",
    ]
)
NUMBERS = st.sampled_from([0, 1, 2, 3]) | st.floats(0, 1e12)


@given(st.lists(NAMES, min_size=1, max_size=4, unique=True), st.data())
def test_written_text_is_read_back(names, data):
    nodes = st.integers(0, len(names) - 1)
    kept, ways = [], set()
    for edge in data.draw(st.lists(st.builds(Edge, nodes, nodes, NUMBERS, st.booleans()))):
        own = {edge[:2]} if edge.one_way else {edge[:2], edge[1::-1]}
        if not own & ways:
            ways |= own
            kept.append(edge)
    h = data.draw(st.just(()) | st.tuples(*[NUMBERS] * len(names)))
    graph, start = Graph(tuple(names), tuple(kept), h), data.draw(nodes)
    goals = tuple(data.draw(st.lists(nodes, unique=True)))
    assert read(graph_text(graph, start, goals))[:3] == (graph, start, goals)
