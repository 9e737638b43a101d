import pytest

from tests.files.reading import NAME, read, refusal, seen

BITS = "S # . / . # . / . . E"


@pytest.mark.parametrize(
    "content",
    [
        *("0,1,0\n0,1,0\n0,0,0".replace(",", each) for each in (",", ";", "\t", " ", " , ", "   ")),
        "0,1,0,\n0,1,0,\n0,0,0,",
        "0\t1\t0\t\n0\t1\t0\t\n0\t0\t0\t",
        '"0","1","0"\n"0","1","0"\n"0","0","0"',
        "0.0 1.0 0.0\n0.0 1.000e+00 -0.0\n0. 0. 0.",
        "0,0;1,0;0,0\n0,0;1,0;0,0\n0,0;0,0;0,0",
        "S,#,\n,#,\n,,E",
        "S\t#\t\n\t#\t\n\t\tE",
        "S # .\n. # .\n. . E",
        "2,1,0\n0,1,0\n0,0,3",
        "FALSE,TRUE,FALSE\nFALSE,TRUE,FALSE\nFALSE,FALSE,FALSE",
        "0,1,2\n0,1,0\n0,1,0\n0,0,0",
        "A,B,C\n0,1,0\n0,1,0\n0,0,0",
        "1,2,3\n0,1,0\n0,1,0\n0,0,0",
        "0,0,1,0\n1,0,1,0\n2,0,0,0",
        ",0,1,2\n0,0,1,0\n1,0,1,0\n2,0,0,0",
        "y/x,A,B,C\n1,0,1,0\n2,0,1,0\n3,0,0,0",
        "   0  1  2\n0  0  1  0\n1  0  1  0\n2  0  0  0",
        "Maze 1,,\n0,1,0\n0,1,0\n0,0,0",
        "Maze 1,,\n,,\nA,B,C\n0,1,0\n0,1,0\n0,0,0\n,,\n,,",
        "Maze 1\t\t\n\t\t\n0\t1\t0\n0\t1\t0\n0\t0\t0",
        "# Exported: 2022-08-16 10:30\n0,1,0\n0,1,0\n0,0,0",
        "```csv\n0,1,0\n0,1,0\n0,0,0\n```\n",
        "```python\n[[0,1,0],[0,1,0],[0,0,0]]\n```",
        ",,,,\n,Maze 1,,,\n,,,,\n,Made by Ann,,,\n,0,1,0,\n,0,1,0,\n,0,0,0,\n,,,,",
        ",,,\n,A,B,C\n,,,\n,0,1,0\n,0,1,0\n,0,0,0",
        '"","",""\n"0","1","0"\n"0","1","0"\n"0","0","0"\n"","",""',
        '0,1,0,"left, then 2 down"\n0,1,0,"say ""hi"""\n0,0,0,',
        "Maze 1,,\n,,\nS,#,\n,#,\n,,E\n,,\nMade by Ann,,",
        "A,B,C\n-,-,-\n0,1,0\n0,1,0\n0,0,0",
        "Maze 1,,\nstart,wall,path\npath,wall,path\npath,path,goal",
        '```json\n{"rows": [[0, 1, 0], [0, 1, 0], [0, 0, 0]]}\n```',
        "sep=;\n0;1;0\n0;1;0\n0;0;0",
        "3,3\n0,1,0\n0,1,0\n0,0,0",
        "3\n0 1 0\n0 1 0\n0 0 0",
        "[[0,1,0],[0,1,0],[0,0,0]]",
        "[\n [\n  0,\n  1,\n  0\n ],\n [0, 1, 0],\n [false, false, false]\n]\n",
        "# A maze\nmaze = [\n  [0, 1, 0],  # top\n  [0, 1, 0,],\n  [0, 0, 0],\n]  # end",
        "((0, 1, 0), (0, 1, 0), (0, 0, 0))",
        "[[0 1 0]\n [0 1 0]\n [0 0 0]]",
        "array([[0., 1., 0.],\n       [0., 1., 0.],\n       [0., 0., 0.]], dtype=float32)",
        "import numpy as np\ngrid = np.array([[0, 1, 0], [0, 1, 0], [0, 0, 0]])",
        "[['S' '#' ' ']\n [' ' '#' ' ']\n [' ' ' ' 'E']]",
        "[['S', '#', '.'], ['.', '#', ''], ['.', ' ', 'E']]",
        '["S#.", ".#.", "..E"]',
        "[0, 1, 0]\n[0, 1, 0]\n[0, 0, 0]",
    ],
)
def test_one_board_written_in_many_ways(content):
    assert seen(content) == BITS


