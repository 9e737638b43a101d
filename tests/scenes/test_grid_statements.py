"""What the grid says of its searches, its numbers and its tools agrees with plain oracles."""

import json
import math
import random
import re
from collections import Counter
from dataclasses import replace
from heapq import heappop, heappush
from itertools import pairwise, product

import networkx
import pytest

from game.cli.main import main
from game.subjects.grid.model.board import WALL, Board, Cell
from game.subjects.grid.model.rules import HEURISTICS, Moves, Rules
from game.subjects.grid.model.searches.table import SEARCHES
from game.subjects.grid.timelines.search import LINES_BEFORE_CHECKS
from game.subjects.grid.view import cards, sentences
from game.ui.theme import DARK
from tests import oracles
from tests.scenes.sandbox import Sandbox
from tests.scenes.test_statements import finished
from tests.scenes.watching import drawn, written

DISTANCES = {
    "manhattan": lambda x, y: x + y,
    "octile": lambda x, y: abs(x - y) + math.sqrt(2) * min(x, y),
    "euclidean": math.hypot,
    "chebyshev": max,
}
SLACK = 1e-6


def estimate(rules, cell, goal):
    across, down = abs(cell[0] - goal[0]), abs(cell[1] - goal[1])
    return rules.heuristic_weight * DISTANCES[rules.heuristic.name](across, down)


def is_consistent(board, rules):
    return all(
        estimate(rules, one, goal) - estimate(rules, other, goal) <= cost + SLACK
        for one, other, cost in oracles.graph_of(board, rules.moves).edges(data="weight")
        for goal in list(board.markers.values())[1:]
    )


def cost_with_reopening(board, rules):
    """A* that expands a cell again whenever it finds a cheaper path to it."""
    graph, total = oracles.graph_of(board, rules.moves), 0
    for start, goal in pairwise(board.markers.values()):
        best, queue = {start: 0}, [(0, start)]
        while (cell := heappop(queue)[1]) != goal:
            for to, edge in graph[cell].items():
                if (cost := best[cell] + edge["weight"]) < best.get(to, math.inf) - SLACK:
                    best[to] = cost
                    heappush(queue, (cost + estimate(rules, to, goal), to))
        total += best[goal]
    return total


