"""Every screen's text: translated, drawn in glyphs that we bundle, whole, and clear of the rest."""

import re
from gettext import NullTranslations
from itertools import combinations
from unittest.mock import patch

import pygame
import pytest

from game.core import i18n
from game.subjects.graph.files.format import example
from game.ui.canvas import Align, Canvas
from game.ui.fonts import Face
from game.ui.geometry import Rect
from game.workbench.call_tree.stage import TreeStage
from game.workbench.lessons.progress import bundled
from tests.cli.test_boards_people_bring import BOARDS
from tests.driver import Driver
from tests.files.test_saved import STORED
from tools.update_translations import messages

MESSAGES = {text for english, plural, _source in messages().values() for text in (english, plural)}
SCREENS = {
    "home": ([], ""),
    "play": (["hanoi"], "a c a c"),
    "won": (["hanoi", "--disks", 2], "Ctrl+I a b a c b c"),
    "watch": (["hanoi", "--disks", 10, "--step", 511], ""),
    "carry on": (["hanoi", "--disks", 10], "a c a b Space Enter Space"),
    "64 disks": (["hanoi", "--disks", 64, "--rule", "cyclic", "--step", 3**57], ""),
    "8 pegs": (["hanoi", "--disks", 30, "--pegs", 8, "--step", 55], "Shift+Right"),
    "hint": (["hanoi", "--from", "ABCAB", "--to", "CBACB"], "Ctrl+I H"),
    "map": (["hanoi", "--rule", "cyclic", "--step", 9], "M"),
    "review": (["hanoi", "--disks", 1], "a b b c N"),
    "tree": (["fibonacci", 12, "--base", 0, "--step", 900], ""),
    "fib(90)": (["fibonacci", 90, "--step", "end"], ""),
    "deep": (["fibonacci", 90, "--step", 7 * 10**18], ""),
    "cache": (["fibonacci", 90, "--method", "memoized", "--step", 300], ""),
    "compare": (["fibonacci", 30], "V End"),
    "loop": (["fibonacci", 20, "--method", "loop", "--step", 9], ""),
    "search": (["grid", "--bomb", "3,3", "--step", 40], "Ctrl+I Shift+K"),
    "found": (["grid", "--algorithm", "bfs", "--step", "end"], ""),
    "maze": (["grid"], "Ctrl+I M End"),
    "race": (
        ["grid", "--algorithm", "jps,bidirectional-dijkstra,convergent-swarm,dfs", "--step", "end"],
        "",
    ),
    "lines": (
        ["grid", "--algorithm", "bidirectional-swarm", "--maze", "kruskal", "--seed", 1],
        "Ctrl+I " + "Shift+Right " * 3,
    ),
    "table": (["grid", "--algorithm", "convergent-swarm", "--moves", 8, "--step", 9], "L"),
    "options": (["grid", "--algorithm", "dstar-lite,astar:weight=2"], ["Options"]),
    "searches": (["grid"], ["Choose the search"]),
    "boards": (["grid"], ["Mazes, examples and the board’s size"]),
    "rounds": (["grid", "--size", "9x5", "--algorithm", "iterative-deepening", "--step", 30], ""),
    "sight": (["grid", "--algorithm", "theta-star", "--bomb", "3,3", "--step", "end"], ""),
    "crowd": (["grid", "--algorithm", "flow-field", "--step", 1000], ""),
    "walker": (
        ["grid", "--algorithm", "dstar-lite", "--maze", "prim", "--seed", 1, "--step", 9],
        "Ctrl+I Shift+K",
    ),
    "trips": (
        ["grid", "--size", "7x5", "--algorithm", "astar:ties=oldest,dfs,jps,theta-star"],
        "Shift+V",
    ),
    "predict a move": (["hanoi"], "Q"),
    "predict a value": (["fibonacci", 90, "--step", 176], "Q"),
    "predict a cell": (["grid", "--step", 4, "--algorithm", "bidirectional-dijkstra"], "Q"),
    "any function": (["trace", "--example", "merge-sort", "--step", 15], ""),
    "printed": (["trace", "--example", "hanoi", "--step", "end"], ""),
    "filling a table": (["trace", "--example", "edit-distance", "--table", "dp", "--step", 19], ""),
    "way back": (["trace", "--example", "knapsack"], "End"),
    "predict a write": (["trace", "--example", "knapsack", "--table", "best", "--step", 10], "Q"),
    "memo": (["trace", "--example", "common-subsequence", "by_memo('AB', 'BA')", "--step", 9], ""),
    "two runs": (["trace", "--example", "partitions"], "V"),
    "code that waits": (["open", STORED / "trace-1.json"], ""),
    "functions": (["trace"], ["Choose the function"]),
    "solver’s tree": (["hanoi", "--step", 3], "V"),
    "own solver": (["open", STORED / "own-solver-1.json", "--trust"], "Ctrl+K"),
    "own search": (["open", STORED / "own-search-1.json", "--trust"], "Ctrl+K"),
    "settings": ([], ["Settings, language and help"]),
    "preview": (["grid", BOARDS / "lone-2-goal.csv"], None),
    "preview of a picture": (["grid", BOARDS / "grey-walls.png"], None),
    "puzzles": (["puzzle"], ""),
    "make your own": (["puzzle"], "M"),
    "continue": (["puzzle", "crossings-11"], "b a Esc"),
    "crossing": (["puzzle", "adjacent-3"], "b a"),
    "ask the bird": (["hanoi"], "a c Space"),
    "route": (["puzzle", "routes-12"], "Down"),
    "route done": (["puzzle", "routes-2"], "Right " * 8),
    "graph": (["graph", "--step", 3, "--mark", "S A C D G"], ""),
    "romania": (["graph", "--example", "romania", "--step", 1], ""),
    "graph race": (["graph", "--algorithm", "astar,bfs:order=file", "--step", "end"], ""),
    "graph options": (["graph", "--algorithm", "ida-star", "--step", 5], ["Options"]),
    "graphs": (["graph", "--random", 12, "--seed", 1], ["Examples and new graphs"]),
    "help": (["grid"], "F1"),
}
every_screen = pytest.mark.parametrize(("argv", "keys"), SCREENS.values(), ids=SCREENS)
# Names, keys and code are the same in every language.
UNTRANSLATED = {
    "Stepwell",
    *("sort", "hanoi", "HANOI", "MERGE_SORT", "powers", "mine", "MINE"),  # names in a user's code
    *("factorial", "best", "knapsack", "pack", "by", "memo", "lcs", "dp"),
    "English",  # each language has its own name
    "gone",  # a user's folder
    "Ctrl",
    "Cmd",
    "Shift",
    "Home",
    "End",
    "Esc",
    "PageUp",
    "Tab",
    "PageDown",
    "fib",
    "Enter",
    "hanoi",
    "lone",  # these are in the names of files
    "goal",
    "grey",
    "walls",
    "arrange",
    *example("romania").setup.graph.names,
    "Rimnicu",
    "Vilcea",
}