@pytest.mark.parametrize(
    ("content", "board"),
    [
        ("1,12,0\n-1,99,1", "S 12 # / # 99 E"),
        ("1,2,3\n4,5,6", "S 2 3 / 4 5 E6"),
        ("1,1\n1,1", "S . / . E"),
        ("0,1\n0,0", "S # / . E"),
        ("0,1,2", "# S E2"),
        ("2,2\n1,5\n1,1", "S2 2 / . 5 / . E"),
        ("2 2\n0 1\n0 0", "S # / . E"),
        ("1,1\n1,5,1", "S . . / . 5 E"),
        ("S,#\n,\n#,E", "S # / . . / # E"),
        ("S\t#\n\t\n#\tE", "S # / . . / # E"),
        ("S,#,E\n,,", "S # E / . . ."),
        ("S\t\t\n\t\tE", "S . . / . . E"),
        ("S,\n12,\nE,", "S / 12 / E"),
        (",0,1,2\n0,5,1,0\n1,0,1,7", "S5 . # / # . E7"),
        ("## S\nE ##", "# # . S / E . # #"),
        ("# S #\n#   E", "# . S . # / # . . . E"),
    ],
)
def test_tables_that_could_be_mistaken(content, board):
    assert seen(content) == board


@pytest.mark.parametrize(
    ("content", "board"),
    [
        ("5,1\n1,7\n,\n,", "S5 . / . E7"),
        (",,5,1,,\n,,1,7,,", "S5 . / . E7"),
        ('"1,0","5,0"\n"1,0","1,0"', "S 5 / . E"),
        (",,,,\n,#,S,#,#\n,#,,,E\n,#,#,#,#\n,,,,", "# S # # / # . . E / # # # #"),
        ("3,3,\nS,#,E\n,#,\n,,", "S # E / . # . / . . ."),
    ],
)
def test_empty_edges_that_can_mean_only_one_thing(content, board):
    assert (seen(content), read(content).warnings) == (board, [])


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    ("content", "as_floor", "as_margin"),
    [
        (",,\nS,#,E\n,#,#", ". . . / S # E / . # #", "# # # / S # E / . # #"),
        (",S,\n,#,#\n,E,", ". S . / . # # / . E .", "# S . / # # # / # E ."),
        ("Maze,,\n,,\n,,\nS,#,E", ". . . / S # E", "# # # / S # E"),
    ],
)
def test_empty_edges_that_may_be_floor_are_a_doubt(separator, content, as_floor, as_margin):
    content = content.replace(",", separator)
    (warning,) = read(content).warnings
    assert seen(content) == as_floor and warning.endswith("--legend 'margin=wall'")
    assert seen(content, legend="margin=wall") == as_margin
    assert read(content, legend="margin=floor").warnings == []


def test_a_last_separator_is_a_doubt_only_where_floor_is_empty():
    assert "one more column of floor" in read("S,,,\n#,#,#,\nE,,.,").warnings[0]
    assert read("S,.,.,\n#,#,#,\nE,.,.,").warnings == []


def test_an_empty_row_inside_a_table_of_digits_is_no_way_through():
    content = "0,1,0\n,,\n0,1,0\n0,0,0"
    assert seen(content) == BITS and "several boards" in read(content).warnings[0]


@pytest.mark.parametrize("separator", "\t ")
def test_a_header_with_no_corner_is_not_a_line_of_spare_numbers(separator):
    content = ",0,1,2,3\n0,0,1,0,0\n1,0,1,0,0\n2,0,0,0,0".replace(",", separator)
    assert (seen(content), read(content).warnings) == ("S # . . / . # . . / . . . E", [])


def test_columns_whose_names_are_out_of_order_are_a_doubt():
    assert "out of order" in read("x1,x10,x2\n0,1,0\n0,0,0").warnings[0]
    assert read("x1,x2,x10\n0,1,0\n0,0,0").warnings == []


