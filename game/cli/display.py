"""The outputs that need pygame: a window, or a picture of one."""

from argparse import Namespace

from game.app import App
from game.cli.opening import finish_startup, set_up
from game.core.errors import InputError, UnexpectedError
from game.core.files.data_folder import DataFolder
from game.core.files.settings import Settings
from game.core.files.source import Source, check_is_no_input
from game.core.i18n import _, set_language
from game.core.platform import platform
from game.core.terminal import run_with_progress
from game.core.timeline import END
from game.platform.desktop.screen import SurfaceScreen
from game.platform.desktop.window import open_window, run
from game.puzzles.screen import Puzzles
from game.ui.screen import DEFAULT_SIZE
from game.workbench.request import Request
from game.workbench.shell.preferences import last_window
from game.workbench.shell.rescue import rescue
from game.workbench.shell.shell import Shell
from game.workbench.shell.top_bar import window_icon


def export_picture(flags: Namespace, request: Request | Source | None) -> None:
    shell = Shell(SurfaceScreen(flags.window or DEFAULT_SIZE), Settings(DataFolder(None)), Puzzles)
    set_up(shell, flags, request, usual_step=END)
    check_is_no_input(flags.export)  # a lesson's own files have only now been read
    scene = shell.scenes.bench
    if flags.export.suffix.lower() == ".svg" and not (scene and scene.extras.has_svg):
        raise InputError(_("Only a graph or a call tree can be an SVG. Export this as .png."))
    if scene:
        scene.player.playing = False
        scene.compute(has_time=lambda: True)
        if isinstance(request, Request):
            request.check_run(scene.player.timeline)
    run_with_progress(
        shell.frame_renderer().export(flags.export, scene, flags.stage), _("Exporting")
    )


def run_window(
    flags: Namespace, request: Request | Source | None, dropped: str | None = None
) -> None:
    """Runs the window until it closes. The user's work is saved even after an error."""
    settings = Settings(DataFolder(platform().data_folder()))
    app = App(open_window(flags.window, last_window(settings), window_icon()), settings)
    shell = app.shell
    try:
        set_language(flags.lang or shell.preferences.language)
        set_up(shell, flags, request, usual_step=0)
        finish_startup(shell, flags, request)
        if dropped:
            shell.files.open_file(dropped)
        run(app)
    except (KeyboardInterrupt, InputError):
        shell.close()
        raise
    except Exception as error:
        raise UnexpectedError(rescue(shell, error)) from error
    shell.close()
