"""The column beside the stage: a few panels, of which the last has a tab for each other card."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from enum import Enum, auto
from functools import cache, lru_cache, partial
from typing import Any

from game.ui.canvas import Align, Canvas, RenderCache
from game.ui.commands import Command
from game.ui.events import Cursor
from game.ui.fonts import SMALL
from game.ui.geometry import Point, Rect, clamp
from game.ui.motion import GENTLE, Memo
from game.ui.paragraph import shortened
from game.ui.services import Services
from game.ui.theme import CARD_RADIUS, mix
from game.ui.widgets.buttons import Button
from game.ui.widgets.groups import step_button
from game.ui.widgets.toolbar import Toolbar
from game.ui.widgets.widget import Host, Interaction, Widget
from game.workbench.cards import ROW_HEIGHT, Card, Scroller, draw_thumb

_HEADER = 34
_PADDING = 14
_FOOT, _FOOT_WITH_TABS = 10, 26
_MOST_PANELS = 3
_ASIDE = " · "  # what follows this in a title is too long for a tab
CARD_GAP = 8
_BUTTON_HEIGHT, _BUTTON_GAP = 30, 8

# What a lesson's page can hide, as well as its cards.
STEPS = "steps"  # the counter in the playback bar
SENTENCE = "sentence"
NUMBERS = "numbers"  # in a board's cells


class Extent(Enum):
    """How much of a small screen a lesson's page takes."""

    HIDDEN = auto()
    USUAL = auto()
    WHOLE = auto()


