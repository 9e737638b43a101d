import io
import sys

import pytest

from game.core.errors import InputError
from game.core.files.source import STANDARD_INPUT, Source, decode, plain_utf8, read_source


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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32-be"])
def test_the_encoding_is_told_from_the_bytes(encoding):
    assert decode("S██ é\n".encode(encoding)) == "S██ é\n"


def test_a_letter_of_another_encoding_spoils_only_itself():
    assert decode("très".encode("latin-1")) == "tr\ufffds"


@pytest.mark.parametrize("before", [b"", b"."])
def test_a_windows_line_end_is_one_line_end_all_through_a_long_file(before):
    assert plain_utf8(before + b"\r\n" * 300_000) == before + b"\n" * 300_000
