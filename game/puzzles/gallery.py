"""Every set of puzzles, as a scrolling page of tiles."""

from collections.abc import Callable
from functools import partial

from game.core.i18n import _, ngettext
from game.puzzles.catalogue import NamedPuzzle, PuzzleSet, all_puzzles, puzzle_sets
from game.puzzles.progress import Progress
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.view.drawing.thumbnail import draw_still_board
from game.subjects.hanoi.view.miniatures import draw_position
from game.ui.canvas import Canvas
from game.ui.commands import Command
from game.ui.events import MouseButton
from game.ui.fonts import BODY, COUNTER, Face, Style
from game.ui.geometry import Point, Rect, clamp
from game.ui.paragraph import shortened
from game.ui.theme import CARD_RADIUS
from game.ui.widgets.buttons import Button, interaction_fill
from game.ui.widgets.widget import GAP, Interaction, Tip, Widget
from game.workbench.stars import MOST_STARS, draw_star, draw_stars, filling, stars_width

_HEADING, _SET_GAP, _CAPTION = 38, 12, 30
_TITLE = Style(Face.STRONG, 17)
_STAR = 14
_GUTTER = 20  # beside the tiles, for the scroll bar
_STYLE = COUNTER._replace(size=16)


class Tile(Button):
    radius = CARD_RADIUS

    def __init__(self, puzzle: NamedPuzzle, progress: Progress, gallery: "Gallery") -> None:
        def about() -> str:
            return _("{puzzle}, best possible: {par}").format(puzzle=puzzle.title, par=puzzle.par)

        super().__init__(Command(lambda: puzzle.title, partial(progress.play, puzzle), about=about))
        self.puzzle = puzzle
        self.scrolled_by = self._gallery = gallery
        self.page_rect = Rect()  # on the page, before it is scrolled
        self.whole = Rect()  # on the screen, of which `rect` is the part in view
        self._progress = progress

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        if not self.rect.height:
            return
        theme, (caption, picture) = canvas.theme, self.whole.inset(12, 4).cut_bottom(_CAPTION)
        with canvas.clipped(self._gallery.rect):
            canvas.rect(self.whole, interaction_fill(theme.panel, theme, interaction), self.radius)
            if self.puzzle is self._gallery.current:
                canvas.outline(self.whole, theme.accent, self.radius, 2)
            draw_puzzle(canvas, picture.cut_top(8)[1], self.puzzle)
            stars, words = caption.cut_right(stars_width(_STAR), 4)
            label = shortened(canvas, self._label(), BODY, words.width)
            canvas.text(label, (words.x, words.centre_y), BODY, theme.text)
            draw_stars(canvas, stars.centre, _STAR, filling(self._progress.stars(self.puzzle)))

    def _label(self) -> str:
        if self.puzzle.name.startswith("towers-"):  # their numbers are their disks
            count = self.puzzle.number or 0
            return ngettext("{count} disk", "{count} disks", count).format(count=count)
        return str(self.puzzle.number)


