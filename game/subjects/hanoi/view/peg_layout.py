"""Where everything stands on the Hanoi stage. Drawing and hit-testing both ask here."""

from game.subjects.hanoi.model.rules import Position
from game.ui.geometry import Point, Rect, clamp, curve, lerp

BIRD_HEIGHT = 96  # at a zoom of 1

_THINNEST_NUMBERED = 11

DiskCentres = dict[int, Point]  # the centre of each disk


class PegLayout:
    def __init__(
        self, area: Rect, disks: int, pegs: int, has_bird: bool = True, is_picture: bool = False
    ) -> None:
        """A picture has no labels, and its bird shrinks with it, so the disks keep their room."""
        self.area = area
        self.disks = disks
        self.pegs = range(pegs)
        self.zoom = min(area.width / 930, area.height / 584)  # 1 in the default window
        self.bird_zoom = max(0 if is_picture else 0.46, self.zoom * clamp(1.3 - disks / 50, 0.6, 1))
        self.lane_width = min(area.width * 0.9375 / pegs, 400 * self.zoom)
        labels = clamp(70 * self.zoom, 44 if area.height > 300 else 26, 96)
        self.label_height = 6 if is_picture else labels
        unit = max(self.lane_width, 230 * self.zoom)  # many pegs get narrow, but not short
        thickness = round(clamp(self.lane_width * 0.05, min(10, self.lane_width * 0.09 + 2), 26))
        base_y = round(area.bottom - self.label_height - thickness)
        width = self.lane_width * pegs
        self.base = Rect(area.centre_x - width / 2, base_y, width, thickness)

        self._rise = 58 * min(self.zoom, self.bird_zoom)
        room = (
            base_y - area.y - ((BIRD_HEIGHT + 16) * self.bird_zoom + self._rise if has_bird else 44)
        )
        is_tall = has_bird and not is_picture and area.height > area.width
        share = 0.26 if is_tall else 0.13 if has_bird and not is_picture else 0.2
        height = max(1, min(unit * share, room / (disks + 2)))
        # Whole pixels keep thick disks even. Thin ones need every fraction of the room.
        self.disk_height = int(height) if height >= _THINNEST_NUMBERED else height
        tallest = room - 1.2 * self.disk_height
        self.peg_top = base_y - clamp(
            unit * (1.9 if is_tall else 0.88 if has_bird and area.height < area.width else 1.3),
            (disks + 0.8) * self.disk_height,
            tallest,
        )
        if is_tall:  # an upright stage has room to spare, which goes above and below alike
            lift = max(0, round((tallest - (base_y - self.peg_top)) / 2))
            self.base, self.peg_top = self.base.moved(0, -lift), self.peg_top - lift
        self.clear_y = self.peg_top - 0.7 * self.disk_height  # a disk here is off its peg

    @property
    def numbered(self) -> bool:
        """Says whether a disk has room for its own number."""
        return self.disk_height >= _THINNEST_NUMBERED

    def peg_x(self, peg: int) -> float:
        return round(self.base.x + (peg + 0.5) * self.lane_width)

    def disk_width(self, disk: int) -> float:
        share = lerp(
            max(0.3 if self.numbered else 0.14, 22 / self.lane_width * self.numbered),
            0.86,
            (disk - 1) / max(3, self.disks - 1),
        )
        return 2 * round(self.lane_width * share / 2)

    def disk_rect(self, disk: int, centre: Point) -> Rect:
        return Rect.around(centre, self.disk_width(disk), self.disk_height)

    def slot(self, peg: int, level: int) -> Point:
        return self.peg_x(peg), self.base.y - (level + 0.5) * self.disk_height

    def landing(self, position: Position, peg: int) -> Point:
        return self.slot(peg, position.pegs.count(peg))

    def above(self, peg: int) -> Point:
        return self.peg_x(peg), self.clear_y - 0.4 * self.disk_height

    def disk_centres(self, position: Position) -> DiskCentres:
        """Returns each disk's centre, largest disk first, which is the order to draw them in."""
        heights = [0] * len(self.pegs)
        disk_centres = {}
        for disk in range(position.disks, 0, -1):
            peg = position.peg_of(disk)
            disk_centres[disk] = self.slot(peg, heights[peg])
            heights[peg] += 1
        return disk_centres

    def flag_top(self, peg: int) -> Point:
        return self.peg_x(peg), self.peg_top - max(14, 36 * self.zoom)

    def lane(self, peg: int) -> Rect:
        """Returns the part of the stage that is highlighted for a peg."""
        top = self.peg_top - 44 * self.zoom
        return Rect(
            self.peg_x(peg) - self.lane_width / 2, top, self.lane_width, self.base.y - top
        ).inset(8, 0)

    def peg_at(self, point: Point) -> int | None:
        """Returns the peg whose column holds a point, at any height on the stage, or None."""
        peg = int((point[0] - self.base.x) // self.lane_width)
        return peg if self.area.holds(point) and peg in self.pegs else None

    def arc(self, start: Point, peg_x: float) -> list[Point]:
        """Returns a curve through the air from a point to the top of a peg."""
        apex = min(start[1], self.clear_y - self._rise * 4 / 3)
        return curve(start, (start[0], apex), (peg_x, apex), (peg_x, self.clear_y), pieces=32)

    def route(self, start: Point, end: Point) -> list[Point]:
        """Returns a disk's path to a place on a peg: up off its own peg, across, and down."""
        if abs(start[0] - end[0]) < self.lane_width / 2:
            corner = end[0], start[1]
            return curve(start, corner, corner, end, pieces=8)
        is_on_peg = any(abs(start[0] - self.peg_x(peg)) < 1 for peg in self.pegs)
        take_off = (start[0], min(start[1], self.clear_y)) if is_on_peg else start
        return [start, *self.arc(take_off, end[0]), end]
