"""The sentence under the tree of any function. A user's values are only ever its arguments."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from game.core.i18n import _, ngettext
from game.recursion.recorded_tree import RecordedCall, RecordedTree
from game.recursion.run import FunctionRun, RunEnding
from game.student.recorder.protocol import Outcome
from game.workbench.sentence import quoted


class EndlessChain(NamedTuple):
    ends: list[RecordedCall]  # its first three calls, and its last three
    depth: int
    repeated: RecordedCall | None  # the first call whose arguments an open call already had


@lru_cache(maxsize=1)
def endless_chain(tree: RecordedTree) -> EndlessChain | None:
    """Returns the calls that were open when a RecursionError was raised, if one ended the run."""
    if not (tree.has_raised(tree.root) and tree.value(tree.root).startswith("RecursionError")):
        return None
    chain = [tree.root]
    while not tree.is_origin(call := chain[-1]) and call.returned_at - call.called_at > 1:
        chain.append(tree.step_call(call.returned_at - 1))
    firsts = {call.key: call for call in reversed(chain)}
    repeated = next((call for call in chain if firsts[call.key] != call), None)
    return EndlessChain(chain[:3] + chain[3:][-3:], len(chain), repeated)


def about_step(tree: RecordedTree, step: int, line: int | None) -> str:
    call = tree.step_call(step)
    caller, stop = tree.caller(call), tree.stop(step, line)
    if line:
        text = _("**{call}** is about to run line {line}.")
        call = tree.innermost(step) or call
    elif step == call.called_at:
        text = _about_call(tree, call, caller)
    elif tree.has_raised(call):
        text = _about_exception(tree, call)
    elif tree.is_hit(call):
        text = _("The cache gives **{value}** for **{call}**, with no more work.")
    elif tree.value(call).startswith("yields "):
        text = _("The generator **{call}** has ended.")
    elif tree.result(call) is None:
        text = _("**{call}** is finished, and returns nothing.")
    elif step == call.called_at + 1:
        text = _("**{call}** returns **{value}**, with no further call.")
    else:
        text = _("**{call}** returns **{value}** to {caller}.")
    return text.format(
        call=quoted(tree.short_label(call)),
        caller=quoted(tree.short_label(caller)) if caller else "",
        value=quoted(tree.value(call), 80 if tree.has_raised(call) else 48),
        line=stop.line or "?",
    )


def about_end(tree: RecordedTree, ending: RunEnding) -> str:
    call, calls = quoted(tree.label(tree.root)), tree.counts(tree.steps).calls
    if chain := endless_chain(tree):
        if chain.repeated:
            text = _(
                "**No base case is reached.** {call} leads to {call} again, "
                "so the calls get no nearer to an end."
            )
            return text.format(call=quoted(tree.label(chain.repeated)))
        text = _(
            "**No base case is reached** in {depth:,} calls, which is Python’s limit. "
            "The last is {call}. Is there a base case, and do the calls get nearer to it?"
        )
        return text.format(depth=chain.depth, call=quoted(tree.label(chain.ends[-1]), 30))
    if ending.outcome is Outcome.RAISED and tree.has_raised(tree.root):
        return about_error(ending)
    if tree.has_raised(tree.root):  # and the script caught it
        text = _("**{call}** raised **{value}**.")
    elif tree.result(tree.root) is None:
        text = ngettext(
            "**{call}** is finished, after {calls:,} call.",
            "**{call}** is finished, after {calls:,} calls.",
            calls,
        )
    else:
        text = ngettext(
            "**{call} = {value}**, after {calls:,} call.",
            "**{call} = {value}**, after {calls:,} calls.",
            calls,
        )
    result = text.format(call=call, value=quoted(tree.value(tree.root), 60), calls=calls)
    remark = about_error(ending) if ending.outcome is Outcome.RAISED else ending.advice
    return f"{result} {remark}".rstrip()


def about_error(ending: RunEnding) -> str:
    error = quoted(ending.error or "", 120)
    text = (
        _("Line {line} raised **{error}**.") if ending.line else _("The call raised **{error}**.")
    )
    return f"{text.format(line=ending.line, error=error)} {ending.advice}".rstrip()


def about_comparison(runs: Sequence[FunctionRun], step: int) -> str:
    plain, cached = (run.tree.counts(run.steps).calls if run.tree else 0 for run in runs)
    if not step:
        return _(
            "The same call runs twice: on the left with no cache, and on the right with a cache."
        )
    if not all(run.ending for run in runs) or step < runs[1].steps:
        return _(
            "A call that is made again is computed on the left, and found in the "
            "cache on the right."
        )
    if runs[0].ending and runs[0].ending.limit:
        text = _("With a cache: **{cached:,}** calls. Without one, it was stopped after {plain:,}.")
    elif plain == cached:
        text = _("The cache saves no call here: both make **{plain:,}**.")
    else:
        text = _("The cache saves **{saved:,}** of the {plain:,} calls.")
    return text.format(plain=plain, cached=cached, saved=plain - cached)


def _about_call(tree: RecordedTree, call: RecordedCall, caller: RecordedCall | None) -> str:
    if caller is None:
        return _("The run begins with **{call}**.")
    if tree.is_hit(call):
        return _("**{caller}** calls **{call}**, whose result is in the cache.")
    if tree.is_repeat(call):
        return _("**{caller}** calls **{call}**, which has been called before.")
    return _("**{caller}** calls **{call}**, and waits for its answer.")


def _about_exception(tree: RecordedTree, call: RecordedCall) -> str:
    if tree.is_origin(call):
        return _("Line {line} of **{call}** raises **{value}**.")
    return _("The exception also ends **{call}**, at line {line}.")
