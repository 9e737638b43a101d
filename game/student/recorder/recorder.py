"""Records the calls, lines and output of code that has been instrumented."""

import functools
import inspect
import sys
from collections.abc import Callable, Collection, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, repeat
from threading import Condition, get_ident, local
from types import FunctionType
from typing import Any, NoReturn

from game.student.recorder.describing import Describer, OutOfBudget, clipped
from game.student.recorder.memos import Habits
from game.student.recorder.protocol import (
    AFTER_NAME,
    BETWEEN_VARIABLES,
    MOST_CALLS,
    MOST_OUTPUT,
    Channel,
    Event,
    Limit,
    Obstacle,
    Outcome,
)

Function = Callable[..., Any]

_MOST_LINE_TEXT = 30_000_000  # characters of variables, with 30 more for each line
_MOST_VARIABLES = 16
_LINES_FOR_A_REPR = 5000
_EAGER_EVENTS = 300  # the first are sent at once, in case the code then never lets go
_MOST_YIELDS_SHOWN = 20
_LARGE = 10**50
_SECONDS_TO_BE_JOINED = 0.3
_CALL, _LINE, _RETURN, _HIT, _RAISE, _PRINT, _LINES_END, _TABLE = map(int, Event)


class _Frame:
    __slots__ = ("events", "has_stored", "number", "variables")

    def __init__(self, events: list[Any], number: int = 0) -> None:
        self.events = events  # where its own events, and those of its callees, go
        self.number = number  # of calls so far, with its own
        self.variables = ""
        self.has_stored = False  # in a memo of the user's own


