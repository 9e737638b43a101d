"""Reads the graph and the heuristic in one of CS188's `.test` files."""

from game.core.errors import InputError
from game.core.i18n import _
from game.subjects.graph.files.draft import Draft
from game.subjects.graph.files.typed import read_setting
from game.subjects.graph.files.words import read_pairs


def read_cs188(data: bytes, draft: Draft) -> None:
    """An edge is `source action target cost`, and leads one way."""
    block = ""
    for draft.line, line in enumerate(data.decode().split("\n"), 1):
        words = line.split()
        if line.rstrip().endswith('"""'):
            block = line.partition(":")[0].strip() if ":" in line else ""
        elif not words or block not in ("graph", "heuristic") or line.startswith("#"):
            continue
        elif block == "heuristic":
            read_pairs(line, draft)
        elif len(words) in (3, 4) and not words[0].endswith(":"):
            draft.edge(words[0], words[2], "".join(words[3:]) or "1", True)
        elif not read_setting(line, draft):
            raise InputError(_("Write an edge as its source, action, target and cost."))
    for given, _line in draft.ends.values():
        for name in given:
            draft.node(name)
