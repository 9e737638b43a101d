"""Says whether a search's failure may be Stepwell's own. Such a search is not recognised."""

import ast

from game.student.recorder.loading import names_read
from game.student.recorder.program import Program
from game.student.recorder.protocol import LINES_FOR_A_CASE
from game.student.recorder.searches.calling import SearchCall
from game.student.recorder.searches.checking import BoardsCheck
from game.student.recorder.searches.convention import Convention
from game.student.recorder.searches.judge import Offence
from game.student.recorder.searches.readings import AnswerForm
from game.student.recorder.searches.roles import STARTS, state_role
from game.student.recorder.searches.symbols import Symbols
from game.student.recorder.searches.verdicts import Judged
from game.student.recorder.syntax import call_graph, name_called, nodes_of

_CHANCE, _SEEDS = {"randint", "randrange", "random", "choice"}, 20


def may_be_misjudged(program: Program, check: BoardsCheck, symbols: Symbols) -> bool:
    assert check.failure
    convention, trial = check.convention, check.failure[1]
    if _may_be_misread(convention, trial, symbols):
        return True
    return not convention.entry.is_whole_file and (
        _may_be_miscalled(program, convention, trial)
        or _may_lack_preparation(program, convention)
        or _passes_by_chance(program, check)
    )


def _may_be_misread(convention: Convention, trial: Judged, symbols: Symbols) -> bool:
    reading, offence = convention.reading, trial.answer.offence
    is_usual = convention.layout.is_plain and reading.form is not AnswerForm.VERDICT
    if offence is Offence.NOT_A_PATH and not is_usual:
        return True
    if offence is Offence.WALL and symbols.has_masks:
        return True  # its cells may have bits for only two of their sides
    if trial.answer.is_unclear or (offence and convention.entry.yields):
        return True  # it may print or yield each cell that it visits
    return reading.form is AnswerForm.LENGTH and reading.mark < 0  # it may add up coins


def _may_be_miscalled(program: Program, convention: Convention, trial: Judged) -> bool:
    entry, layout = convention.entry, convention.layout
    # A constructor that is not given the board gets only guesses.
    is_guessed = trial.answer.is_accident and any(slot.is_attribute for slot, _role in layout.roles)
    call = SearchCall(program, convention, trial.case)
    if is_guessed and not call.run(LINES_FOR_A_CASE).has_begun:
        return True
    # A number from its own call may be its maze's size. Its class may search when made.
    return layout.has_own_number or entry.has_a_class_that_searches(program.tree)


def _may_lack_preparation(program: Program, convention: Convention) -> bool:
    """Says whether its caller first sets a global that it uses, or marks the start."""
    graph, name = call_graph(program.tree), convention.entry.node.name
    used = {*program.globals_of(convention.entry)} - {*convention.layout.set_names}
    callers = (each for each in graph.functions_calling(name) if each.name != name)
    items = (node for each in callers for node in nodes_of(ast.Subscript, ast.walk(each)))
    stores = [each for each in items if isinstance(each.ctx, ast.Store)]
    indexes = names_read(*(each.slice for each in stores))
    marks_start = name in graph.recursive and STARTS & {*map(state_role, indexes)}
    return bool(names_read(*(each.value for each in stores)) & used or marks_start)


def _passes_by_chance(program: Program, check: BoardsCheck) -> bool:
    """It may change its maze by chance, while it searches."""
    assert check.failure
    if _CHANCE.isdisjoint(map(name_called, program.nodes_reached(check.convention.entry))):
        return False
    faults = set[object]()
    for program.seed in range(_SEEDS, -1, -1):
        faults.add(getattr(check.attempt(check.failure[0]), "fault", None))
    return None in faults
