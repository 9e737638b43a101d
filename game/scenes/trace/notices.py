"""What the stage says while there is no tree to show."""

from game.i18n import _
from game.playback.functions.timeline import FunctionTimeline
from game.scenes.own_code.review import Notice, asking_to_run
from game.scenes.trace.sentences import about_error


def notice_for(timeline: FunctionTimeline) -> Notice:
    setup = timeline.setup
    if timeline.refusal:
        return Notice(
            _("This can’t run yet"), timeline.refusal, setup.source, timeline.refused_line
        )
    if not timeline.may_run:
        return asking_to_run(setup, setup.call)
    if not (timeline.complete and (ending := timeline.runs[0].ending)):
        return Notice(_("Running…"), "", setup.source)
    if timeline.unknown:
        text = timeline.unknown
    elif timeline.failure or ending.error:
        text = timeline.failure or about_error(ending).replace("**", "")
    else:
        text = _("Type a call in the box above, or choose one under Function.")
    return Notice(_("No function was called"), text, setup.source, ending.line)
