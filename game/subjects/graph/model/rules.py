"""The rules on which textbooks differ, and a search with its own choice of them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from game.core.i18n import N_, _
from game.search.algorithms import ALGORITHMS, Algorithm, QueueOrder
from game.search.racers import split_racer
from game.student.code import OwnCode

BOTH_WAYS = "bidirectional-dijkstra"
SEARCHES = {
    "astar": N_("Takes the lowest cost so far plus h"),
    "dijkstra": N_("Takes the lowest cost so far. It is also called uniform-cost search"),
    "bfs": N_("Takes the node that has waited longest"),
    "dfs": N_("Goes on from the newest node"),
    "greedy": N_("Takes the lowest h"),
    "iterative-deepening": N_("Goes depth first, one level deeper in each round"),
    "ida-star": N_("Goes depth first, with a higher limit on f in each round"),
    BOTH_WAYS: N_("Searches from the start and from the goal in turn"),
}
# By the name of a rule's flag: each value, with the words that name it on the stage.
RULES = {
    "order": {
        "alphabetical": N_("Neighbours: alphabetical"),
        "file": N_("Neighbours: as in the file"),
        "reverse": N_("Neighbours: last in the file first"),
    },
    "ties": {
        "alphabetical": N_("Ties: alphabetical"),
        "oldest": N_("Ties: oldest first"),
        "newest": N_("Ties: newest first"),
    },
    "goal-test": {"taken": N_("Goal tested when taken"), "queued": N_("Goal tested when queued")},
    "revisit": {
        "cheaper": N_("Nodes reopen if cheaper"),
        "never": N_("Nodes never reopen"),
        "off-path": N_("No node twice on a path"),
        "always": N_("Tree search"),
    },
}


class Rules(NamedTuple):
    """Each is a value from RULES, or is empty if it has not been chosen."""

    order: str = ""
    ties: str = ""
    goal_test: str = ""
    revisit: str = ""

    def value(self, rule: str) -> str:
        return self[list(RULES).index(rule)]

    def with_value(self, rule: str, value: str) -> "Rules":
        return self._replace(**{rule.replace("-", "_"): value})

    def over(self, others: "Rules") -> "Rules":
        return Rules(*(own or other for own, other in zip(self, others, strict=True)))


@dataclass(frozen=True)
class Racer:
    name: str = "astar"  # from SEARCHES, unless it is the user's code
    own_rules: Rules = Rules()  # noqa: RUF009 (it is a tuple)
    code: OwnCode | None = None
    written: str = field(default="", compare=False)  # as the user typed it, if they did

    @property
    def algorithm(self) -> Algorithm:
        return ALGORITHMS[self.name]

    @property
    def title(self) -> str:
        return self.code.name if self.code else _(self.algorithm.label)

    @property
    def text(self) -> str:
        """Returns the text that `parse_racer` reads, such as astar:ties=newest."""
        own = zip(RULES, self.own_rules, strict=True)
        return self.name + "".join(f":{rule}={value}" for rule, value in own if value)

    @property
    def uses_h(self) -> bool:
        return not self.code and (self.algorithm.adds_h or self.name == "greedy")

    @property
    def rules_used(self) -> list[str]:
        """Returns the rules that can change what it does."""
        if self.code:
            return ["order"]
        if self.name == BOTH_WAYS:
            return ["order", "ties"]
        has_priority = self.algorithm.frontier is QueueOrder.LOWEST
        return [rule for rule in RULES if rule != "ties" or has_priority]

    def rules_from(self, shared: Rules) -> Rules:
        """Returns a value for every rule."""
        if self.code or self.name in ("bfs", "dfs", "greedy"):
            revisit = "never"
        else:
            revisit = "off-path" if self.algorithm.has_rounds else "cheaper"
        usual = Rules("alphabetical", "alphabetical", "taken", revisit)
        return self.own_rules.over(shared).over(usual)

    def rules_in_words(self, shared: Rules) -> list[str]:
        rules = self.rules_from(shared)
        return [_(RULES[rule][rules.value(rule)]) for rule in self.rules_used]


def parse_racer(text: str) -> Racer:
    name, own = split_racer(text, SEARCHES, RULES)
    return Racer(name, Rules(*(own.get(rule, "") for rule in RULES)), written=text.strip())
