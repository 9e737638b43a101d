"""The child's end of its pipes, which nothing that the user prints or reads can reach."""

import json
import os
import threading
from time import sleep  # by name, because a check replaces time.sleep
from typing import Any, NoReturn

_SENT_EVERY = 0.05  # seconds
_MOST_IN_A_BATCH = 500  # events, so that Stepwell reads a batch in a small part of a frame


class Channel:
    def __init__(self) -> None:
        self.requests = os.fdopen(os.dup(0), "rb")
        self.replies = os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        for descriptor in 0, 1, 2:
            os.dup2(nowhere, descriptor)
        self.events: list[Any] = []
        self.output: list[str] = []
        self._lock = threading.RLock()
        self._encode = json.JSONEncoder(separators=(",", ":")).encode

    def greet(self) -> dict[str, Any]:
        """Sends this process's id, and returns the request."""
        self._send(os.getpid())
        request: dict[str, Any] = json.loads(self.requests.readline())
        return request

    def keep_sending(self) -> None:
        """Sends what has been recorded at short intervals, even while the user's code waits."""

        def send() -> None:
            while True:
                sleep(_SENT_EVERY)
                self.flush()

        threading.Thread(target=send, daemon=True).start()

    def flush(self) -> None:
        with self._lock:
            while self.events or self.output:
                events, output = self.events[:_MOST_IN_A_BATCH], self.output[:]
                del self.events[: len(events)], self.output[: len(output)]
                self._send({"events": events, "output": "".join(output)})

    def finish(self, **ending: object) -> NoReturn:
        """Ends the process at once, so that no `except` in the user's code can carry on."""
        with self._lock:
            self.flush()
            self._send({"end": ending})
            os._exit(0)

    def _send(self, value: object) -> None:
        self.replies.write(self._encode(value).encode() + b"\n")
        self.replies.flush()
