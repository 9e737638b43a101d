"""Legends that the user gives, and those that the evidence chooses or doubts."""

import random

import networkx as nx
import numpy as np
import pytest

from game.subjects.grid.files.boards.legend import legend_text, parse_legend
from game.subjects.grid.files.boards.weighing import shortest_legend
from game.subjects.grid.model.board import Board, Cell, Marker, Regions
from game.subjects.grid.model.mazes.table import MAZES
from game.subjects.grid.timelines.maze import MazeTimeline
from tests.files.reading import read, refusal, seen

MAZE = "#######/#.....#/#####.#/#.....#/#.#####/#.....#/#######"


def drawn(rows, old="", new=""):
    return rows.translate(str.maketrans(old + "/", new + "\n"))


def warnings(text, **options):
    return " ".join(read(text, **options).warnings)


@pytest.mark.parametrize(
    ("text", "legend", "board"),
    [
        ("oW~\n.~*", "W=wall,~=3,o=start,*=goal", "S # 3 / . 3 E"),
        ("1,29,7\n1,1,1", "29=wall,other=floor", "S # . / . . E"),
        ("1.0,2.5,300\n1,1,1", "2.5=4, 300 = Wall", "S 4 # / . . E"),
        ("S#~\n?.E", ".=floor,other=wall", "S # # / # . E"),
        ("S,.\n.,E", "comma=wall", "S # . / . # E"),
        ("S .\n..\n..E", "space=wall", "S # . / . . # / . . E"),
        ("S.o\n..E", "o=start", ". . S / . . E"),
        ("S=E\n.$.", "==wall,$=bomb", "S # E / . ! ."),
        ("0,1,0\n0,1,2", "2=goal", "S # . / . # E"),
        ("1,0,9\n1,1,1", "9=3", "S # 3 / . . E"),
        ("tree,grass\nS,E", "tree=wall,grass=2", "# 2 / S E"),
        ("S.E", "W=wall", "S . E"),
        ("０１\n００", "１=5", "S 5 / . E"),  # noqa: RUF001
    ],
)
def test_a_legend_names_meanings_and_the_rest_is_as_usual(text, legend, board):
    assert seen(text, legend=legend) == board


def test_a_legend_reads_back_from_its_text():
    text = "space=wall,comma=7,other=floor,#ff0000=start,-1=goal,==bomb"
    assert legend_text(parse_legend(text)) == text


@pytest.mark.parametrize(
    "text",
    [
        *(
            drawn(MAZE, "#.", pair)
            for pair in ("0 ", "W.", "XO", "T ", "■□", "═ ", "#=", "#-", "x-")
        ),
        drawn(MAZE, "#.", "WF"),
        "\n".join(" ".join(row) for row in drawn(MAZE, ".", " ").split("\n")),
        drawn(MAZE).translate(str.maketrans({"#": "wall,", ".": "path,"})),
        drawn(MAZE, "#.", "１０"),  # noqa: RUF001
        *(f"{size}\n{drawn(MAZE)}" for size in ("3 3", "7\n7", "5 5")),
        "7\n7\n" + "\n".join(" ".join(row) for row in drawn(MAZE, "#.", "10").split("\n")),
        drawn(MAZE) + "\nDrawn by hand",
        " _____ \n|____ |\n| ____|\n|_____|",
        "int m[7][7] = { // rows\n{"
        + ",".join(drawn(MAZE, "#.", "10")).replace(",\n,", "},\n{")
        + "}};",
        'String[] m = new String[] {"' + MAZE.replace("/", '", /* a row */ "') + '"};',
        '{"name": "a", "level": {"rows": ["' + MAZE.replace("/", '", "') + '"]}}',
        ",".join(drawn(MAZE, "#.", "10"))
        .replace(",\n,", ",,a remark, with 2\n", 1)
        .replace(",\n,", "\n"),
    ],
)
def test_one_maze_in_the_forms_that_evidence_makes_plain(text):
    assert (seen(text), warnings(text)) == (seen(drawn(MAZE)), "")


