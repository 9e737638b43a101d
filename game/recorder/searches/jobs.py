"""The two jobs for a user's search: to watch it on one board, and to check it on many."""

import re
from base64 import b64decode
from typing import Any, NoReturn

from game.recorder.channel import Channel
from game.recorder.definitions import reachable_names
from game.recorder.entries import likely_searches, other_searches
from game.recorder.program import UNLIMITED, Program, Result
from game.recorder.protocol import Limit, News, Promise
from game.recorder.recognition import Attempts, call_text
from game.recorder.searches.calling import Call, Convention
from game.recorder.searches.candidates import USUAL_SYMBOLS, layouts, symbols_text
from game.recorder.searches.cases import Case
from game.recorder.searches.checking import Check, answer_of
from game.recorder.searches.course import offer_modules
from game.recorder.searches.judge import SIDES_NEEDED
from game.recorder.searches.recognition import Recogniser, cells_text
from game.recorder.searches.watching import AddTakeHooks, Watcher

_PROMISES_LESS = re.compile(r"dfs|depth|greedy|backtrack|best_?first", re.I)
_PROMISES_SHORTEST = re.compile(r"star|ida|dijk|ucs|uniform|bfs|breadth|short", re.I)
_DEEPENS = re.compile(r"iddfs|deepening", re.I)


def check_search(channel: Channel, request: dict[str, Any]) -> None:
    program = Program(channel, request)
    convention = _recognise(channel, program, request)
    check = Check(program, convention, _promise(program, convention, request["choices"]))

    def finish_stuck() -> NoReturn:
        check.note_stuck()
        channel.finish(**check.report())

    program.if_stuck = finish_stuck
    check.run(lambda share: channel.events.append((News.PROGRESS, share)))
    channel.finish(**check.report())


def watch_search(channel: Channel, request: dict[str, Any]) -> None:
    program = Program(channel, request, AddTakeHooks().visit)
    watcher = Watcher(program)
    convention = _recognise(channel, program, request)._replace(moves=request["moves"])
    width, height, cells, start, goal = request["board"]
    case = Case(width, height, b64decode(cells), tuple(start), tuple(goal))

    def finish(result: Result) -> NoReturn:
        answer = answer_of(program, convention, case, result)
        (evidence, steps), path = watcher.steps(), answer.path or []
        legal = path[: answer.illegal.legal_cells] if answer.illegal else path
        channel.events += [(News.STEP, *step) for step in steps]
        channel.events += [(News.PATH, *cell) for cell in legal]
        ending = {"line": watcher.last_line or None} | answer.details(program)
        channel.finish(evidence=evidence, most=watcher.most_steps, **ending)

    watcher.begin(convention, case)
    program.if_stuck = lambda: finish(Result(limit=Limit.TIME))
    finish(Call(program, convention, case, watcher.observe).run(UNLIMITED))


def _promise(program: Program, convention: Convention, choices: dict[str, str]) -> str:
    name = convention.entry.name
    helpers = " ".join(reachable_names(program.tree)[convention.entry.node.name])
    is_neutral = not _PROMISES_SHORTEST.search(name)
    promises_less = _PROMISES_LESS.search(f"{name} {helpers * is_neutral}") and not _DEEPENS.search(
        name
    )
    return choices.get("promise", Promise.ANY if promises_less else Promise.SHORTEST)


def _recognise(channel: Channel, program: Program, request: dict[str, Any]) -> Convention:
    """Finds the convention, and sends it with the other choices that the user has."""
    offer_modules(request["folder"])
    attempts, choices = Attempts(channel, program), request["choices"]
    recogniser = Recogniser(program, attempts, choices, request["moves"])
    likely = [each for each in likely_searches(program.tree) if layouts(each)]
    found = attempts.first_found(request["function"], likely, recogniser.recognise)
    entry, walls = found.entry, symbols_text(found.wall, found.floor)
    settings = {
        "arguments": (", ".join(found.roles), [", ".join(each) for each in layouts(entry)]),
        "cells": (cells_text(found.is_xy), [cells_text(False), cells_text(True)]),
        "walls": (walls, [*{walls: 0, **{symbols_text(*each): 0 for each in USUAL_SYMBOLS}}]),
        "moves": (found.moves, list(SIDES_NEEDED)),
        "promise": (_promise(program, found, choices), list(Promise)),
    }
    if not found.takes_grid:
        settings = {name: settings[name] for name in ("arguments", "promise")}
    names = [*entry.required, *entry.optional][: len(found.roles)]
    calling = {
        "function": entry.name,
        "call": call_text(entry, names),
        "settings": settings,
        "others": other_searches(program.tree, entry) * (not request["function"]),
        "weighted": found.is_weighted,
        "backward": found.reading.is_backward,
    }
    channel.events.append((News.CALLING, calling))
    channel.flush()
    return found
