"""The numbers, words and shapes on the screen, against oracles."""

import math
import re
from dataclasses import dataclass, field
from itertools import count

import pygame
import pytest

from game.subjects.grid.model.mazes.table import MAZES
from game.subjects.grid.model.searches.table import SEARCHES
from game.ui.geometry import Rect
from game.ui.theme import DARK
from tests import oracles
from tests.driver import Driver
from tests.scenes.game import Game
from tests.scenes.sandbox import Sandbox
from tests.scenes.test_lessons import calls, fib
from tests.scenes.watching import drawn, uncached


@dataclass
class Call:
    n: int
    called_at: int
    is_repeat: bool
    returned_at: int = 0
    children: list = field(default_factory=list)

    def label(self, step):
        back = [str(fib(child.n)) for child in self.children if child.returned_at <= step]
        result = [str(fib(self.n))] if self.returned_at <= step else ["+".join([*back, "?"][:2])]
        return [f"fib({self.n})", *(result if back or self.returned_at <= step else [])]


def calls_of(n):
    """Every call of plain recursion, by the step that makes it."""
    clock, made = count(1), {}

    def call(n):
        this = Call(n, next(clock), any(other.n == n for other in made.values()))
        made[this.called_at] = this
        this.children = [call(n - 1), call(n - 2)] if n > 2 else []
        this.returned_at = next(clock)
        return this

    call(n)
    return made


def at_each_step(app):
    for step in range(app.player.timeline.length + 1):
        app.player.jump(step)
        yield step, drawn(app.post(pygame.WINDOWEXPOSED).frame(0.25).frame(0.25))


def card_frame(app, name):
    return next(w.rect for w in app.shell.controls.widgets if getattr(w, "card", [0])[0] == name)


def test_each_call_shows_its_name_its_sum_so_far_its_value_and_whether_it_is_a_repeat():
    app, expected = Driver("fibonacci", 6), calls_of(6)
    for step, frame in at_each_step(app):
        for node in app.controller.stage.panes[0]:
            call, sprite = expected[node.call.called_at], frame.sprite_at(node.box)
            assert sprite.words == call.label(step)
            if call.returned_at <= step:
                assert sprite.fills[0][1] == DARK.tint(
                    DARK.warning if call.is_repeat else DARK.first_leg
                )


def test_the_value_that_climbs_an_edge_is_the_one_returned():
    app = Driver("fibonacci", 6)
    for call in list(calls_of(6).values())[1:]:
        app.player.jump(call.returned_at - 1, 0.5)
        assert drawn(app.frame()).within(app.controller.stage.view) == [str(fib(call.n))]


def test_a_folded_subtree_shows_its_number_of_calls():
    app = Driver("fibonacci", 14, "--step", "end").wait(1, fps=4)
    frame, folded = drawn(app), [node for node in app.controller.stage.panes[0] if node.fold]
    assert folded
    for node in folded:
        assert frame.within(node.fold)[0] == f"{calls(node.call.n):,}"


def test_the_sentences_and_the_cache_of_a_memoized_run_have_the_true_numbers():
    app, patterns = Driver("fibonacci", 7, "--method", "memoized").click("Cache"), set()
    trace = oracles.traced_fibonacci(7, 1, memoized=True)[1]
    for step, frame in at_each_step(app):
        if said := re.match(r"fib\((\d+)\) adds (\d+) \+ (\d+), puts (\d+)", app.sentence):
            n, *numbers = map(int, said.groups())
            patterns.add(said.re)
            assert numbers == [fib(n - 1), fib(n - 2), fib(n)]
        if said := re.match(r"fib\((\d+)\) is in the cache, which saves the (\d+)", app.sentence):
            patterns.add(said.re)
            assert int(said[2]) == calls(int(said[1])) - 1
        rows = re.findall(r"cache\[(\d+)\] (\d+)", " ".join(frame.within(card_frame(app, "cache"))))
        assert all(fib(int(n)) == int(value) for n, value in rows)
        assert len(rows) >= min(5, trace[step - 1][1][1] if step else 0)
    assert len(patterns) == 2


def test_each_cell_shows_its_own_numbers_and_points_to_its_parent(board_file):
    grid = Sandbox(board_file("..3../.S#.E/..2.."))
    steps, known = list(oracles.textbook_search(grid.board, "astar")), {}
    for step, frame in at_each_step(grid):
        expansion, queue = steps[step - 1] if step else ((), [])
        known |= {cell: rest for cell, *rest in [expansion, *queue][: 99 * bool(step)]}
        assert len(frame.sprites) >= len(known)
        for cell, (g, parent) in known.items():
            tile, h = grid.controller.stage.tilings[0].tile(cell), 4 - cell.x + abs(cell.y - 1)
            sprite = next(
                each for centre, each in frame.sprites if tile.holds(centre) and each.texts
            )
            assert sprite.words == [f"f{g + h:g}", f"g{g:g}", f"h{h}"]
            ways = [pygame.Vector2(tip) - tail for tail, tip, *_ in sprite.strokes]
            wanted = [(parent.x - cell.x, parent.y - cell.y)] if parent else []
            assert [tuple(map(round, way.normalize())) for way in ways] == wanted


def test_weights_and_axes_have_their_own_numbers(board_file):
    grid = Sandbox(board_file("S.7./.2.E/....")).keys("Shift+K").wait(0.5)
    frame, tiling = drawn(grid), grid.controller.stage.tilings[0]
    assert [frame.within(tiling.tile(cell)) for cell in ((2, 0), (1, 1), (1, 0))] == [
        ["7"],
        ["2"],
        [],
    ]
    for index in range(3):
        assert frame.within(tiling.tile((index, -1))) == [str(index)]
        assert frame.within(tiling.tile((-1, index))) == [str(index)]


