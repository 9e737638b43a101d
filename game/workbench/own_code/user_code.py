"""The user's Python in a scene: it waits for Run, and runs again when its file is saved."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Generic, NamedTuple, Protocol, TypeVar

from game.core.i18n import _
from game.core.player import Player
from game.core.timeline import END, HasTime
from game.recursion.recorded_tree import shortened
from game.student.code import OwnCode
from game.student.files import SUFFIXES, checked_source
from game.student.live_code import LiveCode
from game.student.trial import refusal_of
from game.ui.commands import Command
from game.ui.services import Services
from game.workbench.own_code.review import CodeReview, Notice, asking_to_run
from game.workbench.undo import Reason, Snapshot, Undo

Setup = TypeVar("Setup")
Change = Callable[[OwnCode], OwnCode]


class CodeHost(Protocol[Setup]):
    """What the user's code needs of the workbench."""

    services: Services
    player: Player
    undo: Undo[Setup]

    @property
    def setup(self) -> Setup: ...

    @property
    def saved_position(self) -> int: ...

    @property
    def in_lesson(self) -> bool: ...

    def load(self, setup: Setup, reason: Reason, position: int = 0) -> None: ...

    def snapshot(self) -> Snapshot[Setup]: ...

    def mark_as_borrowed(self) -> None: ...


class CodeRole(NamedTuple, Generic[Setup]):
    """Where a scene's setup has code, and what that code is to the scene."""

    codes: Callable[[Setup], Sequence[OwnCode]]
    with_code: Callable[[Setup, Change], Setup]
    is_harmless: Callable[[Setup, OwnCode], bool]  # and so needs no consent
    give_up: Callable[[], None]  # is what Cancel does, if undo can't take the code away
    trouble: Callable[[], Notice | None] = lambda: None  # why there is nothing but code to show
    # If it is not, as a search on a board is not, then a save is no edit, and undo keeps it.
    is_the_work: bool = True


