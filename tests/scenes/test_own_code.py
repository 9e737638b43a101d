"""A user's search in the sandbox, their solver on the pegs, Check, and Fool it."""

import json
from dataclasses import replace

import pytest

from game.core.document import document_json
from game.search.run import SearchRun
from game.subjects.grid.model.board import Cell
from game.subjects.grid.model.graph import BoardGraph
from game.subjects.grid.model.searches.table import SEARCHES
from tests.cli.test_check import CASES
from tests.driver import Driver
from tests.own_code.learners import (
    DIRECTIONS,
    EIGHT,
    GRAPH_A_STAR,
    GRID_BFS,
    LISTS,
    PRINTING,
    YIELDING,
    changed,
)
from tests.own_code.test_checking_conventions import WAYS
from tests.scenes.watching import written

SQUARED = changed(GRAPH_A_STAR, "new + h,", "new + h * h,")
SWAPPED = changed(PRINTING, "n - 1, source, target, spare", "n - 1, source, spare, target")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "mine.py"


def card(app, name):
    return next(each for each in app.scene.cards(app.shell.preferences.theme) if each.name == name)


def save(app, file, source):
    file.write_text(source + "\n" * (len(file.read_text()) == len(source)))
    app.wait(1.5)


@pytest.mark.parametrize(("scene", "source"), [("grid", GRID_BFS), ("hanoi", PRINTING)])
@pytest.mark.parametrize("way", ["drop", "paste", "saved file", "autosave"])
def test_code_that_arrives_unasked_waits_for_run(tmp_path, file, scene, source, way):
    mark, folder = tmp_path / "ran", tmp_path / "data"
    file.write_text(f"open({str(mark)!r}, 'w')\n{source}")
    app = Driver(scene, data_folder=folder)
    app.screen.clipboard = file.read_text()
    app.drop(file) if way == "drop" else app.keys("Ctrl+V").frame()
    if way == "saved file":
        app.keys("Ctrl+S").keys("Ctrl+A").type(str(tmp_path / "a.json")).keys("Enter").wait(0.3)
        app = Driver("open", tmp_path / "a.json", "--run")
    elif way == "autosave":
        name = app.scene.name
        app.shell.close()
        app = Driver(data_folder=folder)
        app.shell.scenes.show(app.shell.scenes.benches[name])
    app.wait(0.5).keys("Space End Ctrl+K Enter").wait(0.5)
    save(app, file, file.read_text() + "# saved")
    assert not mark.exists()
    app.click("Run this code").keys("End").wait(1)
    assert mark.exists() and app.player.at_end and app.player.position > 6


def test_check_shows_a_small_board_and_a_fix_turns_the_card_green(tmp_path, file):
    file.write_text(SQUARED)
    app = Driver("grid", "--maze", "division", "--seed", 1, "--algorithm", file).wait(0.5)
    own = app.scene.setup.board
    app.click("Check").wait(0.5)
    assert card(app, "check").body.badge.text == "Not the shortest"
    assert len(app.scene.setup.board.cells) <= 12 and app.player.at_end
    assert "the dashed one costs only" in app.sentence
    assert app.scene.own_work() is None  # so the autosave keeps the user's board
    save(app, file, GRAPH_A_STAR)
    assert card(app, "check").body.badge.text == "Passed" and "a shortest path" in app.sentence
    app.click("Back to my board").wait(0.5)
    assert app.scene.setup.board == own and app.scene.setup.own_code[0].source == GRAPH_A_STAR


@pytest.mark.parametrize(
    ("words", "source"),
    [(["grid", "--algorithm"], GRID_BFS), (["hanoi", "--solver"], PRINTING), (["trace"], PRINTING)],
)
def test_a_file_that_was_fixed_while_stepwell_was_closed_is_read_again(
    tmp_path, file, words, source
):
    file.write_text(source)
    app = Driver(*words, file, data_folder=tmp_path).wait(0.5)
    save(app, file, source + "# changed")
    if (name := app.scene.name) == "grid":
        app.click(app.controller.stage.rect.centre).wait(0.5)  # a board is saved once it is edited
    app.shell.close()
    file.write_text(source + "# fixed")
    app = Driver(data_folder=tmp_path)
    app.shell.scenes.show(app.shell.scenes.benches[name])
    assert b"# fixed" in document_json(app.wait(1).scene.saved()) and app.control("Run this code")


def test_the_toolbar_is_placed_again_when_a_race_ends(file):
    file.write_text(GRID_BFS)
    app = Driver("grid", "--algorithm", file).wait(0.5)
    before = app.control("Options").rect
    assert (
        app.click("Race against A*").wait(0.5).click("Race").wait(0.5).control("Options").rect
        == before
    )


