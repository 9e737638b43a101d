"""Describes the controls to `page/mirror.js`, which puts an HTML element over each.

A screen reader uses those, and a text field's element brings up the phone's keyboard.
"""

import json
from itertools import count
from typing import Any

from game.core.i18n import _, language
from game.ui.events import MouseButton, Press, Release, Signal
from game.ui.geometry import Rect
from game.ui.theme import DARK
from game.ui.widgets.buttons import Button
from game.ui.widgets.menus import Dropdown
from game.ui.widgets.slider import Slider
from game.ui.widgets.text_field import TextField
from game.ui.widgets.widget import Widget
from game.workbench.shell.shell import Shell

_Control = tuple[Widget, int | None]  # with the index of one of its targets


class Mirror:
    def __init__(self, shell: Shell, mirror: Any) -> None:
        self._shell, self._mirror = shell, mirror
        self._counter = count(1)
        self._numbers: dict[_Control, int] = {}
        self._sent = ""

    def update(self) -> None:
        shell, controls = self._shell, self._shell.controls
        described: dict[_Control, dict[str, object]] = {}
        for widget in controls.widgets:
            if widget.focusable:
                described[widget, None] = _described(widget) | {"box": self._box(widget.rect)}
            for index, (label, rect) in enumerate(widget.targets()):
                target = {"role": "button", "label": label, "isTarget": True}
                described[widget, index] = target | {"box": self._box(rect)}
        self._numbers = {each: self._numbers.get(each) or next(self._counter) for each in described}
        bench, theme = shell.scenes.bench, shell.preferences.theme
        state = {
            "controls": [about | {"id": self._numbers[each]} for each, about in described.items()],
            "focused": controls.focused and self._numbers.get((controls.focused, None)),
            "popup": controls.popup and self._box(controls.popup.rect),
            "status": shell.messages.current
            or (bench.sentence().replace("**", "") if bench else ""),
            "isPlaying": bool(bench and bench.player.playing),
            "keys": [
                key for part in shell.shortcuts for each in part.commands for key in each.keys
            ],
            "title": "Stepwell" if shell.scenes.current is shell.home else self._title(),
            "language": language(),
            "colors": {name: getattr(theme, name) for name in ("background", "panel", "text")},
            "isDark": theme is DARK,
        }
        if (text := json.dumps(state)) != self._sent:
            self._sent = text
            self._mirror.update(text)

    def act(self, action: str, number: int, value: Any = None) -> None:
        """Does what was done to an element, unless its control has gone since."""
        shell, controls = self._shell, self._shell.controls
        widget, target = next((it for it, at in self._numbers.items() if at == number), (None, 0))
        shell.handle(Signal.EXPOSED)
        if widget is None or widget not in controls.widgets:
            return
        if action == "focus":
            controls.focused = widget if target is None else None
        elif action == "blur" and controls.focused is widget:
            controls.focused = None
        elif action == "click" and target is None:
            widget.activate(controls)
        elif action == "click" and target is not None and target < len(widget.targets()):
            at = widget.targets()[target][1].centre
            for event in Press(at, MouseButton.LEFT), Release(at, MouseButton.LEFT):
                shell.handle(event)
            shell.handle(Signal.POINTER_LEFT)
        elif action == "input" and isinstance(widget, TextField):
            widget.fill("")
            widget.type_in(value)
        elif action == "input" and isinstance(widget, Slider):
            widget.slide(float(value) / 100)

    def _title(self) -> str:
        return f"{_(self._shell.scenes.current.title)} · Stepwell"

    def _box(self, rect: Rect) -> list[int]:
        return [round(part * self._shell.screen.zoom) for part in rect]


def _described(widget: Widget) -> dict[str, object]:
    about = tip.text if (tip := widget.tip()) else ""
    if isinstance(widget, Button):
        command, why_not = widget.command, widget.command.why_not()
        return {
            "role": "button",
            "label": command.title or about,
            "about": why_not or (command.description if command.about else ""),
            "isDisabled": why_not is not None,
            "isChosen": command.chosen(),
        }
    if isinstance(widget, Dropdown):
        return {"role": "button", "label": widget.title, "about": about, "hasPopup": True}
    if isinstance(widget, TextField):
        return {"role": "textbox", "label": about, "value": widget.text}
    if isinstance(widget, Slider):
        label = about or _("The step")
        return {"role": "slider", "label": label, "value": str(round(100 * widget.fraction()))}
    return {"role": "group", "label": about or _("The arrow keys move in this area")}
