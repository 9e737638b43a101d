"""Standard streams that are closed, missing, full or in another encoding."""

import errno
import io
import os
import subprocess
import sys

import pytest

from game.cli.main import main
from tests.cli.test_files import MAP, ROWS, scenario
from tests.conftest import ROOT

posix_only = pytest.mark.skipif(sys.platform != "linux", reason="needs sh and /dev/full")


def in_cp1252(monkeypatch, *argv):
    stream = io.TextIOWrapper(io.BytesIO(), "cp1252")
    monkeypatch.setattr(sys, "stdout", stream)
    try:
        status = main(argv)
    except SystemExit as end:
        status = end.code
    return status, stream.buffer.getvalue()


@pytest.mark.parametrize("language", ["vi", "zh-Hans"])
@pytest.mark.parametrize("chosen", [True, False])
def test_any_language_is_written_in_any_encoding(monkeypatch, tmp_path, capsys, language, chosen):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.map").write_text(MAP)
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252" * chosen)
    for words in ["--help"], scenario(tmp_path, ROWS):
        status, written = in_cp1252(monkeypatch, *words, "--lang", language)
        assert status == 0
        if chosen:
            assert b"\\u" in written
        else:
            assert "\\u" not in written.decode() and not written.isascii()


def test_english_keeps_the_streams_own_encoding(monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    assert "disk’s".encode("cp1252") in in_cp1252(monkeypatch, "hanoi", "--help")[1]


def test_a_closed_pipe_as_windows_reports_it_is_no_error(monkeypatch, capsys):
    class ClosedPipe(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "stdout", ClosedPipe())
    assert (main(["hanoi", "--list"]), capsys.readouterr().err) == (0, "")


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_it_works_with_no_streams_at_all_as_an_app_with_no_console_has(monkeypatch, tmp_path):
    for name in "stdin", "stdout", "stderr":
        monkeypatch.setattr(sys, name, None)
    assert main(["hanoi", "--json", "--export", str(tmp_path / "x.png")]) == 0
    assert (main(["open", "-", "--json"]), os.listdir(tmp_path)) == (2, ["x.png"])  # noqa: PTH208


@posix_only
@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("hanoi --export x.png 2>&-", 0),
        ("hanoi --export x.png --json <&- >&- 2>&-", 0),
        ("--help >/dev/full", 0),
        ("hanoi --disks 99 2>/dev/full", 2),
        ("hanoi --json >/dev/full", 2),
    ],
)
def test_a_closed_or_full_stream_gives_no_traceback(line, status, tmp_path):
    command = ["sh", "-c", f'"$0" "$1" {line}', sys.executable, ROOT / "main.py"]
    ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert (ended.returncode, "Error" in ended.stderr) == (status, False)
    assert (tmp_path / "x.png").exists() == ("x.png" in line)
