"""The `stepwell puzzle` command."""

import json
from argparse import Namespace

from game.puzzles.catalogue import all_puzzles, puzzle_named
from game.workbench.request import Request
from game.workbench.subject import subcommand_of


def puzzle_request(flags: Namespace) -> Request | None:
    """Returns the request of the named puzzle's scene, or None for the screen of all puzzles."""
    if flags.name is None:
        return None
    puzzle = puzzle_named(flags.name)
    document = puzzle.document()
    request = subcommand_of(document.scene).request(flags, document)
    request.forget_saved_step(flags)
    request.extras = {"name": puzzle.name, "par": puzzle.par}
    return request


def puzzle_names(as_json: bool) -> list[str]:
    names = [puzzle.name for puzzle in all_puzzles()]
    return [json.dumps({"puzzles": names})] if as_json else names
