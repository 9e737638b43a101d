"""Reads a link as a command line. Anyone may have written it, so it can do less than one."""

from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress

from game.cli.arguments import CHECK, OPEN, parse
from game.cli.requests import request_for
from game.core.errors import InputError
from game.core.files.source import Source, files_refused
from game.core.i18n import _, language, set_language
from game.core.link import fragment_in, words_of
from game.workbench.request import Request

_TRUST = "--trust"
# These write a file, print, or let code run. `files_refused` stops any flag that reads one.
_REFUSED = {_TRUST, "--save", "--export", "--stage", "--json", "--list", "--trips"}
_REFUSED |= {"--help", "-h", "--version"}


def read_link(fragment: str) -> tuple[Namespace, Request | Source | None]:
    """Returns the flags and what they open. The language changes only if they say so."""
    words, before = words_of(fragment), language()
    for word in words:
        if (
            (flag := word.partition("=")[0]) in _REFUSED
            or flag.lower() == CHECK
            or flag[:2] == "-h"
        ):
            raise InputError(_("A link can’t use {flag}. Leave it out.").format(flag=flag[:30]))
    try:
        with files_refused():
            flags = parse(words, usual_language=before)
            flags.from_link = True
            return flags, request_for(flags)
    except InputError:
        set_language(before)
        raise


def parse_with_link(argv: Sequence[str]) -> Namespace:
    """In `open LINK`, puts the link's own words in the place of those two."""
    words = list(argv)
    for at, word in enumerate(words[1:]):
        if words[at].lower() == OPEN and (fragment := fragment_in(word)):
            with suppress(InputError):  # so that the link's errors are in this language too
                parse(words)
            read_link(fragment)
            own = [each for each in words[:at] + words[at + 2 :] if each != _TRUST]
            flags = parse([*words_of(fragment), *own])
            flags.from_link, flags.trust = True, _TRUST in words
            return flags
    return parse(words)
