"""The flags of `stepwell check function`."""

from argparse import Namespace

from game.core.errors import InputError
from game.core.i18n import _
from game.student.code import check_call
from game.student.files import named_code
from game.student.function_check import FunctionCheck, Task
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
    flags.task = Task(solution, calls, must_recurse=bool(flags.recursive))


FUNCTION_CHECK = CheckKind(lambda code, flags: FunctionCheck(code, flags.task), _flags, _read_task)