class Accented(NullTranslations):
    """Longer than English, with an accent on every vowel."""

    def gettext(self, message):
        assert message in MESSAGES, "gettext's tools would not find this message"
        vowels = str.maketrans("aeiouyAEIOUY", "àéîõüýÀÉÎÕÜÝ")
        parts = re.split(r"(\{.*?\}|%\(.*?\)s)", message)
        parts[::2] = [re.sub("([àõ])", r"\1\1", part.translate(vowels)) for part in parts[::2]]
        return "".join(parts)

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)


@pytest.fixture
def accented():
    with patch("game.cli.arguments.set_language"):
        i18n.set_language("accented", Accented())
        yield


def screen(argv, keys):
    """With no keys, the file is dropped on the window. A list has the controls to click."""
    app = Driver(*argv)
    if isinstance(keys, list):
        for name in keys:
            app.click(i18n._(name))
        return app.wait(0.5, fps=4)
    return (app.drop(argv[1]) if keys is None else app.keys(keys)).wait(0.5, fps=4)


def texts_of(app):
    """Each text in the app's next frame, with its style and the box of its capitals."""
    drawn, draw, controls = [], Canvas.text, app.shell.controls

    def record(canvas, text, at, style, color, align=Align.LEFT):
        if text.strip() and canvas.size == app.screen.pixel_size and canvas._opacity:
            width = canvas.measure(text.rstrip(), style)
            box = Rect(at[0] - width * align, at[1], width, 0).with_height(style.size * 0.7)
            drawn.append((text, style, box, Rect(*(side / canvas.scale for side in canvas.clip))))
        return draw(canvas, text, at, style, color, align)

    draw_page = (lambda canvas: None) if controls.popup else controls.draw_page
    with patch.object(Canvas, "text", record), patch.object(controls, "draw_page", draw_page):
        app.draw_uncached()
    assert drawn
    return drawn


