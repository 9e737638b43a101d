"""Opens in a shell what a command line asks for, on any platform."""

from argparse import Namespace
from functools import partial

from game.cli.arguments import PUZZLE, given
from game.cli.links import read_link
from game.core.errors import InputError
from game.core.files.paths import expanded
from game.core.files.source import STANDARD_INPUT, Source
from game.core.i18n import N_, _
from game.core.player import Preset
from game.core.terminal import print_note
from game.puzzles.catalogue import puzzle_named
from game.ui.commands import Command
from game.ui.theme import THEMES
from game.ui.widgets.buttons import Button, Kind
from game.ui.widgets.dialog import Dialog, TextBlock
from game.workbench.lessons.lesson import read_lesson
from game.workbench.request import Request
from game.workbench.shell.rescue import tell_of_last_error
from game.workbench.shell.shell import Shell
from game.workbench.subject import subcommand_of


def finish_startup(shell: Shell, flags: Namespace, request: Request | Source | None) -> None:
    if isinstance(request, Request) and request.notes:
        shell.messages.show("; ".join(request.notes + request.warnings * flags.run))
    if flags.file not in (None, STANDARD_INPUT) and not flags.from_link:
        shell.files.add_recent_file(file := expanded(flags.file))
        if isinstance(request, Request) and (scene := shell.scenes.bench):
            scene.note_opened(file)
    tell_of_last_error(shell)
    shell.tutor.offer()


def open_link(shell: Shell, fragment: str) -> None:
    """Opens it in a shell that is in use. A link that is refused changes nothing."""
    try:
        flags, request = read_link(fragment)
    except InputError as error:
        lines = str(error).splitlines()[:1]
        close = Button(Command(N_("Close"), shell.controls.close), Kind.PRIMARY)
        title = N_("This link can’t be opened")
        shell.controls.open(Dialog(title, [TextBlock(lambda: [lines[0][:400]])], [close]))
        return
    shell.controls.close()
    shell.tutor.leave()
    if flags.scene is None:
        shell.scenes.show(shell.home)
    set_up(shell, flags, request, usual_step=0)


def set_up(
    shell: Shell, flags: Namespace, request: Request | Source | None, usual_step: int
) -> None:
    """Applies the flags and opens the request.

    The theme and the scale are for this run only, so they are not saved in the settings.
    """
    shell.files.open_link = partial(open_link, shell)
    shell.preferences.theme = THEMES.get(flags.theme, shell.preferences.theme)
    if flags.scale:
        shell.screen.magnification = flags.scale
        if shell.screen.zoom < flags.scale:
            text = _("This window has room for --scale {most:.3g}. A larger --window has more.")
            print_note(text.format(most=shell.screen.zoom))
    if isinstance(request, Source):
        shell.tutor.begin(read_lesson(request))
    elif request:
        _open_scene(shell, flags, request, usual_step)
    elif flags.scene == PUZZLE:
        shell.puzzles.show_screen()
    if flags.present and not shell.presenting.why_not():
        shell.presenting.start(fills_screen=flags.window is None)
    if isinstance(request, Request) and (scene := shell.scenes.bench):  # Present closes dialogs
        request.apply_to(scene.controller, may_ask=not (flags.run or flags.export))


def _open_scene(shell: Shell, flags: Namespace, request: Request, usual_step: int) -> None:
    scene, step = shell.scenes.benches[request.scene], request.step(usual_step)
    shell.scenes.show(scene)
    resumed = scene.own_work() is not None
    has_options = (
        flags.file
        or flags.run
        or flags.step is not None
        or given(flags, subcommand_of(request.scene))
    )
    if flags.scene == PUZZLE and not has_options:  # a half-played game of it goes on
        has_options = scene.extras.play.unfinished(scene.setup) != puzzle_named(flags.name).key
    if has_options or not resumed:
        document = request.document(step)
        if not (has_options or flags.export):
            document = document._replace(content=scene.work.shaped(document.content))
        if request.is_trusted:
            scene.trust(document.content)
        scene.borrow(document)
        if flags.run:
            scene.player.play()
            scene.player.seek(step)
    if not resumed:
        scene.undo.history.clear()
    scene.player.speed = flags.speed or Preset.AVERAGE
