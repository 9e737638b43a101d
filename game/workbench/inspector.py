"""The column of cards beside the stage."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

from game.core.i18n import _
from game.ui.canvas import Canvas, RenderCache
from game.ui.commands import Command
from game.ui.fonts import LABEL
from game.ui.geometry import Rect
from game.ui.motion import GENTLE, Memo
from game.ui.theme import CARD_RADIUS, mix
from game.ui.widgets.buttons import Button, draw_highlight
from game.ui.widgets.groups import step_button
from game.ui.widgets.widget import Interaction, Widget, place_row, row_width
from game.workbench.cards import Card, Scroller, fitted

_HEADER = 34
_PADDING = 14
_FOOT = 10
CARD_GAP = 8
_BUTTON_HEIGHT, _BUTTON_GAP = 30, 8

# What a lesson's page can hide, as well as its cards.
STEPS = "steps"  # the counter in the playback bar
SENTENCE = "sentence"
NUMBERS = "numbers"  # in a board's cells


class LessonPanel(Widget, ABC):
    """A panel at the top of the column, which chooses the cards below it."""

    cards: Collection[str] = ()
    start: Any  # the setup that it put on the stage

    @property
    @abstractmethod
    def hidden(self) -> Collection[str]:
        """Returns the names of the cards and other parts that would give an answer away."""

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
            x, y = 0, y + _BUTTON_HEIGHT + _BUTTON_GAP
        slots.append(Rect(x, y, needed, _BUTTON_HEIGHT))
    return slots


def _foot(canvas: Canvas, card: Card, width: float) -> float:
    """Returns the height of all that is under an open card's body."""
    slots = _button_slots(canvas, card.buttons, width - 2 * _PADDING)
    return _FOOT + (slots[-1].bottom + 4 if slots else 0)


class _CardWidget(Button):
    """One card. The widget's own rectangle is the header, which opens and shuts the card."""

    radius = CARD_RADIUS

    def __init__(self, card: Card, toggle: Callable[[], None]) -> None:
        super().__init__(Command(self._label, toggle))
        self.card = card
        self.body_height = 0.0  # 0 while it is shut
        self.frame = Rect()
        self._scroller = Scroller()
        self._frame_cache, self._body_cache = RenderCache(), RenderCache()
        self._tools: dict[Command, Button] = {}
        self._buttons: dict[Command, Button] = {}

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        self._tools = {tool: self._tools.get(tool) or step_button(tool) for tool in self.card.tools}
        tools = list(self._tools.values())
        row = rect.moved(-32, 1).with_height(26).cut_right(row_width(canvas, tools, gap=0))[0]
        return [
            *self._scroller.place(canvas, self.frame),
            *super().place(canvas, rect),
            *place_row(canvas, tools, row, gap=0),
            *(self._place_buttons(canvas, rect) if self.body_height else ()),
        ]

    def show(self, card: Card) -> None:
        """Takes the card as it is in this frame, and scrolls its body."""
        self.card = card
        self._scroller.apply_to(card.body, self.body_height)

    def _place_buttons(self, canvas: Canvas, header: Rect) -> list[Widget]:
        commands, inside = self.card.buttons, header.inset(_PADDING, 0)
        self._buttons = {each: self._buttons.get(each) or _button(each) for each in commands}
        slots = _button_slots(canvas, commands, inside.width)
        placed: list[Widget] = []
        for button, slot in zip(self._buttons.values(), slots, strict=True):
            rect = slot.moved(inside.x, inside.bottom + self.body_height)
            placed += button.place(canvas, rect) if rect.bottom <= self.frame.bottom else ()
        return placed

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        card, height = self.card, self.body_height
        state = card.title, len(self._tools), interaction[:2], bool(height)
        self._frame_cache.draw(canvas, self.frame, state, partial(self._paint, canvas, interaction))
        if height:
            state_of_body = height, card.body.state(height)
            self._body_cache.draw(canvas, self.frame, state_of_body, partial(self._fill, canvas))

    def _fill(self, canvas: Canvas) -> None:
        x, y, width, height = self.rect
        with canvas.clipped(self.frame.inset(0, 4)):
            body = Rect(x + _PADDING, y + height, width - 2 * _PADDING, self.body_height)
            self.card.body.draw(canvas, body)

    def _paint(self, canvas: Canvas, interaction: Interaction) -> None:
        theme, header = canvas.theme, self.rect.inset(_PADDING, 0)
        canvas.rect(self.frame, theme.panel, self.radius)
        draw_highlight(canvas, self.rect.inset(4), self.radius - 4, interaction)
        title = self.card.title.upper()
        style = fitted(canvas, [title], LABEL, header.width - 20 - 26 * len(self._tools))
        canvas.text(title, (header.x, header.centre_y + 1), style, theme.muted)
        arrow = "chevron-down" if self.body_height else "chevron-right"
        ink = mix(theme.muted, theme.text, interaction.hover)
        canvas.icon(arrow, (header.right - 6, header.centre_y + 1), 14, ink)

    def key(self, chord: str) -> bool:
        """Scrolls a long list with the arrow keys, while the header has the focus."""
        if scrolls := chord in ("Up", "Down") and self.card.body.hidden_rows(self.body_height):
            self._scroller.first_row += 1 if chord == "Down" else -1
        return bool(scrolls)

    def _label(self) -> str:
        return _("Close this card") if self.body_height else _("Open this card")


