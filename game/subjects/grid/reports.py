"""What `stepwell grid` prints about a run, a comparison or a scenario file."""

import json

from game.core.i18n import _
from game.core.terminal import print_lines, print_note, run_with_progress
from game.subjects.grid.files.scenario_check import ScenarioCheck
from game.subjects.grid.model.racers import Racer
from game.subjects.grid.model.trace import SearchTrace
from game.subjects.grid.model.trips import Comparison, Tally
from game.subjects.grid.timelines.own_search import OwnTrace


def run_report(racer: Racer, trace: SearchTrace, cheapest: SearchTrace) -> dict[str, object]:
    found, walk = trace.found, trace.walk
    gave_up = trace.is_over_limit if isinstance(trace, OwnTrace) else trace.failure
    return {
        "algorithm": trace.search.name,
        "label": racer.label,
        "found": found,
        **({"gave_up": True} if gave_up else {}),
        **({"fault": trace.failure} if isinstance(trace, OwnTrace) else {}),
        "cost": trace.cost,
        "path": trace.graph.coordinates(trace.path),
        "expanded": trace.step_count,
        "optimal": trace.excess(cheapest) == 0 and not (walk and trace.graph.history),
        "guaranteed": trace.guarantee.holds,
        **({"replans": walk[len(walk) - 1].replans} if walk else {}),
    }


def print_comparison(comparison: Comparison, as_json: bool) -> bool:
    """Returns False if a racer that guarantees the shortest path misses a published length."""
    run_with_progress(comparison.steps(), _("Running the trips"))
    racers = [_tally_report(tally, comparison.seed is None) for tally in comparison.tallies]
    report = {"trips": comparison.count, "seed": comparison.seed, "racers": racers}
    print_lines([json.dumps(report)] if as_json else _trips_table(comparison))
    for tally in comparison.tallies:
        for note in tally.shortfalls(tally.racer.label):
            print_note(note)
    return not any(tally.is_guaranteed and tally.misses for tally in comparison.tallies)


def print_scenario_check(check: ScenarioCheck, as_json: bool) -> bool:
    """Returns False if a row doesn't match its published length."""
    run_with_progress(check.steps(), _("Checking every row"))
    rows = [outcome._asdict() for outcome in check.outcomes]
    for row in rows:
        if not row["gave_up"]:
            del row["gave_up"]
    report = {"total": len(rows), "matched": len(rows) - len(check.misses), "rows": rows}
    print_lines([json.dumps(report)] if as_json else check.summary())
    return not check.misses


def _tally_report(tally: Tally, has_lengths: bool) -> dict[str, object]:
    return {
        "label": tally.racer.label,
        "mean_expanded": tally.mean_expanded,
        "mean_ms": tally.mean_ms,
        "mean_excess": tally.mean_excess,
        "worst_excess": tally.worst_excess,
        "gave_up": tally.gave_up,
        **({"missed": tally.misses} if has_lengths else {}),
    }


def _trips_table(comparison: Comparison) -> list[str]:
    """Returns a heading and a line for each racer. Scripts read it, so it is not translated."""
    rows = [["racer", "mean_expanded", "mean_ms", "mean_excess", "worst_excess"]]
    for tally in comparison.tallies:
        excesses = tally.mean_excess, tally.worst_excess
        figures = ("-" if excess is None else f"{excess:.2%}" for excess in excesses)
        rows.append(
            [tally.racer.label, f"{tally.mean_expanded:.1f}", f"{tally.mean_ms:.2f}", *figures]
        )
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join([row[0].ljust(first), *map(str.rjust, row[1:], others)]) for row in rows]