class LessonPanel(Widget, ABC):
    """A panel at the top of the column, which chooses the cards below it."""

    cards: Collection[str] = ()
    start: Any  # the setup that it put on the stage
    # A small screen shows either the panel or its cards, and this button changes which.
    cards_switch: Button
    offers_cards = shows_cards = False
    extent = Extent.USUAL
    may_grow = False

    @property
    @abstractmethod
    def hidden(self) -> Collection[str]:
        """Returns the names of the cards and other parts that would give an answer away."""

    @abstractmethod
    def place_handle(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        """Places the button that changes its extent."""

    @abstractmethod
    def first_height(self, canvas: Canvas, width: float) -> float:
        """Returns the height that it wanted at first, so that an answer never moves the stage."""

    @abstractmethod
    def height_within(self, canvas: Canvas, width: float, room: float, most: float) -> float:
        """Returns the panel's height, and must be called before `place`.

        `room` is the height that would leave its cards open, and `most` is the limit.
        """


def _button(command: Command) -> Button:
    return Button(command, padding=10, icon_size=14)


def _button_slots(canvas: Canvas, commands: Sequence[Command], width: float) -> list[Rect]:
    """Puts the buttons in as few rows as fit, from the top left of the space under a body."""
    slots: list[Rect] = []
    for needed in (min(width, _button(each).width(canvas)) for each in commands):
        x, y = (slots[-1].right + _BUTTON_GAP, slots[-1].y) if slots else (0, _BUTTON_GAP)
        if x + needed > width:
            x, y = 0, y + canvas.target(_BUTTON_HEIGHT) + _BUTTON_GAP
        slots.append(Rect(x, y, needed, canvas.target(_BUTTON_HEIGHT)))
    return slots


class _CardTab(Button):
    def width(self, canvas: Canvas) -> float:
        return canvas.target(canvas.measure(self.command.title, SMALL.strong) + 8)

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        theme, lit = canvas.theme, canvas.motion.toward((self, "lit"), self.command.chosen())
        ink = mix(theme.muted, theme.text, max(lit, interaction.hover))
        canvas.text(self.command.title, self.rect.centre, SMALL.strong, ink, Align.CENTRE)
        line = self.rect.centre_x, self.rect.bottom - 2
        canvas.rect(Rect.around(line, (self.rect.width - 8) * lit, 2), theme.accent)


class _CardPanel(Scroller):
    """Shows one of its cards. It takes the focus, for the arrow keys, only if that one scrolls."""

    radius = CARD_RADIUS
    scrolls = True

    def __init__(self, host: Host, choose: Callable[[str], None]) -> None:
        self._host, self._choose = host, choose
        self._frame_cache, self._body_cache = RenderCache(), RenderCache()
        self._tab = cache(self._make_tab)
        self._header = lru_cache(maxsize=1)(self._make_header)
        self._button = lru_cache(maxsize=8)(_button)
        self.cards: Sequence[Card] = ()
        self.card: Card
        self.body_height = 0.0
        self.overflow = 0.0  # of a body that has no rows to scroll by, and is too tall
        self._lifted = 0.0

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        header, body = rect.inset(_PADDING, 0).cut_top(canvas.target(_HEADER))
        names = tuple(each.name for each in self.cards) * (len(self.cards) > 1)
        bar = self._header(names, tuple(self.card.tools))
        placed = super().place(canvas, rect)
        placed += bar.place(canvas, header.inset(-6, 0).moved(2, 1).with_height(canvas.target(26)))
        inside = body._replace(height=self.body_height)
        parts = self.card.body.widgets(canvas, inside.moved(0, -self._lifted))
        placed += [
            part for part in parts if inside.y - 1 <= part.rect.y < part.rect.bottom <= rect.bottom
        ]
        slots = _button_slots(canvas, self.card.buttons, body.width)
        for command, slot in zip(self.card.buttons, slots, strict=True):
            if (spot := slot.moved(body.x, body.y + self.body_height)).bottom <= rect.bottom:
                placed += self._button(command).place(canvas, spot)
        return placed

    def show(self, cards: Sequence[Card], card: Card) -> None:
        """Takes the cards as they are in this frame, and scrolls the body on show."""
        self.cards, self.card = cards, card
        self.apply_to(card.body, self.body_height)
        self._lifted = clamp(self._lifted, 0, self.overflow)
        self.focusable = card.body.hidden_rows(self.body_height) > 0 or self.overflow > 0

    def scroll(self, at: Point, right: float, down: float, eased: bool = False) -> None:
        super().scroll(at, right, down, eased)
        self._lifted -= down

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        card, height = self.card, self.body_height
        state = card.title, len(card.tools), len(self.cards) > 1
        self._frame_cache.draw(canvas, self.rect, state, partial(self._paint, canvas))
        state_of_body = card.name, height, self._lifted, card.body.state(height)
        self._body_cache.draw(canvas, self.rect, state_of_body, partial(self._fill, canvas))

    def cursor(self, at: Point) -> Cursor:
        return Cursor.ARROW

    def key(self, chord: str) -> bool:
        self.first_row += (by := {"Up": -1, "Down": 1}.get(chord, 0))
        return bool(by)

    def _fill(self, canvas: Canvas) -> None:
        body = (
            self.rect.inset(_PADDING, 0)
            .cut_top(canvas.target(_HEADER))[1]
            ._replace(height=self.body_height)
        )
        whole = body._replace(y=body.y - self._lifted, height=body.height + self.overflow)
        with canvas.clipped(body.inset(-_PADDING, 0) if self.overflow else self.rect.inset(0, 4)):
            self.card.body.draw(canvas, whole)
        draw_thumb(canvas, body, round(self._lifted), round(body.height), round(whole.height))

    def _paint(self, canvas: Canvas) -> None:
        theme, card, inside = canvas.theme, self.card, self.rect.inset(_PADDING, 0)
        canvas.rect(self.rect, theme.panel, self.radius)
        if len(self.cards) > 1:
            aside, at = card.title.partition(_ASIDE)[2], (inside.right, inside.bottom - 13)
            canvas.text("" if canvas.is_compact else aside, at, SMALL, theme.muted, Align.RIGHT)
        else:
            room = inside.width - (canvas.target(26) + 8) * len(card.tools)
            title = shortened(canvas, card.title, SMALL.strong, room)
            canvas.text(
                title,
                (inside.x, inside.y + canvas.target(_HEADER) / 2 + 1),
                SMALL.strong,
                theme.muted,
            )

    def _make_header(self, names: tuple[str, ...], tools: tuple[Command, ...]) -> Toolbar:
        return Toolbar(self._host, list(map(self._tab, names)), list(map(step_button, tools)))

    def _make_tab(self, name: str) -> _CardTab:
        def title() -> str:
            return next((each.title for each in self.cards if each.name == name), "")

        return _CardTab(
            Command(
                lambda: title().partition(_ASIDE)[0],
                partial(self._choose, name),
                chosen=lambda: self.card.name == name,
                about=title,
            )
        )


class Inspector:
    def __init__(self, services: Services, setting: str) -> None:
        """`setting` remembers which tab the user chose."""
        self._services, self._setting = services, setting
        self._chosen = services.settings.get(setting, "")
        self._panel = cache(lambda _name: _CardPanel(services.host, self._choose))
        self._groups: list[list[int]] = []  # the indexes of the cards of each panel
        self._memo = Memo[list[Widget]]()

    @staticmethod
    def width_for(canvas: Canvas, cards: Sequence[Card], page: float) -> int:
        """It grows for code, so that few lines wrap."""
        wanted = max(card.body.best_width(canvas) for card in cards) + 2 * _PADDING
        return round(clamp(wanted, clamp(page * 0.27, 256, 380), min(max(page * 0.42, 400), 620)))

    @staticmethod
    def least_height(canvas: Canvas, cards: Sequence[Card], width: float) -> float:
        """Returns the height that is needed for each card to have a panel of its own."""
        return sum(_least_height(canvas, [card], width) + CARD_GAP for card in cards)

    def arrange(
        self, canvas: Canvas, cards: Sequence[Card], rect: Rect, most: int = _MOST_PANELS
    ) -> list[Widget]:
        """While a run plays, the cards' contents change far more often than their places do."""
        heights = [card.body.heights(canvas, rect.width - 2 * _PADDING) for card in cards]
        key: object = object()
        if canvas.is_steady:
            key = rect, heights, [(it.name, it.minor, it.tools, it.buttons) for it in cards]
        placed = self._memo.get(canvas.motion, key, partial(self._place, canvas, cards, rect, most))
        for group in self._groups:
            shared = [cards[index] for index in group]
            self._panel_of(shared).show(shared, self._shown_of(shared))
        return placed

    def _place(self, canvas: Canvas, cards: Sequence[Card], rect: Rect, most: int) -> list[Widget]:
        self._groups = _grouped(canvas, cards, rect, most)
        groups = [[cards[index] for index in group] for group in self._groups]
        least = [_least_height(canvas, group, rect.width) for group in groups]
        spare = rect.height - sum(least) - CARD_GAP * (len(groups) - 1)
        placed: list[Widget] = []
        for group, kept in zip(groups, least, strict=True):
            panel = self._panel_of(group)
            panel.cards, panel.card = group, self._shown_of(group)
            around = _around_body(canvas, panel.card, rect.width, len(group) > 1)
            body = panel.card.body
            smallest, largest = body.heights(canvas, rect.width - 2 * _PADDING)
            if rect.height < around + ROW_HEIGHT:
                break
            panel.body_height = clamp(
                min(largest, kept + spare - around), ROW_HEIGHT, rect.height - around
            )
            if canvas.is_compact:  # the sheet keeps its size
                panel.body_height = max(ROW_HEIGHT, rect.height - around)
            panel.overflow = 0 if body.hidden_rows(0) else max(0, smallest - panel.body_height)
            spare -= max(0, around + panel.body_height - kept)
            eased = canvas.motion.toward((panel, "height"), around + panel.body_height, GENTLE)
            frame, rect = rect.cut_top(min(round(eased), rect.height), CARD_GAP)
            placed += panel.place(canvas, frame) if frame.height >= _HEADER else ()
        return placed

    def _panel_of(self, cards: Sequence[Card]) -> _CardPanel:
        return self._panel(cards[0].name if len(cards) == 1 else "")

    def _shown_of(self, cards: Sequence[Card]) -> Card:
        return min(cards, key=lambda card: (card.name != self._chosen, card.minor))

    def _choose(self, name: str) -> None:
        self._chosen = name
        self._services.settings.set(self._setting, name)


def _around_body(canvas: Canvas, card: Card, width: float, has_tabs: bool) -> float:
    """Returns the height of all that is above and below a card's body."""
    slots = _button_slots(canvas, card.buttons, width - 2 * _PADDING)
    foot = _FOOT_WITH_TABS if has_tabs and not canvas.is_compact else _FOOT
    return canvas.target(_HEADER) + foot + (slots[-1].bottom + 4 if slots else 0)


def _least_height(canvas: Canvas, cards: Sequence[Card], width: float) -> float:
    """Returns what a panel needs for any of its cards, so that a tab never moves the others."""
    return max(
        card.body.heights(canvas, width - 2 * _PADDING)[0]
        + _around_body(canvas, card, width, len(cards) > 1)
        for card in cards
    )


def _grouped(canvas: Canvas, cards: Sequence[Card], rect: Rect, most: int) -> list[list[int]]:
    """The first cards have panels of their own while they fit. Minor ones give way first."""
    alone = list(range(min(most, len(cards)) - 1))
    while True:
        rest = [index for index in range(len(cards)) if index not in alone]
        groups = [*([index] for index in alone), rest] if rest else []
        needed = (_least_height(canvas, [cards[at] for at in each], rect.width) for each in groups)
        if not alone or sum(needed) + CARD_GAP * len(alone) <= rect.height:
            return groups
        alone.remove(max(alone, key=lambda index: (cards[index].minor, index)))
