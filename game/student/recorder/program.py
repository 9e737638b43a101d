"""A user's file, loaded afresh for each of many calls."""

import ast
import builtins
import collections
import dis
import heapq
import inspect
import io
import random
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from importlib.machinery import ModuleSpec
from itertools import count
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from game.student.recorder.describing import Describer
from game.student.recorder.entries import SCRIPT, Entry, entries, with_script
from game.student.recorder.environment import (
    Streams,
    error_details,
    error_line,
    new_module,
    prepare,
)
from game.student.recorder.instrument import DEFINE_HOOK, LINE_HOOK, instrument
from game.student.recorder.limits import Limiter, Result
from game.student.recorder.loading import (
    ANY_NAME,
    LINES_FOR_A_STATEMENT,
    Loader,
    Omission,
    globals_read,
    names_bound,
    names_bound_anywhere,
    names_changed,
    names_read,
    statements_needed,
    statements_to_repeat,
    undefined_names,
)
from game.student.recorder.modules import Modules
from game.student.recorder.protocol import Channel
from game.student.recorder.quieting import Quiet
from game.student.recorder.syntax import OwnCalls, nodes_of, parse, with_callees

_DEEPEST = 1100  # Python's own 1,000 calls, and room for those of ours that they run in
_IMPORTED_BY_A_JUDGE = {*collections.__all__, *heapq.__all__, "collections", "heapq", "math", "inf"}
_RAISE = dis.opmap["RAISE_VARARGS"]