@every_screen
def test_all_text_goes_through_gettext(argv, keys, accented):
    for text, style, *_where in texts_of(screen(argv, keys)):
        if style.face is not Face.MONO:
            plain_words = re.findall(r"\b[A-Za-z]*[aeiouAEIOU][A-Za-z]*\b", text)
            assert {
                word for word in plain_words if len(word) > 1 and not re.fullmatch("[A-H]+", word)
            } <= UNTRANSLATED, text


def check_layout(app, scrolls=False):
    drawn, stage = texts_of(app), getattr(app.scene, "stage", None)
    stage = getattr(stage, "tree", stage)  # beside a graph
    long_cards = [each for each in app.shell.controls.widgets if getattr(each, "overflow", 0)]
    for text, _style, box, clip in drawn:
        in_long_card = any(card.rect.holds(clip.centre) for card in long_cards)
        clip = clip._replace(height=1e4) if scrolls or in_long_card else clip
        pans = isinstance(stage, TreeStage) and clip.kept_in(stage.view.inset(-2)) == clip
        assert pans or box.kept_in(clip) == box, text
    visible = [(text, box) for text, _style, box, clip in drawn if box.kept_in(clip) == box]
    for (one, box), (other, other_box) in combinations(visible, 2):
        assert not box.inset(0.5, 0).overlaps(other_box), (one, other)


def in_every_language(app):
    for code in i18n.LANGUAGES:
        i18n.set_language(code)
        app.shell.messages.dismiss()
        app.shell.motion.reduced = True  # so that one frame settles it
        yield app.post(pygame.WINDOWEXPOSED).frame()


@every_screen
def test_no_text_is_clipped_or_overlaps(argv, keys):
    app = screen([*argv, "--window", "800x600"], keys)
    for size in (800, 600), (1280, 800):
        app.screen.resize(size)
        for _ in in_every_language(app):
            check_layout(app, scrolls=keys == "F1" or argv == ["puzzle"])


@pytest.mark.parametrize("lesson", bundled(), ids=lambda lesson: lesson.title)
def test_every_page_of_a_lesson_fits_the_smallest_window_in_every_language(lesson):
    app = Driver("--window", "800x600")
    app.shell.tutor.begin(lesson)
    for _page in lesson.pages:
        for _ in in_every_language(app):
            check_layout(app)
        app.keys("Ctrl+PageDown")


def test_the_toolbar_overflows_into_a_menu_that_still_works(accented):
    app = Driver("grid", "--algorithm", "bfs", "--window", "800x600").keys("G ]")
    app.click(i18n._("More controls")).click(i18n._("Inspector"))
    assert app.scene.inspector_open


def test_a_long_help_sheet_scrolls_to_its_last_line():
    app = Driver("grid", "--window", "800x600").keys("F1").scroll((400, 300), -50).wait(0.5)
    assert all(box.bottom < clip.bottom for _text, _style, box, clip in texts_of(app))


def test_the_help_sheet_lists_every_shortcut():
    app = Driver("hanoi").keys("?").wait(0.5)
    drawn = {text for text, *_rest in texts_of(app)}
    commands = [each for section in app.shell.shortcuts for each in section.commands if each.keys]
    assert {command.description for command in commands} | {"Ctrl+Z", "←"} <= drawn
