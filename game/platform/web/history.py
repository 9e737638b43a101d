"""Keeps the tab's history in step with the scene, for Back and for a reload.

An entry has a link until the user moves on from that. It then has a place: a screen, a scene or a
lesson, which opens with the user's own work.
"""

from typing import Any

from game.workbench.lessons.progress import bundled
from game.workbench.shell.shell import Shell
from game.workbench.subject import subcommand_of

_HOME, _PUZZLES = "home", "puzzle"


class History:
    def __init__(self, shell: Shell, page: Any) -> None:
        self._shell, self._page = shell, page
        self._noted = self._now()

    def go_to(self, fragment: str, place: str | None) -> None:
        shell = self._shell
        if place is None:
            shell.files.open_link(fragment)
        else:
            shell.controls.close()
            shell.tutor.leave()
            if lesson := next((each for each in bundled() if each.title == place), None):
                shell.tutor.begin(lesson)
            elif place == _PUZZLES:
                shell.puzzles.show_screen()
            else:
                shell.scenes.show(shell.scenes.benches.get(place, shell.home))
        self._noted = self._now()

    def update(self) -> None:
        if (now := self._now()) != self._noted:
            (place, _work), (before, _work), self._noted = now, self._noted, now
            bench = self._shell.scenes.bench
            fragment = _PUZZLES * (place == _PUZZLES)
            if bench and not bench.in_lesson:
                fragment = subcommand_of(bench.name).name
            self._page.notePlace(fragment, place, place != before)

    def _now(self) -> tuple[str, object]:
        shell, bench = self._shell, self._shell.scenes.bench
        if bench is None:
            return _HOME if shell.scenes.current is shell.home else _PUZZLES, None
        if bench.in_lesson and shell.tutor.progress:
            return shell.tutor.progress.lesson.title, None
        return bench.name, (bench.snapshot().work_id, bench.own_work() is None)