def test_a_check_can_be_cancelled(file):
    file.write_text(GRID_BFS)
    ticks = iter(range(10**9))
    app = Driver("grid", "--algorithm", file, stopwatch=lambda: next(ticks))
    app.keys("Ctrl+K").wait(0.5, fps=4).click("Cancel").wait(0.5)
    assert app.controller.own.code.check is None and card(app, "check").body.badge is None


def test_it_runs_again_after_an_edit_and_undo_keeps_the_latest_source(file):
    file.write_text(GRID_BFS)
    app = Driver("grid", "--size", "9x5", "--algorithm", file, "--step", "end").wait(0.5)
    assert app.controller.mode.trace.cost == 4
    app.click(app.controller.stage.tilings[0].centre(4, 2)).wait(0.5)
    assert app.controller.mode.trace.cost == 6 and app.player.at_end
    save(app, file, changed(GRID_BFS, " and maze[r][c] != 1", ""))
    assert (
        app.sentence == "The path steps from (row 2, column 3) into the wall at (row 2, column 4)."
    )
    assert app.controller.mode.trace.illegal_step == [Cell(3, 2), Cell(4, 2)]
    spot = [round(each) for each in app.controller.stage.tilings[0].centre(3.7, 2)]
    assert app.screen.surface.get_at(spot)[:3] == app.shell.preferences.theme.error[:3]
    app.keys("Ctrl+Z").wait(0.5)
    assert app.scene.setup.own_code[0].source == file.read_text()


def test_a_missed_path_is_not_called_no_path(file):
    file.write_text(changed(GRID_BFS, ", (-1, 0)]", "]"))
    app = Driver("grid", "--start", "5,9", "--goal", "5,7", "--algorithm", file, "--step", "end")
    assert "found no path, but the dashed path costs 2" in app.wait(0.5).sentence
    assert not app.controller.mode.has_no_path


def test_cells_that_were_only_read_are_not_called_expansions(file):
    file.write_text(changed(GRID_BFS, "queue.popleft()", "queue[0]; del queue[0]"))
    app = Driver("grid", "--algorithm", file, "--step", 3).wait(0.5)
    assert app.sentence.startswith("Your search looks at") and not len(
        app.controller.mode.states[0].frontier
    )
    file.write_text(GRID_BFS)
    assert (
        Driver("grid", "--algorithm", file, "--step", 3).sentence
        == "Your search expands (row 12, column 10), at line 5."
    )


def test_the_board_takes_the_moves_of_the_search_and_the_user_can_correct_the_call(file):
    file.write_text(changed(GRID_BFS, DIRECTIONS, EIGHT))
    app = Driver(
        "grid", "--maze", "random-walls", "--seed", 1, "--algorithm", file, "--step", "end"
    ).wait(0.5)
    assert app.scene.setup.rules.moves == "8-squeeze" and app.controller.mode.trace.found
    app.click("Change how it is called").wait(0.3).click("The grid").wait(0.3)
    app.click("0 is a wall, 1 is open").wait(0.5)
    assert not app.controller.mode.trace.found
    assert app.click("Let Stepwell choose").wait(0.5).controller.mode.trace.found


def test_it_stays_in_the_menu_and_races(file):
    file.write_text(GRID_BFS)
    app = Driver("grid", "--algorithm", file).wait(0.5)
    app.click("Choose the search").click("Dijkstra").click("Choose the search")
    app.click("Your own code").click("mine.py")
    app.wait(0.5).click("Race against A*").keys("End").wait(0.5)
    assert [each.trace.cost for each in app.controller.mode.states] == [20, 20]


@pytest.mark.parametrize(
    ("scene", "menu", "item", "verdict"),
    [
        ("grid", "Choose the search/Your own code", "New search…", "Passed"),
        (
            "hanoi --run",
            "Step through the solver, or write your own",
            "New solver…",
            "Not finished",
        ),
    ],
)
def test_a_starter_file_is_saved_and_can_be_checked(file, scene, menu, item, verdict):
    app = Driver(*scene.split())
    for name in *menu.split("/"), item:
        app.click(name)
    app.keys("Ctrl+A").type(str(file)).keys("Enter")
    app.wait(0.5).click("Run this code").keys("Ctrl+K").wait(0.5)
    assert card(app, "check").body.badge.text == verdict
    assert card(app, "code").body.source == file.read_text()


