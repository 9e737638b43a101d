"""A user's file, loaded afresh for each of many calls, and the limits on one call.

The main limit counts lines, so that a busy machine gives the same result as a quiet one.
"""

import ast
import builtins
import io
import queue
import random
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple

from game.recorder.channel import Channel
from game.recorder.describing import Describer, OutOfBudget
from game.recorder.entries import Entry, entries
from game.recorder.environment import compiled, module_name, new_module, prepare
from game.recorder.instrument import DEFINE_HOOK, LINE_HOOK, instrument
from game.recorder.protocol import MOST_OUTPUT, Limit, News
from game.recorder.selection import statements_needed, statements_to_repeat

UNLIMITED = 1 << 62  # lines

_LINES_FOR_A_STATEMENT = 2_000_000
_LONGEST_SKIPPED_SLEEP = 3  # seconds; such a pause is only for an animation
_SECONDS_TO_OBEY = 0.5
_MOST_FRAMES_SHOWN = 4
_sleep = time.sleep


class Result(NamedTuple):
    value: Any = None
    error: BaseException | None = None
    limit: Limit | None = None

    @property
    def has_returned(self) -> bool:
        return self.error is None and self.limit is None

    @property
    def is_costly(self) -> bool:
        """Says whether it ended in a way that takes too long to try again."""
        return self.limit in (Limit.TIME, Limit.MEMORY)


