"""The job for a user's Hanoi solver: it sends the moves, each with the call stack that made it."""

from typing import Any, NoReturn

from game.recorder.channel import Channel
from game.recorder.entries import likely_solvers
from game.recorder.program import UNLIMITED, Program, Result
from game.recorder.protocol import MOST_STEPS, RULES, Limit, News, Promise
from game.recorder.recognition import Attempts, call_text
from game.recorder.solvers.calling import PEGS, Call, Convention, Pegs
from game.recorder.solvers.recognition import Recogniser, argument_texts, orders
from game.recorder.solvers.stacks import Stacks

_LINES_FOR_A_CHECK = 5_000_000
_MOST_ORDERS_OFFERED = 12


def run_solver(channel: Channel, request: dict[str, Any]) -> None:
    """Runs it with each number of disks in the request, until a run does not return."""
    program = Program(channel, request)
    convention = _recognise(channel, program, request)
    is_check = len(request["disks"]) > 1
    for disks in request["disks"]:
        stacks = None if is_check else Stacks(channel, program)
        if not _run(channel, program, convention, disks, stacks):
            break
    channel.finish()


def _run(
    channel: Channel, program: Program, convention: Convention, disks: int, stacks: Stacks | None
) -> bool:
    most = MOST_STEPS if stacks else 100 + 4 * 3**disks
    call = Call(program, convention, disks, most, stacks)

    def send(result: Result) -> None:
        channel.events += [(News.MOVE, *move) for move in call.moves(convention)[:most]]
        ending = {"line": program.line} | program.ending(result)
        most_lines = _LINES_FOR_A_CHECK if result.limit is Limit.LINES else most
        channel.events.append((News.RUN_END, ending | {"most": most_lines}))

    def finish_stuck() -> NoReturn:
        send(Result(limit=Limit.TIME))
        channel.finish()

    program.if_stuck = finish_stuck
    channel.events.append((News.RUN, disks))
    channel.flush()
    send(result := call.run(UNLIMITED if stacks else _LINES_FOR_A_CHECK))
    return result.has_returned


def _recognise(channel: Channel, program: Program, request: dict[str, Any]) -> Convention:
    """Finds the convention, and sends it with the other choices that the user has."""
    attempts, choices = Attempts(channel, program), request["choices"]
    recogniser = Recogniser(program, attempts, choices)
    likely = likely_solvers(program.tree)
    found = attempts.first_found(request["function"], likely, recogniser.recognise)
    alike = [each for each in orders(found.entry) if len(each) == len(found.roles)]
    offered = dict.fromkeys([found.roles, *alike[:_MOST_ORDERS_OFFERED]])
    settings = {
        "arguments": (", ".join(found.roles), [", ".join(each) for each in offered]),
        "pegs": (found.pegs, list(Pegs)),
        "rule": (recogniser.rule(found), RULES),
        "promise": (choices.get("promise", Promise.SHORTEST), list(Promise)),
    }
    if not set(PEGS) & set(found.roles):
        del settings["arguments"], settings["pegs"]
    calling = {
        "function": found.entry.name,
        "call": call_text(found.entry, argument_texts(found)),
        "settings": settings,
        "outlet": found.outlet,
    }
    channel.events.append((News.CALLING, calling))
    return found
