"""Knows which work is the user's own, keeps that in the data folder, and brings it back."""

from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from game.errors import InputError
from game.files.saved.scenes import SCENES, parse_work, work_json
from game.playback.work import Work
from game.scenes.shell.workbench import Workbench
from game.ui.desk import Desk

INTERVAL = 1.5  # seconds
_ON_TRIAL_FOR = 3  # seconds after it comes back, work is blamed for any error


@dataclass
class _Account:
    """What is known of one scene's work."""

    scene: Workbench[Any]
    on_disk: Work[Any] | None = None
    own: Work[Any] | None = None  # set aside, while the stage holds something else
    borrowed: Work[Any] | None = None  # which becomes the user's own once they change it
    on_trial_until: float | None = None

    @property
    def file(self) -> str:
        return f"autosave/{self.scene.name}.json"

    def same(self, one: Work[Any] | None, other: Work[Any]) -> bool:
        """Apart from the step and the timer."""
        edits = self.scene.edits_in
        return one is not None and edits(one.content) == edits(other.content)

    def users_work(self) -> Work[Any] | None:
        work = self.scene.saved()
        if self.scene.guide or self.same(self.borrowed, work):
            return self.own
        self.own = self.borrowed = None
        return work


class Autosave:
    def __init__(self, desk: Desk) -> None:
        self._folder = desk.data_folder
        self._motion = desk.motion
        self._accounts: dict[Workbench[Any], _Account] = {}
        self._due = 0.0
        self._writing: list[Future[bool]] = []
        for name in SCENES:
            self._folder.preload(f"autosave/{name}.json")

    def resume(self, scene: Workbench[Any]) -> None:
        """The first time that a scene shows."""
        if scene in self._accounts:
            return
        account = _Account(scene, on_trial_until=self._motion.now + _ON_TRIAL_FOR)
        self._accounts[scene] = account
        if work := self._folder.read(account.file, lambda data: _parse(data, scene)):
            scene.open(work)
            scene.undo.history.clear()
            account.on_disk = scene.saved()
        else:
            account.borrowed, account.on_trial_until = scene.saved(), None

    def users_work(self, scene: Workbench[Any]) -> Work[Any] | None:
        """Whether or not it is on the stage."""
        return self._accounts[scene].users_work()

    def borrow(self, scene: Workbench[Any], work: Work[Any]) -> None:
        """Opens what isn't the user's own. Theirs stays in the autosave until they change this."""
        self.set_aside(scene)
        scene.open(work)
        self._accounts[scene].borrowed = scene.saved()

    def set_aside(self, scene: Workbench[Any]) -> None:
        """Call just before something else takes the stage."""
        account = self._accounts[scene]
        account.own, account.on_trial_until = account.users_work(), None

    def keep_up(self) -> None:
        if self._motion.now >= self._due and all(write.done() for write in self._writing):
            self._due = self._motion.now + INTERVAL
            self.wait()
            for account in self._accounts.values():
                self._save_if_changed(account, closing=False)
                if not self._is_on_trial(account):
                    account.on_trial_until = None

    def close(self) -> bool:
        """Returns once the disk has answered. True if it has everything."""
        self.wait()
        for account in self._accounts.values():
            self._save_if_changed(account, closing=True)
        return self.wait()

    def rescue(self) -> bool:
        """After an unexpected error. Work that may have caused it mustn't do so at every launch."""
        with suppress(Exception):
            self.wait()
        saved = []
        for account in self._accounts.values():
            saved.append(False)
            with suppress(Exception):  # one scene's state may be what is broken
                if self._is_on_trial(account):
                    self._folder.set_aside(account.file)
                else:
                    self._save_if_changed(account, closing=True)
                saved[-1] = self.wait()
        return all(saved)

    def wait(self) -> bool:
        """For the writes under way. True if they all succeeded."""
        writing, self._writing = self._writing, []
        outcomes = [write.result() for write in writing]
        return all(outcomes)

    def _is_on_trial(self, account: _Account) -> bool:
        """It came back a moment ago, or is still being worked out, and hasn't been changed."""
        if account.on_trial_until is None:
            return False
        recent = self._motion.now < account.on_trial_until or account.scene.computing
        return account.on_disk is None or (
            recent and account.same(account.on_disk, account.scene.saved())
        )

    def _save_if_changed(self, account: _Account, closing: bool) -> None:
        if closing:
            account.scene.settle()
        if (work := account.users_work()) is None or work == account.on_disk:
            return
        if account.same(account.on_disk, work):
            # A new step is worth neither a large write in mid-run nor another copy's edits.
            in_mid_run = account.scene.player.playing and not closing
            if in_mid_run or self._folder.changed_elsewhere(account.file):
                return
        self._writing.append(self._folder.later(partial(self._write, account, work)))

    def _write(self, account: _Account, work: Work[Any]) -> bool:
        if written := self._folder.path is None or self._folder.write(
            account.file, work_json(work)
        ):
            account.on_disk = work
        return written


def _parse(data: bytes, scene: Workbench[Any]) -> Work[Any]:
    if (work := parse_work(data)).scene != scene.name:
        raise InputError(work.scene)
    return work
