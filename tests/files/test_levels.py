"""Levels from Tiled and LDtk."""

import base64
import gzip
import json
import struct
import zlib

import pytest

from game.core.files.source import read_source
from game.subjects.grid.files.boards.reader import read_board
from game.workbench.subject import read_document
from tests.files.reading import read, refusal, seen, source_of

WALLS = [0, 7, 0, 0, 7, 0]
BOARD = "S # . / . # E"
OPEN = [0, 7, 0, 0, 0, 0]
COSTS = """<tileset firstgid="1"><tile id="2"><properties>
<property name="cost" type="int" value="5"/></properties></tile></tileset>"""


def packed(ids, compression=""):
    data = struct.pack(f"<{len(ids)}I", *ids)
    compress = {"zlib": zlib.compress, "gzip": gzip.compress}.get(compression, bytes)
    return base64.b64encode(compress(data)).decode()


def layer(ids, name="a"):
    return f'<layer name="{name}"><data encoding="csv">{",".join(map(str, ids))}</data></layer>'


def tmx(*parts, attributes='orientation="orthogonal"'):
    size = 'width="3" height="2" tilewidth="10" tileheight="10"'
    return f'<?xml version="1.0"?>\n<map {attributes} {size}>{"".join(parts)}</map>'


def encoded(ids, compression):
    data = f'<data encoding="base64" compression="{compression}">\n {packed(ids, compression)}\n'
    return tmx(f'<layer name="a">{data}</data></layer>')


def tmj(*layers, **more):
    layers = [{"type": "tilelayer", "name": "a", **each} for each in layers]
    return json.dumps({"width": 3, "height": 2, "tilewidth": 8, "layers": layers, **more})


def ldtk(*layers, levels=("One",), **more):
    instances = [
        {"__type": "IntGrid", "__identifier": "a", "__cWid": 3, "__cHei": 2, **each}
        for each in layers
    ]
    levels = [{"identifier": name, "layerInstances": instances} for name in levels]
    return json.dumps({"jsonVersion": "1.5.3", "levels": levels, **more})


FORMS = [
    tmx(layer(OPEN)),
    tmx(layer([0, 7 | 0xE0000000, 0, 0, 0, 0])),
    tmx("<group><group>", layer(OPEN), "</group></group>"),
    tmx(layer(OPEN), attributes='orientation="isometric"'),
    tmx(
        "<layer><data>",
        *(f'<tile gid="{n}"/>' if n else "<tile/>" for n in OPEN),
        "</data></layer>",
    ),
    tmx(layer(OPEN)).replace("\n", '\n<!DOCTYPE map SYSTEM "map.dtd">\n'),
    tmx('<tileset firstgid="1" source="gone.tsx"/>', layer(OPEN)),
    tmx(layer([1] * 6, "Ground"), layer(OPEN, "Collision"), layer([1, 0, 0, 0, 0, 0], "Walls")),
    tmx(
        layer([1] * 6),
        '<objectgroup name="walls"><object x="9" y="0" width="12" height="9"/></objectgroup>',
    ),
    *(encoded(OPEN, compression) for compression in ("", "zlib", "gzip")),
    tmj({"data": OPEN}),
    tmj({"data": packed(OPEN, "zlib"), "encoding": "base64", "compression": "zlib"}),
    tmj({"type": "group", "layers": [{"type": "tilelayer", "data": OPEN}]}),
    tmj(
        {
            "chunks": [
                {"x": x, "y": -2, "width": 1, "height": 2, "data": OPEN[x + 1 :: 3]}
                for x in (1, -1, 0)
            ]
        }
    ),
    tmx(
        '<layer><data encoding="csv"><chunk x="-3" y="4" width="3" height="2">'
        "0,7,0,\n0,0,0</chunk></data></layer>"
    ),
    ldtk({"intGridCsv": OPEN}),
    ldtk({"intGrid": [{"coordId": 1, "v": 0}]}),
    ldtk({"intGridCsv": [1] * 6}, {"__identifier": "Collisions", "intGridCsv": OPEN}),
    ldtk({"intGridCsv": OPEN}, levels=("One", "Two")),
]


@pytest.mark.parametrize("level", FORMS)
def test_one_level_in_every_form(level):
    assert (seen(level), read(level).warnings) == ("S # . / . . E", [])
    assert read_document(source_of(level)) is None


def test_the_empty_chunks_round_an_infinite_map_are_cropped():
    def chunk(*painted):
        ids = [int(index in painted) for index in range(16)]
        return {"chunks": [{"x": 0, "y": 0, "width": 4, "height": 4, "data": ids}]}

    level = tmj(chunk(5, 6, 7, 9, 10, 11), {"name": "walls", **chunk(6)})
    assert (seen(level), "cropped from 1,1" in read(level).note) == ("S # . / . . E", True)


def test_costs_come_from_any_layer_and_walls_lie_over_them():
    level = tmx(COSTS, layer([1, 3, 3, 3, 1, 1], "ground"), layer(OPEN, "walls"))
    assert seen(level) == "S # 5 / 5 . E"


def test_costs_come_from_a_tileset_file_beside_the_map(tmp_path):
    file = tmp_path / "a.tmx"
    file.write_text(tmx('<tileset firstgid="11" source="b.tsx"/>', layer([0, 13, 0, 0, 0, 0])))
    assert "no costs read from b.tsx" in read_board(read_source(str(file))).note
    (tmp_path / "b.tsx").write_text(COSTS)
    assert read_board(read_source(str(file))).board.cells == bytes([1, 5, 1, 1, 1, 1])