class Program(Limiter):
    def __init__(
        self,
        channel: Channel,
        request: dict[str, Any],
        rewrite: Callable[[ast.Module], object] = lambda tree: None,
        stand_ins: Mapping[str, ModuleType] = {},
    ) -> None:
        """`rewrite` may add more hooks to the code that is run. `tree` stays as it was written."""
        super().__init__(channel, request)
        self.function: str = request["function"]  # that the user named, if any
        self.choices: dict[str, str] = request["choices"]  # the user's corrections
        self.scratch = Path(request["scratch"])
        self.tree = with_script(parse(request["source"], self.name))
        self.own_calls = OwnCalls(self.tree)
        self.on_print: Callable[[str], object] = len
        self.seed = 0  # of `random`, for each call
        self.describer = Describer()
        self._folder = request["folder"]
        hooked = with_script(parse(request["source"], self.name))
        names = (ast.Name(each.node.name, ast.Load()) for each in entries(hooked))
        calls = ast.Tuple([ast.Call(each, [], []) for each in names], ast.Load())
        needed = statements_needed(hooked, ast.Expression(calls))
        # A loop at the top of a file is its menu or its game.
        self._statements = [each for each in needed if not isinstance(each, ast.While)]
        self._loader, self._hooked = Loader(hooked, self.name), hooked
        instrument(hooked)
        rewrite(hooked)
        prepare(request)
        sys.setrecursionlimit(_DEEPEST)
        self.modules = Modules(self.tree, self._folder, stand_ins)
        self.names = new_module(request)
        if package := self.modules.package:
            self._folder = package.top
            self.names["__spec__"] = ModuleSpec(f"{package.name}.__main__", None)
        self._empty_names = dict(self.names)
        self._streams = Streams(channel, request, self._print)
        self.quiet = Quiet(self.scratch, self._stop_waiting)
        vars(builtins).update({LINE_HOOK: self.count_line, DEFINE_HOOK: lambda _at: lambda f: f})
        vars(builtins)["print"] = self._streams.print
        self.first_names: dict[str, Any] = {}  # as the first load left them
        self._globals: dict[str, list[str]] = {}
        self._codes: dict[object, list[CodeType]] = {}
        ticks = count()
        channel.keep_calling(lambda: self._keep_time(next(ticks)))

    def load_first(self) -> None:
        """Runs the definitions once, and notes those that fail, never end or ask for input."""
        self._streams.open()
        for statement in self._statements[:]:
            result = self._execute(self._loader.compiled(statement))
            if result.error:
                self._loader.omissions.append(Omission(statement, result.error))
            # A missing name may be one that a later load is given.
            if not (result.has_returned or isinstance(result.error, NameError)):
                self._statements.remove(statement)
            self.quiet.hush_pygame()
        self.first_names = dict(self.names)
        self.modules.note_state()

    def load(self, wanted: tuple[str, ...], given: Mapping[str, object] = {}) -> dict[str, Any]:
        """Defines some globals afresh. Those `given` replace the file's own, from the start."""
        if (key := (wanted, *given)) not in self._codes:
            kept = (each for each in self._repeated(wanted, given) if not _is_slow_class(each))
            self._codes[key] = [*map(self._loader.compiled, kept)]
        self.names.clear()
        self.names.update(self.first_names | dict(given))
        self._streams.open()
        random.seed(self.seed)
        self.modules.restore_state()
        for code in self._codes[key]:
            self._execute(code)
            self.names.update(given)
        return self.names

    def run_file(self, typed: str, lines: int) -> Result:
        """Runs all of the file afresh, as Python would, with this text as its input."""

        def run_all() -> None:
            for statement, code in zip(self._hooked.body, self._codes[SCRIPT], strict=True):
                vars(builtins)[LINE_HOOK](statement.lineno)
                exec(code, self.names)
            self.names.get(SCRIPT, int)()

        if SCRIPT not in self._codes:
            self._codes[SCRIPT] = [*map(self._loader.compiled, self._hooked.body)]
        self.load(())
        self.names.clear()
        self.names.update(self._empty_names)
        sys.stdin = io.TextIOWrapper(io.BytesIO(typed.encode()), "utf-8")
        return self.run(run_all, lines)

    def nodes_reached(self, entry: Entry) -> list[ast.AST]:
        """Returns the syntax nodes that a function can lead to, in the files beside it too."""
        return with_callees(entry.body_nodes(self.tree), self.modules.trees)

    def globals_of(self, entry: Entry) -> list[str]:
        """Returns the globals that a function may use, itself or through others."""
        if (name := entry.global_name) not in self._globals:
            used = set[str]().union(*map(globals_read, self._repeated([name], {})))
            used -= vars(builtins).keys() - self.first_names.keys()
            self._globals[name] = sorted(used)
        return self._globals[name]

    def value_of(self, written: ast.expr | None) -> Any:
        """Runs an expression of the file, such as an argument of its own call."""
        assert written
        if written not in self._codes:
            self._codes[written] = [compile(ast.Expression(written), self.name, "eval")]
        return eval(self._codes[written][0], self.names)

    def classes(self) -> dict[str, type]:
        """Returns the classes of the user's own that the file defines or imports."""
        found = {name: each for name, each in self.first_names.items() if isinstance(each, type)}
        own = {name: each for name, each in found.items() if self._is_own(each)}
        return own | {name: each for name, each in self.modules.classes.items() if name not in own}

    def class_named(self, name: str) -> type:
        """Returns one of those as the latest load left it."""
        return found if isinstance(found := self.names.get(name), type) else self.classes()[name]

    def is_deliberate(self, error: BaseException, entry: Entry) -> bool:
        """Says whether this exception is an answer: the user's own `raise`, `assert` or `exit`."""
        if isinstance(error, SystemExit | NotImplementedError):  # CS188's template ends with one
            return True
        last = error.__traceback__
        while last and last.tb_next:
            last = last.tb_next
        code = last.tb_frame.f_code if last else None
        if not (last and code and self._is_own_file(code.co_filename)):
            return False
        # A queue of the user's own may raise an IndexError on purpose, but the search did not.
        is_its_own = code.co_name == entry.node.name or not isinstance(error, IndexError)
        return is_its_own and code.co_code[last.tb_lasti] == _RAISE

    def is_typo(self, error: BaseException | None) -> bool:
        """Says whether it is for a name that nothing in the file could have given a value."""
        if not isinstance(error, NameError):
            return False
        return not names_bound_anywhere(self.tree) & {error.name, ANY_NAME}

    def failed_imports(self, entry: Entry | None = None) -> list[dict[str, Any]]:
        """Describes the imports that failed: all, or those that a function needs."""
        found = []
        for statement, error in self._loader.omissions:
            is_import = isinstance(statement, ast.Import | ast.ImportFrom)
            if is_import and (entry is None or self._needs(entry, names_bound(statement))):
                found.append(self.ending(Result(error=error)) | {"line": statement.lineno})
        return found

    def failed_imports_within(self, entry: Entry) -> list[dict[str, Any]]:
        """Describes the imports that failed while a function ran."""
        lines = {getattr(each, "lineno", 0) for each in entry.body_nodes(self.tree)}
        errors = (error for line, error in self._import_errors.items() if line in lines)
        return [self.ending(Result(error=each)) for each in errors]

    def lacking_import(self, entry: Entry) -> list[dict[str, Any]]:
        """Describes a name that a judge such as LeetCode would import for its class Solution."""
        used = nodes_of(ast.Name, entry.body_nodes(self.tree)) if "Solution" in entry.owner else []
        lacking = _IMPORTED_BY_A_JUDGE & undefined_names(self.tree)
        return [{"name": each.id, "line": each.lineno} for each in used if each.id in lacking][:1]

    def ending(self, result: Result) -> dict[str, Any]:
        """Describes a limit or an exception, with its line in the user's file, and in any other."""
        if result.error is None:
            return {"limit": result.limit, "line": result.line or self.line} if result.limit else {}
        error = result.error
        details = self.described(lambda: error_details(error, self.describer))
        details = details or {"error": type(error).__name__}
        # An object's address would make the same fault read differently in each run.
        text = re.sub(" at 0x[0-9A-Fa-f]+", "", details["error"])
        frames = traceback.walk_tb(error.__traceback__)
        places = [(Path(frame.f_code.co_filename), line) for frame, line in frames]
        for file, line in [each for each in places if each[0] in self.modules.used][-1:]:
            text += f" ({file.name}:{line})"
        return {**details, "error": text, "line": error_line(error, self.name)}

    def _needs(self, entry: Entry, names: set[str]) -> bool:
        used = set(self.globals_of(entry))
        if entry.owner:  # its class's other methods may never run
            nodes = entry.body_nodes(self.tree)
            used &= {each.id for each in nodes if isinstance(each, ast.Name)}
        missing = used - self.first_names.keys() - self.own_calls.assigned.keys()
        missing = {name for name in missing if not name.startswith("__")}
        is_defined = entry.global_name in self.first_names
        return bool(missing if ANY_NAME in names else used & names) or not is_defined

    def _repeated(self, wanted: Iterable[str], given: Mapping[str, object]) -> list[ast.stmt]:
        def is_replaced(statement: ast.stmt) -> bool:
            match statement:  # a mark on the start or the goal suits any board
                case ast.Assign([ast.Subscript(_, ast.Subscript(ast.Name(end)))], ast.Constant()):
                    if isinstance(given.get(end), tuple | list) and len(names_read(statement)) == 2:
                        return False
            bound = names_bound(statement)
            return bool(names_changed(statement) & given.keys() or (bound and bound <= {*given}))

        kept = [each for each in self._statements if not (given and is_replaced(each))]
        return statements_to_repeat(kept, wanted)

    def _is_own(self, kind: type) -> bool:
        with suppress(TypeError, OSError):
            return kind.__module__ == "__main__" or self._is_own_file(inspect.getfile(kind))
        return False

    def _is_own_file(self, name: str) -> bool:
        is_beside = bool(self._folder) and Path(name).is_relative_to(self._folder)
        return name == self.name or (is_beside and "site-packages" not in name)

    def _execute(self, code: CodeType) -> Result:
        self.quiet.is_loading = True
        result = self.run(lambda: exec(code, self.names), LINES_FOR_A_STATEMENT)
        self.quiet.is_loading = False
        return result

    def _print(self, text: str) -> None:
        self._count_output(text)
        if not self.quiet.is_loading:
            self.on_print(text)


def parameters(kind: Callable[..., object]) -> tuple[list[str], list[str]]:
    """Returns the required and the optional parameters of a class or a method."""
    try:
        found = inspect.signature(kind).parameters.values()
    except (TypeError, ValueError):
        return [], []
    plain = [each for each in found if each.kind is each.POSITIONAL_OR_KEYWORD]
    required = [each.name for each in plain if each.default is each.empty]
    return required, [each.name for each in plain[len(required) :]]


def constructor_code(kind: Any) -> CodeType | None:
    return getattr(kind.__init__, "__code__", None)


def _is_slow_class(statement: ast.stmt) -> bool:
    """An enum, a named tuple or a data class keeps no state, so it is made only once."""
    if not isinstance(statement, ast.ClassDef):
        return False
    heading = " ".join(map(ast.unparse, [*statement.bases, *statement.decorator_list]))
    return any(word in heading for word in ("Enum", "NamedTuple", "dataclass"))
