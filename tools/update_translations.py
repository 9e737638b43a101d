"""Brings each catalogue up to date with the English: `python -m tools.update_translations`.

It adds new messages untranslated, and drops those that are no longer used.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import polib
from babel.messages.extract import extract_from_dir

from game.core.i18n import ENGLISH, LANGUAGES
from game.core.resources import ASSETS
from game.puzzles.catalogue import puzzle_sets
from game.subjects.calls.model.function import function_examples
from game.subjects.graph.files.format import example_fields as graph_examples
from game.subjects.grid.files.format import example_fields as board_examples
from game.workbench.lessons.progress import bundled, needs_translating

GAME = Path(__file__).resolve().parent.parent / "game"


class Message(NamedTuple):
    english: str
    plural: str
    source: str


def messages() -> dict[str, Message]:
    """Each once, with the place where it is first used."""
    found: dict[str, Message] = {}
    for message in (*_in_code(), *_in_assets()):
        found.setdefault(message.english, message)
    return found


def _in_code() -> Iterator[Message]:
    for file, _line, message, *_rest in extract_from_dir(GAME):
        english, plural = (message, "") if isinstance(message, str) else message[:2]
        yield Message(english, plural, f"game/{Path(file).as_posix()}")


def _in_assets() -> Iterator[Message]:
    for values in *board_examples().values(), *graph_examples().values():
        yield from (Message(values[key], "", "examples") for key in ("title", "about"))
    for function in function_examples().values():
        texts = [function.title, function.about, *function.ways.values()]
        yield from (Message(text, "", "functions") for text in texts)
    for puzzle_set in puzzle_sets():
        yield from (Message(text, "", "puzzles") for text in (puzzle_set.title, puzzle_set.about))
    for lesson in bundled():
        texts = [lesson.title, lesson.about]
        for page in lesson.pages:
            texts += [page.title, page.text, page.task, *page.choices, page.done]
            texts += [*page.feedback.values(), page.otherwise]
        yield from (Message(text, "", "lessons") for text in texts if needs_translating(text))


def update(code: str) -> None:
    file = ASSETS / "translations" / f"{code}.po"
    old, new = (
        polib.pofile(str(file)) if file.exists() else polib.POFile(),
        polib.POFile(wrapwidth=0),
    )
    new.header = old.header
    new.metadata = {
        "Language": code,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": "nplurals=1; plural=0;",
    } | old.metadata
    known = {entry.msgid: entry for entry in old}
    for english, plural, source in messages().values():
        entry = polib.POEntry(msgid=english, msgid_plural=plural, occurrences=[(source, "")])
        before = known.get(english, entry)
        entry.flags = before.flags
        if plural:
            entry.msgstr_plural = before.msgstr_plural or {0: ""}
        else:
            entry.msgstr = before.msgstr
        new.append(entry)
    new.save(str(file))
    print(f"{code}: {len(new.untranslated_entries())} of {len(new)} to translate")


if __name__ == "__main__":
    for code in LANGUAGES.keys() - {ENGLISH}:
        update(code)
