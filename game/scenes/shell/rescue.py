"""What happens after an error that nothing expected."""

from contextlib import suppress

from game.files.crash_log import write_log
from game.i18n import N_, _
from game.scenes.shell.shell import Shell
from game.ui.commands import Command
from game.ui.widgets.buttons import Button, Kind
from game.ui.widgets.dialog import Dialog, TextBlock


def rescue(shell: Shell, error: Exception) -> str:
    """Saves what it can. Returns what to tell the user."""
    with suppress(Exception):
        shell.controls.close()
    saved, folder = shell.scenes.autosave.rescue(shell.scenes.current), shell.data_folder
    log = write_log(error, folder.path)
    report = [
        _("Stepwell had an error that it didn’t expect, and had to close."),
        _("Your work was autosaved.") if saved else _("Your latest work couldn’t be saved."),
        *(folder.notices.get() for _notice in range(folder.notices.qsize())),
        _("The details are in {file}.").format(file=log) if log else repr(error),
    ]
    shell.settings.set("last_error", " ".join(report))
    with suppress(Exception):
        folder.wait()
    return " ".join(report)


def tell_of_last_error(shell: Shell) -> None:
    """Shows the last run's error, since a user who started from an icon had no terminal."""
    if report := shell.settings.get("last_error", ""):
        shell.settings.set("last_error", "")
        close = Button(Command(N_("Close"), shell.controls.close), Kind.PRIMARY)
        shell.controls.open(
            Dialog(N_("Last time"), [TextBlock(lambda: [report])], [close], width=560)
        )
