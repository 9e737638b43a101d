"""The job for a user's Hanoi solver: it sends the moves, each with the call stack that made it."""

import re
from typing import Any, NoReturn

from game.student.recorder.describing import clipped
from game.student.recorder.entries import likely_solvers
from game.student.recorder.limits import UNLIMITED, Result
from game.student.recorder.program import Program
from game.student.recorder.protocol import MOST_STEPS, RULES, Channel, Limit, News, Promise
from game.student.recorder.recognition import Tries
from game.student.recorder.solvers.calling import (
    PEGS,
    Outlet,
    Pegs,
    SolverConvention,
    SolverInvocation,
)
from game.student.recorder.solvers.move_text import MoveStyle
from game.student.recorder.solvers.recognition import SolverRecogniser
from game.student.recorder.solvers.roles import (
    argument_texts,
    is_against_its_names,
    is_called_with_two_pegs,
    orders,
)
from game.student.recorder.solvers.watching import Stacks
from game.student.recorder.syntax import call_graph

_LINES_FOR_A_CHECK = 5_000_000
_MOST_ORDERS_OFFERED = 12
_SOLVES = re.compile(r"^_*(re)?solve|iterat|recurs|^(towers?_?of_?)?hanoi", re.I)


def run_solver(channel: Channel, request: dict[str, Any]) -> None:
    """Runs it with each number of disks in the request, until a run does not return."""

    def send(result: Result) -> None:
        channel.events += [(News.MOVE, *move) for move in call.moves(convention)[:most]]
        ending = {"line": program.line} | program.ending(result)
        if result.error and program.is_deliberate(result.error, convention.entry):
            ending["is_deliberate"] = True
        if convention.counter:
            ending["count"] = call.counts.get(convention.counter, 0)
        most_lines = _LINES_FOR_A_CHECK if result.limit is Limit.LINES else most
        channel.events.append((News.RUN_END, ending | {"most": most_lines}))

    def finish_stuck() -> NoReturn:
        send(Result(limit=Limit.TIME))
        channel.finish()

    program = Program(channel, request)
    is_check = len(request["disks"]) > 1
    convention = _recognise(program, is_check)
    for disks in request["disks"]:
        stacks = None if is_check else Stacks(program)
        most = MOST_STEPS if stacks else 100 + 4 * 3**disks
        call = SolverInvocation(program, convention, disks, most, stacks)
        program.if_stuck = finish_stuck
        channel.events.append((News.RUN, disks))
        channel.flush()
        send(result := call.run(UNLIMITED if stacks else _LINES_FOR_A_CHECK))
        if not result.has_returned:
            break
    channel.finish()


def _recognise(program: Program, finds_others: bool) -> SolverConvention:
    """Finds the convention, and sends it with the other choices that the user has."""
    attempts: Tries[SolverConvention] = Tries(program)
    recogniser = SolverRecogniser(attempts)
    likely = likely_solvers(program.tree)
    found = attempts.find(likely, recogniser.recognise)
    if not (found := found or attempts.find(likely, recogniser.only_counting)):
        # A function with an unlikely name was called too, so it is not true that none was found.
        is_clear = attempts.named or any(each.is_likely for each in likely)
        attempts.give_up(None if is_clear else next(iter(likely), None))
    alike = [each for each in orders(program, found.entry) if len(each) == len(found.roles)]
    offered = dict.fromkeys([found.roles, *alike[:_MOST_ORDERS_OFFERED]])
    settings = {
        "arguments": (", ".join(found.roles), [", ".join(each) for each in offered]),
        "pegs": (found.pegs, list(Pegs)),
        "rule": (recogniser.rule(found), RULES),
        "promise": (recogniser.promise(found), list(Promise)),
    }
    if not set(PEGS) & set(found.roles):
        del settings["arguments"], settings["pegs"]
    others = attempts.others(lambda caller, callee: True) if finds_others else []
    is_in_words = found.outlet in (Outlet.PRINTED, Outlet.RETURNED)
    is_in_words &= found.style is not MoveStyle.POSITIONS
    is_lettered = is_in_words and found.names == tuple("ABC")
    named = (each for each in others if "hano" in each.node.name.lower())
    checked = [each.name for each in named if recogniser.recognise(each)]
    # One with another name may be for another puzzle, so it is only named.
    graph = call_graph(program.tree)
    solving = [e for e in others if _SOLVES.search(e.node.name) or e.node.name in graph.recursive]
    callers = graph.callers[found.entry.node.name] if finds_others and not attempts.named else ()
    wrappers = (e for e in likely if e.node.name in callers and e.required and e != found.entry)
    solving += (each for each in wrappers if _SOLVES.search(each.node.name))
    attempts.announce(
        found.entry,
        argument_texts(found),
        settings=settings,
        outlet=found.outlet,
        heading=clipped(found.heading),
        others=checked,
        unchecked=[each.name for each in solving if each.name not in checked],
        ends_on=found.names[found.order.index(2)] if is_lettered else None,
        against_names=is_against_its_names(found),
        two_pegs=is_called_with_two_pegs(found),
        **(recogniser.noticed(found) if finds_others else {}),
    )
    return found