class Inspector:
    """Lays out the cards, and shuts those that don't fit, from the bottom up.

    Cards that the user opened are the last to be shut.
    """

    def __init__(self) -> None:
        self._widgets: dict[str, _CardWidget] = {}
        self._kept_open: list[str] = []  # latest first
        self._kept_shut: set[str] = set()
        self._memo = Memo[list[Widget]]()

    @staticmethod
    def least_height(canvas: Canvas, cards: Sequence[Card], width: float) -> float:
        """Returns the height that is needed for all the cards to be open."""
        bodies = (card.body.heights(canvas, width - 2 * _PADDING)[0] for card in cards)
        return sum(bodies) + sum(_HEADER + _foot(canvas, card, width) + CARD_GAP for card in cards)

    @staticmethod
    def most_cards(height: float) -> int:
        return max(0, int((height + CARD_GAP) // (_HEADER + CARD_GAP)))

    def open_cards(self, canvas: Canvas, cards: Sequence[Card], rect: Rect) -> list[Card]:
        """Returns the cards that the user has not shut and that fit, without their buttons."""
        plain = [
            each._replace(tools=(), buttons=())
            for each in cards
            if each.name not in self._kept_shut
        ]
        while len(heights := self._share_height(canvas, plain, rect)) < len(plain):
            last_shut = [each.name for each in plain if each.name not in heights][-1]
            plain = [each for each in plain if each.name != last_shut]
        return plain

    def arrange(self, canvas: Canvas, cards: Sequence[Card], rect: Rect) -> list[Widget]:
        """While a run plays, the cards' contents change far more often than their places do."""
        width, key = rect.width - 2 * _PADDING, object()
        if canvas.is_steady:
            heights = [card.body.heights(canvas, width) for card in cards]
            key = rect, heights, [(it.name, it.minor, it.tools, it.buttons) for it in cards]
        placed = self._memo.get(canvas.motion, key, partial(self._place, canvas, cards, rect))
        for card in cards:
            self._widgets[card.name].show(card)
        return placed

    def _place(self, canvas: Canvas, cards: Sequence[Card], rect: Rect) -> list[Widget]:
        heights = self._share_height(canvas, cards, rect)
        placed: list[Widget] = []
        for card in cards:
            if card.name not in self._widgets:
                self._widgets[card.name] = _CardWidget(card, partial(self._toggle, card.name))
            widget = self._widgets[card.name]
            widget.card, widget.body_height = card, heights.get(card.name, 0)
            height = _HEADER + (
                widget.body_height and widget.body_height + _foot(canvas, card, rect.width)
            )
            eased = round(canvas.motion.toward((widget, "height"), height, GENTLE))
            widget.frame, rect = rect.cut_top(max(_HEADER, min(eased, rect.height)), CARD_GAP)
            placed += widget.place(canvas, widget.frame._replace(height=_HEADER))
        return placed

    def _share_height(self, canvas: Canvas, cards: Sequence[Card], rect: Rect) -> dict[str, float]:
        """Returns the height of each open card's body."""
        wants = {card.name: card.body.heights(canvas, rect.width - 2 * _PADDING) for card in cards}
        room = rect.height - len(cards) * (_HEADER + CARD_GAP) + CARD_GAP
        heights, feet = {}, {card.name: _foot(canvas, card, rect.width) for card in cards}
        by_importance = (card.name for card in sorted(cards, key=lambda card: card.minor))
        for name in dict.fromkeys([*self._kept_open, *by_importance]):
            if (
                name in wants
                and name not in self._kept_shut
                and wants[name][0] + feet[name] <= room
            ):
                heights[name] = wants[name][0]
                room -= heights[name] + feet[name]
        for name in heights:
            extra = min(room, wants[name][1] - heights[name])
            heights[name] += extra
            room -= extra
        return heights

    def _toggle(self, name: str) -> None:
        self._kept_open = [other for other in self._kept_open if other != name]
        if self._widgets[name].body_height:
            self._kept_shut.add(name)
        else:
            self._kept_shut.discard(name)
            self._kept_open.insert(0, name)
