"""Works out what a command line asks to open: a scene, a file, a lesson or a puzzle."""

import json
from argparse import Namespace

import game.subjects  # noqa: F401 (it registers them)
from game.cli.arguments import OPEN, PUZZLE, given, read_shared_flags
from game.core.errors import InputError
from game.core.files.source import Source, read_source
from game.core.i18n import _
from game.core.link import shared_scene
from game.puzzles.catalogue import all_puzzles, puzzle_named
from game.workbench.request import Request
from game.workbench.subject import claimant, is_lesson, read_document, subcommand_of, subcommands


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


def request_for(flags: Namespace) -> Request | Source | None:
    """Returns what to open: a scene's request, a lesson's source, or None for a menu screen."""
    if flags.scene == PUZZLE:
        return puzzle_request(flags)
    commands = subcommands()
    if flags.file is None:
        return commands[flags.scene].request(flags, None) if flags.scene else None
    source = (flags.from_link and shared_scene(flags.file)) or read_source(flags.file)
    if is_lesson(source):
        others = [name for command in commands.values() for name in given(flags, command)]
        if others or flags.json or flags.list or flags.save or flags.run or flags.step is not None:
            text = _("{file} is a lesson, which chooses its own scenes. Leave out the other flags.")
            raise InputError(text.format(file=source.name))
        return source
    offered = [each for each in commands.values() if flags.scene in (OPEN, each.name)]
    names = {name for each in offered for name in given(flags, each)}
    fitting = [each for each in offered if names <= set(given(flags, each))]
    document = None
    if not (command := claimant(source, fitting, fitting[0].name if len(fitting) == 1 else "")):
        readings = (each.read(source, flags) for each in offered)
        if document := next(filter(None, readings), None) or read_document(source):
            command = subcommand_of(document.scene)
        else:
            command = next(each for each in offered if each.file_about)
    if command not in offered:
        text = _("{file} is saved from {scene}. Use: stepwell open {file}")
        raise InputError(text.format(file=source.name, scene=command.name))
    for flag in sorted(names - set(given(flags, command))):
        text = _("{file} opens in {scene}, which doesn’t take {flag}. Leave it out.")
        raise InputError(text.format(file=source.name, scene=command.name, flag=flag))
    if flags.scene == OPEN:
        read_shared_flags(flags, command)
    return command.request(flags, document or source)