class UserCode(Generic[Setup]):
    def __init__(self, bench: CodeHost[Setup], role: CodeRole[Setup]) -> None:
        self._bench, self._role = bench, role
        self.live = LiveCode(self._reload)
        self.review = CodeReview(self._shown_notice, self._run, self._cancel)
        self._page = bench.services.screen.page
        self._edit_command = lru_cache(maxsize=4)(self._make_edit_command)
        self.offered: OwnCode | None = None  # a solution that waits for Run
        self.waiting_step = 0  # to go to, once there is a run
        self.recent: dict[object, OwnCode] = {}  # by file, or by name if it was pasted

    @property
    def codes(self) -> Sequence[OwnCode]:
        return self._role.codes(self._bench.setup)

    @property
    def is_busy(self) -> bool:
        return False

    @property
    def waits_for_run(self) -> bool:
        return bool((notice := self.notice()) and notice.offers_run)

    def notice(self) -> Notice | None:
        """Returns what the stage says in place of a run, if anything."""
        waiting, is_sandboxed = self._waiting(self._bench.setup), self._page is not None
        if self.offered:
            return asking_to_run(self.offered, is_sandboxed)
        return self._role.trouble() or (asking_to_run(waiting, is_sandboxed) if waiting else None)

    def may_run(self, setup: Setup) -> bool:
        return self._waiting(setup) is None

    def allow(self, setup: Setup) -> None:
        for code in self._role.codes(setup):
            self.live.allow(code)

    def offer(self, code: OwnCode) -> None:
        """Shows code that is not on the stage, and waits for Run, unless it has had that."""
        if not self.live.allows(code):
            self.offered, self.waiting_step = code, self._bench.saved_position
            self._bench.services.motion.request_frame()

    def edit(self, setup: Setup, position: int = 0) -> None:
        """Makes a change that the user typed or chose. Code that waits for Run still waits."""
        if self.may_run(self._bench.setup):
            self.allow(setup)
        self._bench.load(setup, Reason.EDIT, position)

    def amend(self, setup: Setup) -> None:
        """Makes a change that is no edit of the user's. The run keeps its place."""
        bench = self._bench
        if setup != bench.setup:
            was_borrowed = bench.snapshot().is_borrowed
            bench.load(setup, Reason.DRAG)
            bench.services.motion.request_frame()
            if was_borrowed:
                bench.mark_as_borrowed()

    def up_to_date(self, setup: Setup) -> Setup:
        """Gives a setup from before a file was saved the source that the file has now."""

        def latest(code: OwnCode) -> OwnCode:
            known = self.recent.get(code.file) if code.file else None
            is_live = known and self.live.allows(known) and self.live.allows(code)
            return replace(code, source=known.source) if known and is_live else code

        return self._role.with_code(setup, latest) if self.recent else setup

    def note(self, setup: Setup, position: int) -> None:
        """Is told of each setup, just before it is shown."""
        self.waiting_step, self.offered = position, None
        for code in () if self._role.is_the_work else self._role.codes(setup):
            self.recent.pop(key := code.file or code.name, None)
            self.recent[key] = code

    def note_opened(self, file: Path) -> None:
        if any(code.file == file.absolute() and self.live.note_opened(code) for code in self.codes):
            self._bench.load(self._bench.setup, Reason.RESTORE)

    def note_resumed(self) -> None:
        for code in self.codes:
            self.live.note_resumed(code)

    def note_saved(self, file: Path) -> None:
        if file.suffix.lower() in SUFFIXES:
            in_file = partial(replace, file=file.absolute(), name=file.name)
            self.edit(self._role.with_code(self._bench.setup, in_file), self._bench.saved_position)
            self.live.note_opened(self.codes[0])

    def update(self, has_time: HasTime) -> None:
        recent = () if self._bench.in_lesson else self.recent.values()
        watched = self.codes if self._role.is_the_work else list(recent)
        self.live.watch(watched, self._bench.services.motion.now, has_time)

    def close(self) -> None:
        return

    def edit_commands(self) -> list[Command]:
        """Only a web page has them, since it can't watch a file."""
        return list(map(self._edit_command, dict.fromkeys(self.codes))) if self._page else []

    def _make_edit_command(self, code: OwnCode) -> Command:
        def label() -> str:
            named = _("Edit {file}…").format(file=shortened(code.name, 24))
            return named if len(self.codes) > 1 else _("Edit the code…")

        return Command(label, partial(self._ask_to_edit, code), "pencil")

    def _ask_to_edit(self, old: OwnCode) -> None:
        def use(text: str) -> None:
            new = replace(old, source=checked_source(text), file=None)  # it is now nowhere else
            # Broken code needs no consent, but has not been given it.
            if self.live.allows(old) or (self.may_run(bench.setup) and not refusal_of(old)):
                self.live.allow(new)
            setup = self._role.with_code(bench.setup, lambda each: new if each == old else each)
            bench.load(setup, Reason.EDIT if self._role.is_the_work else Reason.ADJUST)

        bench = self._bench
        assert self._page
        self._page.edit_code(old.name, old.source, use)

    def _waiting(self, setup: Setup) -> OwnCode | None:
        for code in self._role.codes(setup):
            if not (self.live.allows(code) or self._role.is_harmless(setup, code)):
                return code
        return None

    def _shown_notice(self) -> Notice:
        notice = self.notice()
        assert notice
        return notice

    def _run(self) -> None:
        if self.offered:
            self.live.allow(self.offered)
            self.offered = None
            return
        bench, step = self._bench, self.waiting_step
        if code := self._waiting(bench.setup):
            self.live.allow(code)
        bench.load(bench.setup, Reason.RESTORE, step)
        bench.player.playing = self.may_run(bench.setup) and not step

    def _cancel(self) -> None:
        if self.offered:
            self.offered = None
        elif not self._bench.undo.back_to(self.may_run):
            self._role.give_up()

    def _reload(self, file: Path, source: str) -> None:
        def saved(code: OwnCode) -> OwnCode:
            if code.file != file:
                return code
            if self.live.follows(code):
                self.live.allow(replace(code, source=source))
            return replace(code, source=source)

        bench, player = self._bench, self._bench.player
        setup = self._role.with_code(bench.setup, saved)
        if not self._role.is_the_work:
            self.recent[file] = saved(self.recent[file])
            self.amend(setup)
        elif setup != bench.setup:
            playing, is_over = player.playing, player.at_end and not self.notice()
            bench.load(setup, Reason.EDIT, END if is_over else bench.saved_position)
            player.playing = playing
            bench.services.motion.request_frame()
