"""`stepwell graph`, and the files that `open` takes for graphs."""

import csv
import json
from xml.etree import ElementTree

import pytest

from game.cli.main import main
from game.core.document import Document, document_json, parse_document
from game.core.errors import InputError
from game.subjects.graph.files.format import example, example_fields
from game.subjects.graph.model.graph import Edge
from tests.files.test_saved import stored

SIX = "start: S\ngoal: G\nh: S=6, A=4, B=6, C=2, D=3, G=0\n" + "\n".join(
    ["S A 2", "S B 3", "S D 7", "A C 3", "B D 4", "C D 1", "C G 5", "D G 3"]
)
OWN_BFS = """
def bfs(graph, start, goal):
    queue, seen = [[start]], {start}
    for path in queue:
        if path[-1] == goal:
            return path
        for node in graph[path[-1]]:
            if node not in seen:
                seen.add(node)
                queue.append(path + [node])
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "six.txt").write_text(SIX)
    return tmp_path


@pytest.mark.parametrize("command", ["graph", "open"])
def test_the_report_of_six_nodes(report, command):
    run = {"algorithm": "astar", "label": "astar", "found": True, "cost": 9}
    run |= {"path": list("SACDG"), "order": list("SACBDG"), "expanded": 6}
    assert report(command, "six.txt") == {
        **{"scene": "graph", "nodes": 6, "edges": 8, "directed": False, "start": "S"},
        **{"goals": ["G"], "optimal_cost": 9, "warnings": []},
        "heuristic": {"admissible": True, "consistent": True},
        "runs": [run | {"optimal": True, "guaranteed": True}],
    }


def test_open_reads_a_shared_flag_as_the_scene_of_its_file_does(report, board_file):
    flags = "--start", "b", "--goal", "A,c", "--order", "reverse", "--algorithm", "dfs,ucs"
    found = report("open", "six.txt", *flags)
    assert [run["path"] for run in found["runs"]] == [list("BDGC"), list("BSA")]
    assert report("open", board_file("S../..E"), "--start", "1,0")["start"] == [1, 0]


def test_with_no_goal_every_node_has_its_cost_and_parent(report):
    reached = report("graph", "six.txt", "--goal", "none", "--algorithm", "ucs")["runs"][0][
        "reached"
    ]
    pairs = {name: (each["cost"], each["parent"]) for name, each in reached.items()}
    assert pairs == {
        **{"S": (0, None), "A": (2, "S"), "B": (3, "S")},
        **{"C": (5, "A"), "D": (6, "C"), "G": (9, "D")},
    }


def test_a_matrix_is_a_graph_unless_a_board_is_asked_for(report, folder):
    (folder / "m.csv").write_text("0,4,0,19\n4,0,12,0\n0,12,0,2\n19,0,2,0\n")
    assert report("open", "m.csv")["optimal_cost"] == 18
    assert report("grid", "m.csv", "--walls", "19")["scene"] == "grid"


def test_h_comes_from_pairs_a_file_or_straight_lines(report, folder):
    (folder / "h.txt").write_text("S 1\nA 20\n")
    for given in "S=1,A=20", "h.txt":
        found = report("graph", "six.txt", "--h", given)
        assert (found["heuristic"]["admissible"], found["runs"][0]["cost"]) == (False, 10)
    (folder / "p.dot").write_text('graph { S [pos="0,0"]; G [pos="3,4"]; S -- G [weight=5] }')
    assert main(["graph", "p.dot", "--h", "straight", "--save", "p.json"]) == 0
    assert parse_document((folder / "p.json").read_bytes()).content.graph.h == (5, 0)


def test_a_wrong_order_exits_1_and_says_why(capsys):
    assert main(["graph", "six.txt", "--mark", "s, a, c, b, d"]) == 0
    assert main(["graph", "six.txt", "--mark", "S A C D G"]) == 1
    assert "Step 4 is B." in capsys.readouterr().out
    assert main(["graph", "six.txt", "--mark", "S A C D G", "--json"]) == 1
    marked = json.loads(capsys.readouterr().out)["mark"]
    assert (marked["first_wrong"], marked["right_with"]) == (4, ["--ties newest"])


def test_the_list_has_the_queue_and_no_formula(capsys, folder):
    (folder / "f.txt").write_text('S "=1+1" 2\nS G 5\n')
    assert main(["graph", "f.txt", "--list"]) == 0
    rows = list(csv.reader(capsys.readouterr().out.splitlines()))
    assert [(row[1], row[-1]) for row in rows[1:]] == [
        ("S", "'=1+1=2; G=5"),
        ("'=1+1", "G=5"),
        ("G", ""),
    ]


def test_a_users_search_races_and_a_saved_one_needs_trust(report, folder):
    (folder / "mine.py").write_text(OWN_BFS)
    own, _ours = report("graph", "six.txt", "--algorithm", "mine.py,astar")["runs"]
    assert (own["path"], own["cost"], own["optimal"]) == (list("SDG"), 10, False)
    assert own["order"] == list("SABDCG")
    assert main(["graph", "six.txt", "--algorithm", "mine.py", "--save", "own.json"]) == 0
    assert main(["open", "own.json", "--json"]) == 2
    assert report("open", "own.json", "--trust")["runs"][0]["cost"] == 10


def test_the_svg_names_the_nodes_and_the_rules(folder):
    assert main(["graph", "six.txt", "--ties", "newest", "--export", "key.svg"]) == 0
    words = " ".join(ElementTree.parse(folder / "key.svg").getroot().itertext())
    assert "Ties: newest first" in words
    assert set("SABCDG") <= set(words.split())


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("graph six.txt --start X", "no node 'X'"),
        ("open six.txt --ties first", "--ties"),
        ("open six.txt --algorithm jps", "'jps' is not valid"),
        ("graph six.txt --h straight", "positions"),
        ("graph six.txt --h S=-1", "-1"),
        ("graph six.txt --random 8", "only one"),
        ("graph --random 3", "from 6 to 15"),
        ("graph --seed 3", "--random"),
        ("graph --goal none --algorithm bidirectional-dijkstra", "one goal"),
        ("graph --algorithm bfs,dfs --mark S", "only one"),
        ("graph six.txt --save six.txt --goal A", "six.txt"),
    ],
)
def test_a_bad_command_names_its_cause(words, cause, capsys, folder):
    assert main([*words.split(), "--json"]) == 2
    assert cause in capsys.readouterr().err
    assert (folder / "six.txt").read_text() == SIX


def test_a_stored_graph_opens_whole():
    scene, setup, step = parse_document(stored("graph"))
    graph = setup.graph
    assert (scene, step, graph.names) == ("graph", 2, ("S", "A", "G", "Far away"))
    assert graph.edges == (Edge(0, 1, 2), Edge(1, 2, 0.25, True), Edge(2, 2, 1), Edge(3, 1, 7))
    assert (graph.h, setup.start, setup.goals) == ((3, 1.5, 0, 0), 0, (2, 3))
    assert [racer.text for racer in setup.racers] == ["astar:revisit=never", "dfs"]
    assert setup.rules.ties == "newest"


@pytest.mark.parametrize("name", example_fields())
def test_an_example_is_the_same_after_saving(name):
    document = Document("graph", example(name).setup, 1)
    assert parse_document(document_json(document)) == document


@pytest.mark.parametrize(
    "change",
    [
        {"edges": "0 9 1 0"},
        {"edges": "0 1 -1 0"},
        {"edges": "0 1 1 0; 1 0 2 1"},
        {"edges": "0 1 nan 0"},
        {"h": "1 2"},
        {"positions": "1 2 3"},
        {"nodes": ["S", "S", "G", "Far away"]},
        {"nodes": [[], "A"]},
        {"start": "X"},
        {"algorithms": []},
        {"ties": "first"},
    ],
)
def test_a_damaged_file_is_refused(change):
    with pytest.raises(InputError):
        parse_document(json.dumps(json.loads(stored("graph")) | change).encode())


def test_a_worksheet_has_every_h_and_its_answer_may_have_short_names(folder):
    assert main(["graph", "--example", "romania", "--step", "0", "--export", "w.svg"]) == 0
    texts = list(ElementTree.parse(folder / "w.svg").getroot().itertext())
    graph = example("romania").setup.graph
    for name, h in zip(graph.names, graph.h, strict=True):
        assert (f"h {h:g}" in texts) != (f"{name}={h:g}" in " ".join(texts)), name
    assert main(["graph", "--example", "romania", "--mark", "A S Rimnicu Fag P B"]) == 0


def test_a_table_of_h_needs_no_heading(report, folder):
    (folder / "t.txt").write_text("S A 1\nA G 2\n\nS 9\nA 2\nG 0\n")
    found = report("graph", "t.txt")
    assert (found["nodes"], found["heuristic"]["admissible"]) == (3, False)
    assert "as a node and its h" in found["warnings"][0]
