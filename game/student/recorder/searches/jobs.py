"""The two jobs for a user's search: to watch it on one board, and to check it on many."""

import ast
import json
from base64 import b64decode
from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import Any, NoReturn

from game.student.recorder.entries import Entry, entries, is_one_search, likely_searches, whole_file
from game.student.recorder.graphs.jobs import check_further, check_on_graphs, refuse_a_graph_search
from game.student.recorder.loading import names_read
from game.student.recorder.program import UNLIMITED, Program, Result
from game.student.recorder.protocol import Channel, Fault, Limit, News, Promise
from game.student.recorder.recognition import Tries
from game.student.recorder.searches.answers import RETURNED, AnswerForm
from game.student.recorder.searches.calling import SearchCall
from game.student.recorder.searches.candidates import cells_text
from game.student.recorder.searches.cases import Case
from game.student.recorder.searches.checking import BoardsCheck
from game.student.recorder.searches.convention import Convention
from game.student.recorder.searches.course import course_modules
from game.student.recorder.searches.judge import SIDES_NEEDED, Offence
from game.student.recorder.searches.own_mazes import add_local_hooks
from game.student.recorder.searches.recognition import Recogniser
from game.student.recorder.searches.refining import promise_of
from game.student.recorder.searches.roles import DRAWN_BOARDS, GOALS, LOCAL, STARTS, state_role
from game.student.recorder.searches.siblings import with_imported_search
from game.student.recorder.searches.symbols import USUAL_SYMBOLS
from game.student.recorder.searches.uses import has_a_frontier, steps_on_a_grid
from game.student.recorder.searches.verdicts import answer_of
from game.student.recorder.searches.watching import AddTakeHooks, Watcher
from game.student.recorder.syntax import call_graph, name_called, nodes_of

_MOST_CHECKS = 5  # each with another convention
_CHANCE, _SEEDS = {"randint", "randrange", "random", "choice"}, 20


class _Recognised:
    """The search of a file, and how it is called."""

    def __init__(
        self, program: Program, request: dict[str, Any], last_resort: Callable[[Program], None]
    ) -> None:
        self._program, self._moves, self._called = program, request["moves"], request.get("called")
        self.recogniser: Recogniser
        self._attempts: Tries[Convention] = Tries(program)
        self._attempts.last_resort = last_resort
        likely, last = likely_searches(program.tree), whole_file(program.tree)
        if self._called:
            likely, last = [each for each in likely if each.name in self._called], None
        self.convention = self._attempts.first_found(likely, self._recognise, last)
        self.promise = promise_of(program, self.convention)
        self._others: dict[str, list[str]] = {"others": [], "unchecked": [], "beside": []}

    def find_others(self) -> None:
        """Finds the file's other searches. One like this counts even if it is not recognised."""
        first, recogniser = self.convention.entry, self.recogniser
        others = self._attempts.others(partial(is_one_search, self._program.tree))
        for entry in (each for each in others if each.names_a_search):
            is_alike = entry.names_an_algorithm and entry.required == first.required
            if is_alike or self._recognise(entry):
                self._others["beside" if self._called else "others"].append(entry.name)
            elif entry.names_an_algorithm or has_a_frontier(entry.node):
                self._others["unchecked"].append(entry.name)
        # One that calls it with the same arguments is the whole search, and may add a fault.
        tree, named = self._program.tree, {first.name, *chain(*self._others.values())}
        for entry in entries(tree) if first.required and not self._program.function else ():
            is_alike = entry.required in (first.required, first.required[:2])
            if is_alike and entry.name not in named and first.node.name in entry.reached(tree):
                found = self._recognise(entry)
                is_checked = found and found.reading.place == RETURNED and not self._called
                self._others["others" if is_checked else "unchecked"].append(entry.name)
            elif entry in self._attempts.passed_over and entry.name not in named:
                is_a_caller = entry.names_a_search and first.node.name in entry.reached(tree)
                self._others["unchecked"] += [entry.name] * is_a_caller
        self.recogniser = recogniser

    def excuse(self, check: BoardsCheck) -> bool:
        """Looks for another way to call it, in which the board that it has failed is no trouble."""
        assert check.failure
        case, trial = check.failure
        is_costly = trial.answer.result.is_costly
        rivals = () if is_costly else self.recogniser.rivals(self.convention, trial)
        found = next((each for each in rivals if self._passes(each, case)), None)
        self.convention = found or self.convention
        return found is not None

    def may_be_misjudged(self, check: BoardsCheck) -> bool:
        """Says whether a failure may come from how it was called, or from what it is for."""
        assert check.failure
        (case, trial), program, entry = check.failure, self._program, self.convention.entry
        layout, reading = self.convention.layout, self.convention.reading
        offence, is_a_verdict = trial.answer.offence, reading.form is AnswerForm.VERDICT
        if offence is Offence.NOT_A_PATH and (is_a_verdict or not layout.is_plain):
            return True
        if reading.form is AnswerForm.LENGTH and reading.mark < 0:
            return True  # it may add up something else on the way, such as coins
        if offence is Offence.WALL and self.recogniser.candidates.symbols.has_masks:
            return True  # its cells may have bits for only two of their sides
        if entry.is_whole_file:
            return False
        # A number from its own call may be its maze's size. Its class may search when made.
        if layout.has_own_number or entry.is_run_by_its_class(program.tree):
            return True
        # It may change its maze by chance, while it searches.
        if _CHANCE & {*map(name_called, program.nodes_reached(entry))}:
            faults = set[object]()
            for program.seed in range(_SEEDS, -1, -1):
                faults.add(getattr(self.new_check().attempt(case), "fault", None))
            if None in faults:
                return True
        return self._may_lack_preparation()

    def _may_lack_preparation(self) -> bool:
        """Says whether its caller first sets a global that it uses, or marks the start."""
        program, (entry, layout, *_rest) = self._program, self.convention
        graph, name = call_graph(program.tree), entry.node.name
        used = {*program.globals_of(entry)} - {*layout.set_names}
        callers = (each for each in graph.functions_calling(name) if each.name != name)
        items = (node for each in callers for node in nodes_of(ast.Subscript, ast.walk(each)))
        stores = [each for each in items if isinstance(each.ctx, ast.Store)]
        indexes = names_read(*(each.slice for each in stores))
        marks_start = name in graph.recursive and STARTS & {*map(state_role, indexes)}
        return bool(names_read(*(each.value for each in stores)) & used or marks_start)

    def new_check(self) -> BoardsCheck:
        return BoardsCheck(self._program, self.convention, self.promise)

    def give_up(self) -> NoReturn:
        self._attempts.give_up(self.convention.entry)

    def announce(self) -> None:
        """Sends the convention, with the other choices that the user has."""
        found, layouts = self.convention, self.recogniser.candidates.every_layout
        place = found.reading.place
        settings: dict[str, tuple[str, list[str]]] = {"promise": (self.promise, list(Promise))}
        if found.layout.text:
            texts = dict.fromkeys(each.text for each in layouts)
            settings["arguments"] = found.layout.text, [*texts]
        if not found.takes_graph:
            settings["cells"] = cells_text(found.is_xy), [cells_text(False), cells_text(True)]
            settings["moves"] = found.moves, list(SIDES_NEEDED)
        if found.layout.has(*DRAWN_BOARDS) and not found.node_class:
            pairs = (found.wall, found.floor), *USUAL_SYMBOLS
            walls = [json.dumps(each, ensure_ascii=False, default=str) for each in pairs]
            settings["walls"] = walls[0], [*dict.fromkeys(walls)]
        self._attempts.announce(
            found.entry,
            [slot.name for slot, _role in found.layout.arguments],
            settings=settings,
            weighted=found.is_weighted,
            backward=found.reading.is_backward,
            omits_ends=found.reading.omits_ends,
            form=found.reading.form.name.lower(),
            assumptions=found.assumptions.named,
            given=found.set_names,
            variants=found.layout.variants + found.layout.settings + found.entry.switches,
            stand_ins=found.layout.stand_ins,
            file=self._called and self._program.name,
            variable=place.partition(".")[2] if place.startswith(LOCAL) else None,
            **self._others,
        )

    def _recognise(self, entry: Entry) -> Convention | None:
        self.recogniser = Recogniser(self._attempts, entry, self._moves)
        return self.recogniser.recognise()

    def _passes(self, convention: Convention, case: Case) -> bool:
        trial = BoardsCheck(self._program, convention, self.promise).attempt(case)
        return not trial.fault if trial else convention.assumptions.fit(case) is None


