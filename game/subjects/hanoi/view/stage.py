"""The Hanoi stage: passes pointer events to the hand, and draws the game."""

from collections.abc import Callable
from typing import NamedTuple

from game.core.i18n import _
from game.core.timeline import Moment
from game.subjects.hanoi.model.calls import LineEvent
from game.subjects.hanoi.model.rules import Move, Position, peg_name
from game.subjects.hanoi.model.timeline import HanoiTimeline
from game.subjects.hanoi.view import labels, view
from game.subjects.hanoi.view.bird import draw_bird
from game.subjects.hanoi.view.code_position import CodePosition
from game.subjects.hanoi.view.companion import Companion
from game.subjects.hanoi.view.hand import Grip, Hand
from game.subjects.hanoi.view.state_map import StateMap
from game.subjects.hanoi.view.tween import DROPPED, AnimationFrame, animation_frame
from game.ui.canvas import Canvas
from game.ui.commands import Command
from game.ui.events import Cursor, MouseButton
from game.ui.geometry import Point, Rect, clamp
from game.ui.motion import GENTLE, ease_in_out, ease_out
from game.ui.theme import CARD_RADIUS, Color, mix
from game.ui.widgets.buttons import icon_button
from game.ui.widgets.widget import Interaction, Widget
from game.workbench.finish import FinishCard, draw_confetti
from game.workbench.legend import Legend, Swatch
from game.workbench.scoreboard import Figure, draw_scoreboard

# In a narrower stage, the goal goes under the scoreboard.
_NARROWEST_FOR_BOTH, _SCORE_HEIGHT = 560, 60
_SHORTEST_FOR_BOTH = 280  # a phone's open sheet leaves less, and then the scoreboard goes
_SHORTEST_PEGS = 150  # under the finish card


class HanoiViewState(NamedTuple):
    timeline: HanoiTimeline
    moment: Moment
    code_position: CodePosition
    won_at: float | None  # when the player made the winning move, while that move shows
    stars_won: int
    reversing: bool
    too_fast_for_bird: bool  # too fast for the bird to be seen
    hint: Move | None
    score: list[Figure]  # empty while the scoreboard is hidden
    large_map: bool
    hiding_answer: bool  # the next move, which the user is to predict
    shows_solution: bool

    @property
    def state_map(self) -> StateMap:
        (position, phase), made = self.moment, self.code_position.made
        by_bird = phase and self.timeline.step(position).stack
        carried = 0 if made > position else ease_in_out(phase / (DROPPED if by_bird else 1))
        shows_route = self.shows_solution and not self.hiding_answer
        return StateMap(self.timeline, made, carried, shows_route)

    @property
    def position(self) -> Position:
        return self.timeline.state(self.code_position.made)


