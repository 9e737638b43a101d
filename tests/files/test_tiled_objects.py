"""Where Tiled's objects are. Each cell was worked out by hand from Tiled's reference."""

import json

import pytest

from game.core.files.source import read_source
from game.subjects.grid.files.boards.reader import read_board
from game.subjects.grid.model.board import Cell, Marker
from tests.files.reading import read, seen
from tests.files.test_levels import OPEN, layer, ldtk, tmx

FLAT = 'orientation="orthogonal" tilewidth="10" tileheight="10"'
ISOMETRIC = 'orientation="isometric" tilewidth="20" tileheight="10"'
WALLS = layer([0] * 35 + [1], "Walls")
TILE = 'gid="1" width="10" height="10"'


def level(*parts, shape=FLAT, walls=WALLS):
    return f'<map {shape} width="6" height="6">{walls}{"".join(parts)}</map>'


def start(attributes, inside="", offset=""):
    return (
        f'<objectgroup {offset}><object name="start" {attributes}>{inside}</object></objectgroup>'
    )


def aligned(alignment):
    return f'<tileset firstgid="1" objectalignment="{alignment}"/>'


@pytest.mark.parametrize(
    ("parts", "cell"),
    [
        (start('x="5" y="5"', offset='offsetx="10" offsety="20"'), (1, 2)),
        (
            '<group offsetx="20"><group offsety="10">' + start('x="5" y="5"') + "</group></group>",
            (2, 1),
        ),
        (start(f'x="20" y="20" {TILE}'), (2, 1)),
        (start('x="20" y="20" gid="1"'), (2, 1)),
        (aligned("topleft") + start(f'x="20" y="20" {TILE}'), (2, 2)),
        (aligned("bottomright") + start(f'x="20" y="20" {TILE}'), (1, 1)),
        (aligned("center") + start(f'x="28" y="22" {TILE}'), (2, 2)),
        (aligned("topright") + start('x="20" y="20" gid="2147483649"'), (1, 2)),
        (start('x="20" y="20" width="10" height="10" rotation="90"'), (1, 2)),
        (start(f'x="20" y="20" {TILE} rotation="180"'), (1, 2)),
        (start('x="40" y="40"', '<polygon points="0,0 -10,0 -10,-10"/>'), (3, 3)),
    ],
)
def test_an_object_is_where_tiled_draws_it(parts, cell):
    reading = read(level(parts))
    assert (reading.board.start, reading.warnings) == (cell, [])


@pytest.mark.parametrize(
    ("parts", "cell"),
    [
        (start('x="20" y="10" width="10" height="10"'), (2, 1)),
        (start('x="30" y="20" gid="1" width="20" height="10"'), (2, 1)),
        (start('x="30" y="20" gid="1" width="20" height="40"'), (2, 1)),
        (aligned("center") + start('x="25" y="15" gid="1" width="20" height="10"'), (2, 1)),
        (start('x="25" y="25"', offset='offsetx="20"'), (3, 1)),
        (start('x="25" y="25"', offset='offsety="10"'), (3, 3)),
    ],
)
def test_an_isometric_object_is_on_the_cell_under_it(parts, cell):
    assert read(level(parts, shape=ISOMETRIC)).board.start == cell


def test_the_board_moves_with_its_own_tiles():
    moved = f'<group offsetx="20">{WALLS}</group>'
    assert read(level(start('x="35" y="5"'), walls=moved)).board.start == (1, 0)
    assert "different offsets" in read(level(layer([1] * 36), walls=moved)).warnings[0]


def test_a_tile_gives_its_class_to_an_object():
    tileset = '<tileset firstgid="3"><tile id="1" type="exit"/></tileset>'
    objects = '<objectgroup><object gid="4" x="10" y="30"/></objectgroup>'
    assert read(level(tileset, objects)).board.goal == (1, 2)


@pytest.mark.parametrize("suffix", ["tx", "tj"])
def test_a_template_gives_the_name_the_size_and_a_tileset_of_its_own(tmp_path, suffix):
    objects = f'<objectgroup><object template="t/a.{suffix}" x="40" y="10"/></objectgroup>'
    (file := tmp_path / "a.tmx").write_text(level(aligned("bottomleft"), objects))
    assert f"t/a.{suffix} can’t be read" in read_board(read_source(str(file))).warnings[0]
    (tmp_path / "t").mkdir()
    (tmp_path / "b.tsx").write_text(aligned("topright"))
    (tmp_path / "t/a.tx").write_text(
        '<template><tileset firstgid="1" source="../b.tsx"/>'
        '<object name="Player" gid="1" width="30" height="30"/></template>'
    )
    player = {"name": "Player", "gid": 1, "width": 30, "height": 30}
    tileset = {"firstgid": 1, "source": "../b.tsx"}
    (tmp_path / "t/a.tj").write_text(json.dumps({"object": player, "tileset": tileset}))
    reading = read_board(read_source(str(file)))
    assert (reading.board.start, reading.warnings) == ((2, 2), [])


def test_a_turned_rectangle_is_a_wall_and_a_marker_beside_it_is_not():
    objects = '<object x="20" y="0" width="20" height="10" rotation="90"/>'
    objects += '<object name="exit" x="20" y="0" width="10" height="10"/>'
    objects += '<object name="start" x="25" y="15"/>'
    text = tmx(layer([1] * 6), f'<objectgroup name="Collision">{objects}</objectgroup>')
    assert (seen(text), read(text).warnings) == (". # E / . # S", [])


def test_a_map_of_only_objects_is_a_doubt():
    objects = '<objectgroup name="Trees"><object width="10" height="10"/></objectgroup>'
    assert "no layer of tiles" in read(level(objects, walls="")).warnings[0]
    two = level(objects.replace("Trees", "Background"), objects, walls="")
    assert read(two).warnings[1].endswith("--layer Background")
    assert read(two, layer="Trees").warnings == []


def test_a_second_start_is_a_doubt_until_one_is_chosen():
    text = level(start('x="5" y="5"'), start('x="25" y="5"'))
    assert read(text).warnings[0].endswith("--start 2,0")
    assert read(text, markers={Marker.START: Cell(2, 0)}).warnings == []


def test_a_small_layer_that_is_named_like_walls_is_a_doubt_beside_a_fuller_one():
    text = tmx(layer(OPEN, "falsewall"), layer([0, 0, 1, 1, 0, 0], "main"))
    assert read(text).warnings[0].endswith("--layer main")
    assert read(text.replace("main", "decoration")).warnings == []


def test_an_ldtk_entity_moves_with_its_layer():
    player = {"__identifier": "Player", "__grid": [0, 0]}
    entities = {"__type": "Entities", "__pxTotalOffsetX": 16, "entityInstances": [player]}
    assert read(ldtk({"intGridCsv": OPEN, "__gridSize": 8}, entities)).board.start == (2, 0)