def check_search(channel: Channel, request: dict[str, Any]) -> None:
    def finish_stuck() -> NoReturn:
        checks[-1].note_stuck()
        channel.finish(**checks[-1].report())

    def progress(share: float) -> None:
        channel.events.append((News.PROGRESS, share))

    def is_excused() -> bool:
        return len(checks) < _MOST_CHECKS and search.excuse(checks[-1])

    request = with_imported_search(request)
    program = Program(channel, request, add_local_hooks, course_modules())
    is_on_a_grid = "called" in request or steps_on_a_grid(program.tree)
    last_resort: Callable[[Program], Any] = id if is_on_a_grid else check_on_graphs
    (search := _Recognised(program, request, last_resort)).announce()
    search.find_others()
    search.announce()
    checks = [search.new_check()]
    program.if_stuck = finish_stuck
    while not checks[-1].run(progress, is_excused):
        checks.append(search.new_check())
    # Larger boards may only have put the same fault off. It is clearer on the smaller one.
    if first := next((each for each in checks[:-1] if each.is_failed_like(checks[-1])), None):
        search.convention = first.convention
        checks.append(search.new_check())
        checks[-1].run(progress, lambda: False)
    failure = checks[-1].failure
    has_no_goal = search.convention.takes_graph and not search.convention.layout.has(*GOALS)
    if failure and failure[1].fault is Fault.ILLEGAL and has_no_goal:
        last_resort(program)  # what looked like a path may be its order of visits
    if failure and search.may_be_misjudged(checks[-1]):
        search.give_up()
    search.announce()
    report = checks[-1].report()
    program.if_stuck = lambda: channel.finish(**report)
    if not (failure or report["open"]):
        search.give_up()  # its assumptions left no board
    if not failure:
        report |= checks[-1].unchecked()
        report |= check_further(program, search.convention, search.promise)
    channel.finish(**report)


def watch_search(channel: Channel, request: dict[str, Any]) -> None:
    def add_hooks(module: ast.Module) -> None:
        add_local_hooks(module)
        AddTakeHooks().visit(module)

    program = Program(channel, request, add_hooks, course_modules())
    watcher, search = (
        Watcher(program),
        _Recognised(program, request, refuse_a_graph_search),
    )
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
