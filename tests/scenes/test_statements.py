"""A sentence that gives a cause, a guarantee or a comparison is true."""

import re
from fractions import Fraction

import polib
import pytest
from PIL import Image

from game.cli.main import main
from game.core.resources import ASSETS
from game.subjects.grid.model.board import Cell
from game.subjects.grid.model.racers import racers_of
from game.subjects.grid.model.rules import Rules
from game.subjects.grid.model.searches.table import SEARCHES
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.timelines.search import SearchTimeline
from game.subjects.grid.view import cards, quiz, sentences
from game.ui.paragraph import _patterns_for
from game.ui.theme import DARK
from tests import oracles
from tests.driver import Driver
from tests.scenes.game import Game
from tests.scenes.sandbox import Sandbox
from tests.scenes.test_lessons import Student
from tests.scenes.watching import written

NUMBER = r"([0-9][0-9,.]*(?:e[0-9]+)?)"


def finished(board, names, rules=None):
    setup = GridSetup(board, racers_of(tuple(SEARCHES[name] for name in names)), rules or Rules())
    (timeline := SearchTimeline(setup)).compute()
    return timeline


def value(text):
    return Fraction(text.replace(",", "").rstrip("."))


def test_a_heuristic_that_is_safe_only_once_it_is_halved_is_not_called_safe():
    grid = Sandbox("--moves", 8, "--heuristic", "manhattan", "--heuristic-weight", 0.5).keys(
        "Ctrl+I"
    )
    assert "Multiplied by 0.5, Manhattan distance is consistent." in "".join(written(grid))


def test_weights_that_are_walled_off_get_no_blame():
    timeline = finished(oracles.board_of("S..#9/...##/...../E...."), ["astar", "dfs"])
    assert sentences.about_search(timeline, timeline.length, None).startswith("Only **A***")


def test_every_result_of_a_race_is_true():
    kinds = set()
    for seed in range(400):
        board, names = oracles.random_board(seed), ["bfs", "dfs", "astar", "greedy"][seed % 3 :][:2]
        if (least := oracles.cheapest_cost(board)) is None:
            continue
        timeline = finished(board, names)
        said = sentences.about_search(timeline, timeline.length, None)
        named = [run for run in timeline.traces if run.search.title in said]
        paths = {run: list(map(run.graph.cell, run.path)) for run in timeline.traces}
        costs = {run: sum(board[cell] for cell in path[1:]) for run, path in paths.items()}
        shortest = [run for run in timeline.traces if costs[run] == least]
        fewest = min((run.step_count for run in shortest), default=0)
        claims = {
            "They all": len(shortest) == 2,
            "None": not shortest,
            "Only": named == shortest,
            "same number": all(run.step_count == fewest for run in timeline.traces),
            "fewest": [run.step_count for run in named] == [fewest],
            "ignored the weights": all(len(paths[run]) - 1 <= least < costs[run] for run in named),
        }
        kinds |= {words for words in claims if words in said}
        assert all(is_true for words, is_true in claims.items() if words in said), said
    assert len(kinds) == len(claims)


@pytest.mark.parametrize("name", SEARCHES)
def test_two_figures_that_are_compared_differ_and_a_sum_adds_up(name):
    boards = [(oracles.random_board(s), oracles.random_rules(s, SEARCHES[name])) for s in range(15)]
    for board, rules in boards + [(GridSetup().board, None)] * (name == "convergent-swarm"):
        timeline = finished(board, [name], rules)
        for step in range(1, min(25, timeline.length - 1)):
            (state,) = timeline.state(step)
            said = [sentences.about_search(timeline, step, None)]
            said += [row.note for row in cards.queue_card(state, False, []).body.fetch(range(9))]
            if quiz.should_ask(timeline, step):
                said += [quiz.judge(state, entry.name).explanation for entry in state.queue(99)]
            text = " | ".join(said).replace("**", "")
            for more, less in re.findall(
                rf"{NUMBER}(?: to reach)?, and \(.*?\) only {NUMBER}", text
            ):
                assert value(more) > value(less)
            for a, factor, b, total in re.findall(
                rf"{NUMBER} \+ (?:h |(\S+)×)?{NUMBER} = {NUMBER}", text
            ):
                assert value(a) + value(factor or "1") * value(b) == value(total)


def test_a_side_that_began_at_the_bomb_is_not_called_the_goals(board_file):
    grid = Sandbox(board_file("S.....!/......./E......"), "--algorithm", "bidirectional-dijkstra")
    grid.keys("Q").until(lambda: grid.scene.predict.asking)
    assert re.search(r"side from \((0|6), 0\)", grid.sentence)


