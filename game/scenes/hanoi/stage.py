"""The Hanoi stage: takes the pointer to the hand, and shows the game with the hand in it."""

from collections.abc import Callable
from typing import NamedTuple

from game.algorithms.hanoi.rules import PEGS
from game.i18n import _, ngettext
from game.playback.hanoi import HanoiTimeline
from game.playback.timeline import Moment
from game.scenes.hanoi import panels, view
from game.scenes.hanoi.finish import FinishCard, draw_confetti
from game.scenes.hanoi.hand import Grip, Hand
from game.scenes.hanoi.tween import moves_made, tableau
from game.ui.canvas import Align, Canvas
from game.ui.events import MouseButton
from game.ui.fonts import SMALL, Face, Style
from game.ui.geometry import Point, Rect
from game.ui.motion import GENTLE
from game.ui.theme import CARD_RADIUS, Color, mix
from game.ui.widgets.widget import Cursor, Look, Widget


class Showing(NamedTuple):
    timeline: HanoiTimeline
    moment: Moment
    won_at: float | None  # when the player made the winning move, while that move shows
    reversing: bool


class HanoiStage(Widget):
    radius = CARD_RADIUS

    def __init__(self, hand: Hand, showing: Callable[[], Showing], finish: FinishCard) -> None:
        self._hand = hand
        self._showing = showing
        self._finish = finish

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        timeline, _moment, won_at, _reversing = self._showing()
        self._hand.fit(rect, timeline.setup.disks)
        placed = super().place(canvas, rect)
        if won_at is not None:
            self._finish.report(timeline.setup, timeline.length, won_at)
            placed += self._finish.place(canvas, rect)
        return placed

    def draw(self, canvas: Canvas, look: Look) -> None:
        timeline, moment, won_at, reversing = self._showing()
        hand, rack, setup = self._hand, self._hand.rack, timeline.setup
        made = moves_made(timeline, moment)
        canvas.rect(self.rect, canvas.theme.panel, self.radius)
        if not setup.watching and won_at is None:
            self._draw_score(canvas, made, setup.shortest)
        aim = hand.aim(look.pointer)
        view.draw_rack(canvas, rack, setup.goal_peg, self._draw_lanes(canvas, aim))
        roles = panels.roles(panels.open_calls(timeline, made))
        view.draw_peg_names(canvas, rack, roles if setup.watching else None)
        self._draw_landings(canvas, aim)

        dragged = hand.held.disk if hand.held and hand.held.grip is Grip.DRAGGED else None
        spots = hand.spots()
        tilts = {
            disk: canvas.motion.toward(("tilt", disk), 3 * (disk == dragged)) for disk in spots
        }
        scene = tableau(rack, timeline, moment)._replace(spots=spots)
        turned = canvas.motion.toward((self, "turned"), -1 if reversing else 1)
        if scene.bird:  # it faces the way that it flies, in reverse too
            scene = scene._replace(bird=scene.bird._replace(facing=scene.bird.facing * turned))
        with canvas.clipped(self.rect):
            view.draw_tableau(canvas, rack, scene, tilts)
            if won_at is not None:
                draw_confetti(canvas, rack.flag_top(setup.goal_peg), rack.zoom, won_at + GENTLE)

    def cursor(self, at: Point) -> Cursor:
        timeline, moment, *_rest = self._showing()
        peg = self._hand.rack.peg_at(at)
        useful = peg is not None and (self._hand.held or timeline.state(moment.position).top(peg))
        return Cursor.HAND if useful else Cursor.ARROW

    def press(self, at: Point, button: MouseButton) -> None:
        self._hand.press(at)

    def drag(self, to: Point) -> None:
        self._hand.drag(to)

    def release(self, at: Point) -> None:
        self._hand.release(at)

    def cancel(self) -> None:
        self._hand.let_go()

    def _draw_score(self, canvas: Canvas, moves: int, shortest: int) -> None:
        theme = canvas.theme
        figures = (moves, ngettext("move", "moves", moves)), (shortest, _("shortest"))
        spacing = max(84, canvas.measure(figures[1][1], SMALL) + 24)
        y = self.rect.y + min(40, 40 * self._hand.rack.zoom)
        for side, (value, caption) in zip((-0.5, 0.5), figures, strict=True):
            x = self.rect.centre_x + side * spacing
            canvas.text(f"{value:,}", (x, y), Style(Face.MONO, 24), theme.text, Align.CENTRE)
            canvas.text(caption, (x, y + 26), SMALL, theme.muted, Align.CENTRE)

    def _draw_lanes(self, canvas: Canvas, aim: int | None) -> dict[int, Color]:
        """Lights the peg that the held disk is aimed at. Returns the colour for each peg."""
        theme, held, toward = canvas.theme, self._hand.held, canvas.motion.toward
        colors = {}
        for peg in range(PEGS):
            offered = held is not None and peg != held.source
            legal = offered and held is not None and not held.refusal(peg)
            good = toward(("welcome", peg), legal * (1 if peg == aim else 0.35))
            bad = toward(("barred", peg), offered and not legal and peg == aim)
            if good or bad:
                glow = mix(mix(theme.panel, theme.good, 0.09 * good), theme.error, 0.09 * bad)
                canvas.rect(self._hand.rack.lane(peg), glow, 16)
            colors[peg] = mix(mix(theme.line, theme.good, 0.55 * good), theme.error, 0.55 * bad)
        return colors

    def _draw_landings(self, canvas: Canvas, aim: int | None) -> None:
        held, rack = self._hand.held, self._hand.rack
        for peg in range(PEGS):
            offered = held is not None and peg != held.source
            opacity = canvas.motion.toward(("landing", peg), offered * (1 if peg == aim else 0.6))
            if held and offered:
                spot = rack.slot(peg, len(held.position.stack(peg)))
                with canvas.faded(opacity):
                    if held.refusal(peg):
                        size = max(16, rack.disk_height * 0.6)
                        canvas.circle(spot, size * 0.62, canvas.theme.panel)
                        canvas.icon("ban", spot, size, canvas.theme.error)
                    else:
                        view.draw_landing(canvas, rack, held.disk, spot, canvas.theme.good)