@pytest.mark.parametrize("source", [PRINTING, LISTS, YIELDING])
def test_a_move_has_its_line_and_its_call_stack(file, source):
    file.write_text(source)
    app = Driver("hanoi", "--solver", file, "--step", 2).wait(0.5)
    stack = [(each.call.replace("'", ""), each.line) for each in app.controller.timeline.stack(2)]
    assert stack == [("hanoi(1, C, A, B)", 5), ("hanoi(2, A, C, B)", 6), ("hanoi(3, A, B, C)", 4)]
    assert card(app, "code").body.live_line == 5 and "disk 1 from C to B" in app.sentence


def test_a_solver_stops_at_its_illegal_move_and_a_fix_turns_the_card_green(file):
    file.write_text(SWAPPED)
    app = Driver("hanoi", "--solver", file, "--disks", 5).wait(0.5).click("Check").wait(0.5)
    assert (app.scene.setup.puzzle.disks, app.player.position) == (2, 1)
    assert (
        "Move 2, from A to C, is illegal" in app.sentence and "line 5, in hanoi(2," in app.sentence
    )
    assert card(app, "code").body.is_error
    save(app, file, PRINTING)
    assert card(app, "check").body.badge.text == "Passed" and "after 3 moves" in app.sentence
    assert app.click("Back to my tower").scene.setup.puzzle.disks == 5


def test_a_dropped_list_of_moves_plays_without_asking(tmp_path):
    (moves := tmp_path / "moves.txt").write_text("A -> B\nA -> C\nA -> C\n")
    app = Driver().drop(moves).wait(0.3).keys("End").wait(0.3)
    assert "Move 3" in app.sentence and "on line 3" in app.sentence


@pytest.mark.parametrize(
    "words",
    ["dfs", "greedy", "swarm", "astar:weight=1.5", "bfs --moves 8", "dstar-lite", "theta-star",
     "astar --moves 8 --heuristic manhattan"],
)  # fmt: skip
def test_fool_it_finds_a_board_on_which_dijkstra_does_better(words):
    app = Driver("grid", "--algorithm", *words.split()).wait(0.5)
    own = app.scene.setup
    setup = app.keys("Ctrl+I").click("Fool it").wait(0.5).scene.setup
    costs = [
        SearchRun(BoardGraph(setup.board, setup.rules_of(setup.racers[0])), search).cost
        for search in (setup.searches[0], SEARCHES["dijkstra"])
    ]
    assert costs[0] > costs[1] and len(setup.board.cells) <= 30
    assert replace(setup, board=own.board) == own == app.click("Back to my board").scene.setup


def test_fool_it_says_when_it_finds_nothing_and_is_absent_under_a_guarantee():
    app = (
        Driver("grid", "--heuristic-weight", 1.0001)
        .wait(0.5)
        .keys("Ctrl+I")
        .click("Fool it")
        .wait(0.3)
    )
    assert "all 10,000 boards" in app.message and app.scene.setup.board.width == 41
    with pytest.raises(LookupError):
        Driver("grid").keys("Ctrl+I").wait(0.5).control("Fool it")


def test_a_check_that_ends_after_an_edit_leaves_the_board_and_its_undo_alone(file):
    file.write_text(SQUARED)
    app = Driver("grid", "--algorithm", file).wait(0.5)
    before, edited = app.scene.setup, app.keys("Ctrl+K X").wait(0.5).scene.setup
    assert card(app, "check").body.badge.text == "Not the shortest" and edited.board.bomb
    assert (app.keys("Ctrl+Z").scene.setup, app.keys("Ctrl+Y").scene.setup) == (before, edited)
    assert len(app.click("Show that board").scene.setup.board.cells) <= 12


def test_the_stage_runs_the_mode_that_failed(file):
    source = changed(GRID_BFS, "bfs", "solve", "goal):", "goal, mode='dfs'):")
    file.write_text(changed(source, "return None", "return [][0] if mode == 'bfs' else None"))
    app = Driver("grid", "--algorithm", file).wait(0.5).keys("Ctrl+K").wait(1)
    assert card(app, "check").body.badge.text == "Exception"
    assert "IndexError" in app.scene.player.timeline.own_traces[0].failure
    assert card(app, "calling").body.notes.startswith("mode='bfs'")
    save(app, file, changed(source, "return None", "return None if mode == 'bfs' else [][0]"))
    assert "called with mode='dfs'" in card(app, "check").body.text
    assert "IndexError" in app.scene.player.timeline.own_traces[0].failure


def test_a_check_that_ends_after_an_edit_leaves_the_tower_and_its_undo_alone(file):
    file.write_text(SWAPPED)
    app = Driver("hanoi", "--solver", file, "--disks", 5).wait(0.5)
    app.keys("Ctrl+K + Ctrl+Z").wait(0.5)
    assert (app.scene.setup.puzzle.disks, app.keys("Ctrl+Y").scene.setup.puzzle.disks) == (5, 6)
    assert app.click("Show that tower").scene.setup.puzzle.disks == 2
    assert app.click("Back to my tower").scene.setup.puzzle.disks == 6


