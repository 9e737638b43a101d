"""The file chooser. It is our own, so that it needs no other toolkit."""

import os
import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.core.errors import InputError
from game.core.files.paths import check_kind, expanded, names_a_kind
from game.core.files.source import check_is_no_input
from game.core.i18n import N_, _
from game.ui.canvas import Canvas
from game.ui.commands import Command
from game.ui.fonts import BODY
from game.ui.geometry import Rect
from game.ui.services import Services
from game.ui.widgets.buttons import Button, Kind
from game.ui.widgets.dialog import Dialog, TextBlock
from game.ui.widgets.text_field import TextField
from game.ui.widgets.widget import Widget
from game.workbench.filing import folders
from game.workbench.filing.browser import Browser
from game.workbench.filing.folders import FolderItem

Refuse = Callable[[str], None]  # tells the user why a file could not be used


class FileRequest(NamedTuple):
    """What a file is being chosen for."""

    title: str  # marked with N_
    verb: str  # marked with N_
    act: Callable[[Path, Refuse], None]
    suffixes: Sequence[str] = ()  # of a file to write; none for one to open
    name: str = ""
    check: Callable[[Path], None] = check_is_no_input  # raises InputError if it must not be written


class FileChooser(Dialog):
    def __init__(
        self, request: FileRequest, services: Services, folder: Path, recent: Sequence[Path] = ()
    ) -> None:
        self._request = request
        self._host = host = services.host
        self._background = services.background
        self._problem = ""
        self._is_open = False
        self._has_folders = services.screen.page is None
        self.focuses_a_field = not services.screen.is_touched  # or a keyboard would cover it
        about = N_("A name, or a whole path") if self._has_folders else N_("The file’s name")
        self.field = TextField(request.name, about, self._submit, style=BODY)
        if self._has_folders:
            self.field.edited = self._edited
        self.browser = Browser(folder, recent, request.suffixes, self._choose, self._submit)
        self.options: list[Widget] = []
        buttons = [
            Button(Command(N_("Cancel"), host.close)),
            Button(Command(request.verb, self._submit), Kind.PRIMARY),
        ]
        super().__init__(request.title, [], buttons, width=720 if self._has_folders else 560)

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        self._is_open = True
        problem = TextBlock(lambda: [self._problem], is_error=True)
        self.rows = [*[self.browser] * self._has_folders, self.field, *self.options, problem]
        return super().place(canvas, rect)

    def closed(self) -> None:
        self._is_open = False

    def key(self, chord: str) -> bool:
        return self._has_folders and self.browser.list.key(chord)

    @property
    def suffix(self) -> str:
        """Returns the suffix of the file that would be written."""
        typed, suffixes = Path(self.field.text).suffix.lower(), self._request.suffixes
        return typed if typed in suffixes else Path(self._request.name).suffix

    def kind(self, label: str, suffix: str, about: str) -> Command:
        """Returns a command that chooses the kind of file to write, by changing the suffix."""

        def choose() -> None:
            name = self.field.text
            name = name[: -len(self.suffix)] if name.lower().endswith(self.suffix) else name
            self.field.fill(name + suffix)
            self._request = self._request._replace(name=f"untitled{suffix}")

        return Command(label, choose, chosen=lambda: self.suffix == suffix, about=about)

    def _choose(self, entry: FolderItem | None) -> None:
        """Puts a chosen file's name in the field. Going to a folder keeps the name to save as."""
        self._problem = ""
        if entry and not entry.is_folder:
            self.field.fill(entry.path.name)
        elif not self._request.suffixes:
            self.field.fill("")

    def _edited(self) -> None:
        """Enters a folder as soon as it has been typed, and filters the list of files to open."""
        self._problem = ""
        folder, name = os.path.split(self.field.text.strip('"'))
        place = self.browser.folder / expanded(folder)
        if folder and folders.is_folder(place):
            self.browser.go_to(place)
            self.field.fill(name, selected=False)
        self.browser.narrow("" if self._request.suffixes else self.field.text)

    def _submit(self) -> None:
        name, chosen = self.field.text.strip().strip('"'), self.browser.chosen
        if name and not self._has_folders:
            self._write(Path(re.sub(r"^\.+|[/\\]", "-", name)))
            return
        path = self.browser.folder / expanded(name)
        if chosen:
            path = chosen.path
        elif not name:
            self._problem = _("Choose a file, or type its name.")
            return
        elif not (self._request.suffixes or folders.exists(path)) and self.browser.only_match:
            path = self.browser.only_match.path
        if folders.is_folder(path):
            self.browser.go_to(path)
            self.field.fill(
                self.field.text if chosen and self._request.suffixes else self._request.name
            )
        elif self._request.suffixes:
            self._write(path)
        else:
            self._act(path)

    def _write(self, path: Path) -> None:
        if not names_a_kind(path):
            path = path.with_name(path.name + self.suffix)
        try:
            check_kind(path, self._request.suffixes)
        except InputError as error:
            self._problem = str(error)
            return
        if folders.exists(path):
            self._background.run(
                partial(self._request.check, path),
                lambda _none: self._ask_to_replace(path),
                partial(setattr, self, "_problem"),
            )
        else:
            self._act(path)

    def _ask_to_replace(self, path: Path) -> None:
        if not self._is_open:
            return
        question = _("{name} is in this folder already. What it holds now would be lost.")
        buttons = [
            Button(Command(N_("Replace"), partial(self._act, path))),
            Button(Command(N_("Go back"), partial(self._host.open, self)), Kind.PRIMARY),
        ]
        words = TextBlock(lambda: [question.format(name=path.name)])
        self._host.open(Dialog(N_("Replace the file?"), [words], buttons, back=buttons[-1].command))

    def _act(self, path: Path) -> None:
        self._host.close()
        self._request.act(path, self._reopen)

    def _reopen(self, problem: str) -> None:
        self._problem = problem
        self._host.open(self)