def small_board(dice):
    """Some have a costly goal, near which a heuristic is too low however it is multiplied."""
    width, height = dice.randint(2, 7), dice.randint(2, 6)
    terrain = dice.choice([[0, 1, 1, 1], [0, 1, 1, 1, 2, 3], [1, 1, 2, 9], [0, 2, 2, 2], [2, 3, 5]])
    cells = bytearray(dice.choice(terrain) for _ in range(width * height))
    places = dice.sample(range(width * height), dice.choice([2, 2, 2, 3]))
    for place in places:
        cells[place] = cells[place] or terrain[-1]
    cells[places[1]] = dice.choice([cells[places[1]], cells[places[1]], 40])
    return Board(width, height, bytes(cells), *(Cell(i % width, i // width) for i in places))


def cases(search, repeats):
    dice = random.Random(search.name)
    moves = [search.only_moves] * 4 if search.only_moves else Moves
    flags = product(moves, [None, *HEURISTICS.values()], [0.5, 1, 1.2, 2, 4], range(repeats))
    for *chosen, _repeat in flags:
        rest = oracles.random_rules(dice.random(), search)
        yield small_board(dice), Rules(*chosen, rest.order, rest.ties, dice.choice([1, 3, None]))


def note_at(timeline, step):
    return cards.summary_card(timeline, timeline.state(step)[0], DARK).body.notes[0]


@pytest.mark.parametrize("name", SEARCHES)
def test_a_guarantee_and_a_result_are_true_under_every_rule(name):
    for board, rules in cases(SEARCHES[name], 1):
        timeline, least = finished(board, [name], rules), oracles.cheapest_cost(board, rules.moves)
        (trace,), said = timeline.traces, sentences.about_search(timeline, timeline.length, None)
        assert ("There is no path" in said) == (least is None)
        if least is None:
            to_bomb = board.bomb and replace(board, goal=board.bomb, bomb=None)
            is_shut_off = bool(to_bomb) and oracles.cheapest_cost(to_bomb, rules.moves) is None
            assert ("the bomb" in said) == is_shut_off
            continue
        is_longer = trace.cost > least + SLACK
        assert ("over the shortest" in said) == is_longer
        assert not (is_longer and trace.guarantee.holds)
        assert not (is_longer and "is a shortest one" in note_at(timeline, timeline.length))
        if "is consistent" in (reason := trace.guarantee.reason):
            factor = rules.heuristic_weight if "Multiplied" in reason else 1
            assert is_consistent(board, replace(rules, heuristic_weight=factor))
        assert "overestimate" not in reason  # which only the board can tell


@pytest.mark.parametrize("name", ["astar", "ida-star"])
def test_the_cause_that_is_given_for_a_miss_is_the_true_one(name):
    causes = Counter()
    for board, rules in cases(SEARCHES[name], 20 if name == "astar" else 5):
        timeline = finished(board, [name], rules)
        if not (trace := timeline.traces[0]).excess(timeline.cheapest):
            continue
        note = note_at(timeline, timeline.length)
        causes[is_blamed := "overestimates" in note] += 1
        if not is_blamed:
            assert name == "astar" and "not consistent" in note and not is_consistent(board, rules)
            assert cost_with_reopening(board, rules) < trace.cost - SLACK
            continue
        x, y, given, left = map(float, re.findall(r"[0-9]+(?:\.[0-9]+)?", note))
        graph, cell = oracles.graph_of(board, rules.moves), Cell(int(x), int(y))
        assert given > left and cell in map(trace.graph.cell, timeline.cheapest.path)
        assert pytest.approx((given, left), abs=0.006) in [
            (estimate(rules, cell, goal), networkx.dijkstra_path_length(graph, cell, goal))
            for goal in list(board.markers.values())[1:]
        ]
    assert causes[True] > 5 and (causes[False] > 5 or name == "ida-star")


def test_a_heuristic_that_never_overestimates_is_not_said_to(board_file):
    grid = Sandbox(board_file("S,.,.,#/.,2,.,20"), "--goal", "3,1", "--heuristic-weight", 2)
    grid.keys("Ctrl+I")
    assert "overestimate" not in " ".join(written(grid))
    said = " ".join(written(grid.keys("End").wait(1)))
    assert "costs 24" in grid.sentence and "overestimate" not in said
    assert "not consistent" in said and "never expands a cell twice" in said


@pytest.mark.parametrize("name", ["bfs", "iterative-deepening", "jps"])
def test_a_search_finds_the_shortest_path_once_the_named_causes_are_gone(name):
    misses = 0
    for board, rules in cases(SEARCHES[name], 4):
        timeline = finished(board, [name], rules)
        if not timeline.traces[0].excess(timeline.cheapest):
            continue
        misses, note = misses + 1, note_at(timeline, timeline.length)
        has_weights = len(set(board.cells) - {WALL}) > 1
        misjudges = rules.heuristic.name == "manhattan" if name == "jps" else rules.moves != "4"
        assert ("diagonal" in note) == misjudges
        assert bool(re.search("weights|cells cost more", note)) == has_weights
        if has_weights:
            board = replace(board, cells=bytes(map(bool, board.cells)))
        if "consistent" in note:
            rules = replace(rules, chosen_heuristic=None)
        elif "diagonal" in note:
            rules = replace(rules, moves=Moves.FOUR)
        cost = finished(board, [name], rules).traces[0].cost
        assert cost == pytest.approx(oracles.cheapest_cost(board, rules.moves))
    assert misses > 5


@pytest.mark.parametrize("heuristic", HEURISTICS)
@pytest.mark.parametrize("factor", [0.5, 0.95, 1, 1.5])
def test_theta_star_names_weights_and_a_high_heuristic_only_where_they_are(heuristic, factor):
    rules = Rules(Moves.EIGHT, HEURISTICS[heuristic], factor)
    cells = product(range(13), repeat=2)
    is_high = any(estimate(rules, cell, (0, 0)) > math.hypot(*cell) + SLACK for cell in cells)
    for rows in "S.E", "S9E":
        reason = SEARCHES["theta-star"].guarantee(oracles.board_of(rows), rules).reason
        assert ("heuristic" in reason, "weights" in reason) == (is_high, "9" in rows)


@pytest.mark.parametrize(
    "name", ["astar", "bfs", "greedy", "swarm", "iterative-deepening", "ida-star"]
)
def test_a_path_that_is_called_no_better_costs_no_less(name):
    skipped = 0
    for board, rules in cases(SEARCHES[name], 1):
        timeline = finished(board := replace(board, bomb=None), [name], rules)
        for step in range(1, min(30, timeline.length)):
            here, (state,) = timeline.traces[0].expansion(step), timeline.state(step)
            for line, check in enumerate(timeline.checks(step - 1), LINES_BEFORE_CHECKS):
                said = sentences.about_search(timeline, step, line)
                skipped += "already" in said
                if re.search("not better|at least as good", said):
                    offered = here.g + oracles.move_cost(board, here.name, check.name)
                    assert offered >= state.cell(check.name).g - SLACK, said
    assert skipped


def test_a_racer_is_named_with_the_shared_settings_that_it_uses(capsys):
    flags = ["--size", "9x7", "--algorithm", "astar,bfs", "--heuristic-weight", "2"]
    grid = Sandbox(*flags).keys("Ctrl+I")
    assert {"2×h", "A* · 2×h", "Breadth-first"} <= set(written(grid))
    assert "A* · 2×h expanded the fewest" in grid.keys("End").wait(1).sentence
    for more, part in ([], "runs"), (["--trips", "2"], "racers"):
        assert main(["grid", *flags, *more, "--json"]) == 0
        printed = json.loads(capsys.readouterr().out)
        assert [each["label"] for each in printed[part]] == ["astar:weight=2", "bfs"]
    grid = Sandbox("--algorithm", "greedy,greedy:order=ldru:heuristic=octile", "--order", "DRUL",
                   "--heuristic", "chebyshev")  # fmt: skip
    assert {"Chebyshev · ↓→↑←", "Octile · ←↓→↑"} <= set(written(grid))


def test_a_race_that_has_not_begun_is_not_called_running():
    grid = Sandbox("--algorithm", "astar,bfs,dfs,greedy").keys("Ctrl+I")
    assert "not finished" in written(grid) and "running" not in written(grid)


@pytest.mark.parametrize(
    "flags", ["", "--numbered", "--algorithm ida-star", "--algorithm flow-field"]
)
def test_the_legend_explains_the_numbers_that_are_drawn_and_no_others(flags):
    seen = set()
    for size, step in ("9x7", 8), ("15x11", 20), ("27x19", 40), ("61x41", 60):
        maze = "--size", size, "--maze", "random-weights", "--seed", 1
        grid = Sandbox(*maze, *flags.split(), "--step", 99_999 if "numbered" in flags else step)
        grid.keys("Shift+K")
        for height in range(600, 740, 14) if step < 60 else [600]:
            grid.screen.resize((900, height))
            seen.add(check_legend(grid.wait(1, fps=2)))
            view = grid.controller.stage.view
            assert grid.frame().controller.stage.view == view
        check_legend(grid.keys("I").wait(1, fps=2))
    assert len(seen) > 2


def check_legend(grid):
    stage, drawing = grid.controller.stage, drawn(grid)
    legend = " ".join(swatch.label for swatch, _at in stage.legend.placed)
    tiling, board = stage.tilings[0], grid.board
    cells = [Cell(x, y) for x in tiling.columns for y in tiling.rows]
    area = stage.panes[0].area.inset(-1)  # outside it are the axes' numbers
    cells = [cell for cell in cells if tiling.tile(cell).kept_in(area) == tiling.tile(cell)]
    tiles = [tiling.tile(cell) for cell in cells if cell not in board.markers.values()]
    in_cells = [
        word for at, sprite in drawing.sprites if stage.view.holds(at) for word in sprite.words
    ]
    has_weights = any(
        str(board[cell]) in drawing.within(tiling.tile(cell)) for cell in cells if board[cell] > 1
    )
    has_order = any(
        drawing.within(tile) for tile in tiles if board[tiling.cell_at(tile.centre)] == 1
    )
    assert ("is its cost" in legend) == has_weights
    assert ("the step that" in legend) == has_order
    assert ("g:" in legend) == any(word.startswith("g") for word in in_cells)
    assert bool(re.search("g:|Top number|times expanded", legend)) == bool(in_cells)
    return legend


def test_the_legend_leaves_out_the_numbers_that_predict_hides():
    grid = Sandbox("--size", "9x7").keys("Q")
    check_legend(grid.until(lambda: grid.scene.predict.asking))


@pytest.mark.parametrize("race", [[], ["--algorithm", "astar,bfs"]])
def test_the_first_sentence_says_what_the_chosen_tool_does(race, board_file):
    grid = Sandbox(board_file("S.......E/..555..../..555..../..555...."), *race)
    start = grid.scene.setup
    for paint, tool in product("BGE", "12345"):
        said = grid.keys(f"{paint} {tool}").sentence.split(".")[0]
        after = grid.stroke((2, 1), (3, 1)).board
        changed = [
            new for old, new in zip(start.board.cells, after.cells, strict=True) if old != new
        ]
        did = {WALL: "walls", 1: "erase", 9: "weights"}[changed[0]] if changed else "move the view"
        assert re.search("walls|erase|weights|move the view", said)[0] == did
        assert ("its area" in said) == (len(changed) == 9)
        grid.keys("Ctrl+Z F").wait(1, fps=2)
        assert grid.scene.setup == start


def test_a_walker_that_sees_the_whole_board_is_not_said_to_know_only_a_part():
    for sight, is_partial in ("all", False), (8, False), (2, True):
        grid = Sandbox("--size", "9x7", "--algorithm", "dstar-lite", "--sight", sight)
        assert ("knows only" in grid.sentence) == is_partial
        assert ("not seen" in grid.keys("Right").wait(1).sentence) == is_partial
