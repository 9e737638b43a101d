"""A board's reading as the user corrects it. Each new reading is made on another thread."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.subjects.grid.files.boards.legend import Meaning, Meanings
from game.subjects.grid.files.boards.options import ReadOptions
from game.subjects.grid.files.boards.reader import BoardReading, interpret, try_reading
from game.subjects.grid.files.boards.weighing import shortest_legend
from game.subjects.grid.model.board import FLOOR, WALL, Marker
from game.ui.services import Background

_MOST_SHOWN_ANYWAY = 12  # symbols that all have their usual meanings


class Corrections:
    def __init__(self, reading: BoardReading, background: Background) -> None:
        self._first = reading
        self._background = background
        self._is_reading = False
        self._afterwards: Callable[[], None] | None = None
        self.options = reading.options  # the latest, which the reading may not have caught up with
        self.unknown = list(reading.unknown)  # that the user has not yet given a meaning
        self.problem = ""
        self._show(_with_flags(reading))

    @property
    def is_changed(self) -> bool:
        return self.options != self._first.options

    def meaning(self, symbol: str) -> Meaning:
        return self.options.legend.get(symbol, self.reading.legend[symbol])

    def is_in_doubt(self, symbol: str) -> bool:
        return symbol in self.unknown or any(symbol in each.symbols for each in self.reading.doubts)

    def set_meaning(self, symbol: str, meaning: Meaning) -> None:
        legend = self._legend()
        if isinstance(meaning, Marker):  # one symbol marks each end
            legend = {each: FLOOR if old is meaning else old for each, old in legend.items()}
        markers = {each: cell for each, cell in self.options.markers.items() if each is not meaning}
        self.unknown = [each for each in self.unknown if each != symbol]
        self._read(replace(self.options, legend={**legend, symbol: meaning}, markers=markers))

    def swap_walls_and_floor(self) -> None:
        swapped: dict[Meaning, Meaning] = {WALL: FLOOR, FLOOR: WALL}
        legend = {symbol: swapped.get(old, old) for symbol, old in self._legend().items()}
        self._read(replace(self.options, legend=legend, markers={}))

    def take(self, other: ReadOptions) -> None:
        """Changes to the other reading that a doubt offers."""
        if other.layer is None:
            self._read(self.options.updated(other))
        else:
            self.set_layer(other.layer)

    def set_layer(self, layer: str) -> None:
        self.unknown = []
        self._read(replace(self.options, layer=layer, legend={}, markers={}))

    def set_cell_pixels(self, pixels: int) -> None:
        self._read(replace(self.options, cell_pixels=pixels, markers={}))

    def start_again(self) -> None:
        self.unknown = list(self._first.unknown)
        self._read(self._first.options)

    def when_read(self, action: Callable[[], None] | None) -> None:
        """Runs an action as soon as the reading has caught up with the options."""
        self._afterwards = action if self._is_reading else None
        if action and not self._is_reading:
            action()

    def _legend(self) -> Meanings:
        """Returns every meaning, so that a change to one symbol does not change how others read."""
        return {symbol: self.meaning(symbol) for symbol in self.reading.sheet.counts}

    def _read(self, options: ReadOptions) -> None:
        self.options = options
        if self._is_reading:
            return
        self._is_reading = True

        def done(result: tuple[BoardReading, str] | None, problem: str = "") -> None:
            self._is_reading, self.problem = False, problem
            if result:
                self._show(result)
            if self.options is not options:
                self._read(self.options)
            self.when_read(self._afterwards)

        self._background.run(partial(_reread, self.reading, options), done, partial(done, None))

    def _show(self, result: tuple[BoardReading, str]) -> None:
        self.reading, self.flags = result
        self.picture_key = object()


def _reread(old: BoardReading, options: ReadOptions) -> tuple[BoardReading, str]:
    if (options.layer, options.cell_pixels) == (old.options.layer, old.options.cell_pixels):
        return _with_flags(interpret(old.source, old.sheet, options))
    return _with_flags(try_reading(old.source, options))


def _with_flags(reading: BoardReading) -> tuple[BoardReading, str]:
    """Returns a reading, and the flags that give it on the command line."""
    options, sheet = reading.options, reading.sheet
    legend = shortest_legend(sheet, reading.legend, options.walls)
    if not legend and len(sheet.counts) <= _MOST_SHOWN_ANYWAY:
        legend = {symbol: reading.legend[symbol] for symbol in sheet.counts}
    return reading, replace(options, legend=legend).flags