class Program:
    def __init__(
        self,
        channel: Channel,
        request: dict[str, Any],
        rewrite: Callable[[ast.Module], object] = lambda tree: None,
    ) -> None:
        """`rewrite` may add more hooks to the code that is run. `tree` stays as it was written."""
        self.name: str = request["name"]
        self.seconds: float = request["seconds"]
        self.tree = ast.parse(request["source"], self.name)
        self.names: dict[str, Any] = {}
        self.on_print: Callable[[str], object] = len
        self.if_stuck: Callable[[], object] = lambda: None  # must end the process
        self.failed_import: dict[str, Any] = {}  # the first, which may explain a later error
        self.line = 0  # the latest to run
        self.describer = Describer()
        self._request = request
        self._lines_left = self._output_left = 0
        self._limit: Limit | None = None
        self._began: float | None = None
        self._is_loading = False
        self._codes: list[Any] | None = None
        hooked = ast.parse(request["source"], self.name)
        calls = "".join(f"{each.node.name}()," for each in entries(hooked)) or "0"
        self._statements = statements_needed(hooked, ast.parse(calls, mode="eval"))
        instrument(hooked)
        rewrite(hooked)
        prepare(request, self._print)
        self._module_name = module_name(request)
        self._add_hooks()
        threading.Thread(target=self._keep_time, args=(channel,), daemon=True).start()

    def load(self) -> dict[str, Any]:
        """Runs the definitions again, passing over what fails, never ends or asks for input."""
        self.names, self._is_loading = new_module(self._request, self._module_name), True
        random.seed(0)
        if self._codes is None:
            worked = list(filter(self._works, self._statements))
            self._codes = [compiled([each], self.name) for each in statements_to_repeat(worked)]
            return self.load()
        for code in self._codes:
            self._execute(code)
        self._is_loading = False
        return self.names

    def function(self, entry: Entry) -> Any:
        """Returns a function of the latest load. Call it within `run`."""
        owner, _dot, method = entry.name.partition(".")
        return getattr(self.names[owner](), method) if method else self.names[owner]

    def run(self, action: Callable[[], object], lines: int) -> Result:
        self._lines_left, self._output_left, self._limit = lines, MOST_OUTPUT, None
        self._began = time.monotonic()
        try:
            return Result(action(), None, self._limit)
        except MemoryError as error:
            traceback.clear_frames(error.__traceback__)
            return Result(limit=Limit.MEMORY)
        except BaseException as error:
            return Result(limit=self._limit) if self._limit else Result(error=error)
        finally:
            self._began = None

    def stop(self, limit: Limit) -> None:
        """Ends the call. Every later line raises too, so that no `except` can carry on."""
        self._limit, self._lines_left = self._limit or limit, 0
        raise OutOfBudget

    def is_deliberate(self, error: BaseException, entry: Entry) -> bool:
        """Says whether this exception is an answer: the user's own `raise`, `assert` or `exit`."""
        if isinstance(error, SystemExit | NotImplementedError):  # CS188's template ends with one
            return True
        frame, line = list(traceback.walk_tb(error.__traceback__))[-1]
        # A queue of the user's own may raise an IndexError on purpose, but the search did not.
        scope = entry.node if isinstance(error, IndexError) else self.tree
        return frame.f_code.co_filename == self.name and any(
            (isinstance(node, ast.Assert) or getattr(node, "exc", None)) and node.lineno == line
            for node in ast.walk(scope)
            if isinstance(node, ast.Raise | ast.Assert)
        )

    def may_define(self, name: str | None) -> bool:
        """Says whether a statement that was passed over could have given this name a value."""
        stored = (
            node.id
            for node in ast.walk(self.tree)
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        )
        return bool(self.failed_import) or name in {*stored}

    def ending(self, result: Result) -> dict[str, Any]:
        """Describes a limit or an exception, with the traceback in the user's own lines."""
        if result.error is None:
            return {"limit": result.limit, "line": self.line} if result.limit else {}
        error, frames = result.error, traceback.walk_tb(result.error.__traceback__)
        own = [
            (line, frame.f_code.co_name)
            for frame, line in frames
            if frame.f_code.co_filename == self.name
        ]
        return {
            "error": self.described(lambda: self.describer.error(error)),
            "line": own[-1][0] if own else None,
            "traceback": list(dict.fromkeys(own[::-1]))[:_MOST_FRAMES_SHOWN][::-1],
        }

    def described(self, describe: Callable[[], str]) -> str:
        """Calls a function that may run the user's own `repr`."""
        line, text = self.line, self.run(describe, 5000).value
        self.line = line
        return text or "?"

    def count_line(self, number: int) -> None:
        self.line = number
        self._lines_left -= 1
        if self._lines_left < 0:
            self.stop(Limit.LINES)

    def _works(self, statement: ast.stmt) -> bool:
        result = self._execute(compiled([statement], self.name))
        if isinstance(result.error, ImportError) and not self.failed_import:
            self.failed_import = {"line": statement.lineno, "error": self.ending(result)["error"]}
        return result.has_returned

    def _execute(self, code: Any) -> Result:
        return self.run(lambda: exec(code, self.names), _LINES_FOR_A_STATEMENT)

    def _print(self, text: str) -> None:
        self._output_left -= len(text)
        if self._output_left < 0:
            self.stop(Limit.OUTPUT)
        if not self._is_loading:
            self.on_print(text)

    def _add_hooks(self) -> None:
        def sleep(seconds: float) -> None:
            if seconds > _LONGEST_SKIPPED_SLEEP and not self._is_loading:
                _sleep(seconds)

        def get(waiting: Any, block: bool = True, timeout: float | None = None) -> Any:
            if block and timeout is None and waiting.empty():
                self.stop(Limit.WAITING)
            return real_get(waiting, block, timeout)

        def pause(prompt: object = "") -> str:
            """Within a call, input is only a wait for Enter."""
            if self._is_loading:
                raise EOFError
            return ""

        real_get = queue.Queue.get
        hooks = {LINE_HOOK: self.count_line, DEFINE_HOOK: lambda number: lambda function: function}
        vars(builtins).update(hooks, input=pause)
        vars(time).update(sleep=sleep)
        queue.Queue.get = get  # type: ignore[assignment, method-assign]
        sys.stdin = io.StringIO()

    def _keep_time(self, channel: Channel) -> None:
        for tick in count():
            _sleep(0.05)
            if tick % 10 == 0:
                channel.events.append((News.ALIVE,))
            if (began := self._began) is None or (late := time.monotonic() - began) < self.seconds:
                continue
            with suppress(OutOfBudget):
                self.stop(Limit.TIME)
            if late > self.seconds + _SECONDS_TO_OBEY:
                self.if_stuck()
