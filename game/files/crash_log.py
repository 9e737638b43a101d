"""The log file for an unexpected error."""

import platform
import tempfile
import time
import traceback
from contextlib import suppress
from pathlib import Path

from game import __version__
from game.errors import InputError
from game.files.atomic import replacing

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