def test_a_cost_that_is_no_weight_is_a_doubt_only_if_its_tile_is_used():
    costs = COSTS.replace('"5"', '"2.7"')
    assert read(tmx(costs, layer(OPEN))).warnings == []
    level = tmx(costs, layer([0, 3, 0, 0, 0, 0]))
    assert seen(level) == "S 3 . / . . E" and "are rounded: 3." in read(level).warnings[0]


def test_a_ground_tile_with_a_class_is_floor_that_a_legend_can_change():
    tileset = (
        '<tileset firstgid="1"><tile id="4" type="water"/><tile id="6" type="rock"/></tileset>'
    )
    level = tmx(tileset, layer([1, 1, 1, 5, 7, 1], "Ground"), layer(OPEN, "Collision"))
    assert seen(level) == "S # . / . . E"
    assert seen(level, legend="5=wall") == "S # . / # . E"


def test_layers_of_walls_and_of_obstacles_are_read_together():
    level = tmx(layer([0, 0, 0, 4, 0, 0], "Obstacles"), layer(OPEN, "Walls"))
    assert seen(level) == "S # . / # . E"
    assert seen(level, layer="Walls") == "S # . / . . E"


def test_a_layer_of_floor_is_not_read_inside_out():
    level = tmx(layer([1, 0, 1, 1, 1, 1], "Floor"))
    assert read(level).warnings[0].endswith("--legend '0=wall'")
    assert seen(level, legend="0=wall") == "S # . / . . E"
    collides = COSTS.replace("cost", "collides").replace('"5"', '"true"')
    assert seen(tmx(collides, layer([1, 3, 0, 1, 1, 1], "World"))) == "S # . / . . E"


def test_a_layer_is_chosen_by_name_and_otherwise_doubted():
    level = tmx(layer(WALLS, "Rocks"), layer(OPEN, "Trees"))
    assert seen(level) == BOARD and read(level).warnings[0].endswith("--layer Trees")
    assert (seen(level, layer="trees"), read(level, layer="Trees").warnings) == (
        "S # . / . . E",
        [],
    )
    assert refusal(level, layer="x") == "It has no layer 'x'. Its layers are: Rocks, Trees."
    project = ldtk({"intGridCsv": OPEN}, levels=("One", "Two"))
    assert [read(project, layer=name).sheet.layer for name in ("a", "Two", "Two/a")] == [
        *("One/a", "Two/a", "Two/a")
    ]


def test_a_layer_of_ground_and_walls_or_an_empty_one_is_a_doubt():
    level = tmx(layer([2, 9, 2, 2, 2, 2]))
    assert (
        seen(level) == "S # . / . . E" and "Tile 2 is read as the ground" in read(level).warnings[0]
    )
    assert read(level, legend="2=floor").warnings == []
    assert seen(level, walls="9,3", legend="2=4") == "S4 # 4 / 4 4 E4"
    assert "is empty" in read(tmx(layer([0] * 6))).warnings[0]


def test_objects_and_entities_mark_the_ends():
    objects = '<object name="Player" x="25" y="5"/>'
    objects += '<object class="exit" x="0" y="10" width="10" height="10"/>'
    assert seen(tmx(layer(OPEN), f"<objectgroup>{objects}</objectgroup>")) == ". # S / E . ."
    entities = {
        "__type": "Entities",
        "entityInstances": [{"__identifier": "Player", "__grid": [2, 0]}],
    }
    assert seen(ldtk({"intGridCsv": OPEN}, entities)) == ". # S / . . E"


def test_the_names_of_ldtk_values_count():
    values = [{"value": 1, "identifier": "outdoor_wall"}, {"value": 2, "identifier": "ladder"}]
    defs = {"layers": [{"identifier": "a", "intGridValues": values}]}
    assert seen(ldtk({"intGridCsv": [0, 1, 0, 0, 2, 0]}, defs=defs)) == "S # . / . . E"
    assert "some may be floor" in read(ldtk({"intGridCsv": [0, 1, 2, 0, 0, 0]})).warnings[0]


@pytest.mark.parametrize(
    ("level", "message"),
    [
        (tmx(layer(OPEN), attributes='orientation="hexagonal"'), "It is a hexagonal map"),
        (tmj({"data": OPEN}, orientation="staggered"), "It is a staggered map"),
        (encoded(OPEN, "zstd"), "Layers compressed with zstd"),
        (encoded([0] * 100_000, "zlib"), "The level is damaged"),
        (tmx(layer(OPEN[1:])), "The level is damaged"),
        (tmx(layer(["x"] * 6)), "The level is damaged"),
        (tmj({"data": [-1] * 6}), "The level is damaged"),
        (tmj({"data": [1 << 32] * 6}), "The level is damaged"),
        (tmx(layer([1 << 32] * 6)), "The level is damaged"),
        (ldtk({"intGridCsv": [-1] * 6}), "The level is damaged"),
        (tmx(), "It has no layer of tiles"),
        (tmx(layer(OPEN))[:-4], "Line 2, column"),
        (
            tmx(layer(OPEN)).replace("\n", '<!DOCTYPE m [<!ENTITY a "b">]>'),
            "It defines XML entities",
        ),
        (tmx(layer(OPEN)).replace('"3"', '"99999"'), "A 99999×2 board is too large"),
        (
            tmj({"chunks": [{"x": x, "y": 0, "width": 1, "height": 1} for x in (0, 9999)]}),
            "A 10000×1",
        ),
        ('<?xml version="1.0"?><svg/>', "It is XML, but not a Tiled map"),
        (ldtk(), "It has no IntGrid layer"),
        (ldtk({"__cWid": 10**9}), "A 1000000000×2 board is too large"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_level_is_refused_by_its_cause(level, message):
    assert refusal(level).startswith(message)
