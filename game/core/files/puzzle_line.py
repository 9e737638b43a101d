"""A puzzle as one line of text, which is found even among the words of a message."""

import re

from game.core.files.source import Source, decode, opening

LEAD = "Stepwell puzzle:"  # the same in every language
_ANY = re.compile(r"stepwell\s+puzzle\s*:\s*", re.IGNORECASE)


def puzzle_text(source: Source) -> str | None:
    """Returns what follows the line's lead, if the source has one."""
    has_lead = _ANY.search(opening(source.data))
    return _ANY.split(decode(source.data), maxsplit=1)[-1] if has_lead else None
