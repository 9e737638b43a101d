"""The manual and the help are true."""

import json
import re
import shlex

import pytest

from game.cli.arguments import command_names
from game.cli.arguments import examples as usage
from game.cli.main import main
from game.core.files.source import Source
from game.workbench.filing import filming
from game.workbench.lessons.lesson import read_lesson
from game.workbench.subject import scene_types
from tests.conftest import ROOT
from tests.driver import Driver

PAGES = {
    file: file.read_text(encoding="utf-8")
    for file in (ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md")))
}
TEACHING = PAGES[ROOT / "docs" / "teaching.md"]
# Each page's commands in order, with the output that it shows, if any.
SHOWN = {
    file.name: commands
    for file, text in PAGES.items()
    if (commands := re.findall(r"^\$ stepwell (.*)\n((?:[^$`\n].*\n)*)", text, re.MULTILINE))
} | {"--help": [(example, "") for example in usage(*command_names())]}


@pytest.mark.parametrize("page", SHOWN)
def test_the_commands_run_and_print_what_is_shown(page, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(filming, "_LONGEST_RUN", 0.2)
    monkeypatch.setattr(filming, "_COLOR_SAMPLES", 2)
    (tmp_path / "homework").mkdir()
    for name in "solution.py", "homework/first.py":
        (tmp_path / name).write_text("def ways(n):\n return ways(n - 1) * 2 if n else 1")
    for command, shown in SHOWN[page]:
        words = shlex.split(command)
        if not {"--json", "--list", "--export", "--save"} & set(words):
            assert Driver(*words).scene.name in (words[0], "grid", "hanoi")
            continue
        assert main(words) == 0
        printed = capsys.readouterr().out
        if shown:
            read = json.loads if "--json" in words else str
            assert read(printed) == read(shown)


@pytest.mark.parametrize("file", PAGES, ids=lambda file: file.name)
def test_every_link_leads_somewhere(file):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", PAGES[file]):
        target = (file.parent / path).resolve() if path else file
        assert target.exists()
        headings = re.findall(r"^#+ (.*)", PAGES.get(target, ""), re.MULTILINE)
        assert not anchor or anchor in (each.lower().replace(" ", "-") for each in headings)


def test_the_sample_lesson_opens_and_all_that_a_lesson_can_name_is_listed():
    sample = re.search(r"```toml\n(.*?)```", TEACHING, re.DOTALL)[1]
    assert len(read_lesson(Source("sample", sample.encode())).pages) == 2
    for scene in scene_types().values():
        facts, cards = scene.kinds_of_fact, scene.cards
        assert all(f"`{name}`" in TEACHING for name in (*facts, *cards))
