"""Sends input to the widgets, and keeps the hover, the drag, the focus and the open popup."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from game.ui.canvas import Canvas, RenderCache
from game.ui.commands import Command
from game.ui.events import (
    Cursor,
    Hover,
    Key,
    MouseButton,
    Pinch,
    PointerEvent,
    Press,
    Release,
    Scroll,
)
from game.ui.geometry import Point, Rect, clamp
from game.ui.messages import Messages, Tone
from game.ui.motion import QUICK, Motion
from game.ui.widgets.buttons import Button
from game.ui.widgets.floating import draw_tip
from game.ui.widgets.text_field import TextField
from game.ui.widgets.toolbar import CachedBar
from game.ui.widgets.widget import Interaction, Widget

TIP_DELAY = 0.55
_ZOOM_PER_NOTCH = 1.25


class _Buttons(NamedTuple):
    """Plain buttons that are drawn one after another, and so share a cache."""

    parts: list[Button]
    cache: RenderCache


class _LayerCache:
    def __init__(self) -> None:
        self.rings = RenderCache()
        self._widgets: Sequence[Widget] = ()
        self._groups: list[Widget | _Buttons] = []

    def groups(self, widgets: Sequence[Widget]) -> list[Widget | _Buttons]:
        """Returns what to draw, without the widgets that a bar among them draws."""
        if widgets != self._widgets:
            bars = (each for each in widgets if isinstance(each, CachedBar))
            inside = {part for bar in bars for part in bar.static_parts}
            self._widgets, self._groups = widgets, []
            for widget in (each for each in widgets if each not in inside):
                if not (isinstance(widget, Button) and type(widget).draw is Button.draw):
                    self._groups.append(widget)
                elif self._groups and isinstance(self._groups[-1], _Buttons):
                    self._groups[-1].parts.append(widget)
                else:
                    self._groups.append(_Buttons([widget], RenderCache()))
        return self._groups


class _Overflow(Widget):
    """Scrolls a popup that is taller than the window."""

    def __init__(self) -> None:
        self._scrolled = 0.0
        self._followed: Widget | None = None

    def place_popup(self, canvas: Canvas, popup: Widget, focused: Widget | None) -> list[Widget]:
        window = canvas.bounds
        parts = popup.place(canvas, window.moved(0, -self._scrolled))
        hidden = max(0, popup.rect.height + 16 - window.height)
        self.rect, self.scrolls, wanted = popup.rect, hidden > 0, self._scrolled
        if focused and focused is not self._followed:
            wanted += focused.rect.y - focused.rect.kept_in(window.inset(12)).y
        self._followed = focused
        if (wanted := clamp(wanted, 0, hidden)) != self._scrolled:
            self._scrolled = wanted
            parts = popup.place(canvas, window.moved(0, -wanted))
        return parts

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        share = (height := canvas.bounds.height - 32) / (self.rect.height - 16)
        thumb = Rect(self.rect.right - 7, 16 + self._scrolled * share, 4, height * share)
        canvas.rect(thumb, canvas.theme.muted, 2)

    def scroll(self, at: Point, right: float, down: float, eased: bool = False) -> None:
        self._scrolled -= down


class Controls:
    def __init__(self, motion: Motion, messages: Messages) -> None:
        self._motion = motion
        self._messages = messages
        self.window_focused = True
        self.pointer: Point | None = None
        self.focused: Widget | None = None
        self.popup: Widget | None = None
        self._page: Sequence[Widget] = ()
        self._popup_parts: Sequence[Widget] = ()  # kept after it closes, while it fades
        self._overflow = _Overflow()
        self._opener: Widget | None = None
        self._pressed: Widget | None = None
        self._button = MouseButton.LEFT
        self._swiped: Widget | None = None
        self._layers = _LayerCache(), _LayerCache()  # the page's and the popup's
        # The pointer, the layout and the widget under the pointer; and the cursor for those.
        self._hit: tuple[object, object, Widget | None] = None, None, None
        self._cursor: tuple[object, Cursor] = None, Cursor.ARROW
        self._tip_for: Widget | None = None
        self._tip_due: float | None = None

    @property
    def widgets(self) -> Sequence[Widget]:
        """Returns the widgets that input can reach."""
        return self._popup_parts if self.popup else self._page

    @property
    def page_is_live(self) -> bool:
        return self.window_focused and self.popup is None

    @property
    def is_pressed(self) -> bool:
        return self._pressed is not None

    @property
    def hovered(self) -> Widget | None:
        if self._pressed or self.pointer is None:
            return self._pressed
        pointer, widgets = self.pointer, self.widgets
        if pointer is not self._hit[0] or widgets is not self._hit[1]:  # each layout is a new list
            found = next((each for each in reversed(widgets) if each.rect.holds(pointer)), None)
            self._hit = pointer, widgets, found
        return self._hit[2]

    @property
    def cursor(self) -> Cursor:
        hovered = self.hovered
        if not (hovered and self.pointer):
            return Cursor.ARROW
        if self._pressed or self._cursor[0] is not self._hit:
            self._cursor = self._hit, hovered.cursor(self.pointer)
        return self._cursor[1]

    @property
    def field(self) -> TextField | None:
        """Returns the text field that has the focus, if one has."""
        return self.focused if isinstance(self.focused, TextField) else None

    @property
    def caret(self) -> Rect | None:
        return self.field.caret if self.field else None

    def arrange(self, canvas: Canvas, page: Sequence[Widget]) -> None:
        self._page = page
        if self.popup:
            just_opened = self.popup not in self._popup_parts
            self._popup_parts = self._overflow.place_popup(canvas, self.popup, self.focused)
            if just_opened and self.popup.focuses_a_field:
                parts = [part for part in self._popup_parts if part.focusable]
                leading = parts if self.popup.modal else parts[:1]
                self.focused = next((part for part in leading if isinstance(part, TextField)), None)
        if self.focused not in self.widgets:
            self.focused = None
        if (self._pressed or self._swiped) not in (*self.widgets, self._overflow):
            self.cancel_drag()

    def run(self, command: Command) -> None:
        if reason := command.why_not():
            self._messages.show(reason, Tone.NOTE)
        else:
            self._messages.dismiss_soon()
            command.action()

    def open(self, popup: Widget) -> None:
        self.cancel_drag()
        self.close()
        self.popup, self._opener, self._popup_parts = popup, self.focused, ()
        self._overflow = _Overflow()

    def close(self) -> None:
        if popup := self.popup:
            self.popup, self.focused = None, self._opener
            popup.closed()

    def cancel_drag(self) -> bool:
        """Cancels any drag, and says whether a widget was being pressed."""
        pressed, self._pressed, self._swiped = self._pressed, None, None
        if pressed:
            pressed.cancel()
        return pressed is not None

    def point(self, event: PointerEvent) -> None:
        before = self.pointer
        if not isinstance(event, Scroll):
            self.pointer = event.at
        match event:
            case Press() if not self._pressed:
                self._press(event)
            case Release(at, button) if button is self._button:
                self._release(at)
            case Hover(at) if self._swiped and before:
                self._swiped.scroll(at, at[0] - before[0], at[1] - before[1])
            case Hover(at, held) if self._pressed:
                if self._button in held:
                    self._pressed.drag(at)
                else:  # the button was released outside the window
                    self.cancel_drag()
            case Scroll() if self.pointer:
                self._scroll(self.pointer, event)
            case Pinch(at, right, down, factor) if hovered := self.hovered:
                hovered.scroll(at, right, down)
                if factor != 1:
                    hovered.zoom(at, factor)

    def key(self, key: Key) -> bool:
        """Offers a key to the controls. Returns True if it must not be used as a shortcut."""
        if key.chord == "Enter" and key.repeated and self.popup:
            return True  # or holding it would answer the next question too
        if any(widget and widget.key(key.chord) for widget in (self.focused, self.popup)):
            return True
        moves = {"Tab": 1, "Shift+Tab": -1} | ({"Down": 1, "Up": -1} if self.popup else {})
        if key.chord in moves:
            self._move_focus(moves[key.chord])
        elif key.chord == "Enter" and self.focused and not key.repeated:
            self._tip_due = None
            self.focused.activate(self)
        elif key.chord == "Enter" and self.popup:
            self.popup.confirm(self)
        else:
            return self.popup is not None and self.popup.modal
        return True

    def draw_page(self, canvas: Canvas) -> None:
        self._draw_layer(canvas, self._page, None if self.popup else self.pointer)

    def draw_floating(self, canvas: Canvas) -> None:
        if opacity := self._motion.toward((self, "popup"), self.popup is not None):
            with canvas.faded(opacity):
                self._draw_layer(canvas, self._popup_parts, self.pointer)
                if self._overflow.scrolls:
                    self._overflow.draw(canvas, Interaction())
        self._draw_tip(canvas)

    def _press(self, press: Press) -> None:
        # In a dialog, the text field keeps the focus after a click on anything else.
        self.focused = self.field if self.popup and self.popup.modal else None
        self._opener = self._tip_due = None
        self._messages.dismiss_soon()
        widget = self._tip_for = self.hovered
        self._button = button = press.button
        if widget is None:
            if not (self.popup and self.popup.modal):
                self.close()
        elif press.swiping and self._scroller_of(widget).scrolls:
            self._swiped = self._scroller_of(widget)
        elif button in widget.drags_with:
            self._pressed = widget
            self.focused = widget if isinstance(widget, TextField) else self.focused
            # A trackpad has no right button to drag with.
            as_right = press.with_control and MouseButton.RIGHT in widget.drags_with
            widget.press(press.at, MouseButton.RIGHT if as_right else button)

    def _release(self, at: Point) -> None:
        released, self._pressed, self._swiped = self._pressed, None, None
        if released:
            released.release(at)
            if released.rect.holds(at):
                released.activate(self)

    def _scroll(self, at: Point, scroll: Scroll) -> None:
        if (widget := self.hovered) is None:
            return
        widget, (right, down, wheel_zooms) = self._scroller_of(widget), scroll
        eased = not (right % 1 or down % 1)  # a trackpad's small steps are smooth already
        if wheel_zooms and widget.wheel_zooms:
            widget.zoom(at, _ZOOM_PER_NOTCH ** clamp(down, -20, 20), eased)
        else:
            widget.scroll(
                at, right * widget.scroll_per_notch, down * widget.scroll_per_notch, eased
            )

    def _scroller_of(self, widget: Widget) -> Widget:
        widget = widget.scrolled_by or widget
        is_free = not (widget.scrolls or widget.draggable)
        return self._overflow if self.popup and self._overflow.scrolls and is_free else widget

    def _move_focus(self, by: int) -> None:
        order = [widget for widget in self.widgets if widget.focusable]
        if self.focused in order:
            self.focused = order[(order.index(self.focused) + by) % len(order)]
        elif order:
            first = next((widget for widget in order if widget.focused_first), order[0])
            self.focused = first if by > 0 else order[-1]

    def _draw_layer(self, canvas: Canvas, widgets: Sequence[Widget], pointer: Point | None) -> None:
        hovered, toward, at_rest = self.hovered, self._motion.toward, Interaction(pointer=pointer)

        def draw(*parts: Widget) -> None:
            for part in parts:
                interaction = at_rest
                if part.focusable:
                    hover = toward((part, "hover"), part is hovered)
                    press = toward((part, "press"), part is self._pressed)
                    if hover or press or part is self.focused:
                        interaction = Interaction(hover, press, pointer, part is self.focused)
                part.draw(canvas, interaction)

        layer = self._layers[widgets is not self._page]
        for group in layer.groups(widgets):
            if isinstance(group, CachedBar):
                pointed = hovered in (parts := group.static_parts) and (hovered, self._pressed)
                group.draw_static_parts(canvas, pointed, partial(draw, *parts))
            elif isinstance(group, _Buttons):
                pointed = hovered in group.parts and (hovered, self._pressed)
                looks = [(each.rect, each.kind, each.state()) for each in group.parts]
                group.cache.draw(
                    canvas, canvas.bounds, (looks, pointed), partial(draw, *group.parts)
                )
            else:
                draw(group)
        state = widgets, self.focused, self.focused and self.focused.rect
        paint = partial(self._draw_rings, canvas, widgets)
        layer.rings.draw(canvas, canvas.bounds, state, paint)

    def _draw_rings(self, canvas: Canvas, widgets: Sequence[Widget]) -> None:
        toward = self._motion.toward
        for widget in widgets:
            if widget.focusable and (focus := toward((widget, "focus"), widget is self.focused)):
                ring = widget.rect.inset(-3)
                with canvas.faded(focus):
                    canvas.outline(ring, canvas.theme.accent, widget.radius + 3, width=2)

    def _draw_tip(self, canvas: Canvas) -> None:
        """Draws the focused or hovered control's tooltip, after a pause and until it is used."""
        widget = self.focused or self.hovered
        if widget is not self._tip_for:
            self._tip_for, self._tip_due = widget, self._motion.now + TIP_DELAY
        if self._pressed or self.field:
            self._tip_due = None
        if widget and self._tip_due is not None and (tip := widget.tip()):
            opacity = self._motion.progress(self._tip_due, QUICK)
            if opacity:
                with canvas.faded(opacity):
                    draw_tip(canvas, tip, widget.rect)