def test_a_races_bars_have_each_searchs_cost_and_cells(board_file):
    grid = Sandbox(board_file("S99E/...."), "--algorithm", "bfs,dijkstra", "--step", "end")
    grid.keys("Ctrl+I").wait(0.5)
    frame, runs = (
        drawn(grid),
        [list(oracles.textbook_search(grid.board, n)) for n in ("bfs", "dijkstra")],
    )
    assert frame.within(card_frame(grid, "cells"))[2::2] == [str(len(run)) for run in runs]
    assert frame.within(card_frame(grid, "costs"))[2::2] == [f"{run[-1][0][1]:g}" for run in runs]


def test_a_maze_smaller_than_the_pixels_is_shown_as_it_stands_at_each_step():
    grid = Sandbox("--size", "801x401", "--window", "800x600").keys("Ctrl+I")
    grid.controller.build_maze(MAZES["stair"], 1)
    grid.frame().keys("Space")
    timeline = grid.controller.timeline
    for step in timeline.length, 0, timeline.length // 2:
        grid.player.jump(step)
        grid.wait(0.5, fps=4).shell.draw()
        for made in 300, 1300:
            x, y = grid.at(*timeline.step(made).cell)
            around = grid.screen.surface.subsurface(x - 2, y - 2, 5, 5)
            assert (pygame.transform.average_color(around)[:3] != DARK.floor) == (made < step)


@pytest.mark.parametrize("notches", [0, 3, 9])
def test_a_very_long_path_is_painted_on_its_own_cells(notches):
    argv = "--size", "301x201", "--maze", "backtracker", "--seed", 3, "--start", "1,1"
    grid = Sandbox(*argv, "--goal", "299,199", "--step", "end")
    path, middle = set(grid.path), grid.at(*grid.path[len(grid.path) // 2])
    grid.scroll(middle, notches).post(pygame.WINDOWLEAVE).wait(1, fps=4)
    tiling, markers = grid.controller.stage.tilings[0], grid.board.markers.values()
    rooms = [(x, y) for x in tiling.columns[2:-2] for y in tiling.rows[2:-2] if x % 2 and y % 2]
    rooms = [room for room in rooms if all(math.dist(room, marker) > 9 for marker in markers)]
    assert len(path) > 6000
    assert {room for room in rooms if grid.colour(*room) == DARK.path} == path & set(rooms)


def test_hanoi_shows_each_disks_number_the_moves_made_and_the_line_that_moves():
    game, pegs = Game("--step", 1, "--window", "1280x1100").click("Moves"), [[3, 2, 1], [], []]
    moves, log = re.findall(r"(\w) (\w)", "a c a b c b a c b a b c a c".upper()), []
    for step, frame in at_each_step(game):
        for peg, stack in enumerate(pegs):
            for level, disk in enumerate(stack):
                assert frame.sprite_at(Rect.around(game.layout.slot(peg, level), 4, 4)).words == [
                    str(disk)
                ]
        rows = [text for text in frame.within(card_frame(game, "moves")) if "→" in text]
        assert rows == log[::-1][: len(rows)] and len(rows) >= min(step, 1)
        if step < len(moves):
            source, target = moves[step]
            pegs["ABC".index(target)].append(disk := pegs["ABC".index(source)].pop())
            log.append(f"disk {disk}  {source} → {target}")
        if 0 < step < len(moves):
            code = card_frame(game, "code")
            (lit,) = (
                rect
                for rect, color in frame.fills
                if color == DARK.selection and code.holds(rect.centre)
            )
            assert frame.within(lit) == ["  target.push(source.pop())"]
            assert game.sentence.startswith(
                [("Disk 1 moves", "Disk 2 is in its place"), "The smaller disk", "The 2 smaller"][
                    disk - 1
                ]
            )


def test_a_long_listing_follows_its_live_line_and_scrolls_to_its_end():
    grid = Sandbox("--algorithm", "jps", "--window", "800x600").keys("Ctrl+I")
    code = card_frame(grid.keys("Shift+Right " * 3).wait(1, fps=4), "code")
    assert "queue.push(nxt, f)" in "".join(drawn(grid).within(code))
    grid.scroll(code.centre, -20).frame()
    assert "a_wall_ends_beside" in "".join(drawn(grid).within(code))


@pytest.mark.parametrize(
    "argv",
    [
        ["hanoi", "--disks", 2, "--step", 1],
        ["fibonacci", 5],
        ["fibonacci", 4, "--method", "memoized"],
        ["grid", "--size", "4x3", "--algorithm", "bfs", "--start", "1,1"],
    ],
    ids=lambda argv: " ".join(map(str, argv)),
)
def test_every_cache_gives_the_picture_that_drawing_afresh_gives_at_every_line(argv):
    app = (
        Driver(*argv, "--window", "900x700")
        .click("Settings, language and help")
        .click("Reduced")
        .keys("Esc Home")
    )
    app.post(pygame.WINDOWLEAVE)
    for _ in range(24):
        app.player.step_line(1)
        for _frame in range(3):  # a part is copied only once it has been the same twice
            app.shell.draw()
        is_fresh = app.pixels() == uncached(app).pixels()
        assert is_fresh


@pytest.mark.parametrize("search", [name for name in SEARCHES if not SEARCHES[name].is_field])
def test_the_key_names_the_numbers_that_the_cells_show_and_no_others(search):
    grid = Sandbox("--size", "5x3", "--algorithm", search, "--step", 2)
    frame = drawn(grid.keys("Shift+K").wait(1))
    chips = (word for _centre, sprite in frame.sprites for word in sprite.words)
    in_cells = {chip[0] for chip in chips if re.match(r"[fgh]\d", chip)}
    assert set(re.findall(r"\b([fgh]): ", " ".join(frame.words))) == in_cells
