"""The number of stars that the player has won, out of all that there are."""

from game.core.i18n import _
from game.puzzles.catalogue import all_puzzles
from game.puzzles.progress import Progress
from game.ui.canvas import Canvas
from game.ui.fonts import COUNTER
from game.ui.widgets.widget import Interaction, Tip, Widget
from game.workbench.stars import MOST_STARS, draw_star

_STYLE = COUNTER._replace(size=16)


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
