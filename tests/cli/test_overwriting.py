"""A command never writes over what it reads, unless nothing in that file is lost."""

import json
import os
import shutil
from pathlib import Path

import pytest
from PIL import Image

from game.cli.main import main
from tests.files.test_saved import STORED

LEVEL = {
    **{"type": "map", "orientation": "orthogonal", "width": 3, "height": 2},
    **{"tilewidth": 8, "tileheight": 8, "tilesets": [{"firstgid": 1, "source": "tiles.json"}]},
    "layers": [
        {"type": "tilelayer", "name": "Walls", "width": 3, "height": 2, "data": [0, 1, 0, 0, 0, 0]}
    ],
}
SEARCH = "def search(start, goal, neighbours):\n    return []\n"


def write_inputs():
    """Writes one input of each kind to the working folder."""
    picture = Image.new("RGB", (50, 50), "white")
    picture.paste("black", (20, 0, 30, 40))
    picture.save("maze.png")
    picture.save("maze.gif")
    texts = {
        "level.json": json.dumps(LEVEL),
        "tiles.json": json.dumps({"type": "tileset", "name": "tiles", "tilecount": 1}),
        "plain.txt": "S.#\r\n.9E",
        "no-ends.txt": "..#\n...\n",
        "titled.txt": "Week 3\nS.#..\n..#..\n....E\n",
        "digits.csv": "0,1,0\n0,0,0\n",
        "trees.map": "type octile\nheight 2\nwidth 3\nmap\n.T.\n...\n",
        "trips.txt": "version 1\n0 trees.map 3 2 0 0 2 0 4\n",
        "robot.yaml": "image: maze.png\nresolution: 1\nnegate: 0\n"
        "occupied_thresh: 0.65\nfree_thresh: 0.2\norigin: [0, 0, 0]\n",
        "moves.json": "A -> C\n",
        "search.py": SEARCH,
        "fib.py": "def f(n):\n    return n and f(n - 1)\n",
    }
    for name, text in texts.items():
        Path(name).write_bytes(text.encode())
    Path("latin.py").write_bytes(b"# coding: latin-1\ndef f(n):\n    return '\xe9'\n")
    for name in "hanoi-1.json", "own-search-1.json", "own-solver-1.json", "route-1.json":
        shutil.copy(STORED / name, name)
    shutil.copy(STORED / "lesson-2.toml", "lesson.toml")
    noted = json.loads((STORED / "grid-1.json").read_text()) | {"note": "for Tuesday"}
    Path("noted.json").write_text(json.dumps(noted))


@pytest.fixture(autouse=True)
def among_inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_inputs()


def everything():
    return {file: file.read_bytes() for file in Path().iterdir() if file.is_file()}


def refusal(command, capsys):
    before = everything()
    assert (main(command.split()), everything()) == (2, before)
    return capsys.readouterr().err


@pytest.mark.parametrize(
    "command",
    [
        "grid maze.png --export maze.png",
        "grid maze.gif --export maze.gif",
        "grid maze.png --save maze.png",
        "grid maze.png --export new.png --save maze.png",
        "grid maze.png --save new.json --export maze.png",
        "open level.json --save level.json",
        "open level.json --save tiles.json",
        "open robot.yaml --export maze.png",
        "open titled.txt --save titled.txt",
        "open digits.csv --save digits.csv",
        "open trees.map --save trees.map",
        "open plain.txt --start 1,1 --save plain.txt",
        "open plain.txt --legend 9=wall --save plain.txt",
        "grid trees.map --scenario trips.txt --row 0 --save trips.txt",
        "hanoi --disks 1 --solver moves.json --save moves.json",
        "open noted.json --save noted.json",
        "open hanoi-1.json --disks 7 --save hanoi-1.json",
        "open own-search-1.json --algorithm bfs --save own-search-1.json",
        "open own-solver-1.json --solver fib.py --save own-solver-1.json",
        "open route-1.json --algorithm bfs --save route-1.json",
    ],
)
def test_an_input_is_not_destroyed(command, capsys):
    assert "would lose what is in it" in refusal(command, capsys)


def test_python_that_replaces_itself_keeps_its_encoding():
    before = everything()
    assert (main(["trace", "latin.py", "--save", "latin.py"]), everything()) == (0, before)


@pytest.mark.skipif(os.name == "nt", reason="a link needs a privilege on Windows")
@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("maze.png", "grid maze.png --export other.png"),
        ("maze.png", "grid other.png --export maze.png"),
        ("lesson.toml", "open lesson.toml --export other.png"),
        ("search.py", "grid --algorithm search.py --save other.png"),
        ("fib.py", "trace fib.py --save other.json"),
    ],
)
def test_nor_through_a_link(link, name, command, capsys):
    link(name, next(word for word in command.split() if word.startswith("other")))
    assert "would lose" in refusal(command, capsys)


@pytest.mark.parametrize("spelling", ["./maze.png", "sub/../maze.png", "~/maze.png"])
def test_nor_by_another_spelling(spelling, tmp_path, monkeypatch, capsys):
    Path("sub").mkdir()
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path))
    assert "would lose" in refusal(f"grid maze.png --export {spelling}", capsys)
    assert "the same file" in refusal(f"grid --export maze.png --save {spelling}", capsys)


def test_nor_when_it_is_standard_input(capsys, monkeypatch):
    saved = os.dup(0)
    with Path("digits.csv").open() as file:
        os.dup2(file.fileno(), 0)
        monkeypatch.setattr("sys.stdin", file)
        try:
            assert "would lose" in refusal("grid - --save digits.csv", capsys)
        finally:
            os.dup2(saved, 0)
            os.close(saved)


def test_two_outputs_cannot_be_one_new_file(capsys):
    assert "the same file" in refusal("grid --export x.png --save x.png", capsys)


def test_a_file_that_loses_nothing_replaces_itself(report):
    assert main(["open", "plain.txt", "--save", "own.png"]) == 0
    for name in "plain.txt", "no-ends.txt", "own.png":
        assert main(["open", name, "--start", "1,0", "--save", name]) == 0
        assert report("open", name)["start"] == [1, 0]
    assert Path("plain.txt").read_text() == ".S#\n.9E\n"
    moves = json.loads(Path("hanoi-1.json").read_text())["moves"]
    assert main(["open", "hanoi-1.json", "--step", "1", "--save", "hanoi-1.json"]) == 0
    saved = json.loads(Path("hanoi-1.json").read_text())
    assert (saved["step"], saved["moves"]) == (1, moves)
    assert main(["trace", "fib.py", "--save", "fib.py"]) == 0


def test_a_file_that_only_an_earlier_command_read_is_replaced(report):
    report("grid", "maze.png")
    assert main(["grid", "--size", "4x3", "--save", "maze.png"]) == 0
    assert Image.open("maze.png").size == (4, 3)


def test_a_kind_that_cannot_be_written_is_named(capsys):
    assert "can’t write this as a .tmx file" in refusal("grid --save level.tmx", capsys)
