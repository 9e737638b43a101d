"""What a subject gives the workbench for one scene: a controller, and its optional extras."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, Protocol, TypeVar

from game.core.files.earlier_work import Worth
from game.core.files.source import Source
from game.core.history import Packer, uncompressed_packer
from game.core.player import Pace
from game.core.timeline import HasTime
from game.student.code import OwnCode
from game.ui.canvas import Canvas
from game.ui.commands import Command, Section
from game.ui.geometry import Rect
from game.ui.theme import Theme
from game.ui.widgets.buttons import Button
from game.ui.widgets.dialog import Task
from game.ui.widgets.toolbar import Toolbar
from game.ui.widgets.widget import Widget
from game.workbench.cards import Card
from game.workbench.legend import Legend
from game.workbench.own_code.user_code import UserCode
from game.workbench.predict import Question
from game.workbench.scoreboard import GameBar
from game.workbench.status import Status
from game.workbench.transport import RunAction
from game.workbench.undo import Reason

Setup = TypeVar("Setup")


@dataclass(frozen=True)
class Quiz:
    """What Predict asks."""

    should_ask: Callable[[int], bool]  # about the step that starts at a position
    why_not: Callable[[], str | None] = lambda: None
    is_offered: Callable[[], bool] = lambda: True  # by a button beside the sentence
    # A question with choices, and the legend that they cover. Without it, the stage takes answers.
    choices: tuple[Callable[[], Question], Callable[[], Legend]] | None = None


@dataclass(frozen=True)
class Play(Generic[Setup]):
    """A game that the user plays on the stage."""

    bar: Callable[[], GameBar | None] = lambda: None  # replaces the playback controls
    unfinished: Callable[[Setup], str | None] = lambda _setup: None  # gives the puzzle's key


@dataclass(frozen=True)
class Work(Generic[Setup]):
    """How undo, the autosave and Earlier work treat a setup."""

    pack: Packer[Setup] = field(default_factory=lambda: uncompressed_packer(lambda _setup: 300))
    edits_in: Callable[[Setup], object] = lambda setup: setup  # what only an edit changes
    is_worth_keeping: Callable[[Setup], bool] = lambda _setup: True  # the user would miss it
    # These two are asked about a new setup, just before it replaces the one on the stage.
    worth_after: Callable[[Setup, Reason], Worth] = lambda _setup, _reason: Worth.MADE
    discards_much: Callable[[Setup, Reason], bool] = lambda _setup, _reason: False
    # Says whether the user has made more on a lesson's page than a task would ask for.
    goes_beyond: Callable[[Setup], bool] = lambda _start: False
    # Returns a setup that nobody has chosen, such as a blank board, in the screen's shape.
    shaped: Callable[[Setup], Setup] = lambda setup: setup
    position: Callable[[], int] | None = None  # the step to remember, if not the player's
    # What must be worked out before it can be saved, with a title that is marked with N_.
    pending: Callable[[], tuple[str, Task] | None] = lambda: None


class OwnFiles(NamedTuple):
    """The files that a scene opens although they hold no whole scene, such as boards."""

    read: Callable[[Source], Callable[[], None]]  # on any thread; its result shows the file
    last_name: Callable[[], str]  # of the file that it opened last, which must stay as it is
    opening: Sequence[Command]  # for the File menu
    copying: Sequence[Command]


@dataclass(frozen=True)
class Extras(Generic[Setup]):
    """The parts that a scene may do without."""

    work: Work[Setup] = field(default_factory=Work)
    play: Play[Setup] = field(default_factory=Play)
    quiz: Quiz | None = None
    code: UserCode[Setup] | None = None
    files: OwnFiles | None = None
    # Is offered Python that arrives while the scene shows, and says whether it took it.
    take_code: Callable[[OwnCode], bool] = lambda _code: False

    run_action: Callable[[], RunAction] | None = None
    count: Callable[[], int] | None = None  # the step number that the transport shows
    count_for_sound: Callable[[], int] | None = None  # a step sounds whenever this changes
    go_to: Callable[[int], None] | None = None  # a step that the user typed
    marks: Callable[[], Sequence[int]] = tuple  # the positions that the scrubber marks

    place_stage: Callable[[Canvas, Rect], list[Widget]] | None = None  # with what is around it
    least_stage_height: Callable[[], float] = lambda: 0  # above a lesson's page, on a phone
    side_panel: Callable[[], Widget | None] = lambda: None  # shown in place of the inspector
    button: Callable[[], Button | None] = lambda: None  # shown in place of Predict's
    status: Callable[[Theme], Status | None] = lambda _theme: None  # while the cards don't show
    fade_key: Callable[[], Hashable] = lambda: None
    has_svg: bool = False  # its stage can be exported as a vector picture

    update: Callable[[HasTime], None] = lambda _has_time: None  # before the timeline computes
    is_busy: Callable[[], bool] = lambda: False
    tick: Callable[[float], None] = lambda _seconds: None
    cancel_gesture: Callable[[], bool] = lambda: False
    # Resets its controls for a lesson, and returns a function that restores them.
    reset_controls: Callable[[], Callable[[], None]] = lambda: lambda: None


class Controller(Protocol[Setup]):
    """It is made from its workbench, and changes its setup only through `Workbench.load`."""

    @property
    def setup(self) -> Setup: ...

    @property
    def stage(self) -> Widget: ...

    @property
    def toolbar(self) -> Toolbar: ...

    @property
    def shortcuts(self) -> Sequence[Section]: ...

    @property
    def extras(self) -> Extras[Setup]: ...

    def show(self, setup: Setup, position: int, reason: Reason) -> None:
        """Makes the timeline of a setup, and gives it to the player."""

    def pace(self) -> Pace: ...

    def sentence(self) -> str:
        """Returns the sentence that explains this moment. Text between a pair of ** is bold."""

    def cards(self, theme: Theme) -> Sequence[Card]: ...


def code_work(code_of: Callable[[Setup], OwnCode]) -> Work[Setup]:
    """Returns the rules for work that is mostly its code. Pasted code is nowhere else."""
    return Work(
        uncompressed_packer(lambda setup: 300 + len(code_of(setup).source)),
        is_worth_keeping=lambda setup: bool(code_of(setup).source),
        worth_after=lambda setup, _reason: Worth.SMALL if code_of(setup).file else Worth.MADE,
    )
