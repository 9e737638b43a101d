"""The flags of `stepwell check function`."""

import ast
from argparse import Namespace

from game.core.errors import InputError
from game.core.i18n import _
from game.student.code import OwnCode, check_call, parsed
from game.student.files import named_code, split_function
from game.student.function_check import FunctionCheck, Task
from game.student.recorder.entries import entries
from game.student.recorder.functions.examples import shown_calls
from game.student.recorder.syntax import called_names
from game.workbench.request import CheckKind
from game.workbench.values import Flag


def _flags() -> list[Flag]:
    return [
        Flag("--against", "SOLUTION.py[:FUNCTION]", str, _("a right function to compare with")),
        Flag("--call", "CALL", str, _("a call to try; you can give several"), repeats=True),
        Flag("--recursive", "", None, _("the function must use recursion")),
    ]


def _read_task(flags: Namespace) -> None:
    """Reads the solution once, for all the files."""
    if flags.kind != "function":
        for flag in (each for each in _flags() if getattr(flags, each.attribute) is not None):
            raise InputError(_("{flag} is for a function. Leave it out.").format(flag=flag.name))
        return
    if flags.promise:
        raise InputError(_("--promise is not for a function. Leave it out."))
    if flags.call and flags.against is None:
        raise InputError(_("--call needs a solution to compare with. Add --against."))
    calls = [each.strip() for each in flags.call or ()]
    for call in calls:
        check_call(call)
    solution = None if flags.against is None else named_code(flags.against)
    if solution:
        _check_names(calls, solution, flags.files)
        tree = parsed(solution.source)
        if not (calls or any(shown_calls(tree, each) for each in entries(tree))):
            text = _("There is no call to try. Give --call, or add a doctest to {file}.")
            raise InputError(text.format(file=solution.name))
    flags.task = Task(solution, calls, must_recurse=bool(flags.recursive))


def _check_names(calls: list[str], solution: OwnCode, files: list[str]) -> None:
    """A call may have the solution's name for the function, or the name after a file."""
    own = solution.functions()
    known = {each.rpartition(".")[2] for each in own + [split_function(it)[1] for it in files]}
    for call in calls:
        if not known & {*called_names(ast.parse(call, mode="eval"))}:
            text = _("There is no function called {name}. The functions are: {names}.")
            text = text.format(name=call.partition("(")[0], names=", ".join(own[:12]) or "–")
            raise InputError(f"{solution.name}: {text}")


FUNCTION_CHECK = CheckKind(lambda code, flags: FunctionCheck(code, flags.task), _flags, _read_task)
