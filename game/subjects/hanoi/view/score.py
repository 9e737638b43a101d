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
from game.workbench.stars import (
    HANOI_SLACK,
    MOST_AFTER_HELP,
    MOST_AFTER_HINT,
    MOST_STARS,
    stars_for,
)


def most_stars(attempt: Attempt) -> int:
    return MOST_AFTER_HELP if attempt.helped else MOST_AFTER_HINT if attempt.hinted else MOST_STARS


def stars(timeline: HanoiTimeline, moves: int, attempt: Attempt) -> int:
    """Returns the stars for a win in so many moves. The position would give the best move away."""
    par = cards.par(timeline).moves
    earned = MOST_STARS if par is None else stars_for(moves, par, HANOI_SLACK)
    return min(earned, most_stars(attempt))


def _about_stars(shown: int, par: int | None, attempt: Attempt) -> str:
    if attempt.helped:
        return _("after help")
    if shown == 1:
        return _("for any solution")
    if attempt.hinted:
        return _("after a hint")
    if par is None:
        return "…"
    limit = par if shown == MOST_STARS else int(par * (1 + HANOI_SLACK))
    return ngettext("up to {moves} move", "up to {moves} moves", limit).format(moves=brief(limit))


def figures(
    timeline: HanoiTimeline, made: int, attempt: Attempt, best: Best | None
) -> list[Figure]:
    par, caption = cards.par(timeline)
    shown = stars(timeline, made + (timeline.state(made) != timeline.puzzle.goal), attempt)
    if best:
        text = ngettext("best {moves} move, {time}", "best {moves} moves, {time}", best.score)
        time = text.format(moves=brief(best.score), time=clock(best.seconds))
    else:
        time = _("time")
    about_moves = _("moves / {best}").format(best=caption)
    about_stars = _about_stars(shown, par, attempt)
    return [
        Figure(about_moves, brief(made), "…" if par is None else brief(par)),
        *[Figure(about_stars, stars=shown)] * (attempt.helped or not attempt.won),
        Figure(time, clock(attempt.seconds)),
    ]


def result(
    timeline: HanoiTimeline,
    attempt: Attempt,
    won_at: float,
    streak: str,
    commands: Sequence[Command],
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
        record = _("You had help, so it wins one star.")
    elif attempt.hinted:
        verdict = _("Now try it without help.") if moves <= par else verdict
        record = _("A hint costs the third star.")
    else:
        record = _("In {time}. Your best yet!") if attempt.set_best else _("In {time}.")
    return GameResult(
        title.format(moves=brief(moves)),
        verdict.format(par=brief(par)),
        f"{record.format(time=clock(attempt.seconds))} {streak}".rstrip(),
        stars(timeline, moves, attempt),
        won_at,
        commands,
    )
