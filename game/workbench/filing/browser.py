"""The chooser's view of the disk: places down the side, and a folder or the recent files."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from game.core.i18n import N_, _
from game.ui.canvas import Canvas
from game.ui.commands import Command, Text
from game.ui.fonts import BODY
from game.ui.geometry import Rect
from game.ui.paragraph import shortened
from game.ui.widgets.buttons import ICON_SIZE, Button, draw_highlight, icon_button
from game.ui.widgets.list_box import ListBox, ListItem
from game.ui.widgets.widget import GAP, Interaction, Widget, place_row, wrapped_rows
from game.workbench.filing import folders
from game.workbench.filing.folders import FolderItem


class _PlaceButton(Button):
    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        theme, chosen, (x, y) = canvas.theme, self.command.chosen(), self.rect[:2]
        if chosen:
            canvas.rect(self.rect, theme.selection, self.radius)
        draw_highlight(canvas, self.rect, self.radius, interaction)
        y += self.rect.height / 2
        ink = theme.accent if chosen else theme.muted
        canvas.icon(self.command.icon_name, (x + 18, y), ICON_SIZE, ink)
        canvas.text(self.command.title, (x + 34, y), BODY, theme.text)


class Browser(Widget):
    def __init__(
        self,
        folder: Path,
        recent: Sequence[Path],
        suffixes: Sequence[str],
        choose: Callable[[FolderItem | None], None],
        enter: Callable[[], None],
    ) -> None:
        """Starts on the recent files, if there are any.

        `choose` is called with None when the user goes to another folder.
        """
        self.folder = folder
        self._recent = [FolderItem(path, False) for path in recent if folders.exists(path)]
        self._suffixes = suffixes
        self._choose = choose
        self._entries: list[FolderItem] = []
        self._matches: list[FolderItem] = []
        self._if_empty = ""
        self._on_recent = self._narrowed = False
        self.list = ListBox(lambda index: choose(self._matches[index]), enter)
        self._up = icon_button(
            Command(
                N_("Up to the folder above"), self._go_up, "corner-left-up", why_not=self._at_top
            )
        )
        self._places = [self._place(*place) for place in folders.places()]
        if self._recent:
            recents = Command(
                N_("Recent"), self._to_recent, "history", chosen=lambda: self._on_recent
            )
            self._places.insert(0, _PlaceButton(recents))
        self._list(on_recent=bool(self._recent))

    @property
    def chosen(self) -> FolderItem | None:
        return None if self.list.chosen is None else self._matches[self.list.chosen]

    @property
    def only_match(self) -> FolderItem | None:
        return self._matches[0] if len(self._matches) == 1 and self._narrowed else None

    def go_to(self, folder: Path) -> None:
        self.folder = Path(os.path.normpath(folder))
        self._list(on_recent=False)
        self._choose(None)

    def narrow(self, part: str) -> None:
        """Lists only the names that contain `part`."""
        self._narrowed, part = bool(part), part.casefold()
        self._matches = [entry for entry in self._entries if part in entry.path.name.casefold()]
        lines = [
            ListItem(
                "folder" if is_folder else "file", path.name, str(path.parent) * self._on_recent
            )
            for path, is_folder in self._matches
        ]
        self.list.show(lines, _("No name here contains that.") if self._entries else self._if_empty)

    def height(self, canvas: Canvas, width: float) -> float:
        return canvas.control_height + GAP + 288

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        if canvas.is_compact:  # the places are in a row, and those that don't fit are left out
            side, main = rect.cut_top(canvas.control_height, GAP)
            bar, body = main.cut_top(canvas.control_height, GAP)
            placed = super().place(canvas, rect)
            for row in wrapped_rows(canvas, self._places, side.width)[:1]:
                placed += place_row(canvas, row, side)
            return placed + place_row(canvas, [self._up], bar) + self.list.place(canvas, body)
        width = max((place.width(canvas) for place in self._places), default=0) + 12
        side, main = rect.cut_left(width, GAP)
        bar, body = main.cut_top(canvas.control_height, GAP)
        placed = super().place(canvas, rect)
        for place in self._places[: int(side.height // (canvas.control_height + 2))]:
            slot, side = side.cut_top(canvas.control_height, 2)
            placed += place.place(canvas, slot)
        up = bar.cut_left(self._up.width(canvas))[0]
        return placed + self._up.place(canvas, up) + self.list.place(canvas, body)

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        x, where = self._up.rect.right + 12, _("Recent files") if self._on_recent else self.folder
        text = shortened(canvas, str(where), BODY, self.rect.right - x)
        canvas.text(text, (x, self._up.rect.centre_y), BODY, canvas.theme.muted)

    def _place(self, label: str, icon: str, folder: Path) -> Button:
        title: Text = label or folder.__str__
        return _PlaceButton(
            Command(
                title,
                partial(self.go_to, folder),
                icon,
                chosen=lambda: folder == self.folder and not self._on_recent,
                about=folder.__str__,
            )
        )

    def _to_recent(self) -> None:
        self._list(on_recent=True)
        self._choose(None)

    def _go_up(self) -> None:
        self.go_to(self.folder if self._on_recent else self.folder.parent)

    def _at_top(self) -> str | None:
        at_top = self.folder == self.folder.parent and not self._on_recent
        return _("There is no folder above this one.") if at_top else None

    def _list(self, on_recent: bool) -> None:
        self._on_recent, self._if_empty = on_recent, _("There is nothing here to choose.")
        try:
            self._entries = (
                self._recent if on_recent else folders.listing(self.folder, self._suffixes)
            )
        except OSError:
            self._entries, self._if_empty = [], _("This folder can’t be read.")
        self.narrow("")
