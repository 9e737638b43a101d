"""What is written round the pegs: names, roles, stacks, the rule, thin disks' numbers, the goal."""

from collections.abc import Mapping

from game.core.i18n import _
from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.model.rules import Move, Position, Rule, peg_name
from game.subjects.hanoi.view.peg_layout import DiskCentres, PegLayout
from game.subjects.hanoi.view.view import disk_color
from game.ui.canvas import Align, Canvas
from game.ui.fonts import CODE, LABEL, Face, Style
from game.ui.geometry import Rect, clamp, lerp
from game.ui.theme import INK


def draw_keys(canvas: Canvas, layout: PegLayout) -> None:
    """Draws the pegs' names as keys to press."""
    side = clamp(layout.label_height * 0.48, 18, 44)
    for peg in layout.pegs:
        key = Rect.around((layout.peg_x(peg), _name_y(layout)), side, side)
        canvas.rect(key, canvas.theme.raised, side / 4)
        style = Style(Face.STRONG, max(12, round(side / 2)))
        canvas.text(peg_name(peg), key.centre, style, canvas.theme.text, Align.CENTRE)


def draw_stacks(
    canvas: Canvas,
    layout: PegLayout,
    position: Position,
    roles: Mapping[int, str],
    rule: Rule = Rule.CLASSIC,
) -> None:
    """Draws each peg's name and role in the current call, above its disks written as a stack."""
    theme, name = canvas.theme, Style(Face.STRONG, round(clamp(layout.label_height / 4.2, 12, 20)))
    y = _name_y(layout) - name.size * 0.6
    style = CODE
    room = layout.lane_width - 18 if rule is Rule.CLASSIC else layout.lane_width / 2 - 20
    has_room = all(canvas.measure(role, style) <= room for role in roles.values())
    for peg in layout.pegs:
        x, role = layout.peg_x(peg), roles.get(peg, "") if has_room else ""
        width = canvas.text(peg_name(peg), (x, y), name, theme.text, Align.CENTRE)
        canvas.text(role, (x + width / 2 + 5, y), style, theme.accent)
        stack = _stack_text(position.stack(peg), int((layout.lane_width - 8) / (style.size * 0.6)))
        canvas.text(stack, (x, y + name.size + 5), style, theme.muted, Align.CENTRE)


def draw_pop_and_push(canvas: Canvas, layout: PegLayout, move: Move, opacity: float) -> None:
    """Draws pop() and push() by the tops of a move's pegs, on the sides that face each other."""
    if layout.lane_width < 80:  # they would run into the next peg
        return
    way = 1 if move.target > move.source else -1
    texts = (move.source, "pop()", way), (move.target, f"push({move.disk})", -way)
    with canvas.faded(opacity):
        for row, (peg, text, side) in enumerate(texts):
            cramped = layout.lane_width * abs(move.target - move.source) < 150
            at = (
                layout.peg_x(peg) + side * (layout.base.height / 2 + 8),
                layout.peg_top + (6 if layout.numbered else -8) + 15 * row * cramped,
            )
            canvas.text(text, at, CODE, canvas.theme.muted, Align.LEFT if side > 0 else Align.RIGHT)


def draw_rule(canvas: Canvas, layout: PegLayout, rule: Rule) -> None:
    """Draws arrows between the pegs' names, to show which moves are allowed."""
    if rule is Rule.CLASSIC:
        return
    ink, y = canvas.theme.muted, _name_y(layout) - layout.label_height * 0.14
    for gap in (1, 2) if rule is Rule.ADJACENT else (0, 1, 2, 3):
        x = layout.base.x + layout.lane_width * clamp(gap, 0.14, 2.86)
        canvas.icon("move-horizontal" if rule is Rule.ADJACENT else "move-right", (x, y), 20, ink)
        if gap in (0, 3) and layout.lane_width >= 80:  # from the last peg to the first
            canvas.text(
                peg_name(0 if gap else 2), (x + (18 if gap else -18), y), CODE, ink, Align.CENTRE
            )


