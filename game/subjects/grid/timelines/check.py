"""Tries a search on thousands of boards: to check a user's, or to fool one of our own."""

import json
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from typing import Any

from game.core.i18n import N_, _, local, ngettext
from game.search.run import SearchRun
from game.student.check import Check, Property, Report, Verdict, in_turn
from game.student.code import OwnCode
from game.student.graph_report import graph_report
from game.student.recorder.protocol import Fault, JobKind, Promise
from game.student.recorder.searches.cases import USUAL_COUNT, Case, cases, shrunk, simpler_boards
from game.student.recorder.searches.judge import SQUEEZE, Offence, cheapest_cost
from game.student.runner import Ending
from game.student.trial import Calling, Trial
from game.subjects.grid.model.board import Board, Cell
from game.subjects.grid.model.graph import BoardGraph
from game.subjects.grid.model.rules import Moves, Rules
from game.subjects.grid.model.searches.table import Search
from game.subjects.grid.timelines.own_search import assumptions, mistake


def board_of(case: Case) -> Board:
    return Board(case.width, case.height, case.cells, Cell(*case.start), Cell(*case.goal))


class SearchCheck(Check):
    def __init__(self, code: OwnCode, moves: Moves) -> None:
        """A graph or a problem has these moves. A search on a grid is judged by its own."""
        self.code, self._moves = code, moves
        self.trial = Trial(code, JobKind.CHECK_SEARCH, self._take, moves=moves)

    @property
    def moves(self) -> Moves:
        calling = self.trial.calling
        return Moves((calling and calling.value("moves")) or self._moves)

    @property
    def mode(self) -> str | None:
        """Returns the mode that was checked last, which is any that failed."""
        return self.trial.calling.value("mode") if self.trial.calling else None

    @property
    def board(self) -> Board | None:
        """Returns the smallest board that was found to show a fault."""
        text = (self.trial.ending or {}).get("board")
        return board_of(Case.parse(text)) if text else None

    @property
    def graph(self) -> str | None:
        """Returns the text of the smallest graph that was found to show a fault."""
        text: str | None = (self.trial.ending or {}).get("graphs", {}).get("graph")
        return text

    def _take(self, event: Sequence[Any]) -> None:
        self.progress = event[1]

    def _report(self) -> Report:
        calling, ending = self.trial.calling, self.trial.ending
        assert calling and ending is not None
        if "graphs" not in ending:
            return self._on_boards(calling, ending)
        boards = self._on_boards(calling, ending) if "open" in ending else None
        return graph_report(ending["graphs"], calling, self.code.seconds, boards)

    def _on_boards(self, calling: Calling, ending: Ending) -> Report:
        if "open" not in ending:
            fault = Fault.OVER_LIMIT if ending.get("limit") else Fault.RAISED
            reason = mistake(ending, self.code.seconds, calling) or ""
            return Report(Verdict.FAILED, reason, calling.function, fault=fault)
        with_path, without = Counter[str](ending["open"]), Counter[str](ending["shut"])
        cases = with_path.total() + without.total()
        properties = _properties(with_path, without, calling)
        if "fault" not in ending:
            text = ngettext("Passed {count:,} board.", "Passed {count:,} boards.", cases)
            if assumed := assumptions(calling):
                text = ngettext(
                    "Passed {count:,} board, {assumptions}.",
                    "Passed {count:,} boards, {assumptions}.",
                    cases,
                )
            passed = text.format(count=cases, assumptions=assumed)
            summary = " ".join([passed, *_remarks(calling, ending)])
            report = Report(Verdict.PASSED, summary, calling.function, cases, properties=properties)
            details = *_not_checked(calling, ending), *_how_it_was_read(calling)
            return report._replace(details=[*details, *_how_it_was_called(calling)])
        found = {name: ending[name] for name in ("board", "expected", "got")}
        case = Case.parse(ending["board"])
        text = _("The smallest board found with a fault is {width}×{height}.")
        size = text.format(width=case.width, height=case.height)
        reasons = [size, self._reason(ending)]
        has_fraction = any(found[name] % 1 for name in ("expected", "got") if found[name])
        if has_fraction and self.moves is not Moves.FOUR:
            cost = local(str(ending["diagonal"] or "√2"))
            reasons.append(_("These figures count a diagonal move as {cost}.").format(cost=cost))
        if calling.traits["counts_cells"] and found["got"] is not None:
            reasons.append(_("These figures count moves. Your search counts cells, so it adds 1."))
        summary = " ".join([*reasons, *_how_it_was_called(calling)])
        fault = Fault(ending["fault"])
        report = Report(Verdict.FAILED, summary, calling.function, cases, fault, found, properties)
        return report._replace(ending=ending)

    def _reason(self, ending: Ending) -> str:
        got, least = (local(f"{round(ending[name] or 0, 2):g}") for name in ("got", "expected"))
        if ending["fault"] == Fault.NOT_SHORTEST:
            text = _("Your path costs {cost}, and the shortest costs {least}.")
            return text.format(cost=got, least=least)
        if ending["fault"] == Fault.MISSED_PATH:
            return _("Your search finds no path, but one costs {least}.").format(least=least)
        if ending.get("offence") == Offence.IMPOSSIBLE and ending["expected"] is not None:
            text = _("Your search gives a length of {cost}, but the shortest costs {least}.")
            return text.format(cost=got, least=least)
        reason = mistake(ending | {"accident": True}, self.code.seconds, self.trial.calling) or ""
        has_path = ending["expected"] is not None
        return reason if has_path else " ".join([_("That board has no path."), reason])


