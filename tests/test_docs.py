import json
import re

import pytest

from game.cli.main import main
from tests.conftest import ROOT

PAGE = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("command", "shown"), re.findall(r"\$ stepwell (.* --json)\n([^`]+)```", PAGE)
)
def test_the_examples_print_what_the_manual_shows(command, shown, capsys):
    assert main(command.split()) == 0
    assert json.loads(capsys.readouterr().out) == json.loads(shown)
