"""The graph scene. The run follows each edit."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from game.core.document import Document
from game.core.errors import InputError
from game.core.files.earlier_work import Worth
from game.core.files.source import Source
from game.core.history import Packed
from game.core.i18n import N_, _, grouped
from game.core.player import Pace
from game.core.timeline import END
from game.student.code import OwnCode
from game.student.recorder.entries import looks_like_a_search
from game.subjects.graph.files.format import usual_setup
from game.subjects.graph.files.reader import read_graph
from game.subjects.graph.model.marking import Mark, mark, why_not
from game.subjects.graph.model.rules import Racer
from game.subjects.graph.model.setup import GraphSetup
from game.subjects.graph.model.spaces import units_in_one
from game.subjects.graph.model.trace import Trace
from game.subjects.graph.timeline import GraphTimeline
from game.subjects.graph.view import cards, sentences
from game.subjects.graph.view.editor import Editor
from game.subjects.graph.view.stage import GraphStage
from game.subjects.graph.view.tools import GraphTools
from game.ui.commands import Section
from game.ui.theme import Theme
from game.ui.widgets.text_field import TextField
from game.workbench.cards import Card, hiding
from game.workbench.controller import Extras, OwnFiles, Quiz, Work
from game.workbench.own_code.user_code import CodeRole, UserCode
from game.workbench.predict import Marking
from game.workbench.status import Status
from game.workbench.undo import Reason
from game.workbench.workbench import Workbench


class GraphController:
    def __init__(self, bench: Workbench[GraphSetup]) -> None:
        self.bench, self.player = bench, bench.player
        self.timeline = self.player.timeline = GraphTimeline(usual_setup())
        self.timeline.compute()
        self.editor = Editor(bench)
        self.stage = GraphStage(bench, self.editor, lambda: self.timeline, self._predict)
        self._tools = GraphTools(bench, self.stage.view_commands, self._use_code)
        self.toolbar = self._tools.toolbar
        self._field = TextField("", N_("The order in which you expect the nodes"), self._submit)
        self._field.placeholder = N_("Your order, then Enter")
        self._field.line_break = " "
        self._marked: tuple[object, Mark | None] = None, None
        self._last_file = ""
        role = CodeRole[GraphSetup](
            lambda setup: setup.own_code,
            GraphSetup.with_code,
            lambda _setup, _code: False,
            lambda: bench.load(replace(self.setup, racers=(Racer(),)), Reason.EDIT),
            is_the_work=False,
        )
        self._code = UserCode(bench, role)
        self.extras = Extras(
            Work(_pack, worth_after=self._worth_after, discards_much=self._drops_code),
            quiz=Quiz(self._should_ask, self._why_no_quiz, lambda: not self._why_no_quiz()),
            code=self._code,
            files=OwnFiles(self._read, lambda: self._last_file, (), ()),
            take_code=self._take_code,
            side_panel=self._tools.side_panel,
            status=self._status,
            fade_key=lambda: (self.stage.work, len(self.setup.racers)),
            has_svg=True,
            cancel_gesture=lambda: self.editor.stop() or self._tools.close_panel(),
        )

    @property
    def setup(self) -> GraphSetup:
        return self.timeline.setup

    @property
    def shortcuts(self) -> Sequence[Section]:
        return self._tools.shortcuts, self.bench.playback_keys

    @property
    def trace(self) -> Trace | None:
        """Returns the first racer's run, once that is known."""
        return self.timeline.traces[0] if self.timeline.traces else None

    @property
    def mark(self) -> Mark | None:
        trace, answer = self.trace, self.setup.answer
        if self._marked[0] is not trace:
            try:
                self._marked = trace, mark(trace, answer) if trace and answer else None
            except InputError:  # it has no name in it
                self._marked = trace, None
        return self._marked[1]

    def show(self, setup: GraphSetup, position: int, reason: Reason) -> None:
        player, old = self.player, self.setup
        if reason in (Reason.ADJUST, Reason.DRAG):
            position = END if player.at_end and player.position else player.place.position
        else:
            self.editor.stop()
            player.playing = False
        if reason is Reason.REPLACE or not {*old.graph.names[:9]} & {*setup.graph.names[:9]}:
            self.stage.refit()
        if len(setup.graph.names) < len(old.graph.names) or reason is not Reason.ADJUST:
            self.editor.selected = self.editor.joining = None
        if setup.answer != old.answer:
            self._field.fill(setup.answer, selected=False)
        self.timeline = player.timeline = GraphTimeline(setup, self._code.may_run(setup))
        if not self.editor.is_map and not setup.own_code:
            self.timeline.compute()
        player.seek(position)

    def pace(self) -> Pace:
        length = self.timeline.length
        return Pace(max(0.4, length / 90), max(0.9, length / 20), max(3, length / 5))

    def sentence(self) -> str:
        step, trace, survey = self.bench.moment.begun, self.trace, self.timeline.survey
        if self.editor.joining is not None:
            name = self.setup.graph.names[self.editor.joining]
            return _("Choose the node to join to **{node}**.").format(node=name)
        if not (trace and survey):
            return _("Searching…")
        if self.bench.predict.asking:
            text = _("**Which node will {search} expand next?** Pick one that is waiting.")
            return text.format(search=trace.racer.title)
        if not step and trace.length:
            return self._invitation()
        if self.setup.is_race:
            return sentences.about_race(self.timeline.traces, survey, step)
        if step >= trace.length:
            return sentences.about_result(trace, survey)
        return sentences.about_step(trace, step)

    def cards(self, theme: Theme) -> Sequence[Card]:
        trace, survey, step = self.trace, self.timeline.survey, self.bench.moment.begun
        if not (trace and survey):
            return []
        if self.setup.is_race:
            return [cards.race_card(self.timeline.traces, step)]
        shown = [cards.search_card(theme, trace, survey, self._tools.fool)]
        if not (trace.racer.code or self.editor.is_map):
            shown.append(cards.answer_card(self._field, self.mark))
        first, *others = cards.run_cards(trace, min(step, trace.length))
        shown += [first, *[cards.tree_card(self.stage.tree)] * self.stage.has_tree_card, *others]
        return hiding(shown, ["queue"]) if self.bench.predict.is_next(step) else shown

    def _invitation(self) -> str:
        if self.bench.in_lesson:
            return ""
        if self.editor.is_map:
            return _("Run the search. Choose a node to make it the start or a goal.")
        if self.stage.has_focus:
            return _("The arrow keys choose a node. N adds one, J joins two, and Enter edits.")
        return _(
            "Choose an empty place to add a node, or an edge to set its cost. "
            "Drag a node onto another to join them."
        )

    def _status(self, theme: Theme) -> Status | None:
        if self.setup.is_race or not (self.trace and self.timeline.survey):
            return None
        count = grouped(min(self.bench.moment.begun, self.trace.length))
        return Status(count, _("expanded"), cards.badge(theme, self.trace, self.timeline.survey))

    def _submit(self) -> None:
        self.bench.services.host.focused = None  # a phone's keyboard would cover the mark
        self.bench.load(replace(self.setup, answer=self._field.text.strip()), Reason.ADJUST)

    def _worth_after(self, setup: GraphSetup, reason: Reason) -> Worth:
        is_drawn = reason is Reason.REPLACE or setup.graph != self.setup.graph
        if is_drawn or any(not code.file for code in setup.own_code):
            return Worth.MADE
        return max(self.bench.worth, Worth.SMALL) if setup.answer else self.bench.worth

    def _drops_code(self, setup: GraphSetup, _reason: Reason) -> bool:
        names = {code.name for code in setup.own_code}
        return any(not code.file and code.name not in names for code in self.setup.own_code)

    def _why_no_quiz(self) -> str | None:
        is_plain = not (self.setup.is_race or self.setup.own_code or self.editor.is_map)
        return (
            None if is_plain else _("Predict follows one of Stepwell’s searches on a small graph.")
        )

    def _should_ask(self, position: int) -> bool:
        """Some waiting node must be a wrong answer."""
        trace = self.trace
        return trace is not None and len(set(trace.nodes[trace.queue(position)].tolist())) > 1

    def _predict(self, node: int) -> bool:
        """Takes a node as the answer to Predict. Returns False if no question is being asked."""
        trace, step = self.trace, self.player.position + 1
        if not (trace and self.bench.predict.asking):
            return False
        if node == trace.order[step - 1]:
            text = _("**Right!** {best} is next.").format(best=trace.graph.names[node])
            self.bench.predict.answer(Marking(True, text))
        elif node in trace.nodes[trace.queue(step - 1)]:
            text = _("**No:** {reason}").format(reason=why_not(trace, step, node))
            self.bench.predict.answer(Marking(False, text))
        else:
            self.bench.services.refuse(_("That node isn’t waiting. Choose one with a dashed ring."))
        return True

    def _take_code(self, code: OwnCode) -> bool:
        if is_taken := code.looks_like(looks_like_a_search):
            self._use_code(code)
        return is_taken

    def _use_code(self, code: OwnCode) -> None:
        self._code.live.note_opened(code)
        self.bench.load(replace(self.setup, racers=(Racer(code=code),)), Reason.EDIT)

    def _read(self, source: Source) -> Callable[[], None]:
        reading = read_graph(source)
        setup = GraphSetup(*reading[:3])
        units_in_one(setup.graph)  # these are slow on a large graph, and the graph keeps them
        setup.graph.alphabetical_rank  # noqa: B018

        def show() -> None:
            self._last_file, note = source.name, "; ".join([reading.note, *reading.warnings])
            self.bench.navigation.open_document(Document("graph", setup), source.path, note)

        return show


def _pack(setup: GraphSetup, neighbour: GraphSetup) -> Packed[GraphSetup]:
    graph = setup.graph
    size = 0 if graph is neighbour.graph else 150 * (len(graph.names) + len(graph.edges))
    return Packed(lambda _neighbour: setup, 300 + size)
