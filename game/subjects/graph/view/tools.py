"""The graph scene's commands, the toolbar that holds them, and its Options panel."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from game.core.errors import InputError
from game.core.files.earlier_work import Worth
from game.core.files.source import Source
from game.core.i18n import N_, _
from game.recursion.recorded_tree import shortened
from game.student.code import OwnCode
from game.student.files import read_code
from game.subjects.graph.files.format import example, example_fields
from game.subjects.graph.files.reader import read_graph
from game.subjects.graph.files.writer import graph_text
from game.subjects.graph.model.edits import BLANK
from game.subjects.graph.model.exercise import fooling, random_exercise
from game.subjects.graph.model.rules import RULES, SEARCHES, Racer, Rules
from game.subjects.graph.model.setup import GraphSetup
from game.subjects.graph.view.editor import GESTURES
from game.ui.commands import Command, Section
from game.ui.widgets.buttons import Button, Kind, icon_button
from game.ui.widgets.form import Field, Form, SidePanel
from game.ui.widgets.groups import Strip
from game.ui.widgets.menus import Dropdown, Menu, chooser, submenu
from game.ui.widgets.text_field import TextField
from game.ui.widgets.toolbar import Toolbar
from game.ui.widgets.widget import Widget
from game.workbench.navigation import SpaceSwitch
from game.workbench.race import Race
from game.workbench.undo import Reason
from game.workbench.values import new_seed
from game.workbench.workbench import Workbench
from game.workbench.zoomable import VIEW_GESTURES

_EXERCISE_NODES = 8
# A comma counts only after a cost, and before two names and a cost.
_BETWEEN_EDGES = re.compile(r"[;；]|(?<=[0-9])[,，](?=\s*\w+ +\w+ +[0-9])")


class Options:
    """The rules that all the racers share, or those of one racer."""

    def __init__(self, bench: Workbench[GraphSetup], race: Race[Racer]) -> None:
        self._bench, self._race = bench, race
        self._rules = {
            rule: Field("", chooser(about, partial(self._rule_choices, rule)))
            for rule, about in zip(RULES, _ABOUT_RULES, strict=True)
        }
        reset = Command(
            N_("Reset"), self._reset, "rotate-ccw", about=N_("Go back to the usual settings")
        )
        self._ending = [Field("", Strip([race.copy, it])) for it in (Button(reset), race.remove)]

    def fields(self) -> list[Field]:
        setup = self._bench.setup
        used = {rule for racer in self._racers for rule in racer.rules_used}
        rules = [field for rule, field in self._rules.items() if rule in used]
        return [
            *[self._race.whose] * setup.is_race,
            *rules,
            self._ending[self._race.index is not None],
        ]

    @property
    def _racers(self) -> tuple[Racer, ...]:
        return self._bench.setup.racers if self._race.index is None else (self._race.racer,)

    def _load(self, racers: tuple[Racer, ...], rules: Rules) -> None:
        self._bench.load(replace(self._bench.setup, racers=racers, rules=rules), Reason.ADJUST)

    def _rule_choices(self, rule: str) -> list[Command]:
        def is_chosen(value: str) -> bool:
            shared = self._bench.setup.rules
            users = (racer for racer in self._racers if rule in racer.rules_used)
            return {racer.rules_from(shared).value(rule) for racer in users} == {value}

        return [
            Command(label, partial(self._set, rule, value), chosen=partial(is_chosen, value))
            for value, label in RULES[rule].items()
        ]

    def _set(self, rule: str, value: str) -> None:
        """A rule that is set for all the racers replaces each one's own."""
        setup, index = self._bench.setup, self._race.index
        own = "" if index is None else value
        racers = tuple(
            replace(racer, own_rules=racer.own_rules.with_value(rule, own), written="")
            if index in (None, at)
            else racer
            for at, racer in enumerate(setup.racers)
        )
        self._load(racers, setup.rules if own else setup.rules.with_value(rule, value))

    def _reset(self) -> None:
        racers = (replace(it, own_rules=Rules(), written="") for it in self._bench.setup.racers)
        self._load(tuple(racers), Rules())


_ABOUT_RULES = (
    N_("Neighbour order"),
    N_("Ties"),
    N_("When a goal counts"),
    N_("When a node is queued again"),
)


