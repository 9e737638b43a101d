"""A whole subject, as small as one can be. `test_adding_a_subject.py` registers it."""

from dataclasses import dataclass

from game.core.document import Document, Format
from game.core.player import Pace
from game.core.timeline import Timeline
from game.ui.commands import Command, Section
from game.ui.fonts import HEADING
from game.ui.widgets.buttons import Button
from game.ui.widgets.toolbar import Toolbar
from game.ui.widgets.widget import Widget
from game.workbench.cards import Card, Figures
from game.workbench.controller import Extras
from game.workbench.request import Request, Subcommand
from game.workbench.scene import Thumbnail
from game.workbench.subject import Subject
from game.workbench.tab import Fact, SceneType, Tab
from game.workbench.undo import Reason
from game.workbench.values import Flag, positive


@dataclass
class Countdown(Timeline):
    """Its setup is the number that it starts from."""

    start: int

    @property
    def length(self):
        return self.start

    def state(self, position):
        return self.start - position

    def step(self, position):
        return -1


class CountdownRequest(Request):
    scene = "countdown"

    def __init__(self, flags, saved):
        super().__init__(flags, saved)
        self._start = flags.top or (saved.content if saved else 3)

    def document(self, step):
        return Document(self.scene, self._start, step)

    def report(self, step):
        return {"scene": self.scene, "left": Countdown(self._start).state(min(step, self._start))}


class CountdownStage(Widget):
    def __init__(self, left):
        self._left = left

    def draw(self, canvas, interaction):
        canvas.text(f"{self._left()} to go", self.rect.centre, HEADING, canvas.theme.text)


class CountdownController:
    extras = Extras()

    def __init__(self, bench):
        self._bench, self.stage = bench, CountdownStage(self.left)
        higher = Command("Higher", lambda: bench.load(self.setup + 1, Reason.EDIT))
        self.toolbar = Toolbar(bench.services.host, [Button(higher)], [])
        self._keys = Section("Countdown", bench.undo.commands)
        self.show(3, 0, Reason.RESTORE)

    @property
    def shortcuts(self):
        return self._keys, self._bench.playback_keys

    def show(self, setup, position, reason):
        self.setup = setup
        self._bench.player.load(Countdown(setup), position)

    def pace(self):
        return Pace(1, 2, 4)

    def left(self):
        return self._bench.player.timeline.state(self._bench.moment.begun)

    def sentence(self):
        return f"It is at **{self.left()}**."

    def cards(self, theme):
        return [Card("start", "Start", Figures([(str(self.setup), "at first")]))]


SCENE = SceneType(
    "countdown",
    "Countdown",
    CountdownController,
    lambda start: Thumbnail(f"From {start}", lambda canvas, rect: None),
    {"left": Fact(int, CountdownController.left)},
    ["start"],
)
TAB = Tab(
    "Countdown",
    [SCENE],
    "Count down to zero.",
    lambda: lambda canvas, rect, seconds: None,
    lambda controller, home: [Command("Count", home.show)],
)
SUBJECT = Subject(
    {"countdown": Format(lambda fields: fields.count("top"), lambda top: {"top": top}, "top")},
    [
        Subcommand(
            "countdown", "count down", lambda: [Flag("--top", "N", positive, "")], CountdownRequest
        )
    ],
    lambda: TAB,
)