def _those_noticed(texts: dict[str, str], calling: Calling, ending: Ending) -> list[str]:
    return [text for name, text in texts.items() if calling.traits.get(name) or ending.get(name)]


def _remarks(calling: Calling, ending: Ending) -> Iterator[str]:
    """Yields what may still be a fault, and then what the answer did not show."""
    traits = calling.traits
    noticed = {
        "repeats": _("Its path may have the same cell twice."),
        "mixes_sides": _("It goes wrong if the sides differ. It may mix up rows and columns."),
        "once": _("Each board got a new start. A second call, right after the first, goes wrong."),
        "same_ends": _("The start was never the goal. If it is, the search goes wrong."),
        "shut_start": _("The start was always open. It finds a path from a wall too."),
        "shut_goal": _("The goal was always open. It finds a path into a wall too."),
        "longer": _("Its paths are not always the shortest."),
    }
    yield from _those_noticed(noticed, calling, ending)
    if value := ending.get("for_no_path"):
        yield _("If there is no path, it gives {value}.").format(value=value)
    if traits["form"] == "length":
        yield _("Stepwell read only a length, so no path was checked.")
    elif traits["form"] == "verdict":
        yield _("Stepwell read only whether it finds a path, so no path was checked.")


def _not_checked(calling: Calling, ending: Ending) -> Iterator[str]:
    traits = calling.traits
    parts = {
        "only_printed": _("Stepwell read what it prints, and not what it returns."),
        "unread_text": _("What it prints was not checked."),
        "unread_parts": _("Only one part of what it returns was checked."),
        "made_graph": _("Stepwell made its graph. Any code that makes one was not checked."),
        "several": _("It gives several paths, and only one of them was checked."),
    }
    yield from _those_noticed(parts, calling, ending)
    if symbols := ", ".join(traits["untried"]):
        yield _("No board had {symbols}, which its own maze has.").format(symbols=symbols)
    if count := ending["left_out"]:
        text = ngettext(
            "{count:,} board with many ways to walk was left out, as it is too slow on it.",
            "{count:,} boards with many ways to walk were left out, as it is too slow on some.",
            count,
        )
        yield text.format(count=count)
        width, height = ending["least_left_out"]
        yield _("The smallest that was left out is {width}×{height}.").format(
            width=width, height=height
        )
    if count := ending["late"]:
        text = ngettext(
            "{count:,} board was left out, to keep to the time limit.",
            "{count:,} boards were left out, to keep to the time limit.",
            count,
        )
        yield text.format(count=count)


