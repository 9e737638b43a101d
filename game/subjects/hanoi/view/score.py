"""What a game's scoreboard and its finish card say."""

from collections.abc import Sequence

from game.core.files.records import Best
from game.core.i18n import _, ngettext
from game.subjects.hanoi.model.timeline import Attempt, HanoiTimeline
from game.subjects.hanoi.view import cards
from game.ui.commands import Command
from game.workbench.finish import GameResult
from game.workbench.numerals import brief, clock
from game.workbench.scoreboard import Figure
from game.workbench.stars import HANOI_SLACK, MOST_STARS, stars_for


def possible_stars(timeline: HanoiTimeline, made: int, attempt: Attempt) -> int:
    """Returns the stars that perfect play from here would win."""
    if attempt.helped or attempt.won:
        return 0
    par, left = cards.par(timeline).moves, timeline.moves_left(made)
    return MOST_STARS if par is None or left is None else stars_for(made + left, par, HANOI_SLACK)


def figures(
    timeline: HanoiTimeline, made: int, attempt: Attempt, best: Best | None
) -> list[Figure]:
    (par, caption), stars = cards.par(timeline), possible_stars(timeline, made, attempt)
    if best:
        text = ngettext("best {moves} move, {time}", "best {moves} moves, {time}", best.score)
        time = text.format(moves=brief(best.score), time=clock(best.seconds))
    else:
        time = _("time")
    about_moves = _("moves / {best}").format(best=caption)
    about_stars = _("no stars after help") if attempt.helped else _("still possible")
    return [
        Figure(about_moves, brief(made), "…" if par is None else brief(par)),
        *[Figure(about_stars, stars=stars)] * (attempt.helped or not attempt.won),
        Figure(time, clock(attempt.seconds)),
    ]


def result(
    timeline: HanoiTimeline, attempt: Attempt, won_at: float, commands: Sequence[Command]
) -> GameResult:
    moves, solver, start = timeline.length, timeline.solver, timeline.puzzle.start
    par = solver.par
    title = ngettext("Solved in {moves} move", "Solved in {moves} moves", moves)
    if moves > par:
        verdict = _("It can be done in {par}. Can you do that?")
    elif solver.is_shortest(start):
        verdict = _("Perfect! It can’t be done in fewer.")
    elif moves < par:
        verdict = _("That is better than the bird’s best solution!")
    else:
        verdict = _("That equals the best known solution.")
    if attempt.helped:
        verdict = _("Now try it without help.")
        record = _("You had help, so it wins no stars.")
    else:
        record = _("In {time}. Your best yet!") if attempt.set_best else _("In {time}.")
    return GameResult(
        title.format(moves=brief(moves)),
        verdict.format(par=brief(par)),
        record.format(time=clock(attempt.seconds)),
        0 if attempt.helped else stars_for(moves, par, HANOI_SLACK),
        won_at,
        commands,
    )
