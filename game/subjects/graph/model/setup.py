"""Everything that decides a run on a graph."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from game.student.code import OwnCode
from game.subjects.graph.model.graph import Graph
from game.subjects.graph.model.rules import Racer, Rules


@dataclass(frozen=True)
class GraphSetup:
    graph: Graph
    start: int = 0
    goals: tuple[int, ...] = ()  # with none, a search reaches all that it can
    racers: tuple[Racer, ...] = (Racer(),)
    rules: Rules = Rules()  # noqa: RUF009 (it is a tuple)
    answer: str = ""  # the order that the user worked out by hand

    @property
    def is_race(self) -> bool:
        return len(self.racers) > 1

    @property
    def titles(self) -> list[str]:
        """Returns the racers' names, with numbers if two are the same."""
        titles = [racer.title for racer in self.racers]
        is_clear = len(set(titles)) == len(titles)
        return titles if is_clear else [f"{at}. {title}" for at, title in enumerate(titles, 1)]

    @property
    def own_code(self) -> list[OwnCode]:
        return [racer.code for racer in self.racers if racer.code]

    def with_code(self, change: Callable[[OwnCode], OwnCode]) -> "GraphSetup":
        racers = (replace(it, code=change(it.code)) if it.code else it for it in self.racers)
        return replace(self, racers=tuple(racers))
