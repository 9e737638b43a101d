"""Links: what they keep, what they refuse, and that they run and leak nothing."""

import base64
import json
import zlib
from datetime import date

import pytest

from game.cli.main import main
from game.core.document import Document, document_json, parse_document
from game.core.errors import InputError
from game.core.link import LONGEST_LINK, fragment_in, link_to, shared_scene, words_of
from game.puzzles.catalogue import puzzle_of_the_day
from game.subjects.hanoi.model.rules import peg_name
from tests.driver import Driver
from tests.files.test_saved import STORED

SITE = "https://example.org/stepwell/"
SCENES = ["hanoi", "fibonacci", "grid", "route", "walk", "trace", "own-search", "own-solver"]


def stored(name):
    return parse_document((STORED / f"{name}-1.json").read_bytes())


def word_for(data, version=1):
    return f"scene{version}-{base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip('=')}x"


def pasted(app, text):
    app.screen.clipboard = text
    return app.keys("Ctrl+V").wait(0.3)


@pytest.mark.parametrize("name", SCENES)
def test_a_link_holds_all_of_a_saved_file_but_the_paths_of_its_code(name):
    def values(document):
        return json.loads(document_json(document), object_hook=lambda it: it | {"file": None})

    _open, word = words_of(fragment_in(link_to(document := stored(name), SITE)))
    assert values(parse_document(data := shared_scene(word).data)) == values(document)
    packed = base64.urlsafe_b64decode(word.partition("-")[2][:-1] + "==")
    assert b'"file"' not in zlib.decompress(packed)
    theirs = shared_scene(word_for(document_json(document))).data
    assert json.loads(theirs) == json.loads(data)


def test_a_link_of_version_1_opens(report):
    link = (STORED / "link-1.txt").read_text().strip()
    assert report("open", link) == report("open", STORED / "grid-1.json")


def test_a_link_is_a_command_line_to_which_the_user_can_add(report):
    assert report("open", f"{SITE}#hanoi+--disks+5", "--pegs", 4) == report(
        "hanoi", "--disks", 5, "--pegs", 4
    )
    assert words_of("trace+--example+partitions+%27ways(6,+2%2B2)%27")[-1] == "ways(6, 2+2)"


@pytest.mark.parametrize(
    "wrap",
    [
        "{}",
        " {}\r\n",
        "<{}>",
        "Try this one:\n{}",
        "See {}.",
        "{} have fun!\n\nAnn",
        lambda link: "\n".join(link[at : at + 70] for at in range(0, len(link), 70)),
        lambda link: link.removeprefix(SITE),
        lambda link: link.replace("+", "%20"),
    ],
)
def test_a_link_opens_however_it_is_pasted(wrap):
    link = link_to(document := stored("grid"), SITE)
    app = pasted(Driver(), wrap(link) if callable(wrap) else wrap.format(link))
    assert app.scene.saved() == document


@pytest.mark.parametrize("text", ["#####\n#S.E#\n#####", "#S..E#", f"# {SITE}#hanoi\ndef f(): ..."])
def test_a_board_or_code_is_not_taken_for_a_link(text):
    assert pasted(Driver(), text).scene.name in ("grid", "trace")


GOOD = word_for(document_json(stored("grid")))
REFUSED = {
    f"open+{GOOD[:-9]}": "damaged or cut short",
    f"open+{GOOD[:40]}{GOOD[40:].swapcase()}": "damaged or cut short",
    "grid+--maze+wilson+--size+1001x1001": "at most 250,000 cells",
    "trace+'open": "damaged or cut short",
    f"open+{word_for(b'{}', version=2)}": "A newer Stepwell",
    f"open+{word_for(b' ' * 40_000_000)}": "more than any scene",
    f"open+{word_for(b'[1]')}": "isn’t a file of Stepwell’s",
    f"open+{GOOD}{'A' * LONGEST_LINK}": "too long",
    **dict.fromkeys(
        ["open+a.txt", "grid+-", "trace+a.py", "hanoi+--solver+a.py", "grid+--algorithm+a.py"],
        "can’t open a file",
    ),
    **dict.fromkeys(
        ["grid+--save+b.txt", "grid+--export=b.png", "grid+--json", "check+hanoi+a.py", "--help"],
        "A link can’t use",
    ),
    f"open+{GOOD}+--trust": "A link can’t use --trust",
}


@pytest.mark.parametrize("fragment", REFUSED, ids=lambda it: f"{it[:24]}-{len(it)}")
def test_a_bad_link_is_refused_and_nothing_is_lost(fragment, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text("S.E")
    (tmp_path / "a.py").write_text("open('ran', 'w')")
    assert main(["open", f"{SITE}#{fragment}", "--json"]) == 2
    assert REFUSED[fragment] in capsys.readouterr().err
    app = Driver("hanoi").keys("a c")
    before = app.scene.setup.setup
    assert (
        REFUSED[fragment]
        in pasted(app, f"{SITE}#{fragment}").shell.controls.popup.rows[0]._lines()[0]
    )
    assert app.scene.setup.setup == before
    assert {each.name for each in tmp_path.iterdir()} == {"a.txt", "a.py"}


def test_a_call_in_a_link_runs_only_if_the_user_says_so(tmp_path, capsys, report):
    ran = tmp_path / "ran"
    link = (
        f"{SITE}#trace+--example+factorial+\"factorial(open('{ran.as_posix()}','w').write('ab'))\""
    )
    assert main(["open", link, "--json"]) == 2 and "--trust" in capsys.readouterr().err
    app = pasted(Driver(), link + "+--run").keys("Space")
    assert app.control("Run this code") and not ran.exists()
    assert report("open", link, "--trust")["value"] == "2" and ran.exists()


def test_share_copies_the_scene_at_its_step_and_the_readers_work_is_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("STEPWELL_SITE", SITE)
    writer = Driver("grid", "--maze", "prim", "--seed", 1, "--step", 17).click(
        "Open, save and export"
    )
    link = writer.click("Share a link").screen.clipboard
    assert link.startswith(f"{SITE}#open+scene1-")
    reader = Driver("grid", data_folder=tmp_path)
    tiling = reader.controller.stage.tilings[0]
    drawn = reader.drag(tiling.centre(1, 1), tiling.centre(9, 1)).scene.setup
    assert pasted(reader, link).scene.saved() == writer.scene.saved()
    kept = [parse_document(each.read_bytes()).content for each in tmp_path.glob("earlier/*")]
    assert drawn in kept


def test_a_scene_that_is_too_large_for_a_link_says_what_to_do(monkeypatch):
    monkeypatch.setattr("game.core.link.LONGEST_LINK", 100)
    with pytest.raises(InputError, match="Save it as a file"):
        link_to(Document("grid", stored("grid").content), SITE)


def test_a_daily_puzzle_is_shared_with_its_result(report):
    app, puzzle = Driver("puzzle", "daily"), puzzle_of_the_day(date.today())
    solved = Driver("puzzle", "daily", "--step", "end").player.timeline
    for move in (solved.step(at).move for at in range(solved.length)):
        app.keys(f"{peg_name(move.source)} {peg_name(move.target)}".lower())
    message = app.wait(2).click("Share").screen.clipboard
    assert f"★★★ in {puzzle.par} moves" in message and message.endswith(f"#puzzle+{puzzle.name}")
    assert pasted(Driver(), message).scene.setup.setup.puzzle == puzzle.content


def test_a_phone_shares_from_its_top_bar():
    app = Driver("hanoi", "--window", "390x844")
    assert "#open+scene1-" in app.click("Share a link").screen.clipboard
