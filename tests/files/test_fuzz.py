"""Whatever the bytes, a reader gives its result or an InputError."""

import random

from game.core.errors import InputError
from game.subjects.grid.files.boards.options import ReadOptions
from game.subjects.grid.files.boards.reader import read_board
from game.subjects.grid.files.scenarios import read_scenario
from tests.cli.test_boards_people_bring import BOARDS
from tests.files.reading import NAME, source_of
from tests.files.test_levels import FORMS
from tests.files.test_moving_ai import MAP, SCENARIO
from tests.files.test_pictures import MAZE, drawn, saved
from tests.files.test_robot_maps import YAML
from tests.files.test_tiled_objects import ISOMETRIC, TILE, level, start

SAMPLES = [
    *(MAP, SCENARIO, "My maze\n2 4\nS.#!\n.9█E\n", "%%%%\n%P.%\n", "3\n0 1 0\n0 1 0\n2 0 3"),
    *(",A,B,C\n1,S,,12\n2,-1,1.0,E\n", "S\t\t#\n\t\t\n\t\tE", '"S";"#"\n"1,0";"E"', "S,\n12,\nE,"),
    *("x = np.array([[0, 1],\n [0, 0]], dtype=int)", "[['S' ' ']\n ['#' 'E']]", '["S.", ".E"]'),
    *(saved(drawn(MAZE, 2, 1), each) for each in ("PNG", "GIF", "BMP", "JPEG", "PPM")),
    *(file.read_bytes() for file in sorted(BOARDS.iterdir())),
    *FORMS,
    YAML,
    level(start(f'{TILE} rotation="9"'), start("", '<polygon points="0,0 9,9"/>'), shape=ISOMETRIC),
]
SCRAPS = [each.encode() for each in [*"[]()\"',; \t\n\r#.SE012-{}\0\x1c█²\u3000😀", "", "", ""]]


def damaged(chance):
    data = bytearray(source_of(chance.choice(SAMPLES)).data)
    for _change in range(chance.randint(1, 5)):
        at = chance.randint(0, len(data))
        scrap = chance.choice([*SCRAPS, chance.randbytes(1)]) * chance.choice([1, 1, 2, 3])
        data[at : at + chance.choice([0, 0, 1, 1, 3, 10, 99])] = scrap
    return bytes(data)


def outcome(reader, *arguments):
    try:
        reader(*arguments)
    except InputError as error:
        assert str(error).startswith(f"{NAME}: ")
        return "refused"
    return "read"


def test_damaged_files_are_read_or_refused():
    chance, outcomes = random.Random(1), set()
    for _file in range(4000):
        source = source_of(damaged(chance))
        outcomes.add(
            outcome(
                read_board, source, ReadOptions(chance.choice([None, None, None, "0", "^]\\ "]))
            )
        )
        outcomes.add(outcome(read_scenario, source))
    assert outcomes == {"read", "refused"}