def draw_disk_numbers(canvas: Canvas, layout: PegLayout, disk_centres: DiskCentres) -> None:
    """Draws numbers beside disks that are too thin to hold them.

    The top disk of each peg gets its number first, and then all the others that fit. None
    runs into the next peg's disks.
    """
    last_y: dict[float, float] = {}
    for disk, (x, y) in sorted(disk_centres.items(), key=lambda spot: spot[1][1]):
        if y - last_y.get(x, -100) >= 12 and y < layout.base.y - 3:
            last_y[x] = y
            widest = max(
                each for each, spot in disk_centres.items() if spot[0] == x and abs(spot[1] - y) < 7
            )
            at = x + layout.disk_width(widest) / 2 + 3, y
            if at[0] + canvas.measure(str(disk), CODE) <= x + layout.lane_width * 0.65:
                canvas.text(str(disk), at, CODE, canvas.theme.text)


def _goal_zoom(layout: PegLayout) -> float:
    """The goal grows into the room above the pegs, and leaves most of it to the scoreboard."""
    is_narrow = layout.area.width < 400  # it is then under the scoreboard
    above = (layout.peg_top - layout.area.y - (150 if is_narrow else 54)) / 84
    beside = layout.area.width * (0.7 if is_narrow else 0.36) / min(72 * len(layout.pegs), 290)
    least = 0.3 if layout.area.height < 200 else 0.62
    return max(clamp(layout.zoom, least, 1.5), min(above, beside, max(1.05, 1.4 * layout.zoom)))


def goal_box(layout: PegLayout) -> Rect:
    zoom = _goal_zoom(layout)
    width = max(92, min(72 * len(layout.pegs), 290) * zoom + 16)
    return Rect(layout.area.right - 12 - width, layout.area.y + 12, width, 34 + 84 * zoom)


def draw_goal(canvas: Canvas, layout: PegLayout, puzzle: Puzzle, down: float = 0) -> None:
    """Draws a picture of the goal in the stage's corner."""
    theme, zoom, box = canvas.theme, _goal_zoom(layout), goal_box(layout).moved(0, down)
    lane = (box.width - 16) / puzzle.pegs
    canvas.rect(box, theme.background, 10)
    canvas.icon("flag", (box.x + 16, box.y + 15), 13, theme.error)
    canvas.text(_("Goal").upper(), (box.x + 28, box.y + 15), LABEL, theme.muted)
    floor, height = box.bottom - 11, min(15 * zoom, (box.height - 42) / puzzle.disks)
    canvas.rect(Rect(box.x + 8, floor, box.width - 16, 3), theme.line, 1.5)
    for peg in layout.pegs:
        x = round(box.x + 8 + (peg + 0.5) * lane)
        canvas.rect(Rect(x - 1, box.y + 28, 2, floor - box.y - 28), theme.line, 1)
        for level, disk in enumerate(puzzle.goal.stack(peg)):
            width = 2 * round(lane * lerp(0.15, 0.46, (disk - 1) / max(3, puzzle.disks - 1)))
            slab = Rect.around((x, floor - (level + 0.5) * height), width, max(1, height - 1))
            canvas.rect(slab, disk_color(disk), height / 2)
            if height >= 12:
                number = Style(Face.STRONG, round(max(12, height * 0.6)))
                canvas.text(str(disk), slab.centre, number, INK, Align.CENTRE)


def _name_y(layout: PegLayout) -> float:
    return layout.base.bottom + layout.label_height * 0.48


def _stack_text(disks: list[int], room: int) -> str:
    """Returns a stack written as a list, bottom first. If it is too long, only its top is kept."""
    for hidden in range(len(disks) + 1):
        text = "[" + ", ".join(["…"] * bool(hidden) + [*map(str, disks[hidden:])]) + "]"
        if len(text) <= room:
            break
    return text