def _how_it_was_read(calling: Calling) -> Iterator[str]:
    traits = calling.traits
    if traits["form"] == "marks":
        yield _("Its path was read from the cells that it marks.")
    if traits["omits_ends"]:
        yield _("Its path leaves out the start or the goal.")
    if (moves := calling.value("moves")) is None and not traits["weighted"]:
        yield _("No board had weights, since this search does not use costs.")
    elif moves == SQUEEZE:
        yield _("It moves diagonally too, even between two walls.")
    elif moves not in (None, Moves.FOUR):
        yield _("It moves diagonally too.")
    if walls := calling.value("walls"):
        text = _("It was given {wall} for a wall, and {floor} for an open cell.")
        wall, floor = map(repr, json.loads(walls))
        given = text.format(wall=wall, floor=floor)
        yield _("Its numbers are costs.") if traits["weighted"] else given
    if names := ", ".join(traits["not_alone"]):
        yield _("Stepwell ran the whole file, as it can’t call {names} alone.").format(names=names)


def _how_it_was_called(calling: Calling) -> Iterator[str]:
    if file := calling.traits["file"]:
        yield _("The search is in {file}, which this file imports.").format(file=file)
    if names := calling.traits["beside"]:
        yield _("To check {names} too, check that file.").format(names=", ".join(names))
    if variants := calling.traits["variants"]:
        yield _("It was called with {arguments}.").format(arguments=", ".join(variants))
    if modes := calling.traits["passed_too"]:
        yield _("It passed with {arguments}.").format(arguments=", ".join(modes))
    if names := calling.traits["stand_ins"]:
        yield _("For {names}, it was given a stand-in with no data.").format(names=", ".join(names))
    if name := calling.traits["variable"]:
        yield _("Its path was read from its variable {name}.").format(name=name)
    if names := calling.traits["given"]:
        yield _("Stepwell set {names} for each board.").format(names=", ".join(names))


def _properties(with_path: Counter[str], without: Counter[str], calling: Calling) -> list[Property]:
    has_steps = calling.traits["form"] not in ("length", "verdict")
    always = {
        N_("Ends with no error"): (Fault.RAISED, Fault.OVER_LIMIT),
        N_("Every step is legal") if has_steps else N_("Claims no false path"): (Fault.ILLEGAL,),
    }
    finding = {N_("Finds a path if there is one"): (Fault.MISSED_PATH,)}
    if calling.value("promise") != Promise.ANY:
        finding[N_("Finds the shortest")] = (Fault.NOT_SHORTEST,)
    shut = without.total()
    sees = Property(N_("Sees when there is no path"), shut, shut - without[""])
    return [
        *in_turn(always, with_path + without),
        *[sees] * bool(without),
        *in_turn(always | finding, with_path)[len(always) :],
    ]


_LONGEST_SIDE = 32  # a factor just above 1 needs a long path to go wrong
_MOST_SHRUNK = 5  # boards, of which the smallest is shown
_MOST_TRIED_FOR_MORE = 400  # after the first that fools it


class Fooling:
    """Looks for a small board on which one of our own searches misses the shortest path."""

    def __init__(self, search: Search, rules: Rules, weights_first: bool) -> None:
        self.board: Board | None = None
        self.tried = 0
        self._search, self._rules = search, rules
        self._kinds = (True, False) if weights_first else (False, True)

    def steps(self) -> Generator[float, None, None]:
        """Yields the fraction done. It sets `board` if it finds one."""
        found: list[Case] = []
        for index, weighted in enumerate(self._kinds):
            last = USUAL_COUNT
            for number, case in enumerate(cases(weighted, longest_side=_LONGEST_SIDE)):
                self.tried += 1
                yield (share := (index + (number / USUAL_COUNT) ** 3) / len(self._kinds))
                if self._is_fooled(case):
                    found.append(case)
                    last = min(last, number + _MOST_TRIED_FOR_MORE)
                if len(found) == _MOST_SHRUNK or number >= last:
                    break
            if found:
                break
        smallest: list[Case] = []
        for case in found:
            for smaller in shrunk(case, self._is_fooled, simpler_boards):
                smallest.append(smaller)
                yield share
        if found:
            self.board = board_of(min(found + smallest, key=lambda each: each.size))

    def _is_fooled(self, case: Case) -> bool:
        if (least := cheapest_cost(case, self._rules.moves)) is None:
            return False
        cost = SearchRun(BoardGraph(board_of(case), self._rules), self._search).cost
        return cost is not None and cost > least + 1e-6
