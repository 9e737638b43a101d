"""The player's hand: picking a disk up and putting it down, by mouse or by key.

A move counts the instant that it is made. The disk's flight only follows it, so input never waits.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, Protocol

from game.core.i18n import _
from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.model.rules import Move, Position, Rule, peg_name
from game.subjects.hanoi.view.peg_layout import DiskCentres, PegLayout
from game.ui.geometry import Point, Rect, along, between, lerp
from game.ui.messages import Tone
from game.ui.motion import ease_in_out, ease_out
from game.ui.services import Services

_DRAG_THRESHOLD = 8
_SHORT_FLIGHT, _LONG_FLIGHT, _BOUNCE_SECONDS = 0.16, 0.32, 0.14


class HandHost(Protocol):
    """The game that the hand plays."""

    services: Services

    def resting_centres(self, layout: PegLayout) -> DiskCentres:
        """Returns where the disks would be if the hand held none."""

    def position_at_rest(self) -> Position | None:
        """Returns the position of the disks, or None while playback is changing it."""

    def stop_at_whole_move(self) -> Position:
        """Stops any playback at a whole move, and returns the position of the disks."""

    def lifted(self) -> None: ...

    def make(self, move: Move) -> None: ...


class Grip(Enum):
    PRESSED = auto()  # the button is down, and this may yet be a click or a drag
    DRAGGED = auto()
    LIFTED = auto()  # waiting over its peg for a second click or key
    PRESSED_AGAIN = auto()  # lifted, and a click now puts it back


@dataclass
class Held:
    disk: int
    position: Position
    rule: Rule
    grip: Grip
    pointer: Point = (0, 0)
    offset: Point = (0, 0)  # from the pointer to the disk's centre
    buried: bool = False  # the press was on a disk further down

    @property
    def source(self) -> int:
        return self.position.peg_of(self.disk)

    @property
    def dragged_to(self) -> Point:
        return self.pointer[0] + self.offset[0], self.pointer[1] + self.offset[1]

    def refusal(self, peg: int) -> str | None:
        return self.position.refusal(Move(self.disk, self.source, peg), self.rule)


class _Flight(NamedTuple):
    origin: Point
    began: float


class Hand:
    def __init__(self, host: HandHost, puzzle: Puzzle) -> None:
        self._host = host
        self._flights: dict[int, _Flight] = {}
        self.layout = PegLayout(Rect(0, 0, 930, 584), puzzle.disks, puzzle.pegs)
        self._rule = puzzle.rule
        self.held: Held | None = None

    def fit(self, area: Rect, puzzle: Puzzle) -> None:
        self._rule, layout = puzzle.rule, self.layout
        if (area, puzzle.disks, puzzle.pegs) != (layout.area, layout.disks, len(layout.pegs)):
            self.layout = PegLayout(area, puzzle.disks, puzzle.pegs)
            self._flights.clear()

    def disk_centres(self) -> DiskCentres:
        """Returns where every disk is drawn, with those in the air last."""
        disk_centres = self._host.resting_centres(self.layout)
        held = self.held
        if held and held.grip is not Grip.PRESSED:
            del disk_centres[held.disk]
            disk_centres[held.disk] = (
                held.dragged_to if held.grip is Grip.DRAGGED else self.layout.above(held.source)
            )
        for disk, flight in list(self._flights.items()):
            disk_centres[disk] = self._in_flight(disk, flight, disk_centres.pop(disk))
        return disk_centres

    @contextmanager
    def flights(self) -> Iterator[DiskCentres]:
        """Lets the disks that a sudden change moves fly to their new places. Gives the old ones."""
        yield (before := self.disk_centres())
        after = self.disk_centres()
        if before.keys() == after.keys():
            for disk, origin in before.items():
                if math.dist(origin, after[disk]) > 0.5:
                    self._flights[disk] = _Flight(origin, self._host.services.motion.now)

    def update(self) -> None:
        """Drops the held disk if the transport has changed the position since it was lifted."""
        if self.held and self.held.position != self._host.position_at_rest():
            self.cancel_gesture()

    def choose(self, peg: int) -> None:
        """Takes a disk from a peg chosen by key, or puts the held disk on that peg."""
        self.update()
        with self.flights():
            if self.held:
                self._put(self.held, peg)
            else:
                self._take(peg, Grip.LIFTED)

    def press(self, at: Point) -> None:
        self.update()
        peg = self.layout.peg_at(at)
        with self.flights() as before:
            if self.held and peg == self.held.source:
                self.held.grip = Grip.PRESSED_AGAIN
            elif self.held:
                self._put(self.held, peg)
            elif peg is not None:
                self._take(peg, Grip.PRESSED)
            if held := self.held:
                self._grip_at(held, at, before)

    def drag(self, to: Point) -> None:
        held = self.held
        if held and held.grip is Grip.DRAGGED:
            held.pointer = to
        elif held and math.dist(held.pointer, to) > _DRAG_THRESHOLD:
            with self.flights():
                held.grip, held.pointer = Grip.DRAGGED, to
                if held.buried:
                    self.held = None
                    self._refuse(_("Only the top disk of a peg can move."))

    def release(self, at: Point) -> None:
        self.update()
        self.drag(at)
        if held := self.held:
            with self.flights():
                if held.grip is Grip.PRESSED:
                    held.grip = Grip.LIFTED
                else:
                    self._put(held, self.aim(at) if held.grip is Grip.DRAGGED else None)

    def cancel_gesture(self) -> bool:
        """Puts any held disk back. Returns True if there was one."""
        with self.flights():
            held, self.held = self.held, None
        return held is not None

    def aim(self, pointer: Point | None) -> int | None:
        """Returns the peg that a release or a click would choose."""
        if self.held and self.held.grip is Grip.DRAGGED:
            pointer = self.held.dragged_to[0], self.held.pointer[1]
        return None if pointer is None else self.layout.peg_at(pointer)

    def _grip_at(self, held: Held, at: Point, centres: DiskCentres) -> None:
        pressed = {d for d, spot in centres.items() if self.layout.disk_rect(d, spot).holds(at)}
        x, y = centres[held.disk] if held.disk in pressed else at
        held.pointer, held.offset = at, (x - at[0], y - at[1])
        stack = held.position.stack(held.source)
        held.buried = held.disk not in pressed and not pressed.isdisjoint(stack)

    def _take(self, peg: int, grip: Grip) -> None:
        position = self._host.stop_at_whole_move()
        if disk := position.top(peg):
            self.held = Held(disk, position, self._rule, grip)
            self._host.lifted()
        else:
            text = _("Peg {peg} is empty. Start from a peg that has a disk.")
            self._refuse(text.format(peg=peg_name(peg)))

    def _put(self, held: Held, peg: int | None) -> None:
        self.held = None
        if peg is None or peg == held.source:
            return
        if reason := held.refusal(peg):
            self._refuse(reason)
        else:
            self._host.make(Move(held.disk, held.source, peg))

    def _refuse(self, reason: str) -> None:
        self._host.services.messages.show(reason, Tone.REFUSAL)

    def _in_flight(self, disk: int, flight: _Flight, to: Point) -> Point:
        dragged = self.held and self.held.disk == disk and self.held.grip is Grip.DRAGGED
        far = not dragged and abs(flight.origin[0] - to[0]) >= self.layout.lane_width / 2
        motion, seconds = self._host.services.motion, _LONG_FLIGHT if far else _SHORT_FLIGHT
        lands = not (self.held and self.held.disk == disk)
        if (progress := motion.progress(flight.began, seconds)) == 1:
            bounce = motion.progress(flight.began + seconds, _BOUNCE_SECONDS) if lands else 1
            if bounce == 1:
                del self._flights[disk]
            # A smaller disk is lighter, and bounces higher.
            height = self.layout.disk_height * lerp(0.24, 0.08, disk / self.layout.disks)
            return to[0], to[1] - height * 4 * bounce * (1 - bounce)
        if dragged:
            return between(flight.origin, to, ease_out(progress))
        # A falling disk is still moving fast when it lands.
        falling = ease_in_out(0.75 * progress) / ease_in_out(0.75)
        return along(self.layout.route(flight.origin, to), falling if lands else ease_out(progress))
