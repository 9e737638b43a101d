"""ROS occupancy maps. A grey is free if (255 - grey) / 255 is under free_thresh."""

import numpy as np
import pytest
from PIL import Image

from game.core.errors import InputError
from game.core.files.source import read_source
from game.subjects.grid.files.boards.legend import parse_legend
from game.subjects.grid.files.boards.options import ReadOptions
from game.subjects.grid.files.boards.reader import read_board

YAML = """image: map.pgm
resolution: 0.05
origin: [-1.0, -2.5, nan]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
"""
EVERY_GREY = [*range(256), *[254] * 100, *[205] * 100]


@pytest.fixture
def opened(tmp_path):
    def opened(name, yaml=YAML, greys=EVERY_GREY, picture="map.pgm", legend=None):
        Image.fromarray(np.array([greys] * 2, np.uint8)).save(tmp_path / picture)
        if yaml:
            (tmp_path / "map.yaml").write_text(yaml)
        options = ReadOptions(legend=parse_legend(legend) if legend else {}, needs_ends=False)
        return read_board(read_source(str(tmp_path / name)), options)

    return opened


def free(reading):
    return [x for x, cost in enumerate(reading.board.terrain[0, :256]) if cost]


@pytest.mark.parametrize("picture", ["map.pgm", "map.png"])
def test_with_no_yaml_file_all_between_the_usual_thresholds_is_wall(opened, picture):
    assert free(opened(picture, yaml="", picture=picture)) == [*range(206, 256)]


@pytest.mark.parametrize("name", ["map.yaml", "map.pgm"])
@pytest.mark.parametrize(
    ("old", "new", "greys"),
    [
        ("", "", range(206, 256)),
        ("0.196", "0.1", range(230, 256)),
        ("0.196", "'1e-1'", range(230, 256)),
        ("0.196", "0.2", range(205, 256)),
        ("negate: 0", "negate: 1", range(50)),
        ("negate: 0", "negate:\ttrue", range(50)),
        ("negate: 0", "mode: raw", range(1)),
        ("map.pgm", "/home/ann/maps/map.pgm", range(206, 256)),
        ("map.pgm", "C:\\maps\\map.pgm  # mine", range(206, 256)),
    ],
)
def test_the_yaml_file_is_obeyed_whichever_file_is_opened(opened, name, old, new, greys):
    assert free(opened(name, YAML.replace(old, new))) == [*greys]


def test_a_yaml_file_makes_each_pixel_a_cell_and_what_is_clear_a_wall(opened):
    white, clear = [255] * 4, [255, 255, 255, 0]
    pixels = [white, white, clear, clear, white, white]
    assert free(opened("map.yaml", YAML.replace("pgm", "png"), pixels, "map.png")) == [0, 1, 4, 5]


def test_a_threshold_that_frees_the_unknown_grey_is_a_doubt(opened):
    yaml = YAML.replace("0.196", "0.25")
    assert opened("map.yaml", yaml).warnings[0].endswith("--legend '#cdcdcd=wall'")
    walled = opened("map.yaml", yaml, legend="#cdcdcd=wall")
    assert (205 in free(walled), 254 in free(walled), walled.warnings) == (False, True, [])
    assert opened("map.yaml").warnings == []
    assert "Its mode is scale" in opened("map.yaml", YAML + "mode: scale").warnings[0]


def test_a_yaml_file_about_another_picture_is_ignored_and_a_broken_one_is_a_doubt(opened):
    other = opened("map.pgm", YAML.replace("map.pgm", "b.pgm").replace("negate: 0", "negate: 1"))
    assert (free(other)[0], other.warnings) == (206, [])
    assert opened("map.pgm", YAML + "[").warnings[0].startswith("map.yaml is not used. The YAML")


@pytest.mark.parametrize(
    ("yaml", "message"),
    [
        (YAML.replace("map.pgm", "gone.pgm"), "Its picture gone.pgm can’t be read"),
        (YAML.replace("map.pgm", "map.yaml"), "Its picture map.yaml can’t be read"),
        (YAML.replace("map.pgm", "[a, b]"), "“image” is missing or wrong"),
        (YAML.replace("free_", "fre_"), "“free_thresh” is missing or wrong"),
        *((YAML.replace("0.196", each), "“free_thresh”") for each in ("0,196", "20", ".nan")),
        (YAML.replace("negate: 0", "negate: 0x" + "f" * 9000), "“negate” is missing or wrong"),
        (YAML + "mode: other", "“mode” is missing or wrong"),
        (YAML + "a: &a {x: 1}\nb: {<<: [*a, *a]}", "It has a YAML alias"),
        (YAML + "a: !!python/name:os.getcwd", "The YAML is broken, at line 7"),
        (YAML + "a: 2020-13-45", "The YAML is broken"),
        (YAML + "a: " + "{a: " * 600 + "}" * 600, "The YAML is broken"),
        (YAML + "#" * 20_000, "It is too large"),
    ],
    ids=lambda value: value[-25:],
)
def test_a_bad_yaml_file_is_refused_by_its_cause(opened, yaml, message):
    with pytest.raises(InputError, match=message):
        opened("map.yaml", yaml)
