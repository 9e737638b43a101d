"""Marks an order of expansion that was worked by hand."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from game.core.errors import InputError
from game.core.i18n import N_, _
from game.subjects.graph.model.graph import LONGEST_NAME, Graph
from game.subjects.graph.model.reasons import why_it_ended, why_not
from game.subjects.graph.model.rules import BOTH_WAYS, RULES, SEARCHES, Racer
from game.subjects.graph.model.runs import traced
from game.subjects.graph.model.trace import Trace

__all__ = ["Mark", "mark", "why_not"]

_MOST_TRIED = 500  # nodes and edges, in a graph on which other rules are tried
_GAP = re.compile(r"""[-\s,;.>=→⇒⟶➔➜–—、，；。()\[\]{}'"]|$""")
_CONDITIONS = {
    "order": {
        "alphabetical": N_("neighbours are in alphabetical order"),
        "file": N_("neighbours are in the file’s order"),
        "reverse": N_("neighbours are in the file’s order backwards"),
    },
    "ties": {
        "alphabetical": N_("ties go to the first in the alphabet"),
        "oldest": N_("ties go to the oldest"),
        "newest": N_("ties go to the newest"),
    },
    "goal-test": {
        "taken": N_("the goal is tested when it is taken"),
        "queued": N_("the goal is tested when it is queued"),
    },
    "revisit": {
        "cheaper": N_("nodes reopen when a cheaper path is found"),
        "never": N_("nodes never reopen"),
        "off-path": N_("only the nodes on the same path are skipped"),
        "always": N_("it is a tree search"),
    },
}

Nodes = Sequence[int | None]  # None is a word that names no node


class Mark(NamedTuple):
    right: bool
    first_wrong: int | None  # the step, from 1
    expected: str | None  # the node of that step, unless the search had ended
    reason: str
    right_with: list[str]  # flags, each of which alone would make the answer right
    words: list[str]  # the answer, as it was split
    advice: str  # `right_with` as a sentence
    is_unfinished: bool  # it is right so far, but too short


class _Change(NamedTuple):
    racer: Racer
    flag: str
    condition: str


def mark(trace: Trace, answer: str) -> Mark:
    if not (read := _read(trace.graph, answer)):
        raise InputError(_("The answer is empty. Give the nodes in the order of expansion."))
    words, nodes = [word for word, _node in read], [node for _word, node in read]
    if _is_right(trace, nodes):
        return Mark(True, None, None, _("Your order is right."), [], words, "", False)
    order = trace.order
    differing = (at for at, pair in enumerate(zip(nodes, order, strict=False)) if len({*pair}) > 1)
    at = next(differing, min(len(nodes), len(order)))
    if at == len(order) and _is_right(trace, nodes[: at + 1]):
        at += 1  # the goal may follow the last step
    expected = trace.graph.names[order[at]] if at < len(order) else None
    changes = list(_changes_that_fit(trace, nodes))
    if is_unfinished := at == len(nodes):
        sentences = [_("Your order is right so far, but it is not finished."), trace.failure]
    else:
        sentences = _about_step(trace, at + 1, *read[at])
    # If another book's rule gives this order, that is the likelier cause.
    if nodes == list(trace.path) and all(it.racer.name != trace.racer.name for it in changes):
        sentences.append(_("You gave the path that was found, not the order of expansion."))
    reason, flags = " ".join(filter(None, sentences)), [change.flag for change in changes]
    return Mark(False, at + 1, expected, reason, flags, words, _advice(changes), is_unfinished)


def _read(graph: Graph, answer: str) -> list[tuple[str, int | None]]:
    """Returns each word with its node. The longest name wins, as a name may have gaps in it."""
    exact = {name: node for node, name in enumerate(graph.names)}
    alike: dict[str, int | None] = {}
    for node, folded in enumerate(map(_folded, graph.names)):
        alike[folded] = None if folded in alike else node
    text, longest = " ".join(answer.split()), max(map(len, graph.names))
    at, words = 0, []
    while gap := _GAP.search(text, at) if at < len(text) else None:
        ends = range(min(at + 2 * longest, len(text)), at, -1)  # an accent may be typed apart
        tried = (text[at:end] for end in ends if _GAP.match(text, end))
        word = next((it for it in tried if _folded(it) in alike), text[at : gap.start()])
        is_run_together = word == text or all(_folded(letter) in alike for letter in word)
        if longest == 1 and is_run_together and _folded(word) not in alike:
            words += list(word)
        elif word:
            words.append(word)
        at += len(word) or 1

    def node_of(word: str) -> int | None:
        """The first letters of a name are enough, if no other name begins so."""
        if word in exact or _folded(word) in alike:
            return exact.get(word, alike.get(_folded(word)))
        begun = [node for name, node in alike.items() if name.startswith(_folded(word))]
        return begun[0] if len(begun) == 1 and word.isalpha() else None

    return [(word, node_of(word)) for word in words]


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def _is_right(trace: Trace, nodes: Nodes) -> bool:
    """Books differ on whether the goal counts as expanded, so it may be there or not."""
    order = trace.order
    if trace.path and trace.racer.name != BOTH_WAYS:
        goal = trace.path[-1]
        before = order[:-1] if order[-1:] == [goal] else order
        return nodes in (before, [*before, goal])
    return nodes == order and not trace.failure


def _about_step(trace: Trace, step: int, word: str, node: int | None) -> list[str | None]:
    unknown = _("The graph has no node named {node!r}.").format(node=word[:LONGEST_NAME])
    if step <= trace.length:
        name = trace.graph.names[trace.order[step - 1]]
        first = _("Step {step} is {node}.").format(step=step, node=name)
        return [first, unknown if node is None else why_not(trace, step, node)]
    first = _("There is no step {step}.").format(step=step)
    return [first, why_it_ended(trace), unknown if node is None else None]


def _changes_that_fit(trace: Trace, nodes: Nodes) -> Iterator[_Change]:
    graph = trace.graph
    if trace.racer.code or None in nodes or len(graph.names) + len(graph.edges) > _MOST_TRIED:
        return
    for change in _changes(trace):
        if _is_right(traced(trace.setup, change.racer, most_steps=len(nodes) + 1), nodes):
            yield change


def _changes(trace: Trace) -> Iterator[_Change]:
    racer, own = trace.racer, trace.racer.own_rules
    for rule in racer.rules_used:
        for value in RULES[rule]:
            if value != trace.rules.value(rule):
                other = replace(racer, own_rules=own.with_value(rule, value))
                # A racer's own setting wins over the rule's flag.
                flag = f"--algorithm {other.text}" if own.value(rule) else f"--{rule} {value}"
                yield _Change(other, flag, _(_CONDITIONS[rule][value]))
    for other in (Racer(name, own) for name in SEARCHES if name != racer.name):
        condition = _("the search is {search}").format(search=other.title)
        yield _Change(other, f"--algorithm {other.text}", condition)


def _advice(changes: list[_Change]) -> str:
    def either(one: str, other: str) -> str:
        return _("{one}, or if {other}").format(one=one, other=other)

    if not changes:
        return ""
    conditions = reduce(either, (change.condition for change in changes))
    return _("Your order is right if {condition}.").format(condition=conditions)
