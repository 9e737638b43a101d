"""Present: the whole screen for the stage, the sentence and the open cards, at a large size."""

from game.core.i18n import N_, _
from game.ui.commands import Command
from game.ui.services import Services
from game.workbench.manager import SceneManager


class Presenting:
    def __init__(self, scenes: SceneManager, services: Services) -> None:
        self._scenes, self._services, self._screen = scenes, services, services.screen
        self._took_the_screen = False
        self.command = Command(
            N_("Present"),
            self._toggle,
            "monitor",
            ("F5", "Shift+F5"),  # a clicker's start button sends both in turn
            lambda: None if scenes.bench else _("Open a scene first."),
            about=N_("Present on a large screen"),
        )

    def start(self, fills_screen: bool = True) -> None:
        self._screen.is_presenting = True
        self._took_the_screen = fills_screen and not self._screen.is_full_screen
        if self._took_the_screen:
            self._screen.toggle_full_screen()
        self._services.host.close()
        self._services.host.focused = None
        self._services.messages.show(_("Page Down and Page Up step. Esc ends the presentation."))

    def stop(self) -> bool:
        """Returns True if it was on."""
        was_on, self._screen.is_presenting = self._screen.is_presenting, False
        if was_on and self._took_the_screen and self._screen.is_full_screen:
            self._screen.toggle_full_screen()
        return was_on

    def _toggle(self) -> None:
        if not self.stop():
            self.start()

    def update(self) -> None:
        if not self._scenes.bench:
            self.stop()