class _Callee:
    """One closure of a function of the file."""

    def __init__(self, number: int, function: Function, habits: Habits) -> None:
        code = function.__code__
        self.number, self.function, self.habits = number, function, habits
        self.skipped = int(code.co_argcount > 0 and code.co_varnames[0] in ("self", "cls"))
        self.identity: object = None  # the same for closures that began with the same values

    def named(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> list[tuple[str, Any]]:
        """Returns the arguments, apart from `self` and any memo. Some may have no name."""
        names = chain(self.habits.names, repeat(""))
        given = *zip(names, args[self.skipped :], strict=False), *kwargs.items()
        return [(name, value) for name, value in given if name not in self.habits.memos]

    def captured(self) -> tuple[Any, ...]:
        values = [self.function.__defaults__, self.function.__kwdefaults__]
        for cell in self.function.__closure__ or ():
            with suppress(ValueError):  # it has no value yet
                value = cell.cell_contents
                values.append(None if _callee_of(value) is self else value)
        return tuple(values)


class Recorder:
    def __init__(
        self,
        channel: Channel,
        habits: Sequence[Habits],
        remembered: Collection[int],
        hidden: Collection[int],
    ) -> None:
        """The numbers of functions say which to memoize, and which to record no calls of."""
        self._habits, self._hidden = habits, hidden
        self._stored: dict[int, str] = {}  # what each call that stored in a memo returned, by key
        self.describer = Describer()
        self.is_recording = False
        self.budget = 0  # of lines, while it is not recording
        self.recursion_limit = 1000
        self.calls = 0
        self.last_returned = 0  # the number of that call
        self.largest_value: str | None = None  # of the top-level call that made the most calls
        self._largest = self._calls_before = 0
        self._channel, self._remembered = channel, remembered
        self._frames = [_Frame(channel.events)]
        self._unfinished: dict[_Frame, str] = {}  # generators, each with what it has yielded
        self._keys: dict[object, int] = {}
        self._text_left, self._eager_left, self._printed = _MOST_LINE_TEXT, _EAGER_EVENTS, 0
        self._thread = get_ident()  # the one that is recorded
        self._handover, self._per_thread = Condition(), local()
        self._last_error: BaseException | None = None
        self._obstacle: Obstacle | None = None

    def define(self, number: int) -> Callable[[Function], Function]:
        def decorate(function: Function) -> Function:
            if number in self._hidden:
                return function
            callee = _Callee(number, function, self._habits[number])
            kind = self._generator if inspect.isgeneratorfunction(function) else self._function
            recorded = functools.wraps(function)(kind(callee))
            vars(recorded)["_stepwell_callee"] = callee
            return recorded

        return decorate

    @contextmanager
    def following(self, thread: int | None) -> Iterator[None]:
        """Records another thread while the recorded one waits for it to end."""
        if thread is None or not self.is_on():
            yield
            return
        with self._handover:
            waiting, self._thread = self._thread, thread
            self._handover.notify_all()
        try:
            yield
        finally:
            self._thread = waiting

    def line(self, number: int) -> None:
        if not self.is_recording:
            self.budget -= 1
            if self.budget < 0 and get_ident() == self._thread:
                raise OutOfBudget
        elif self._text_left > 0 and len(self._frames) > 1 and get_ident() == self._thread:
            frame = self._frames[-1]
            variables = self._variables(sys._getframe(1).f_locals)
            if variables == frame.variables:
                frame.events.append((_LINE, number))
            else:
                frame.events.append((_LINE, number, variables))
                frame.variables, self._text_left = variables, self._text_left - len(variables)
            self._text_left -= 30
            if self._text_left <= 0:
                frame.events.append((_LINES_END,))
            if self._eager_left:
                self._send_early()

    def store(self, value: object) -> object:
        """Is given each value that is about to be stored in a memo."""
        if self.is_on():
            self._frames[-1].has_stored = True
        return value

    @property
    def call_number(self) -> int:
        return self._frames[-1].number

    def end_lines(self) -> None:
        if self._text_left > 0:
            self._text_left = 0
            self._frames[-1].events.append((_LINES_END,))

    def cached(self, cache: Any, function: Function) -> Function:
        """Wraps a cache of the standard library, so that its hits are recorded as calls."""
        if (callee := _callee_of(function)) is None:
            return cache  # type: ignore[no-any-return]

        @functools.wraps(cache)
        def recorded(*args: Any, **kwargs: Any) -> Any:
            hits = cache.cache_info().hits
            before, value = self.calls, cache(*args, **kwargs)
            if self.calls == before and cache.cache_info().hits > hits and self.is_on():
                self._enter(callee, args, kwargs, self._frames[-1].events)
                self._leave(_HIT, value)
            return value

        for name in "cache_info", "cache_clear", "cache_parameters":
            setattr(recorded, name, getattr(cache, name))
        return recorded

    def print(self, text: str) -> None:
        if not self.is_recording and get_ident() == self._thread:
            return
        kept = text[: MOST_OUTPUT - self._printed]
        self._printed += len(kept)
        self._channel.output.append(kept.encode(errors="replace").decode())
        events = self._frames[-1].events if get_ident() == self._thread else []
        events.append((_PRINT, self._printed))
        if len(kept) < len(text):
            self.finish(outcome=Outcome.LIMIT, limit=Limit.OUTPUT)
        self._send_early()

    def quietly(self, function: Function, *args: Any, lines: int = _LINES_FOR_A_REPR) -> Any:
        """Calls a function that may run the user's own repr, and records none of that."""
        was_recording, self.is_recording, self.budget = self.is_recording, False, lines
        try:
            return function(*args)
        finally:
            self.is_recording = was_recording

    def finish(self, **ending: object) -> NoReturn:
        self.is_recording, sent = False, self._channel.events
        for frame, yielded in self._unfinished.items():
            if frame not in self._frames:
                sent += *frame.events, (_RETURN, yielded)
        for frame in self._frames:
            sent += frame.events if frame in self._unfinished else ()
        self._channel.finish(**ending, obstacle=self._obstacle)

    def is_on(self) -> bool:
        return self.is_recording and get_ident() == self._thread

    def _is_handed_over(self) -> bool:
        """At a new thread's first call, waits a moment for the recorded thread to join it."""
        if (thread := get_ident()) != self._thread and not vars(self._per_thread):
            self._per_thread.has_waited = True
            with self._handover:
                self._handover.wait_for(lambda: self._thread == thread, _SECONDS_TO_BE_JOINED)
        return self.is_on()

    def _function(self, callee: _Callee) -> Function:
        cache: dict[int, Any] | None = {} if callee.number in self._remembered else None
        function = callee.function

        def recorded(*args: Any, **kwargs: Any) -> Any:
            if not (self.is_on() or self._is_handed_over()):
                return function(*args, **kwargs)
            key = self._enter(callee, args, kwargs, self._frames[-1].events)
            if cache is not None and key in cache:
                self._leave(_HIT, cache[key])
                return cache[key]
            calls = self.calls
            try:
                value = function(*args, **kwargs)
            except BaseException as error:
                self._fail(error)
                raise
            if cache is not None:
                cache[key] = value
                if self._key(callee, args, kwargs) != key:
                    self._obstacle = Obstacle.ARGUMENTS_CHANGE
            is_hit = callee.habits.memos and self._is_from_memo(key, value, self.calls - calls)
            self._leave(_HIT if is_hit else _RETURN, value)
            return value

        return recorded

    def _is_from_memo(self, key: int, value: object, calls_made: int) -> bool:
        """Says whether a call only returns what an earlier one with the same key stored."""
        if self._frames[-1].has_stored:
            self._stored[key] = self.brief(value)
            return False
        return not calls_made and key in self._stored and self._stored[key] == self.brief(value)

    def _generator(self, callee: _Callee) -> Function:
        def recorded(*args: Any, **kwargs: Any) -> Generator[Any, Any, Any]:
            generator = callee.function(*args, **kwargs)  # so that wrong arguments raise at once
            if not (self.is_on() or self._is_handed_over()):
                return generator  # type: ignore[no-any-return]
            if callee.number in self._remembered:
                self._obstacle = Obstacle.GENERATOR
            followed: Any = self._follow(generator, (callee, args, kwargs))
            followed.__name__, followed.__qualname__ = generator.__name__, generator.__qualname__
            return followed  # type: ignore[no-any-return]

        return recorded

    def _follow(self, generator: Any, call: tuple[Any, ...]) -> Generator[Any, Any, Any]:
        """Runs a generator as one call. Its events wait until it ends, so that calls still nest."""
        callee, args, kwargs = call
        self._enter(callee, args, kwargs, [])
        frame, resume, sent = self._frames[-1], generator.send, None
        yielded: list[str] = []
        self._unfinished[frame] = "yields []"
        while True:
            try:
                item = resume(sent)
            except (StopIteration, GeneratorExit) as stop:
                frame.events.append((_RETURN, self._unfinished.pop(frame)))
                self._frames.pop()
                self._frames[-1].events += frame.events
                return getattr(stop, "value", None)
            except BaseException as error:
                self._fail(error)
                del self._unfinished[frame]
                self._frames[-1].events += frame.events
                raise
            if len(yielded) < _MOST_YIELDS_SHOWN:
                yielded.append(self.brief(item))
                self._unfinished[frame] = clipped(f"yields [{', '.join(yielded)}]")
            self._frames.pop()
            try:
                resume, sent = generator.send, (yield item)
            except BaseException as error:
                resume, sent = generator.throw, error
            self._frames.append(frame)

    def _enter(
        self, callee: _Callee, args: tuple[Any, ...], kwargs: dict[str, Any], events: list[Any]
    ) -> int:
        # Python's own limit counts the frame of the script too.
        if len(self._frames) >= self.recursion_limit:
            raise RecursionError("maximum recursion depth exceeded")
        if self.calls == MOST_CALLS:
            self.finish(outcome=Outcome.LIMIT, limit=Limit.CALLS)
        if len(self._frames) == 1:
            self._calls_before = self.calls
        text = self._arguments(args[callee.skipped :], kwargs)
        key = self._key(callee, args, kwargs)
        if callee.habits.memos or callee.habits.passed_on:
            passed_on, named = callee.habits.passed_on, callee.named(args, kwargs)[:40]
            parts = [(name, self.brief(value), name in passed_on) for name, value in named]
            events.append((_CALL, callee.number, text, key, parts))
        else:
            events.append((_CALL, callee.number, text, key))
        self.calls += 1
        self._frames.append(_Frame(events, self.calls))
        self._send_early()
        return key

    def _leave(self, event: int, value: object) -> None:
        text = self.brief(value)
        (frame := self._frames.pop()).events.append((event, text))
        self.last_returned = frame.number
        if len(self._frames) == 1 and self.calls - self._calls_before >= self._largest:
            self._largest = self.calls - self._calls_before
            self.largest_value = self.quietly(self.describer.in_full, value)

    def _fail(self, error: BaseException) -> None:
        if isinstance(error, MemoryError):
            self.finish(outcome=Outcome.LIMIT, limit=Limit.MEMORY)
        is_new, self._last_error = error is not self._last_error, error
        frame = self._frames.pop()
        frame.events.append((_RAISE, self.quietly(self.describer.error, error), is_new))

    def _key(self, callee: _Callee, args: tuple[Any, ...], kwargs: dict[str, Any]) -> int:
        fingerprint = self.describer.fingerprint
        if callee.identity is None:
            callee.identity = hash((callee.number, self.quietly(fingerprint, callee.captured())))
        values = (*args, *sorted(kwargs.items())) if kwargs else args
        if callee.habits.memos:
            values = *args[: callee.skipped], *(each[1] for each in callee.named(args, kwargs))
            values += tuple(name for name in kwargs if name not in callee.habits.memos)
        is_plain = {int}.issuperset(map(type, values))
        key = callee.identity, values if is_plain else self.quietly(fingerprint, values)
        return self._keys.setdefault(key, len(self._keys))

    def brief(self, value: object) -> str:
        if type(value) is int and -_LARGE < value < _LARGE:  # most values are, so it is kept fast
            return str(value)
        text: str = self.quietly(self.describer.brief, value)
        return text

    def _arguments(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> str:
        parts = list(map(self.brief, args[:40]))
        if kwargs:
            parts += (f"{name}={self.brief(value)}" for name, value in kwargs.items())
        return clipped(", ".join(parts), 160)

    def _variables(self, variables: dict[str, Any]) -> str:
        brief = self.brief
        shown = [
            f"{name}{AFTER_NAME}{brief(value)}"
            for name, value in list(variables.items())[:_MOST_VARIABLES]
            if not (callable(value) or name == "self")
        ]
        return BETWEEN_VARIABLES.join(shown)

    def _send_early(self) -> None:
        if self._eager_left:
            self._eager_left -= 1
            self._channel.flush()


def _callee_of(value: object) -> _Callee | None:
    """`functools.wraps` copies it to each decorator's own function."""
    return vars(value).get("_stepwell_callee") if isinstance(value, FunctionType) else None