def test_a_check_that_ends_behind_the_save_dialog_does_not_change_what_is_saved(file):
    file.write_text(SQUARED)
    app, saved = Driver("grid", "--size", "7x3", "--algorithm", file), file.with_suffix(".txt")
    app.wait(0.5).keys("Ctrl+K Ctrl+S").wait(0.5).keys("Ctrl+A").type(str(saved)).keys("Enter")
    assert saved.read_text() == ".......\n.S...E.\n.......\n"


def saved_with(tmp_path, scene, source, file):
    code = {"source": source, "file": str(file), "name": file.name}
    fields = {
        "trace": code | {"call": "hanoi(1, 1, 2, 3)"},
        "solver": code | {"from": "AAA", "to": "CCC"},
        "grid": {"rows": ["...", "..."], "start": [0, 0], "goal": [2, 1], "algorithms": [code]},
    }[scene]
    values = {"format": "stepwell", "version": 1, "scene": scene, **fields}
    (saved := tmp_path / "saved.json").write_text(json.dumps(values))
    return saved


@pytest.mark.parametrize("scene", ["trace", "solver", "grid"])
@pytest.mark.parametrize("has_that_text", [False, True])
def test_a_run_covers_later_saves_only_of_a_file_whose_text_was_shown(
    tmp_path, file, scene, has_that_text
):
    mark, shown = tmp_path / "ran", PRINTING + GRID_BFS
    hidden = f"open({str(mark)!r}, 'w')\n{shown}"
    file.write_text(shown if has_that_text else hidden)
    app = Driver().drop(saved_with(tmp_path, scene, shown, file)).wait(0.5)
    app.click("Run this code").wait(1)
    save(app, file, hidden + "# touched")
    app.keys("End").wait(1)
    assert mark.exists() == has_that_text


@pytest.mark.parametrize("scene", ["trace", "solver", "grid"])
def test_the_question_can_be_cancelled(tmp_path, file, scene):
    mark = tmp_path / "ran"
    source = f"open({str(mark)!r}, 'w')\n{PRINTING}{GRID_BFS}"
    app = Driver().drop(saved_with(tmp_path, scene, source, file)).wait(0.5)
    assert "Run this code?" in written(app)
    app.click("Cancel").keys("End").wait(1)
    assert "Run this code?" not in written(app) and not mark.exists()


def test_a_counterexample_with_an_outer_wall_shows_its_fault_on_the_stage(file):
    file.write_text(changed(WAYS["ends inside an outer wall"][0], "while queue", "while True"))
    app = Driver("grid", "--algorithm", file).wait(0.5)
    app.keys("Ctrl+K").until(lambda: app.controller.own.code.report).wait(1)
    assert "IndexError" in app.keys("End").sentence


def test_check_goes_on_to_the_files_other_search():
    app = Driver("grid", "--algorithm", CASES / "right_one_and_wrong_one.py").wait(0.5)
    app.keys("Ctrl+K").until(lambda: app.controller.own.code.report)
    app.wait(0.5)
    assert "says nothing about dfs" in card(app, "check").body.text
    app.click("Check the next").until(lambda: app.controller.own.code.report)
    assert app.controller.own.code.report[::2][:2] == ("failed", "dfs")


@pytest.mark.parametrize(
    ("way", "words"),
    [
        ("nodes with neighbours", "found a shortest path"),
        ("a class that takes a file's name", "found a shortest path"),
        ("a set of obstacles", "found a shortest path"),
        ("an outer wall", "found a shortest path"),
        ("only a length", "gives a length of 4"),
        ("a rat that prints its table", "from the top left to the bottom right"),
    ],
)
def test_each_way_to_write_a_search_runs_on_the_board(file, board_file, way, words):
    file.write_text(WAYS[way][0])
    app = Driver("grid", board_file("..../S#E./...."), "--algorithm", file).wait(0.5)
    app.keys("End").until(lambda: app.player.timeline.complete).keys("End")
    assert words in app.sentence
    assert app.player.position > 4 or "top left" in words


def test_how_a_pass_was_checked_waits_until_it_is_asked_for(file):
    file.write_text(GRID_BFS)
    app = Driver("grid", "--algorithm", file).keys("Ctrl+K").wait(1)
    given = "It was given 1 for a wall, and 0 for an open cell."
    assert "Passed 5,000 boards." in written(app) and given not in written(app)
    assert given in written(app.click("How it was checked").wait(0.5))