@pytest.mark.parametrize(
    ("text", "walls", "board"),
    [
        ("0000\n0110\n0000\n01", None, "S . . . / . # # . / . . . . / . # . E"),
        ("_____\n__|__\n_____", None, "S . . . . / . . # . . / . . . . E"),
        ("S,.T\n.,.T\n...E", "T,~", "S # . # / . # . # / . . . E"),
        ("start,path,wall\nwall,path,wall\nwall,path,goal", None, "S . # / # . # / # . E"),
        ("S,.,wall\n.,.,wall\n.,E,wall", None, "S . # / . . # / . E #"),
        ("S99E\n.###\n...E", None, "S 9 9 . / . # # # / . . . E"),
    ],
)
def test_boards_that_only_look_like_another_form(text, walls, board):
    assert seen(text, walls) == board


def test_a_legends_entry_that_matches_nothing_is_noted():
    assert "no cell has “Q”" in read("S.E", legend="Q=wall").note


def test_posts_are_walls_whatever_their_symbol():
    for post in ".o+":
        text = drawn("o-o-o/|S|E|/o o o/|   |/o-o-o", "o", post)
        assert seen(text) == "# # # # # / # S # E # / # . # . # / # . . . # / # # # # #"


def test_a_header_of_names_and_a_column_of_remarks_are_skipped():
    assert seen("one,two,six,Remarks\n0,1,0,door\n0,0,0,\n") == "S # . / . . E"


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (drawn(MAZE, "#.", "01"), "--legend '0=wall,1=floor'"),
        (drawn(MAZE, "#.", "8."), "--legend '8=wall'"),
        (drawn(MAZE, "#", "_").replace(".", " "), "--legend '_=wall'"),
        ("1 0 0 0\n1 1 0 1\n0 1 0 0\n0 1 1 1", "--legend '1=floor,0=wall'"),
        ("7 7\n1 5\n3 1\n" + drawn(MAZE), "--start 1,5 --goal 3,1"),
        (drawn(MAZE) + "\nstart: 5 1\nend: 1 5", "--start 5,1 --goal 1,5"),
        ('{"maze": [[0, 0], [0, 0]], "start": [1, 0], "end": [0, 1]}', "--start 1,0 --goal 0,1"),
        ("9 4\n" + drawn(MAZE), "isn’t the size of the 7×7 board"),
        (drawn(MAZE) + "\n\n" + drawn(MAZE), "may be several boards"),
        (".#..\n##..\n....", "--start 2,0 --goal 3,2"),
        ("[5,5]\n(2,2)\n(2,3)", "edges or coordinates"),
        ("20\n3\n0\n0\n19\n19", "edges or coordinates"),
        ("1 1 3 0\n1 0 1 1\n1 1 0 4", "3=start,4=goal"),
        ("0 1 5\n0 2 3\n1 3 4\n2 3 9", "a list of edges"),
        ("0,2,0,0,4\n2,0,1,0,0\n0,1,0,3,0\n0,0,3,0,5\n4,0,0,5,0", "a graph’s edges"),
        ("0 1 0 0\n0 1 0\n0 0 0 0\n0 0 1 0", "different lengths"),
        ("S....\n.BB..\n...B.", "'B=wall'"),
        ("#####\n#K.D#\n#####", "has guessed"),
        ("XXXXXXX\nX--K--X\nX-XXX-X\nX-----X\nXXXXXXX", "'-=floor,K=floor'"),
        ("010\nS1E\n010", "With “1” as floor, there is one"),
        ("S-.-.\n####|\nE-.-.", "--legend '-=floor,|=floor'"),
        ("#####\n#S*E#\n#.*.#\n#####", "--legend '*=floor'"),
        (
            "#######\n#SO#OE#\n#OO#OO#\n#######",
            "no path, and Stepwell has guessed the meaning of “O”",
        ),
        ("WWWWWWW\nWS.W.EW\n" + "W..W..W\n" * 4 + "WWWWWWW", "There is no path"),
        ("#S###\n#..E#\n###X#", "--legend 'E=floor,X=goal'"),
        ("#####\n#S@E#\n#...#\n#####", "--legend '@=start,S=floor'"),
        ("WWWWWWW\nWS....W\nWWWWW.W\nW9....W\nWWWWWWW", "9=goal"),
        ("S#E\n # \n   \n###", "Line 3 has only spaces"),
        ("S#E\n # \n   \n", "Line 3 has only spaces"),
        ("S.E\n..B", "are all read as goals"),
        ("m = [[0, 0], [0, 0]]\nn = [[1]]", "Only the first list"),
        (drawn("##########/#S.....C.#/#........#/#..##....#/#.......E#/##########"), "'C=wall'"),
    ],
)
def test_a_doubt_is_a_warning(text, warning):
    assert warning in warnings(text)


