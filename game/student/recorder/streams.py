"""Gives the user's code real standard streams, and passes on what it prints."""

import codecs
import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from game.student.recorder.channel import Channel
from game.student.recorder.protocol import MOST_OUTPUT, Limit, Outcome


class Streams:
    """They are files, so that `open(0)`, `os.write` and a process that the code starts all work."""

    def __init__(
        self, channel: Channel, request: dict[str, Any], printed: Callable[[str], object]
    ) -> None:
        typed, written = (Path(request["scratch"], name) for name in ("input", "output"))
        typed.write_bytes(request.get("input", "").encode(errors="replace"))
        self._input, self._output = io.FileIO(typed), io.FileIO(written, "a")
        self._nowhere, self._unread = io.FileIO(os.devnull, "w"), io.FileIO(written)
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._printed = printed
        channel.keep_calling(lambda: self._stop_a_flood(channel))

    def open(self) -> None:
        """Opens them as they are when Python starts, whatever the code has done to them."""
        self._input.seek(0)
        if self._unread.tell():
            self._output.truncate(self._unread.seek(0))
        for descriptor, file in enumerate((self._input, self._output, self._nowhere)):
            os.dup2(file.fileno(), descriptor)
        streams = {
            "stdin": io.TextIOWrapper(io.BufferedReader(io.FileIO(0, closefd=False)), "utf-8"),
            "stdout": io.TextIOWrapper(_Output(self._take), "utf-8", None, "\n", False, True),
            "stderr": io.TextIOWrapper(io.FileIO(2, "w", False), "utf-8", "backslashreplace"),
        }
        vars(sys).update(streams, **{f"__{name}__": each for name, each in streams.items()})

    def flush(self) -> None:
        with suppress(Exception):  # the code may have closed it, or put anything in its place
            sys.stdout.flush()
        self._take(b"")

    def _take(self, data: bytes) -> None:
        """Whatever was written straight to the file came first."""
        if text := self._decoder.decode(self._unread.readall() + data):
            self._printed(text)

    def _stop_a_flood(self, channel: Channel) -> None:
        if os.fstat(self._output.fileno()).st_size > MOST_OUTPUT:
            channel.finish(outcome=Outcome.LIMIT, limit=Limit.OUTPUT)


class _Output(io.FileIO):
    def __init__(self, take: Callable[[bytes], None]) -> None:
        super().__init__(1, "w", closefd=False)
        self._take = take

    def write(self, data: Any) -> int:
        self._take(data := bytes(memoryview(data)))
        return len(data)
