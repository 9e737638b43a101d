import pytest

from game.cli.main import main


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("chess", "hanoi"),
        ("maze.txt", "stepwell open maze.txt"),
        ("hanoi --disks 0", "from 1 to 64"),
        ("hanoi --from ACC --disks 4", "both 3 and 4"),
        ("hanoi --to D", "from A to C"),
        ("hanoi --pegs 4 --rule cyclic", "three pegs"),
        ("hanoi --disks three", "a whole number"),
        ("hanoi --step -1", "from 0, or end"),
        ("hanoi --speed 0", "slow, average, fast"),
        ("hanoi --speed nan", "slow, average, fast"),
        ("hanoi --window 10x10", "from 320"),
        ("hanoi --theme {pink}%s", "dark, light"),
        ("hanoi --export out.jpg", ".png"),
        ("hanoi --export nowhere/out.png", "Can’t write"),
        ("hanoi --list", "Choose one"),
        ("fibonacci 0", "from 1 to 90"),
        ("fibonacci -3 --base 0", "from 0 to 90"),
        ("fibonacci --base 2", "0 or 1"),
        ("grid --size 5x5 --goal 5,0", "off the board"),
        ("grid --size 5x5 --goal -1,0", "off the board"),
        ("grid --start 3", "x,y"),
        ("grid --size 1x9", "2×2 or more"),
        ("grid --size 4x9 --maze division", "5×5 or more"),
        ("grid --size 99999999x99999999", "too large"),
        ("grid --algorithm magic", "astar, dijkstra"),
        ("", "needs a scene"),
        ("hanoi 5", "--disks N"),
        ("grid --algorithm jps --moves 4", "only with moves 8"),
        ("grid --order UUDL", "once each"),
        ("grid --heuristic-weight 11", "from 0 to 10"),
        ("grid --heuristic-weight nan", "a number"),
        ("grid --size 5x5 --bomb 1,2", "can’t share a cell"),
        ("grid --algorithm bfs,dfs,astar,greedy,swarm --export race.png", "at most 4"),
        ("grid --seed 1", "Add --maze"),
        ("grid missing.txt", "missing.txt: No such file"),
        ("grid board.txt --goal 1,0", "on a wall"),
        ("grid board.txt --size 5x5", "can’t be used with a file"),
        ("grid board.txt --maze division", "can’t be used with a file"),
    ],
)
def test_bad_input_exits_2_with_its_cause(
    command, message, capsys, board_file, monkeypatch, tmp_path
):
    board_file("S#E")
    monkeypatch.chdir(tmp_path)
    assert main([*command.split(), "--json"]) == 2
    printed = capsys.readouterr()
    assert printed.out == ""
    assert message in printed.err
