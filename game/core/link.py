"""Links. What follows the # is a command line, and a shared scene is a word in it.

That word is "scene", the version, "-", the saved file by zlib and URL-safe Base64, and "x". Chat
programs would cut a last "-" or "_" off a link.
"""

import base64
import json
import re
import shlex
import zlib
from typing import Any
from urllib.parse import unquote_plus

from game.core.document import Document, document_json, saved_fields
from game.core.errors import InputError
from game.core.files.source import Source
from game.core.i18n import N_, _

_VERSION = 1
LONGEST_LINK = 500_000  # characters; browsers refuse an address of a few times that
_MOST_BYTES = 16 << 20  # that it may expand to, as a saved file may have
_LONGEST_MESSAGE = 300  # before a link
_SCENE = re.compile(r"scene([0-9]{1,9})-([\w-]*)", re.ASCII)
_WHOLE_SCENE = re.compile(r"open(\+|%20)scene[0-9]+-[\w-]*(\+--[\w%+=.-]*\w)?", re.ASCII)
_LINK = re.compile(r"(?:^<?|https?://[^\s#]*)#([a-z]{4}|--[a-z])", re.MULTILINE)
_DAMAGED = N_("The link is damaged or cut short. Copy all of it again.")


def link_to(document: Document[Any], site: str) -> str:
    values = _without_paths(json.loads(document_json(document)))
    packed = zlib.compress(json.dumps(values, separators=(",", ":")).encode(), 9)
    link = f"{site}#open+scene{_VERSION}-{base64.urlsafe_b64encode(packed).decode().rstrip('=')}x"
    if len(link) > LONGEST_LINK:
        raise InputError(_("This is too large for a link. Save it as a file, and send that."))
    return link


def fragment_in(text: str) -> str | None:
    """Returns what follows the # of a link, which may end a short message."""
    text = text.strip()
    if not (link := _LINK.search(text[:2000])) or link.start() > _LONGEST_MESSAGE:
        return None
    first, *others = text[link.start(1) :].removesuffix(">").split(maxsplit=10_000)
    # A mail program may have wrapped it. The data says where it ends, so more words do no harm.
    if scene := _WHOLE_SCENE.match("".join([first, *others])):
        return scene[0]
    return None if others else first.rstrip(".,")


def words_of(fragment: str) -> list[str]:
    if len(fragment) > LONGEST_LINK:
        text = _("The link is too long. A link has at most {most:,} characters.")
        raise InputError(text.format(most=LONGEST_LINK))
    line = unquote_plus(fragment)
    try:
        # It is slow for a long word, and a shared scene has no quotes.
        return shlex.split(line) if re.search("['\"\\\\]", line) else line.split()
    except ValueError as error:
        raise InputError(_(_DAMAGED)) from error


def shared_scene(word: str) -> Source | None:
    """Returns the saved file in a word of a link, or None if it is another kind of word."""
    if not (scene := _SCENE.match(word)):
        return None
    if int(scene[1]) > _VERSION:
        raise InputError(_("A newer Stepwell made this link. Open it in a newer one."))
    try:
        unpacker = zlib.decompressobj()
        data = unpacker.decompress(
            base64.urlsafe_b64decode(scene[2] + "A" * (-len(scene[2]) % 4)), _MOST_BYTES
        )
    except (ValueError, zlib.error) as error:
        raise InputError(_(_DAMAGED)) from error
    if len(data) == _MOST_BYTES:
        raise InputError(_("The link holds more than any scene that Stepwell shares."))
    if not unpacker.eof:
        raise InputError(_(_DAMAGED))
    return Source(_("The link"), json.dumps(_without_paths(saved_fields(data).values)).encode())


def _without_paths(value: Any, depth: int = 3) -> Any:
    """Where code is on a disk is private to its writer, and must not name a reader's file."""
    if depth and isinstance(value, list):
        return [_without_paths(each, depth - 1) for each in value]
    if depth and isinstance(value, dict):
        return {key: _without_paths(it, depth - 1) for key, it in value.items() if key != "file"}
    return value