def test_what_the_user_has_settled_is_no_doubt():
    assert warnings(drawn(MAZE, "#.", "01"), walls="1", needs_ends=False) == ""
    assert warnings(".#.", markers={Marker.START: Cell(2, 0), Marker.GOAL: Cell(0, 0)}) == ""
    assert warnings(".#\n#.", squeezes=True) == ""


@pytest.mark.parametrize(
    "text",
    [
        "S#E",
        "+-+-+\n|S|E|\n+-+-+",
        "S,wall,E",
        "00000\n01110\n00010\n01110\n00000",
        "1,1,0,5\n1,9,0,1\n1,1,1,1",
        "..5\n.#.\n...",
        "6 9 2 8 9 7\n7 3 5 0 5 9\n2 7 9 0 3 9\n7 0 0 0 6 4\n2 2 9 0 2 2",
        "S,.,.,.\n.,#\n.,.,.,E",
        "4,8,9\n7,8,7\n4,3,7\n8,2,6",
        "Level 2 - exit in 30 moves\n...\n.#.\n...",
        "#.###\n#...#\n#...#\n###.#",
        "%%%%%%\n%P..o%\n%.G..%\n%%%%%%",
    ],
)
def test_a_clean_board_has_no_warning(text):
    assert warnings(text) == ""


@pytest.mark.parametrize("name", ["backtracker", "kruskal", "division"])
@pytest.mark.parametrize("symbols", ["#.", "# ", "10", "X_"])
def test_nor_has_a_generated_maze(name, symbols):
    for side in 5, 9, 21:
        terrain = MazeTimeline(Board.empty(side, side), MAZES[name], side).board.terrain
        assert warnings("\n".join("".join(symbols[c] for c in row) for row in terrain)) == ""


def test_a_symbol_with_no_evidence_is_refused_with_a_flag_that_works():
    text = "S.#.\n.~#.\n.~.E"
    assert refusal(text).endswith(
        "unknown symbol '~'. Say what it means, such as with --legend '~=floor'"
    )
    assert seen(text, legend="~=floor") == "S . # . / . . # . / . . . E"


def test_the_shortest_legend_gives_the_same_board():
    chance = random.Random(1)
    for _board in range(300):
        symbols = chance.sample("#.0123 5~WSEo*", 4)
        text = "\n".join("|" + "".join(chance.choices(symbols, k=4)) + "-" for _row in range(4))
        wanted = {each: chance.choice([0, 1, 1, 7]) for each in "|-" + "".join(symbols)} | {"-": 1}
        whole = read(text, legend=legend_text(wanted))
        shortest = shortest_legend(whole.sheet, whole.legend)
        assert read(text, legend=legend_text(shortest)).board == whole.board


@pytest.mark.parametrize("diagonally", [False, True])
def test_regions_are_the_components_that_networkx_finds(diagonally):
    for seed in range(20):
        is_open = np.random.default_rng(seed).random((13, 17)) < (0.4 if diagonally else 0.6)
        graph = nx.grid_2d_graph(*is_open.shape)
        if diagonally:
            graph = nx.strong_product(*map(nx.path_graph, is_open.shape))
        graph = graph.subgraph(map(tuple, np.argwhere(is_open).tolist()))
        labels = Regions(is_open, diagonally).labels
        found = {frozenset(map(tuple, np.argwhere(labels == n).tolist())) for n in labels[is_open]}
        assert found == set(map(frozenset, nx.connected_components(graph)))
