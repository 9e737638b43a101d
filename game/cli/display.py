"""The answers that need pygame: a window, or a picture of one."""

from argparse import Namespace

from game.app import App
from game.cli.request import Request
from game.export import save_png
from game.files.folders import data_folder
from game.playback.timeline import END
from game.scenes.shell.shell import Shell
from game.scenes.shell.top_bar import window_icon
from game.ui.screen import DEFAULT_SIZE, Screen
from game.ui.theme import THEMES
from game.ui.window import open_window


def export_picture(flags: Namespace, request: Request | None) -> None:
    screen = Screen(flags.window or DEFAULT_SIZE)
    shell = Shell(screen)
    set_up(shell, flags, request, default_step=END)
    shell.scenes.current.work(has_time=lambda: True)
    shell.draw()
    save_png(screen.surface, flags.export)


def run_window(flags: Namespace, request: Request | None) -> None:
    app = App(open_window(flags.window, window_icon()), data_folder())
    set_up(app.shell, flags, request, default_step=0)
    if request and request.notes:
        app.shell.messages.show("; ".join(request.notes))
    app.run()


def set_up(shell: Shell, flags: Namespace, request: Request | None, default_step: int) -> None:
    shell.theme = THEMES[flags.theme]
    if request is None:
        return
    step = default_step if flags.step is None else flags.step
    scene = request.open_in(shell.scenes, under_way=flags.run or step > 0)
    shell.scenes.show(scene)
    scene.undo.history.clear()
    scene.player.speed = flags.speed
    if flags.run and not flags.export:
        scene.player.play()
    scene.player.seek(step)
