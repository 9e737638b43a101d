"""Predict, in each scene."""

import pytest

from game.subjects.grid.model.board import Cell
from game.subjects.grid.model.searches.table import SEARCHES
from game.ui.theme import DARK
from game.workbench.cards import Hidden
from game.workbench.undo import Reason
from tests import oracles
from tests.driver import Driver
from tests.scenes.game import Game
from tests.scenes.sandbox import Sandbox
from tests.scenes.test_lessons import fib

SMALL = "--window", "800x600"


def asked(app):
    return app.until(lambda: app.scene.predict.asking)


def score(app):
    return app.scene.predict.right, app.scene.predict.asked


def hidden(app):
    return {card.name for card in app.scene.cards(DARK) if isinstance(card.body, Hidden)}


def test_hanoi_asks_hides_explains_and_keeps_score():
    game = asked(Game("--speed", 3, *SMALL).keys("Q"))
    assert (game.position, hidden(game)) == ("AAA", {"code", "stack", "map"})
    assert game.keys("H").message == "Make your prediction first."
    asked(game.keys("a c"))
    assert (game.position, score(game)) == ("ABB", (1, 1))
    game.keys("b c").wait(1, fps=4)
    assert "No: that would take 2 moves more. Move disk 3 from A to C" in game.sentence
    assert (game.position, game.player.playing, hidden(game)) == ("CBB", False, set())
    assert game.scene.predict.command.title == "1 of 2 right"


@pytest.mark.parametrize(
    "argv",
    ["--pegs 4", "--from ACC --to CAA", "--rule cyclic --from ABC", "--rule adjacent --from B"],
)
def test_in_hanoi_every_move_that_ties_is_right_and_no_other(argv):
    game = asked(Game(*argv.split(), *SMALL).keys("Q"))
    puzzle = game.controller.timeline.puzzle
    start, rules = puzzle.start, (puzzle.pegs, puzzle.rule)

    def left(position):
        return oracles.hanoi_distances(position.pegs, *rules)[puzzle.goal.pegs]

    for move in start.moves(puzzle.pegs):
        if puzzle.rule.allows(move.source, move.target):
            game.keys(f"Home Q Q {move.source + 1} {move.target + 1}")
            assert score(game) == (left(start.after(move)) < left(start), 1)


@pytest.mark.parametrize(
    ("method", "arguments"),
    [
        ("recursive", [3, "fib(2)", 4, "fib(3)", 3, 5]),
        ("memoized", [3, "fib(2)", 4, "fib(3)", 5]),
        ("loop", [3, 4, 5, 6]),
    ],
)
def test_fibonacci_asks_for_each_sum_and_for_a_second_call(method, arguments):
    app = Driver("fibonacci", 5, "--method", method, "--speed", 1.2, *SMALL).keys("Q")
    for n in arguments:
        choices = asked(app).shell.shortcuts[0].commands
        answer = n if isinstance(n, str) else fib(n)
        (right,) = (choice for choice in choices if choice.title.endswith(f" {answer}"))
        assert "stack" in hidden(app)
        app.keys(right.keys[0])
    assert score(app.until(lambda: app.player.at_end)) == (len(arguments),) * 2


def test_a_wrong_value_is_explained_and_a_second_go_scores_only_in_a_new_run():
    app = asked(Driver("fibonacci", 3, "--speed", 9, *SMALL).keys("Q")).keys("D").wait(1, fps=4)
    assert app.sentence == "No: fib(3) is fib(2) + fib(1), which is 1 + 1 = 2."
    assert score(asked(app.keys("Left Left").wait(1, fps=4).keys("Space")).keys("B")) == (0, 1)
    assert score(asked(app.keys("Home").keys("Space")).keys("2")) == (1, 2)


def test_a_wrong_answers_explanation_is_not_replaced_by_the_next_question():
    game = asked(Game("--step", 3, *SMALL).keys("Q")).keys("b a").wait(4, fps=4)
    assert (game.position, game.sentence[:3]) == ("CBB", "No:")


def test_on_the_grid_any_cell_that_ties_is_right_and_no_other(board_file):
    argv = board_file("...../.S#../...../....E"), "--speed", 2, *SMALL
    grid = asked(Sandbox(*argv).keys("Q"))
    step, outcomes = grid.player.position, []
    assert hidden(grid) == {"queue"}
    _expansion, queue = list(oracles.textbook_search(grid.board, "astar"))[step - 1]
    ranks = {cell: g + 7 - cell.x - cell.y for cell, g, _parent in queue}
    for cell, rank in ranks.items():
        asked(grid.keys("Home Q Q")).click(grid.at(*cell))
        outcomes.append(score(grid)[0])
        assert outcomes[-1] == (rank == min(ranks.values()))
    assert 0 in outcomes and 1 in outcomes
    asked(grid.keys("Home Q Q")).click(grid.at(4, 0))
    assert (score(grid), grid.walls) == ((0, 0), {(2, 1)})
    assert "isn’t waiting" in grid.message


def test_a_wrong_guess_is_outlined_until_the_run_continues(board_file):
    grid = asked(Sandbox(board_file("...../.S#../...../....E"), "--speed", 2).keys("Q"))

    def has_outline():
        tile = grid.move((2, 2)).wait(1).scene.stage.tilings[0].tile(Cell(0, 1))
        return grid.screen.surface.get_at((int(tile.centre_x), int(tile.y)))[:3] == DARK.error

    assert not has_outline()
    grid.click(grid.at(0, 1))
    assert has_outline() and grid.sentence.startswith("No:")
    grid.keys("Right")
    assert not has_outline()


@pytest.mark.parametrize("search", [name for name in SEARCHES if not SEARCHES[name].walks])
def test_every_search_can_be_predicted_through_a_bomb(search, board_file):
    file = board_file("S...!/.#3#./...#./E#...")
    grid = Sandbox(file, "--algorithm", search, "--speed", 4, "--window", "400x320").keys("Q")
    while not grid.until(lambda: grid.scene.predict.asking or grid.player.at_end).player.at_end:
        cell = grid.controller.timeline.step(grid.player.position)[0].name
        grid.click(grid.at(*cell))
    right, total = score(grid)
    assert right == total > 0


def test_playing_on_passes_a_question_over():
    app = asked(Driver("fibonacci", "--speed", 3, *SMALL).keys("Q"))
    first = app.player.position
    assert (asked(app.keys("Space")).player.position > first, score(app)) == (True, (0, 0))


def test_a_gif_is_of_the_whole_run_even_with_predict_on(tmp_path):
    argv = "fibonacci", 3, "--speed", 30, "--window", "400x320"
    for name, keys in ("plain", "Home"), ("asking", "Q Home"):
        Driver(*argv).keys(f"{keys} Ctrl+E").type(str(tmp_path / f"{name}.gif")).keys("Enter")
    assert (tmp_path / "plain.gif").read_bytes() == (tmp_path / "asking.gif").read_bytes()


def test_a_question_does_not_outlive_its_run():
    app = asked(Driver("fibonacci", 4, "--speed", 8, *SMALL).keys("Q"))
    app.scene.load(app.scene.setup, Reason.RESTORE, app.player.position)
    assert not app.scene.predict.asking
    assert app.frame().scene.predict.asking  # found again, in the new run
