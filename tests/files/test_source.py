import io
import sys

import pytest

from game.errors import InputError
from game.files.source import STANDARD_INPUT, Source, decode, read_source


def test_a_file_and_standard_input(tmp_path, monkeypatch):
    path = tmp_path / "board {0}.txt"
    path.write_bytes(b"SE")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"S.E")))
    assert read_source(str(path)) == Source(str(path), b"SE", path)
    assert read_source(STANDARD_INPUT) == Source("standard input", b"S.E")


def test_what_cannot_be_read_is_named(tmp_path):
    with pytest.raises(InputError, match=r"missing\.json: No such file"):
        read_source(str(tmp_path / "missing.json"))
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(64 * 1024 * 1024 + 1)
    with pytest.raises(InputError, match=r"huge: It is too large\. Use at most 64 MB"):
        read_source(str(tmp_path / "huge"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_the_encoding_is_told_from_the_bytes(encoding):
    assert decode("██ é\n".encode(encoding)) == "██ é\n"


def test_other_encodings_are_refused():
    with pytest.raises(InputError, match="UTF-8 or UTF-16"):
        decode("é".encode("latin-1"))
