"""The dialog that shows earlier work, and opens it."""

import math
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from game.core.document import parse_document
from game.core.errors import InputError
from game.core.files.earlier_work import MOST_FILES, EarlierFile, earlier_files
from game.core.files.source import read_source
from game.core.i18n import N_, _
from game.ui.canvas import Align, Canvas
from game.ui.commands import Command
from game.ui.fonts import BODY, SMALL
from game.ui.geometry import Rect
from game.ui.paragraph import Paragraph, shortened
from game.ui.services import Services
from game.ui.widgets.buttons import Button, interaction_fill
from game.ui.widgets.dialog import Dialog
from game.ui.widgets.groups import Strip, segments
from game.ui.widgets.widget import GAP, Interaction, Widget
from game.workbench.manager import SceneManager
from game.workbench.scene import Thumbnail
from game.workbench.subject import scene_types
from game.workbench.workbench import Workbench
from game.workbench.zoomable import ARROWS

_COLUMNS = 5
_TILE_HEIGHT = 124
_WORDS_HEIGHT = 36


class _EarlierTile(Button):
    """A button for one earlier file. Its picture appears once the file has been read."""

    def __init__(self, file: EarlierFile, open_file: Callable[[Path], None]) -> None:
        when = partial(_when, file.kept_at)
        super().__init__(Command(when, partial(open_file, file.path), about=N_("Open this work")))
        self.file = file
        self.thumbnail = Thumbnail("…", lambda canvas, rect: None)

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        theme, (words, picture) = canvas.theme, self.rect.inset(4).cut_bottom(_WORDS_HEIGHT)
        canvas.rect(self.rect, interaction_fill(theme.raised, theme, interaction), self.radius)
        canvas.rect(picture, theme.panel, self.radius - 3)
        self.thumbnail.draw(canvas, picture)
        lines = (self.command.title, SMALL.strong), (self.thumbnail.caption, SMALL)
        for row, (text, style) in enumerate(lines):
            at = words.centre_x, words.y + 11 + 16 * row
            canvas.text(
                shortened(canvas, text, style, words.width), at, style, theme.text, Align.CENTRE
            )


class _EarlierFiles(Widget):
    def __init__(self) -> None:
        self.tiles: list[_EarlierTile] | None = None  # until the folder has been listed
        self.columns, self._rows = _COLUMNS, MOST_FILES // _COLUMNS

    def height(self, canvas: Canvas, width: float) -> float:
        """Returns a fixed height, so that the tabs stay under the pointer. A phone scrolls."""
        self.columns = int(width // 136) if canvas.is_compact else _COLUMNS
        count = len(self.tiles or [None]) if canvas.is_compact else MOST_FILES
        self._rows = math.ceil(count / self.columns)
        self.least_height = math.inf if canvas.is_compact else Widget.least_height
        return self._rows * (_TILE_HEIGHT + GAP) - GAP

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        placed, slots = super().place(canvas, rect), list[Rect]()
        for _row in range(self._rows):
            row, rect = rect.cut_top((self.rect.height + GAP) // self._rows - GAP, GAP)
            slots += row.columns(self.columns, GAP)
        for tile, slot in zip(self.tiles or (), slots, strict=False):
            placed += tile.place(canvas, slot)
        return placed

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        if self.tiles == []:
            text = _("Nothing is here yet. When something replaces your work, it is kept here.")
            words = Paragraph(canvas, text, BODY, self.rect.width * 0.8)
            top = self.rect.centre_x, self.rect.centre_y - words.height / 2
            words.draw(canvas, top, canvas.theme.muted, Align.CENTRE)


class EarlierWorkDialog(Dialog):
    def __init__(
        self, scenes: SceneManager, services: Services, open_file: Callable[[Path], None]
    ) -> None:
        self._services = services
        self._open_file = open_file
        self._gallery = _EarlierFiles()
        self._unread: list[_EarlierTile] = []
        tabs = [
            Command(
                scene.title,
                partial(self._list, scene),
                chosen=partial(lambda scene: scene is self._scene, scene),
            )
            for scene in scenes.benches.values()
        ]
        close = Button(Command(N_("Close"), services.host.close, keys=("Esc",)))
        super().__init__(
            N_("Earlier work"), [Strip([segments(tabs)]), self._gallery], [close], width=860
        )
        self._list(scenes.bench or next(iter(scenes.benches.values())))

    def key(self, chord: str) -> bool:
        """Moves the focus among the tiles with the arrows. The first press focuses the newest."""
        host, tiles = self._services.host, self._gallery.tiles
        if chord not in ARROWS or not tiles:
            return super().key(chord)
        right, down = ARROWS[chord]
        if isinstance(host.focused, _EarlierTile) and host.focused in tiles:
            index = tiles.index(host.focused) + right + down * self._gallery.columns
            host.focused = tiles[index] if 0 <= index < len(tiles) else host.focused
        else:
            host.focused = tiles[0]
        return True

    def closed(self) -> None:
        self._unread.clear()

    def _list(self, scene: Workbench[Any]) -> None:
        folder = self._services.data_folder
        self._scene, self._gallery.tiles, self._unread = scene, None, []

        def show(files: list[EarlierFile]) -> None:
            if scene is self._scene:
                self._gallery.tiles = [_EarlierTile(file, self._open_file) for file in files]
                self._unread = self._gallery.tiles[::-1]
                self._read_a_thumbnail()

        # The folder's own thread lists it, after any work that it is still writing.
        listed = folder.submit(partial(earlier_files, folder, scene.name))
        self._services.background.run(listed.result, show, self._services.messages.show)

    def _read_a_thumbnail(self) -> None:
        """Reads the next thumbnail.

        They are read one at a time, so that opening a file never waits for them all.
        """
        if not self._unread:
            return
        tile = self._unread.pop()

        def show(thumbnail: Thumbnail) -> None:
            tile.thumbnail = thumbnail
            self._read_a_thumbnail()

        def refuse(_reason: str) -> None:
            show(tile.thumbnail._replace(caption=_("Can’t be read")))

        self._services.background.run(
            partial(_thumbnail, self._scene, tile.file.path), show, refuse
        )


def _thumbnail(scene: Workbench[Any], file: Path) -> Thumbnail:
    if (document := parse_document(read_source(str(file)).data)).scene != scene.name:
        raise InputError(document.scene)
    return scene_types()[scene.name].thumbnail(document.content)


def _when(moment: datetime) -> str:
    local = moment.astimezone()
    if local.date() == datetime.now().date():
        return _("Today, {time}").format(time=f"{local:%H:%M}")
    return f"{local:%Y-%m-%d %H:%M}"
