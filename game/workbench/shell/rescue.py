"""The log file for an unexpected error."""

import platform
import tempfile
import time
import traceback
from contextlib import suppress
from pathlib import Path

from game import __version__
from game.core.errors import InputError
from game.core.files.atomic import replacing
from game.core.i18n import N_, _
from game.ui.commands import Command
from game.ui.widgets.buttons import Button, Kind
from game.ui.widgets.dialog import Dialog, TextBlock
from game.workbench.shell.shell import Shell

NAME = "stepwell-error.log"


def write_log(error: BaseException, folder: Path | None) -> Path | None:
    """Writes the log in the folder, or else in a temporary one.

    Returns its path, or None if both fail.
    """
    heading = f"Stepwell {__version__}, Python {platform.python_version()}, {platform.platform()}"
    text = "".join([f"{time.ctime()}\n{heading}\n\n", *traceback.format_exception(error)])
    for is_fallback in False, True:
        with suppress(OSError, InputError):
            if where := Path(tempfile.mkdtemp(prefix="stepwell-")) if is_fallback else folder:
                where.mkdir(parents=True, exist_ok=True)
                with replacing(where / NAME) as file:
                    file.write(text.encode(errors="replace"))
                return where / NAME
    return None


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