@pytest.mark.parametrize(
    "content",
    [
        '  cell  ,E,W,N,S\n"(1, 1)",1,0,0,0\n"(1, 2)",0,1,0,0\n,,,,',
        'My maze\n"cell","N","S","W","E"\n"(1, 1)","0","0","0","1"\n"(1, 2)","0","0","1","0"',
        "cell\tE\tW\tN\tS\n(1, 1)\t1.0\t0\t0\t0\n(1, 2)\t0\t1\t0\t0",
    ],
)
def test_pyamaze_rooms_as_a_spreadsheet_saves_them(content):
    assert seen(content) == "# # # # # / # S . E # / # # # # #"


def test_a_quoted_comma_is_a_cell():
    assert seen('S,",",E\n.,.,.', legend="other=wall,.=floor") == ("S # E / . . .")
    assert seen("[['S', ',', 'E'], ['.', '.', '.']]", legend="comma=wall") == "S # E / . . ."


def test_the_note_says_how_a_table_was_read():
    assert read("A,B,C\n0,1,0\n2,1,3").note == (
        f"{NAME}: 3×2 table, header row skipped, 2 is the start and 3 the goal, 1 is wall"
    )
    assert read("[['S', 0, 4, 'E']]").note == (
        f"{NAME}: 4×1 list, numbers are weights, and 0 or less is wall"
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("S, ?, E\n., ., .", "Line 1, column 4 (cell 2 of the row): unknown symbol '?'"),
        ("tree,tree\nS,E", "Line 1, column 1 (cell 1 of the row): unknown symbol 'tree'"),
        ("0,tree\n0,0,0", "Line 1, column 3 (cell 2 of the row): unknown symbol 'tree'"),
        ("0 1 wall\n0 0 0", "Line 1, column 5: unknown symbol 'w'"),
        ("\n```\nS,?\n```", "Line 3, column 3 (cell 2 of the row): unknown symbol '?'"),
        ("A,B,C\nS,.,E\n.,.,S", "Line 3, column 5 (cell 3 of the row): a second start"),
        ("1,1\n1,100", "Line 2, column 3 (cell 2 of the row): '100' can’t be a weight"),
        ("1 1\n1 2.5", "Line 2, column 3 (cell 2 of the row): '2.5' can’t be a weight"),
        ("1,1\n1e999,1", "Line 2, column 1 (cell 1 of the row): '1e999' can’t be a weight"),
        (",,\n,0,0\n,0,?", "Line 3, column 4 (cell 3 of the row): unknown symbol '?'"),
        ('0,0\n0,"a""b"', "Line 2, column"),
        pytest.param("0,0\n0," + "9" * 200_000, "One of its cells is too long", id="long cell"),
        ("[[0,\n  None]]", "Line 2, column 3 (cell 2 of the row): unknown symbol 'None'"),
        ("[[0, exit()]]", "Line 1, column 6 (cell 2 of the row): unknown symbol 'exit()'"),
        ("[[0, 1],\n [0, 0]", "Line 2, column 8: expected a row"),
        ("[[[0, 1]]]", "Line 1, column 2: expected a row"),
        ("[[0 0]\n ...\n [0 0]]", "Line 2, column 2: NumPy left rows out"),
        ("[[0, 0]] * 3", "Line 1, column 10: there is more after the list"),
        ("[[0, 0], '00']", "Line 1, column 11: this row differs from the first"),
        ("[[]]", "A 0×1 board is too small"),
        ('{"grid": [0, 0]}', "It is a JSON object"),
        pytest.param("0," * 4097, "A 4097×1 board is too large", id="wide"),
        pytest.param("0," * 4096 + "\n0,0" * 1100, "A 4096×1101 board is too large", id="many"),
    ],
)
def test_a_bad_table_is_refused_by_place_and_cause(content, message):
    assert refusal(content).startswith(message)


@pytest.mark.parametrize("title", ['"Maze, 1"', '"Maze, 1",,', '"Maze, 1, 2"'])
def test_a_quoted_comma_does_not_make_a_title_a_row(title):
    assert seen(f"{title}\nS,0,1\n0,0,1\n1,0,E") == "S . # / . . # / # . E"


def test_a_quoted_comma_does_not_make_a_table_a_drawing():
    assert seen('S,"2,0",1\n0,"3,0",1\n1,2,E', walls="0,1") == "S 2 # / # 3 # / # 2 E"