class GraphTools:
    def __init__(
        self,
        bench: Workbench[GraphSetup],
        view_commands: Sequence[Command],
        use_code: Callable[[OwnCode], None],
    ) -> None:
        self._bench, self._host, self._use_code = bench, bench.services.host, use_code
        self._race: Race[Racer] = Race(
            lambda: bench.setup.racers, self._choose, self._toggle_race, lambda it: it.title
        )
        race = self._race.switch
        self._panel = SidePanel(N_("Options"), Options(bench, self._race).fields, self.close_panel)
        self._is_open = False
        options = Command(
            N_("Options"),
            lambda: setattr(self, "_is_open", not self._is_open),
            chosen=lambda: self._is_open,
            about=N_("The rules on which books differ"),
        )
        self.fool = Command(
            N_("Fool it"),
            self._fool,
            "zap",
            about=N_("Show a small graph on which it misses the cheapest path"),
        )
        self._exercise = Command(N_("Random exercise"), self._make_exercise, "dices")
        self._copy_command = Command(N_("Copy the graph as text"), self._copy, "copy", ("Ctrl+C",))
        self._typed_edges = ""
        self._clear = Command(N_("New graph"), self._make_blank, "plus", ("Shift+C",))
        inspector = replace(bench.inspector_command, action=self._toggle_inspector)
        search = Dropdown(N_("Choose the search"), self._searches, value=self._search_value)
        graphs = Dropdown(N_("Examples and new graphs"), self._graphs, N_("Graphs"))
        switch = SpaceSwitch(bench.navigation, bench.name)
        left = [switch, search, Button(race), Button(options), graphs]
        right = [*map(icon_button, bench.undo.commands), icon_button(inspector)]
        self.toolbar = Toolbar(self._host, left, right, [switch, *left[2:4], *right[1:]])
        commands = [self._clear, self._copy_command, *bench.undo.commands, race, *view_commands]
        self.shortcuts = Section(bench.title, [*commands, inspector], [*GESTURES, *VIEW_GESTURES])

    def side_panel(self) -> Widget | None:
        return self._panel if self._is_open else None

    def close_panel(self) -> bool:
        """Returns True if it was open."""
        was_open, self._is_open = self._is_open, False
        return was_open

    def _toggle_inspector(self) -> None:
        if not (self.close_panel() and self._bench.inspector_open):
            self._bench.inspector_command.action()

    def _choose(self, racers: tuple[Racer, ...]) -> None:
        self._bench.load(replace(self._bench.setup, racers=racers), Reason.ADJUST)

    def _toggle_race(self) -> None:
        first, *others = self._bench.setup.racers
        rival = Racer("dijkstra" if first == Racer() else "astar")
        self._choose((first,) if others else (first, rival))

    def _search_value(self) -> str:
        return self._race.summary() or shortened(self._race.racer.title, 24)

    def _searches(self, anchor: Widget) -> Widget:
        def use(source: Source) -> None:
            self._use_code(read_code(source))

        ask = partial(self._bench.navigation.ask_for_file, N_("Open a search…"), use)
        own = Command(N_("Open a search…"), ask, "folder-open")
        groups = [list(map(self._search, SEARCHES)), [own]]
        return Menu(groups, anchor, self._bench.setup.is_race, explains=True)

    def _search(self, name: str) -> Command:
        new = Racer(name)
        return self._race.entry(
            new, lambda it: it.name == name and not it.code, new.algorithm.label, SEARCHES[name]
        )

    def _graphs(self, anchor: Widget) -> Widget:
        def command(name: str) -> Command:
            title, about, setup = example(name)
            return Command(title, partial(self._show_given, setup), about=about)

        explaining, again = (
            partial(Menu, anchor=anchor, explains=True),
            partial(self._graphs, anchor),
        )
        listed = list(map(command, example_fields()))
        examples = submenu(self._host, N_("Examples"), listed, explaining, again, "lightbulb")
        typing = Command(N_("Type the edges…"), partial(self._ask_for_edges, anchor), "keyboard")
        return Menu([[examples, self._exercise], [self._clear, typing, self._copy_command]], anchor)

    def _show_given(self, setup: GraphSetup) -> None:
        self._bench.load(setup, Reason.REPLACE)
        self._bench.worth = Worth.GIVEN

    def _with_searches(self, setup: GraphSetup) -> GraphSetup:
        """Keeps the searches and the rules, unless an example chose them."""
        now = self._bench.setup
        if any(replace(now, answer="") == example(name).setup for name in example_fields()):
            return setup
        return replace(setup, racers=now.racers, rules=now.rules)

    def _make_blank(self) -> None:
        self._show_given(self._with_searches(GraphSetup(BLANK, 0, (1,))))

    def _make_exercise(self) -> None:
        self._show_given(self._with_searches(random_exercise(_EXERCISE_NODES, new_seed())))

    def _fool(self) -> None:
        if setup := fooling(self._bench.setup):
            self._show_given(setup)
            self._bench.player.play()
        else:
            self._bench.services.messages.show(_("No small graph fools it, with a sound h."))

    def _ask_for_edges(self, anchor: Widget) -> None:
        def use() -> None:
            self._typed_edges = field.text
            text = _BETWEEN_EDGES.sub("\n", field.text)
            try:
                reading = read_graph(Source(_("Your edges"), text.encode(errors="replace")))
            except InputError as error:
                self._bench.services.refuse(str(error))
                return
            self._host.close()
            self._bench.load(self._with_searches(GraphSetup(*reading[:3])), Reason.REPLACE)
            self._bench.services.messages.show("; ".join([reading.note, *reading.warnings]))

        field = TextField("", N_("Edges, with a semicolon between them"), use, 320)
        field.placeholder, field.line_break = N_("S A 2; A G 3; S G 9"), "; "
        field.fill(self._typed_edges, selected=False)
        row = Strip([field, Button(Command(N_("Go"), use), Kind.PRIMARY)])
        self._host.open(Form([Field("", row)], anchor))

    def _copy(self) -> None:
        setup = self._bench.setup
        write = partial(graph_text, setup.graph, setup.start, setup.goals)
        self._bench.services.copy(write, _("Copied the graph."), _("There is no clipboard here."))