class Gallery(Widget):
    scrolls = True

    def __init__(self, progress: Progress, focused: Callable[[], Widget | None]) -> None:
        self._progress = progress
        self._focused = focused
        self._sets = [
            (each, [Tile(puzzle, progress, self) for puzzle in each.puzzles])
            for each in puzzle_sets()
        ]
        self.tiles = [tile for _set, tiles in self._sets for tile in tiles]
        self.current: NamedPuzzle | None = None
        self._headings: list[tuple[PuzzleSet, float]] = []
        self._scrolled = self._shown_scroll = self._overflow = 0.0
        self._is_eased = True
        self._followed: tuple[object, object] = None, None

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        self.rect, self.current = rect, self._progress.current
        self._overflow = max(0, self._lay_out(rect.width - _GUTTER) - rect.height)
        self._follow()
        self._scrolled = clamp(self._scrolled, 0, self._overflow)
        seconds = 0.16 if self._is_eased else 1e-6
        eased = canvas.motion.toward((self, "scroll"), self._scrolled, seconds)
        self._shown_scroll = round(eased if self._is_eased else self._scrolled)
        for tile in self.tiles:
            tile.whole = whole = tile.page_rect.moved(rect.x, rect.y - self._shown_scroll)
            top, bottom = (clamp(y, rect.y, rect.bottom) for y in (whole.y, whole.bottom))
            tile.rect = whole._replace(y=top, height=bottom - top)
        return [self, *self.tiles]

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        theme, rect = canvas.theme, self.rect
        with canvas.clipped(rect):
            for puzzle_set, top in self._headings:
                y = rect.y + top - self._shown_scroll + _HEADING / 2
                x = rect.x + canvas.text(_(puzzle_set.title), (rect.x, y), _TITLE, theme.text) + 10
                about = shortened(canvas, _(puzzle_set.about), BODY, rect.right - _GUTTER - x)
                if about == _(puzzle_set.about) or not canvas.is_compact:
                    canvas.text(about, (x, y + 1), BODY, theme.muted)
        if self._overflow:
            share = rect.height / (rect.height + self._overflow)
            thumb = Rect(
                rect.right - 8, rect.y + self._shown_scroll * share, 6, rect.height * share - 8
            )
            canvas.rect(thumb, theme.line, 3)

    def neighbour(self, tile: Tile, right: int, down: int) -> Tile:
        """Returns the tile beside this one, or the nearest in the row above or below."""
        if right:
            return self.tiles[int(clamp(self.tiles.index(tile) + right, 0, len(self.tiles) - 1))]
        x, y = tile.page_rect[:2]
        beyond = [each for each in self.tiles if (each.page_rect.y - y) * down > 0]
        return min(
            beyond,
            key=lambda each: (abs(each.page_rect.y - y), abs(each.page_rect.x - x)),
            default=tile,
        )

    def scroll(self, at: Point, right: float, down: float, eased: bool = False) -> None:
        self._scrolled, self._is_eased = self._scrolled - down, eased

    def press(self, at: Point, button: MouseButton) -> None:
        self.drag(at)

    def drag(self, to: Point) -> None:
        if to[0] > self.rect.right - _GUTTER:
            share = (to[1] - self.rect.y) / self.rect.height
            self._scrolled = share * (self.rect.height + self._overflow) - self.rect.height / 2
            self._is_eased = False

    def _lay_out(self, width: float) -> float:
        """Gives each tile its place on the page, and returns the page's height."""
        slots = Rect(0, 0, width, 0).columns(
            6 if width > 900 else int(clamp(width // 150, 2, 4)), GAP
        )
        height, top = round(slots[0].width * 0.5) + _CAPTION, 0.0
        self._headings = []
        for puzzle_set, tiles in self._sets:
            self._headings.append((puzzle_set, top))
            for index, tile in enumerate(tiles):
                row, column = divmod(index, len(slots))
                y = top + _HEADING + row * (height + GAP)
                tile.page_rect = Rect(round(slots[column].x), y, round(slots[column].width), height)
            top = tiles[-1].page_rect.bottom + _SET_GAP
        return top + _SET_GAP

    def _follow(self) -> None:
        """Scrolls to a tile when it gets the focus, or becomes the one to continue."""
        focused, (last_focused, last_current) = self._focused(), self._followed
        self._followed, tile = (focused, self.current), None
        if isinstance(focused, Tile) and focused is not last_focused:
            tile = focused
        elif self.current is not last_current:
            tile = next((each for each in self.tiles if each.puzzle is self.current), None)
        if tile:
            lowest = tile.page_rect.bottom + _SET_GAP - self.rect.height
            self._scrolled = clamp(self._scrolled, lowest, tile.page_rect.y - _HEADING)
            self._is_eased = True


class StarTally(Widget):
    def __init__(self, progress: Progress) -> None:
        self._progress = progress

    def width(self, canvas: Canvas) -> float:
        return 36 + canvas.measure("".join(self._texts()), _STYLE)

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        (won, rest), x, y = self._texts(), self.rect.x + 26, self.rect.centre_y
        draw_star(canvas, (self.rect.x + 10, y), 18)
        x += canvas.text(won, (x, y), _STYLE, canvas.theme.text)
        canvas.text(rest, (x, y), _STYLE, canvas.theme.muted)

    def tip(self) -> Tip | None:
        return Tip(_("The stars that you have won"))

    def _texts(self) -> tuple[str, str]:
        return str(self._progress.total_stars), f" / {MOST_STARS * len(all_puzzles())}"


def draw_puzzle(canvas: Canvas, rect: Rect, puzzle: NamedPuzzle) -> None:
    """Draws a tower with its flag, or a start above its goal, or a board."""
    content = puzzle.content
    if isinstance(content, GridSetup):
        draw_still_board(canvas, rect, content.board, puzzle.name)
        return

    def draw(sprite: Canvas) -> None:
        area, flag = sprite.bounds, content.goal.tower_peg()
        if flag is not None and content.start.tower_peg() is not None:
            draw_position(sprite, area.cut_top(14)[1], content.start, content.pegs)
            x = area.columns(content.pegs)[flag].centre_x
            sprite.icon("flag", (x + 4, area.y + 8), 14, sprite.theme.error)
            return
        start, goal = area.inset(area.width * 0.12, 0).cut_top(area.height / 2 - 3, 6)
        draw_position(sprite, start, content.start, content.pegs)
        draw_position(sprite, goal, content.goal, content.pegs)
        sprite.icon("flag", (area.x + 8, goal.centre_y + 4), 13, sprite.theme.error)

    canvas.blit(
        canvas.composite(puzzle.name, rect.width, rect.height, draw), *canvas.pixels(rect)[:2]
    )
