"""What the stage says while there is no tree to show."""

from game.core.i18n import _
from game.subjects.calls.model.function import FunctionTimeline
from game.subjects.calls.view.function.sentences import about_error
from game.workbench.own_code.review import Notice, asking_to_run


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
