"""The two jobs for a user's search: to watch it on one board, and to check it on many."""

import ast
from base64 import b64decode
from collections.abc import Callable
from typing import Any, NoReturn

from game.student.recorder.graphs.jobs import check_further, check_on_graphs, refuse_a_graph_search
from game.student.recorder.limits import UNLIMITED, Result
from game.student.recorder.program import Program
from game.student.recorder.protocol import Channel, Fault, Limit, News
from game.student.recorder.searches.calling import SearchCall
from game.student.recorder.searches.cases import Case
from game.student.recorder.searches.caveats import Caveats
from game.student.recorder.searches.course import course_modules
from game.student.recorder.searches.doubts import may_be_misjudged
from game.student.recorder.searches.own_mazes import add_local_hooks
from game.student.recorder.searches.readings import AnswerForm
from game.student.recorder.searches.recognised import RecognisedSearch
from game.student.recorder.searches.roles import GOALS
from game.student.recorder.searches.siblings import with_imported_search
from game.student.recorder.searches.uses import steps_on_a_grid
from game.student.recorder.searches.verdicts import answer_of
from game.student.recorder.searches.watching import AddTakeHooks, Watcher


def check_search(channel: Channel, request: dict[str, Any]) -> None:
    def finish_stuck() -> NoReturn:
        search.checks[-1].note_stuck()
        channel.finish(**search.checks[-1].report())

    request = with_imported_search(request)
    program = Program(channel, request, add_local_hooks, course_modules())
    is_on_a_grid = "called" in request or steps_on_a_grid(program.tree)
    last_resort: Callable[[Program], Any] = id if is_on_a_grid else check_on_graphs
    (search := RecognisedSearch(program, request, last_resort)).announce()
    search.find_others()
    search.announce()
    program.if_stuck = finish_stuck
    failure = next(filter(None, (search.check().failure for _mode in search.modes())), None)
    has_no_goal = search.convention.takes_graph and not search.convention.layout.has(*GOALS)
    if failure and failure[1].fault is Fault.ILLEGAL and has_no_goal:
        last_resort(program)  # what looked like a path may be its order of visits
    symbols = search.recogniser.candidates.symbols
    if failure and may_be_misjudged(program, search.checks[-1], symbols):
        search.give_up()
    search.announce()
    report = search.checks[-1].report()
    program.if_stuck = lambda: channel.finish(**report)
    if not (failure or report["open"]):
        search.give_up()  # its assumptions left no board
    if not failure:
        report |= Caveats(program, search.convention, search.promise).find()
        report |= check_further(program, search.convention, search.promise)
    channel.finish(**report)


def watch_search(channel: Channel, request: dict[str, Any]) -> None:
    def add_hooks(module: ast.Module) -> None:
        add_local_hooks(module)
        AddTakeHooks().visit(module)

    program = Program(channel, request, add_hooks, course_modules())
    watcher, search = (
        Watcher(program),
        RecognisedSearch(program, request, refuse_a_graph_search),
    )
    search.take_chosen_mode()
    search.announce()
    convention = search.convention._replace(moves=request["moves"])
    width, height, cells, start, goal = request["board"]
    case = Case(width, height, b64decode(cells), tuple(start), tuple(goal))
    fitted, margin = convention.assumptions.fit_whole(case) or channel.finish(misfit=True)

    def finish(result: Result) -> NoReturn:
        call.result = result
        answer = answer_of(call, convention)
        evidence, steps = watcher.steps()
        path = [(x - margin, y - margin) for x, y in answer.path or ()]
        legal = path[: answer.illegal.legal_cells] if answer.illegal else path
        steps = [(x - margin, y - margin, line) for x, y, line in steps]
        channel.events += [(News.STEP, *step) for step in steps if case.holds(*step[:2])]
        channel.events += [(News.PATH, *cell) for cell in legal if case.holds(*cell)]
        ending = {"line": watcher.last_line or None} | answer._replace(path=path).details(program)
        if answer.is_found and convention.reading.form >= AnswerForm.LENGTH:
            ending |= {"pathless": True, "length": answer.length}
        channel.finish(evidence=evidence, most=watcher.most_steps, **ending)

    call = SearchCall(program, convention, fitted, watcher.observe)
    watcher.begin(convention, call)
    program.if_stuck = lambda: finish(Result(limit=Limit.TIME))
    finish(call.run(UNLIMITED).result)
