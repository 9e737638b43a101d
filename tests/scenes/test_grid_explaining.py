import pytest

from game.cli.main import main
from game.search.space import Ties
from game.subjects.grid.model.board import Cell
from game.subjects.grid.model.rules import HEURISTICS, Moves, Rules
from game.subjects.grid.model.searches.table import SEARCHES
from game.subjects.grid.view.drawing import details
from game.ui.theme import DARK
from tests.scenes.sandbox import Sandbox


def card(grid, name):
    return next(each.body for each in grid.scene.cards(DARK) if each.name == name)


def badges(grid):
    return [badge.text for badge in card(grid, "search").badges]


def test_the_options_set_every_rule():
    grid = Sandbox().click("Moves, heuristic and ties")
    grid.choose("Moves", "8, between walls").choose("Heuristic", "Euclidean")
    grid.click("3 ↓").click("1 ↑").choose("Ties", "Oldest first")
    track = grid.control(
        "Multiplies the heuristic. Above 1 it can be faster, but miss the shortest path"
    ).track
    grid.click((track.right, track.centre_y))
    assert grid.scene.setup.rules == Rules(
        Moves.SQUEEZE, HEURISTICS["euclidean"], 10, "DRLU", Ties.OLDEST
    )
    assert "new + 10 * h(nxt)" in card(grid, "code").source
    assert badges(grid) == ["May not be shortest"]
    assert card(grid, "search").notes[1] == "8, between walls · ↓→←↑ · Oldest first · Euclidean"


def test_jump_point_search_takes_eight_moves_and_says_why_it_keeps_them():
    grid = Sandbox().choose_search("Jump point search")
    assert "8 directions" in grid.message
    grid.click("Moves, heuristic and ties").choose("Moves", "4 directions")
    assert (grid.scene.setup.rules.moves, "only with moves 8" in grid.message) == (
        Moves.EIGHT,
        True,
    )

    grid.keys("Esc").click("Choose the search").click("A*")
    assert grid.scene.setup.rules.moves is Moves.FOUR


def test_the_verdict_says_how_much_over_and_the_shortest_path_is_dashed(board_file):
    grid = Sandbox(board_file("S9E/..."), "--algorithm", "bfs", "--step", 3)

    def dashes():
        (left, y), (right, _y) = grid.at(0, 1), grid.at(2, 1)
        row = (grid.screen.surface.get_at((x, int(y)))[:3] for x in range(int(left), int(right)))
        return sum(colour == DARK.text for colour in row)

    assert (badges(grid), dashes() > 60) == (["Ignores weights", "May not be shortest"], False)
    assert badges(grid.keys("End")) == ["Ignores weights", "150% over the shortest"]
    assert 60 < dashes() < 150
    assert card(grid, "search").figures[2] == ("10", "path cost")


def test_weights_dim_for_a_search_that_ignores_them(board_file):
    def redness(algorithm):
        grid = Sandbox(board_file("S9E/..."), "--algorithm", algorithm)
        assert grid.board[Cell(1, 0)] == 9
        return grid.colour(1, 0)[0]

    assert DARK.floor[0] < redness("bfs") < redness("astar")


def test_line_stepping_stops_at_each_neighbour(board_file):
    grid, seen = Sandbox(board_file("S.E/..."), "--step", 1), []
    for _ in range(6):
        code = card(grid.keys("Shift+Right"), "code")
        line = code.source.splitlines()[code.live_line - 1].strip()
        seen.append((line[:12], [row.text for row in card(grid, "queue").fetch(range(9))]))
    assert seen == [
        ("cell = queue", ["(0, 1)"]),
        ("if cell == g", ["(0, 1)"]),
        ("queue.push(n", ["(2, 0)", "(0, 1)"]),
        ("queue.push(n", ["(2, 0)", "(1, 1)", "(0, 1)"]),
        ("if nxt in ex", ["(2, 0)", "(1, 1)", "(0, 1)"]),
        ("cell = queue", ["(2, 0)", "(1, 1)", "(0, 1)"]),
    ]
    assert "(0, 0)** has been expanded already" in grid.keys("Shift+Left").scene.sentence()


@pytest.mark.parametrize("name", [name for name in SEARCHES if not SEARCHES[name].walks])
def test_every_search_can_be_shown_line_by_line_through_a_bomb(name, board_file):
    grid = Sandbox(board_file("S#!/.2./E#."), "--algorithm", name, "--window", "800x600")
    sentences = set()
    while not grid.player.at_end:
        grid.player.step_line(1)
        sentences.add(grid.scene.sentence())
        grid.scene.cards(DARK)
    assert len(sentences) > grid.player.timeline.length
    ending = {"theta-star": "straight lines", "flow-field": "remove the bomb"}.get(name, "found a")
    assert ending in grid.frame().scene.sentence()


def test_hovering_gives_a_cell_as_it_was_at_this_step(board_file):
    grid = Sandbox(board_file("S./../../E."), "--algorithm", "dfs")

    def parent_at(step):
        (state,) = grid.controller.timeline.state(step)
        return dict(details.facts(state, Cell(0, 1))).get("Parent")

    assert [parent_at(step) for step in range(4)] == [None, "(0, 0)", "(0, 0)", "(1, 1)"]
    before = grid.keys("Right").wait(1).pixels()
    assert grid.move(grid.at(0, 1)).frame().pixels() != before


def test_the_table_scrolls_seeks_and_copies_what_the_command_line_lists(capsys):

    grid = Sandbox("--algorithm", "dijkstra").keys("L")
    x, y = grid.controller.table.rect.centre
    unscrolled = grid.click((x, y)).player.position
    assert grid.scroll((x, y), -10).click((x, y)).player.position == unscrolled + 30
    assert grid.click("One step forward").wait(0.5).player.position == unscrolled + 31
    main(["grid", "--algorithm", "dijkstra", "--list"])
    assert grid.keys("Ctrl+Shift+C").screen.clipboard == capsys.readouterr().out.replace(",", "\t")


def test_a_race_shares_one_board_and_one_timeline(report, board_file):
    board = board_file("S99E/..../....")
    grid = Sandbox(board).click("Race").choose_search("Greedy best-first")
    grid.click("Breadth-first").keys("Esc End")
    expected = report("grid", board, "--algorithm", "astar,dijkstra,greedy,bfs")["runs"]
    assert (
        [bar.value for bar in card(grid, "costs").bars]
        == [run["cost"] for run in expected]
        == [5, 5, 19, 19]
    )
    assert [bar.value for bar in card(grid, "cells").bars] == [run["expanded"] for run in expected]
    assert grid.player.position == max(run["expanded"] for run in expected)
    grid.drag(grid.at(1, 1, pane=3), grid.at(2, 1, pane=3))
    assert [bar.value for bar in card(grid, "costs").bars] == [7, 7, 19, 19]


def test_a_race_keeps_two_to_four_searches():
    grid = Sandbox("--algorithm", "astar,dijkstra,greedy,bfs").choose_search("Swarm")
    assert grid.message == "A race has from 2 to 4 searches."
    grid.click("Go back").click("A*").click("Dijkstra").click("Breadth-first")
    grid.click("Swarms").click("Swarm")
    assert [search.name for search in grid.scene.setup.searches] == ["greedy", "bfs", "swarm"]