class HanoiStage(Widget):
    radius = CARD_RADIUS

    def __init__(
        self,
        hand: Hand,
        view_state: Callable[[], HanoiViewState],
        finish: FinishCard,
        close_map: Command,
    ) -> None:
        self._hand = hand
        self._view_state = view_state
        self._finish = finish
        self._map_area = Rect()
        self._close_map = icon_button(close_map)
        self._companion = Companion()

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        view_state = self._view_state()
        is_tall = canvas.is_compact and rect.height > rect.width
        cut, side = (rect.cut_top, rect.height) if is_tall else (rect.cut_right, rect.width)
        self._map_area, pegs = cut(round(side * 0.55) if view_state.large_map else 0)
        card = self._finish.place(canvas, rect)
        if card and canvas.is_compact and view_state.won_at is not None:
            spare = max(0, pegs.height - _SHORTEST_PEGS)
            covered = clamp(self._finish.rect.bottom - pegs.y, 0, spare)
            # They make way once the last disk has landed.
            share = ease_out(canvas.motion.progress(view_state.won_at + GENTLE, GENTLE))
            pegs = pegs.cut_top(round(covered * share))[1]
        self._hand.fit(pegs, view_state.timeline.puzzle)
        placed = super().place(canvas, rect)
        if view_state.large_map:
            corner = rect.inset(12).cut_top(canvas.control_height)[0]
            placed += self._close_map.place(
                canvas, corner.cut_right(self._close_map.width(canvas))[0]
            )
        return placed + card

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        view_state, hand, layout = self._view_state(), self._hand, self._hand.layout
        timeline, line = view_state.timeline, view_state.code_position.line
        puzzle = timeline.puzzle
        canvas.rect(self.rect, canvas.theme.panel, self.radius)
        if view_state.large_map:
            self._draw_map(canvas, view_state)
        is_stacked = not timeline.setup.watching and layout.area.width < _NARROWEST_FOR_BOTH
        has_room = not is_stacked or layout.area.height >= _SHORTEST_FOR_BOTH
        if (flag := puzzle.goal.tower_peg()) is None and view_state.won_at is None:
            labels.draw_goal(canvas, layout, puzzle, _SCORE_HEIGHT * is_stacked * has_room)
        if view_state.score and has_room:
            right = (
                labels.goal_box(layout).x if flag is None and not is_stacked else layout.area.right
            )
            draw_scoreboard(canvas, layout.area, view_state.score, right)
        aim = hand.aim(interaction.pointer)
        view.draw_pegs(canvas, layout, flag, self._draw_lanes(canvas, aim))
        labels.draw_rule(canvas, layout, puzzle.rule)
        if timeline.setup.watching:
            frame = line.stack[-1] if line and not view_state.hiding_answer else None
            roles = frame.call.roles(frame.part) if frame else {}
            labels.draw_stacks(canvas, layout, view_state.position, roles, puzzle.rule)
        elif has_room or view_state.won_at is None:  # or the finish card is over them
            labels.draw_keys(canvas, layout)
        self._draw_landings(canvas, aim)
        with canvas.clipped(self.rect):
            self._draw_hint(canvas, view_state)
            has_bird = self._draw_disks(canvas, view_state)
            if not (has_bird or timeline.setup.watching):
                self._draw_companion(canvas, view_state, aim)
            if view_state.won_at is not None:
                source = layout.flag_top(puzzle.goal.peg_of(1))
                draw_confetti(
                    canvas, source, layout.zoom, view_state.won_at + GENTLE, view_state.stars_won
                )

    def targets(self) -> list[tuple[str, Rect]]:
        view_state, layout = self._view_state(), self._hand.layout
        text = _("Peg {peg}. From the bottom it has: {now}. Its goal is: {goal}.")

        def about(peg: int) -> str:
            positions = view_state.position, view_state.timeline.puzzle.goal
            now, goal = (" ".join(map(str, it.stack(peg))) or _("no disk") for it in positions)
            return text.format(peg=peg_name(peg), now=now, goal=goal)

        return [(about(peg), layout.lane(peg)) for peg in layout.pegs]

    def cursor(self, at: Point) -> Cursor:
        peg = self._hand.layout.peg_at(at)
        useful = peg is not None and (self._hand.held or self._view_state().position.top(peg))
        return Cursor.HAND if useful else Cursor.ARROW

    def press(self, at: Point, button: MouseButton) -> None:
        self._hand.press(at)

    def drag(self, to: Point) -> None:
        self._hand.drag(to)

    def release(self, at: Point) -> None:
        self._hand.release(at)

    def cancel(self) -> None:
        self._hand.cancel_gesture()

    def _draw_disks(self, canvas: Canvas, view_state: HanoiViewState) -> bool:
        """Returns True if the bird is in the picture, as it is for the solver's own moves."""
        hand, layout, toward = self._hand, self._hand.layout, canvas.motion.toward
        dragged = hand.held.disk if hand.held and hand.held.grip is Grip.DRAGGED else None
        disk_centres = hand.disk_centres()
        birdless = view_state.too_fast_for_bird or view_state.hiding_answer
        scene = AnimationFrame(disk_centres)
        if not birdless:
            scene = animation_frame(layout, view_state.timeline, view_state.moment)
        turned = toward((self, "turned"), -1 if view_state.reversing else 1)
        if scene.bird:  # it faces the way that it flies, in reverse too
            scene = scene._replace(bird=scene.bird._replace(facing=scene.bird.facing * turned))
        made, line = view_state.code_position
        if line and line.event is LineEvent.MOVING and scene.arc:
            labels.draw_pop_and_push(
                canvas, layout, view_state.timeline.step(made).move, scene.arc_opacity
            )
        tilts = {disk: toward(("tilt", disk), 3 * (disk == dragged)) for disk in disk_centres}
        view.draw_animation_frame(canvas, layout, scene._replace(disk_centres=disk_centres), tilts)
        if not layout.numbered:
            labels.draw_disk_numbers(canvas, layout, disk_centres)
        return scene.bird is not None

    def _draw_hint(self, canvas: Canvas, view_state: HanoiViewState) -> None:
        opacity = canvas.motion.toward((self, "hint"), view_state.hint is not None, GENTLE)
        if view_state.hint and not self._hand.held:
            layout, color = self._hand.layout, canvas.theme.path
            with canvas.faded(opacity):
                view.draw_move(canvas, layout, view_state.position, view_state.hint, color)

    def _draw_map(self, canvas: Canvas, view_state: HanoiViewState) -> None:
        theme = canvas.theme
        shortest = Swatch(_("Shortest solution from here"), theme.good, icon="ellipsis")
        key = [
            Swatch(_("Moves made"), theme.path, icon="minus"),
            *[shortest] * view_state.shows_solution,
            Swatch(_("Goal"), theme.error, hollow=True),
        ]
        legend = Legend(canvas, key * (self._map_area.width > 260), self._map_area)
        legend.draw(canvas)
        view_state.state_map.draw(
            canvas, self._map_area.cut_bottom(legend.height)[1].inset(14, 4).moved(0, 6)
        )

    def _draw_companion(self, canvas: Canvas, view_state: HanoiViewState, aim: int | None) -> None:
        held, layout = self._hand.held, self._hand.layout
        pose = self._companion.pose(
            canvas.motion,
            layout,
            self._hand.disk_centres(),
            flag=view_state.timeline.puzzle.goal.tower_peg(),
            held=held.disk if held else None,
            busy_pegs={held.source, aim} if held else set(),
            hint=None if held else view_state.hint,
            won_at=view_state.won_at,
        )
        draw_bird(canvas, pose, layout.bird_zoom * 0.85)

    def _draw_lanes(self, canvas: Canvas, aim: int | None) -> dict[int, Color]:
        """Lights the peg that the held disk is aimed at. Returns the colour for each peg."""
        theme, held, toward = canvas.theme, self._hand.held, canvas.motion.toward
        colors = {}
        for peg in self._hand.layout.pegs:
            offered = held is not None and peg != held.source
            legal = offered and held is not None and not held.refusal(peg)
            good = toward(("welcome", peg), legal * (1 if peg == aim else 0.35))
            bad = toward(("barred", peg), offered and not legal and peg == aim)
            if good or bad:
                glow = mix(mix(theme.panel, theme.good, 0.09 * good), theme.error, 0.09 * bad)
                canvas.rect(self._hand.layout.lane(peg), glow, 16)
            colors[peg] = mix(mix(theme.line, theme.good, 0.55 * good), theme.error, 0.55 * bad)
        return colors

    def _draw_landings(self, canvas: Canvas, aim: int | None) -> None:
        held, layout = self._hand.held, self._hand.layout
        for peg in self._hand.layout.pegs:
            offered = held is not None and peg != held.source
            opacity = canvas.motion.toward(("landing", peg), offered * (1 if peg == aim else 0.6))
            if held and offered:
                spot = layout.landing(held.position, peg)
                with canvas.faded(opacity):
                    if held.refusal(peg):
                        view.draw_ban(canvas, layout, spot)
                    else:
                        view.draw_landing(canvas, layout, held.disk, spot, canvas.theme.good)
