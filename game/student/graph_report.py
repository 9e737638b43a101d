"""Puts a check on graphs in words."""

from collections import Counter
from collections.abc import Iterator, Sequence

from game.core.i18n import N_, _, local, ngettext
from game.student.check import Report, Verdict, in_turn
from game.student.recorder.graphs.answers import Form
from game.student.recorder.graphs.calling import Naming
from game.student.recorder.graphs.cases import Trait
from game.student.recorder.graphs.judge import Order
from game.student.recorder.protocol import Fault, Promise
from game.student.recorder.searches.judge import Offence
from game.student.runner import Ending, trouble
from game.student.trial import Calling

_WITHOUT = {
    Trait.ONE_WAY: N_("Graphs with one-way edges were left out."),
    Trait.APART: N_("Graphs with a node that can’t be reached were left out."),
    Trait.CYCLE: N_("Graphs with a cycle were left out."),
    Trait.MESH: N_("Graphs that are not trees were left out."),
}
_OFFENCES = {
    Offence.NOT_FROM_START: N_("The path begins at {node}, which is not the start."),
    Offence.JUMP: N_("The path steps from {before} to {node}, but no edge leads there."),
    Offence.NOT_TO_GOAL: N_("The path ends at {node}, which is not the goal."),
    Offence.IMPOSSIBLE: N_("Your search says that it reaches {node}, but no path leads there."),
}


def graph_report(found: Ending, calling: Calling, seconds: float, boards: Report | None) -> Report:
    """`boards` is the report of the boards that it passed first, if it takes boards too."""
    counts = Counter[str](found["open"]) + Counter[str](found["shut"])
    faults = {
        N_("Ends with no error"): (Fault.RAISED, Fault.OVER_LIMIT),
        N_("Claims no false path"): (Fault.ILLEGAL,),
        N_("Finds a path if there is one"): (Fault.MISSED_PATH,),
    }
    has_costs = {*found["forms"]} - {Form.ORDER, Form.REACHED, Form.VERDICT}
    if has_costs and (calling.value("promise") != Promise.ANY or counts[Fault.WRONG_DISTANCE]):
        faults[N_("Finds the shortest")] = Fault.NOT_SHORTEST, Fault.WRONG_DISTANCE
    if Form.ORDER in found["forms"] or counts[Fault.WRONG_ORDER]:
        faults[N_("Visits in the right order")] = (Fault.WRONG_ORDER,)
    total = boards.cases if boards else counts.total()
    report = Report(Verdict.PASSED, "", calling.function, total, properties=in_turn(faults, counts))
    report = report._replace(details=[] if boards else [*_how_it_was_called(found, calling)])
    if "fault" not in found:
        text = ngettext("Passed {count:,} graph.", "Passed {count:,} graphs.", counts.total())
        parts = [text.format(count=counts.total()), *_remarks(found)]
        if has_costs and calling.value("promise") == Promise.ANY and not boards:
            parts.insert(1, _("Its paths did not have to be the shortest."))
        if boards:
            return boards._replace(summary=" ".join([boards.summary, *parts]))
        return report._replace(summary=" ".join(parts))
    text = _("The smallest graph found with a fault has {count} nodes.")
    parts = [text.format(count=found["size"]), *_reason(found, seconds)]
    if found["naming"] == Naming.CELLS:
        parts.append(_("Nodes A, B, C… were given as the cells (0, 0), (1, 0), (2, 0)…"))
    got = found["nodes"] if found["fault"] == Fault.WRONG_ORDER else found["got"]
    return report._replace(
        verdict=Verdict.FAILED,
        summary=" ".join(parts),
        fault=Fault(found["fault"]),
        ending=found,
        counterexample={"graph": found["graph"], "expected": found["expected"], "got": got},
    )


def about_offence(offence: str, nodes: Sequence[str]) -> str:
    return _(_OFFENCES[Offence(offence)]).format(before=nodes[0], node=nodes[-1])


def _reason(found: Ending, seconds: float) -> Iterator[str]:
    got, least = (local(f"{round(found[name] or 0, 2):g}") for name in ("got", "expected"))
    nodes = found["nodes"]
    if not found["has_path"]:
        yield _("That graph has no path.")
    match found["fault"]:
        case Fault.NOT_SHORTEST:
            text = _("Your path to {node} costs {cost}, and the shortest costs {least}.")
        case Fault.MISSED_PATH:
            text = _("Your search finds no path to {node}, but one costs {least}.")
        case Fault.WRONG_DISTANCE if found["expected"] is None:
            text = _("Your search gives {node} a distance of {cost}, but no path leads there.")
        case Fault.WRONG_DISTANCE:
            text = _("Your search gives {node} a distance of {cost}, but the shortest is {least}.")
        case Fault.WRONG_ORDER if found["offence"] == Order.DEPTH:
            text = _("Your search visits {nodes}. No depth-first search does that.")
        case Fault.WRONG_ORDER:
            text = _("Your search visits {nodes}. No breadth-first search does that.")
        case Fault.ILLEGAL:
            yield about_offence(found["offence"], nodes)
            return
        case _:
            yield trouble(found, seconds) or ""
            return
    yield text.format(
        node="".join(nodes[-1:]), nodes=f"[{', '.join(nodes)}]", cost=got, least=least
    )


def _remarks(found: Ending) -> Iterator[str]:
    yield from (_(_WITHOUT[each]) for each in found["without"])
    if {*found["forms"]} <= {Form.REACHED, Form.VERDICT}:
        yield _("Stepwell read only whether it finds a path, so no path was checked.")
    if not found["weighted"]:
        yield _("Every edge cost 1.")
    if count := found["left_out"]:
        text = ngettext(
            "{count:,} graph was left out, since it is too slow.",
            "{count:,} graphs were left out, since it is too slow.",
            count,
        )
        yield text.format(count=count)


def _how_it_was_called(found: Ending, calling: Calling) -> Iterator[str]:
    text = _("Its graph was made with {shape}, and had nodes such as {names}.")
    yield text.format(shape=found["shape"], names=found["naming"])
    if names := calling.traits["given"]:
        yield _("Stepwell set {names} for each graph.").format(names=", ".join(names))
