"""Places a subject's toolbar, stage, inspector, sentence and transport in the window."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Protocol, TypeVar

from game.core.i18n import N_
from game.ui.canvas import Canvas
from game.ui.commands import Command
from game.ui.geometry import Rect, clamp
from game.ui.services import Services
from game.ui.theme import Theme
from game.ui.widgets.buttons import Button, icon_button
from game.ui.widgets.toolbar import CachedBar, Toolbar
from game.ui.widgets.widget import Widget, place_row
from game.workbench.cards import Card, hiding
from game.workbench.counter import StepCounter
from game.workbench.inspector import CARD_GAP, Extent, Inspector, LessonPanel
from game.workbench.scoreboard import GameBar
from game.workbench.sentence import Sentence
from game.workbench.status import Status, StatusLine
from game.workbench.transport import Transport
from game.workbench.zoomable import ViewButton

_Placed = TypeVar("_Placed")
_MARGIN = 16
_GAP = 10
_PRESENTED_SENTENCE = 64
_INSPECTOR = N_("Inspector")
_COMPACT_GAP, _COMPACT_SENTENCE = 8, 72
_LEAST_STAGE = 110


class LayoutHost(Protocol):
    name: str
    services: Services
    transport: Transport
    inspector_open: bool
    inspector_command: Command
    lesson_panel: LessonPanel | None

    @property
    def toolbar(self) -> Toolbar: ...

    @property
    def shows_notice(self) -> bool: ...

    @property
    def needs_stage(self) -> bool: ...

    def place_stage(self, canvas: Canvas, rect: Rect) -> list[Widget]: ...

    def least_stage_height(self) -> float: ...

    def side_panel(self) -> Widget | None: ...

    def cards(self, theme: Theme) -> Sequence[Card]: ...

    def button_by_sentence(self) -> Button | None: ...

    def status(self, theme: Theme) -> Status | None: ...

    def game_bar(self) -> GameBar | None: ...


class BenchLayout:
    """The arrangements are for playback, for a game, for presenting, and for a small screen."""

    def __init__(self, scene: LayoutHost, sentence: Sentence, counter: StepCounter) -> None:
        self._scene, self._screen = scene, scene.services.screen
        self._sentence, self._counter = sentence, counter
        self._status = StatusLine(scene.services.messages)
        self._transport = CachedBar(scene.transport)
        self._cached_toolbar = lru_cache(maxsize=1)(CachedBar)  # toolbars share their controls
        self._inspector = Inspector(scene.services, f"card {scene.name}")
        self.is_picture = self.is_stage_only = False  # while it is being exported
        # How each part that a run changes was placed, and what came of it.
        self._live: list[tuple[Callable[[Canvas, Rect], object], Rect, object]] = []
        self.width = 0.0  # of the page
        self._above_transport = Rect()
        self._sheet_switch = icon_button(
            Command(
                _INSPECTOR,
                lambda: scene.services.host.run(scene.inspector_command),
                lambda: "chevron-down" if scene.inspector_open else "chevron-up",
                ("Ctrl+I",),
            )
        )

    @property
    def is_bare(self) -> bool:
        """Says whether the stage is for an audience or a picture, and so has no tools on it."""
        return self._screen.is_presenting or self.is_stage_only

    def _has_sheet(self, canvas: Canvas) -> bool:
        """Says whether a small screen shows a panel with the stage."""
        scene = self._scene
        has_cards = scene.inspector_open and not scene.shows_notice and scene.cards(canvas.theme)
        return bool(scene.side_panel() or scene.lesson_panel or has_cards)

    @contextmanager
    def as_picture(self, stage_only: bool) -> Iterator[None]:
        self.is_picture, self.is_stage_only = True, stage_only
        try:
            yield
        finally:
            self.is_picture = self.is_stage_only = False

    def message_area(self, window: Rect) -> Rect:
        if self._screen.is_presenting:
            return window.inset(_MARGIN, 10)
        if bar := self._scene.game_bar():
            return bar.sentence_area.inset(-8, 4)
        return self._above_transport

    def follow_run(self, canvas: Canvas) -> bool:
        return all(place(canvas, rect) == placed for place, rect, placed in self._live)

    def _placing(
        self, place: Callable[[Canvas, Rect], _Placed], canvas: Canvas, rect: Rect
    ) -> _Placed:
        self._live.append((place, rect, placed := place(canvas, rect)))
        return placed

    def arrange(self, canvas: Canvas, area: Rect) -> list[Widget]:
        self.width, self._live = area.width, []
        if self._scene.lesson_panel:
            self._scene.lesson_panel.may_grow = False
        if self._screen.is_presenting:
            return self._arrange_presentation(canvas, area.inset(_GAP, 0).cut_top(_GAP)[1])
        self._scene.toolbar.guests, self._scene.toolbar.elsewhere = (), ""
        if bar := self._scene.game_bar():
            margin = _COMPACT_GAP if canvas.is_compact else _MARGIN
            return self._arrange_game(canvas, area.inset(margin, 0).cut_bottom(margin)[1], bar)
        if canvas.is_compact:
            return self._arrange_compact(canvas, area)
        transport, area = area.cut_bottom(Transport.height_on(canvas))
        self._above_transport = area.inset(_MARGIN, 6)
        sentence, area = area.inset(_MARGIN, 0).cut_bottom(Sentence.HEIGHT)
        predict: list[Widget] = []
        if button := self._scene.button_by_sentence():
            switch, sentence = sentence.cut_right(button.width(canvas), _GAP)
            predict = button.place(canvas, switch.with_height(canvas.control_height))
        toolbar, cards, stage = self._place_around_stage(canvas, area)
        self._sentence.largest_size = 15
        return [
            *toolbar,
            *self._placing(self._stage_widgets, canvas, stage),
            *cards,
            *self._placing(self._place_sentence, canvas, sentence.inset(4, 0)),
            *predict,
            *self._placing(self._transport.place, canvas, transport),
        ]

    def _arrange_compact(self, canvas: Canvas, area: Rect) -> list[Widget]:
        """Upright, all is in one column. On its side, the stage has a column of its own."""
        scene, gap, height = self._scene, _COMPACT_GAP, canvas.control_height
        lesson, extent = scene.lesson_panel, Extent.USUAL
        has_handle = not (scene.shows_notice or scene.side_panel())
        if lesson and has_handle:
            lesson.may_grow = not (scene.needs_stage or self.is_picture)
            if lesson.extent is Extent.WHOLE and not lesson.may_grow:
                lesson.extent = Extent.USUAL
            extent = lesson.extent
        has_sheet = self._has_sheet(canvas) and extent is not Extent.HIDDEN
        has_playback = not scene.shows_notice and (canvas.is_upright or extent is not Extent.WHOLE)
        playback = Transport.height_on(canvas) * has_playback
        if canvas.is_upright:
            transport, area = area.cut_bottom(playback)
            toolbar, stage = area.inset(gap, 0).cut_top(gap)[1].cut_top(height, gap)
            wanted = stage.height * 0.48
            if lesson:
                needed = lesson.first_height(canvas, stage.width) + gap
                spare = stage.height - _COMPACT_SENTENCE - scene.least_stage_height()
                wanted = clamp(min(needed, spare), stage.height * 0.34, stage.height * 0.56)
                if extent is Extent.WHOLE:
                    room = stage.height - _COMPACT_SENTENCE
                    wanted = max(wanted, needed) if room - needed >= _LEAST_STAGE else room
            sheet, stage = stage.cut_bottom(round(wanted) * has_sheet)
            sheet = sheet.cut_bottom(gap)[1]
            sentence, stage = stage.cut_bottom(_COMPACT_SENTENCE)
        else:
            column, stage = _side_by_side(area.inset(gap))
            transport, sheet = column.cut_bottom(playback, playback and gap)
            if has_sheet:
                toolbar, stage = stage.cut_top(height, gap)
                sentence, stage = stage._replace(height=stage.height + gap).cut_bottom(
                    _COMPACT_SENTENCE
                )
            else:
                toolbar, sentence = sheet.cut_top(height, gap)
        self._above_transport = sentence.inset(0, 4)
        switch: list[Widget] = []
        if scene.shows_notice:  # it has no sentence, and needs the room
            is_below = sentence.x == stage.x
            stage = stage._replace(height=sentence.bottom - stage.y - gap) if is_below else stage
        elif has_handle and (lesson or scene.cards(canvas.theme)):
            corner, sentence = sentence.cut_right(height, gap)
            scene.toolbar.elsewhere = _INSPECTOR
            place = lesson.place_handle if lesson else self._sheet_switch.place
            switch = self._placing(place, canvas, corner.with_height(height))
        if lesson:  # which chooses the cards
            scene.toolbar.elsewhere = _INSPECTOR
        scene.toolbar.guests = [button] if (button := scene.button_by_sentence()) else []
        self._sentence.largest_size = 15
        return [
            *self._cached_toolbar(scene.toolbar).place(canvas, toolbar),
            *(self._placing(self._stage_widgets, canvas, stage) if stage.height >= 1 else ()),
            *(() if scene.shows_notice else self._sentence.place(canvas, sentence.inset(4, 0))),
            *switch,
            *(self._placing(self._place_sheet, canvas, sheet) if has_sheet else ()),
            *(self._placing(self._transport.place, canvas, transport) if playback else ()),
        ]

    def _place_sheet(self, canvas: Canvas, sheet: Rect) -> list[Widget]:
        """Places one panel, where a larger screen has a column of them."""
        if panel := self._scene.side_panel():
            return panel.place(canvas, sheet)
        cards = self._scene.cards(canvas.theme)
        if lesson := self._scene.lesson_panel:
            cards = hiding([card for card in cards if card.name in lesson.cards], lesson.hidden)
            lesson.offers_cards = bool(cards)
            if not (cards and lesson.shows_cards):
                lesson.height_within(canvas, sheet.width, sheet.height, sheet.height)
                return lesson.place(canvas, sheet)
            foot, sheet = sheet.cut_bottom(canvas.control_height, 4)
            back = place_row(canvas, [lesson.cards_switch], foot)
            return self._inspector.arrange(canvas, cards, sheet, most=1) + back
        return self._inspector.arrange(canvas, cards, sheet, most=1)

    def _place_sentence(self, canvas: Canvas, row: Rect) -> list[Widget]:
        if not (status := self._scene.status(canvas.theme)):
            return self._sentence.place(canvas, row)
        end, row = row.cut_right(self._status.fit(canvas, status, row.width * 0.36), _GAP)
        return self._sentence.place(canvas, row) + self._status.place(canvas, end)

    def _stage_widgets(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        placed, unwanted = (
            self._scene.place_stage(canvas, rect),
            Button if self.is_stage_only else ViewButton,
        )
        return [each for each in placed if not (self.is_bare and isinstance(each, unwanted))]

    def _arrange_presentation(self, canvas: Canvas, area: Rect) -> list[Widget]:
        sentence, area = area.cut_bottom(_PRESENTED_SENTENCE)
        counter, sentence = sentence.cut_right(self._counter.width(canvas), _GAP)
        cards, stage = self._placing(self._place_column, canvas, area)
        self._sentence.largest_size = 20
        return [
            *self._placing(self._stage_widgets, canvas, stage),
            *cards,
            *self._placing(self._place_sentence, canvas, sentence.inset(6, 0)),
            *self._counter.place(canvas, counter.with_height(canvas.control_height)),
        ]

    def _arrange_game(self, canvas: Canvas, area: Rect, bar: GameBar) -> list[Widget]:
        cards: list[Widget] = []
        if canvas.is_compact and not (canvas.is_upright or self._has_sheet(canvas)):
            column, stage = _side_by_side(area.cut_top(_COMPACT_GAP)[1])
            row, column = column.cut_top(canvas.control_height, _COMPACT_GAP)
            toolbar = self._cached_toolbar(self._scene.toolbar).place(canvas, row)
            panel, *buttons = bar.place_apart(canvas, column, stage)
        else:
            toolbar, cards, stage = self._place_around_stage(canvas, area)
            panel, *buttons = bar.place(canvas, stage)
        self._sentence.largest_size = 17
        return [
            *toolbar,
            panel,
            *self._placing(self._stage_widgets, canvas, bar.stage_area),
            *(self._sentence.place(canvas, bar.sentence_area) if bar.sentence_area.height else ()),
            *buttons,
            *cards,
        ]

    def _place_around_stage(
        self, canvas: Canvas, area: Rect
    ) -> tuple[list[Widget], list[Widget], Rect]:
        """Returns the toolbar's widgets, those of the column, and what is left for the stage."""
        gap = _COMPACT_GAP if canvas.is_compact else _GAP
        toolbar, stage = area.cut_top(canvas.control_height + 2 * gap)
        bar = self._cached_toolbar(self._scene.toolbar)
        tools = bar.place(canvas, toolbar.inset(0, gap))
        return tools, *self._placing(self._place_column, canvas, stage)

    def _place_column(self, canvas: Canvas, area: Rect) -> tuple[list[Widget], Rect]:
        """Returns the widgets beside the stage, and what is left for the stage."""
        cards: list[Widget] = []
        stage, is_presenting = area, self._screen.is_presenting
        if canvas.is_compact:
            if self._has_sheet(canvas):
                cut, side = (
                    (area.cut_bottom, area.height)
                    if canvas.is_upright
                    else (area.cut_right, area.width)
                )
                sheet, stage = cut(round(side * (0.44 if canvas.is_upright else 0.5)), _COMPACT_GAP)
                cards = self._place_sheet(canvas, sheet)
        elif panel := self._scene.side_panel():
            column, stage = stage.cut_right(round(panel.width(canvas)), _GAP)
            cards = panel.place(canvas, column)
        elif self._scene.lesson_panel:
            column, stage = stage.cut_right(round(clamp(area.width * 0.3, 300, 420)), _GAP)
            cards = self._place_lesson_column(canvas, self._scene.lesson_panel, column)
        elif self._scene.inspector_open and (shown := self._scene.cards(canvas.theme)):
            column, stage = stage.cut_right(Inspector.width_for(canvas, shown, area.width), _GAP)
            if is_presenting:
                shown = [card._replace(tools=(), buttons=()) for card in shown]
            cards = self._inspector.arrange(canvas, shown, column)
        return cards, stage

    def _place_lesson_column(
        self, canvas: Canvas, lesson_panel: LessonPanel, column: Rect
    ) -> list[Widget]:
        """Places the lesson's card, and below it the inspector cards that its page names."""
        cards = [
            card for card in self._scene.cards(canvas.theme) if card.name in lesson_panel.cards
        ]
        cards = hiding(cards, lesson_panel.hidden)
        room = column.height - Inspector.least_height(canvas, cards, column.width)
        height = lesson_panel.height_within(canvas, column.width, room, column.height)
        page, rest = column.cut_top(height, CARD_GAP)
        return lesson_panel.place(canvas, page) + self._inspector.arrange(
            canvas, cards, rest, most=len(cards)
        )


def _side_by_side(area: Rect) -> tuple[Rect, Rect]:
    """Returns the column of controls and the stage, on a phone that lies on its side."""
    return area.cut_right(round(clamp(area.width * 0.4, 300, 400)), _COMPACT_GAP)