def test_a_cost_that_is_not_proven_says_so():
    def verdict(keys, *argv):
        game = Game(*argv, "--window", "800x600").keys("Q")
        return game.until(lambda: game.scene.predict.asking).keys(keys).sentence

    assert "best known" not in verdict("a c", "--disks", 2)
    assert "more. That compares it with the best known solution." in verdict(
        "c d", "--from", "ABCDABCDABCA", "--pegs", 4
    )


def test_the_note_names_the_markers_that_are_in_use(tmp_path, capsys):
    Image.frombytes("L", (3, 2), b"\xff\0\xff\xff\xff\xff").save(picture := tmp_path / "a.png")
    assert main(["grid", str(picture), "--start", "0,1", "--json"]) == 0
    assert capsys.readouterr().err.endswith(", start at 0,1, goal chosen at 2,1\n")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        *((same, same) for same in ("2**n - 1", "2**n + 3**n", "a ** b ** c", "f(**a, **b)", "**")),
        ("(n+1)**2 and (n+2)**2", "(n+1)**2 and (n+2)**2"),
        ("It is **2**n - 1** moves", "It is 2**n - 1 moves"),
        ("**A*** is **bold**.", "A* is bold."),
    ],
)
def test_a_lessons_text_is_as_written_unless_its_marks_pair_up_round_words(text, shown, tmp_path):
    (file := tmp_path / "a.toml").write_text(
        'format = "stepwell-lesson"\nversion = 1\ntitle = "T"\n[[page]]\n'
        f'text = "<< {text} >>"\nstage = {{ scene = "fibonacci", n = 3 }}'
    )
    assert f"<< {shown} >>" in "".join(written(Driver("open", file)))


@pytest.mark.parametrize("code", ["vi", "zh-Hans", "zh-Hant"])
def test_every_mark_in_our_own_text_pairs_up(code):
    for entry in polib.pofile(str(ASSETS / "translations" / f"{code}.po")):
        for text in entry.msgid, entry.msgid_plural, entry.msgstr, *entry.msgstr_plural.values():
            for filling in "7", "(1, 2)", "A*":
                filled = re.sub(r"{.*?}", filling, text)
                assert "**" not in "".join(_patterns_for(filled).strong.split(filled)), text


def on_page(title, number):
    return Student().begin(title).keys("Ctrl+PageDown " * (number - 1))


def test_the_path_must_give_way_before_the_lesson_says_that_it_has():
    student = on_page("A tour of the sandbox", 5).keys("G +").stroke((2, 1))
    assert not student.frame().progress.is_done
    assert student.stroke((14, 6)).frame().progress.is_done
    assert Cell(14, 6) not in student.path


@pytest.mark.parametrize(
    ("title", "page", "do"),
    [
        ("A tour of the sandbox", 2, lambda s: s.stroke((1, 1), (12, 1)).keys("End")),
        ("A tour of the sandbox", 6, lambda s: s.stroke((15, 0), (15, 22)).keys("X End")),
        ("Recursion", 2, lambda s: s.keys("+ End")),
        ("Recursion", 3, lambda s: s.keys("+").click("3")),
        ("Recursion", 8, lambda s: s.keys("+ 2 End")),
        ("Tower of Hanoi", 4, lambda s: s.keys("- a c")),
        ("Tower of Hanoi", 7, lambda s: s.keys("a b W End")),
        ("How searches differ", 1, lambda s: s.stroke((7, 1)).keys("End")),
    ],
)
def test_a_task_is_not_ticked_where_its_done_text_would_be_false(title, page, do):
    assert not do(on_page(title, page)).wait(1, fps=3).progress.is_done


def test_a_changed_page_says_what_to_do_and_is_ticked_once_that_is_done():
    student = on_page("Recursion", 2).keys("+ End")
    assert "Undo your changes" in student.frame().message
    assert student.keys("Ctrl+Z End").frame().progress.is_done


def test_the_calls_that_the_hanoi_lesson_writes_are_seen_by_doing_what_it_says():
    student, seen = on_page("Tower of Hanoi", 5), set()
    page = student.progress.page
    key = re.search(r"\*\*(.*?)\*\*", page.done)[1].replace("→", "Right")
    student.click(page.choices[1])
    while not student.player.at_end:
        stack = next(card for card in student.scene.cards(DARK) if card.name == "stack").body
        seen |= {row.text for row in stack.fetch(range(stack.count))}
        student.keys(key).wait(1, fps=2)
    assert len(named := set(re.findall(r"hanoi\(\d.*?\)", page.text + page.choices[1]))) == 3
    assert named <= seen
