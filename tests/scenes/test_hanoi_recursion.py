"""Seeing the calls, and going big."""

from itertools import count

import pytest

from game.workbench.numerals import brief, duration
from tests.scenes.game import Game


def watching(*flags, **options):
    return Game("--run", *flags, **options).keys("Space")


def test_line_stepping_descends_to_the_base_case_and_returns_between_moves():
    game, seen = watching("--disks", 2), []
    for _ in range(12):
        code = game.card("code")
        seen.append((game.calls[0][6], code.live_line - 1, game.scene.count()))
        game.keys("Shift+Right")
    assert seen == [
        *[
            ("2", 1, 0),
            ("2", 2, 0),
            ("1", 1, 0),
            ("1", 2, 0),
            ("0", 1, 0),
            ("1", 2, 0),
            ("1", 3, 0),
        ],
        *[("1", 4, 1), ("0", 1, 1), ("1", 4, 1), ("2", 2, 1), ("2", 3, 1)],
    ]


def test_stepping_over_takes_whole_calls_and_stepping_out_finishes_one():
    game = watching("--disks", 5)
    assert [game.keys("Ctrl+Right").player.position for _ in range(3)] == [15, 16, 31]
    assert game.keys("Ctrl+Right").message == "No call is open."
    game = Game("--disks", 5, "--step", 19)
    assert game.calls[0] == "hanoi(3, B, C, A)"
    assert (
        game.click("Step through the solver, or write your own")
        .click("Step out of this call")
        .player.position
        == 23
    )


def test_over_and_out_from_a_line_stop_where_the_call_returns():
    game = watching("--disks", 4).keys("Shift+Right Ctrl+Right")
    assert (game.sentence, game.scene.count()) == (
        "hanoi(3, A, C, B) has returned, and hanoi(4, A, B, C) continues.",
        7,
    )
    game.keys("Shift+Right " * 5 + "Ctrl+Up")
    assert game.sentence.startswith("hanoi(2, B, C, A) has returned")
    assert game.scene.count() == 11


@pytest.mark.parametrize(
    ("flags", "first_line"),
    [
        ("--rule cyclic", "target == after(source)"),
        ("--rule adjacent", "next_door(source, target)"),
        ("--from ACC --to CAA", "def arrange"),
        ("--pegs 4 --disks 6", "def stewart"),
        ("--pegs 4 --from ABCAB --to CBACB", "def descend"),
        ("--pegs 4 --from ABCDABCDABCD", "def "),
    ],
)
def test_the_code_is_that_of_the_rule_and_position_and_every_line_has_its_sentence(
    flags, first_line
):
    game = watching(*flags.split())
    assert first_line in game.card("code").source
    for _ in range(150):
        code = game.card("code")
        assert code.live_line is None or code.live_line <= len(code.source.splitlines())
        assert game.sentence.endswith(".")
        game.player.step_line(1)


def test_a_typed_move_of_64_disks_can_be_taken_over_and_undone_in_constant_space():
    number = 2**63 + 2**40
    game = watching("--disks", 64).keys(f"Ctrl+G {' '.join(str(number))} Enter")
    assert game.position == "C" + "B" * 22 + "C" + "A" * 40
    assert (len(game.calls), game.calls[0]) == (64, "hanoi(1, A, C, B)")
    assert "billion years" in game.card("progress").notes[0]
    game.keys("a c")
    run, by_hand = game.controller.timeline.setup.played
    assert (run.moves, by_hand) == (number, (1, 0, 2))
    assert game.keys("Ctrl+Z").player.position == number
    assert game.player.timeline.length == 2**64 - 1


def test_the_arrow_keys_speed_64_disks_up_until_they_finish_in_seconds():
    game = watching("--disks", 64).keys("Up " * 40 + "Space").wait(2)
    assert game.position == "C" * 64


def test_the_search_of_a_quarter_million_positions_is_spread_over_frames():
    game = Game(
        "--pegs",
        4,
        "--from",
        "ABCDABCDA",
        "--to",
        "BDACCDBAB",
        "--run",
        "--window",
        "800x600",
        stopwatch=count(step=0.002).__next__,
    )
    frames = 0
    while not game.controller.timeline.complete:
        assert "looking through every position" in game.sentence
        frames += game.frame() is game
    assert frames > 10
    assert game.wait(1.5).player.position == 1


def test_large_numbers_and_long_times():
    assert [brief(n) for n in (1023, 2**64)] == ["1,023", "1.84×10¹⁹"]
    times = 0.2, 90, 600, 86_400, 86_400 * 30, 2**64
    assert [*map(duration, times)] == [
        "1 second",
        "90 seconds",
        "10 minutes",
        "24 hours",
        "30 days",
        "585 billion years",
    ]


def test_a_move_typed_in_play_is_reached_by_handing_over():
    game = Game("--disks", 64).keys("a b Ctrl+G 1 0 0 0 Enter")
    assert (game.player.position, game.controller.timeline.setup.played) == (1000, ((1, 0, 1),))


def test_a_deep_stack_scrolls_to_its_outermost_call():
    game = Game("--disks", 64, "--step", 1000)
    (panel,) = (w for w in game.shell.controls.widgets if getattr(w, "card", [""])[0] == "stack")
    game.scroll(panel.rect.centre, -100).frame()
    stack = panel.card.body
    assert 50 < stack.first_row < 64
    assert stack.fetch(range(63, 64))[0].text == "hanoi(64, A, B, C)"
