"""A Windows job, which limits a process's memory, and ends it when Stepwell ends."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from game.student.recorder.protocol import MOST_MEMORY

_EXTENDED_LIMITS = 9
_KILL_ON_CLOSE, _LIMIT_PROCESS_MEMORY = 0x2000, 0x100
_SET_QUOTA_AND_TERMINATE = 0x101


@contextmanager
def in_a_job(process_id: int) -> Iterator[Callable[[], object]]:
    """Ends the process, and all that it started, on leaving. On other systems it does nothing.

    It yields a function that ends them sooner, which may be called until it is left.
    """
    if sys.platform != "win32":
        yield lambda: None
    else:
        import ctypes
        from ctypes import wintypes

        size, wide = ctypes.c_size_t, ctypes.c_uint64

        class Limits(ctypes.Structure):  # JOBOBJECT_EXTENDED_LIMIT_INFORMATION
            _fields_ = (
                ("times", wide * 2),
                ("flags", wintypes.DWORD),
                ("working_set", size * 2),
                ("processes", wintypes.DWORD),
                ("affinity", size),
                ("priorities", wintypes.DWORD * 2),
                ("transfers", wide * 6),
                ("process_memory", size),
                ("other_memory", size * 3),
            )

        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = wintypes.HANDLE
        job = wintypes.HANDLE(kernel.CreateJobObjectW(None, None))
        limits = Limits(
            flags=_KILL_ON_CLOSE | _LIMIT_PROCESS_MEMORY, process_memory=MOST_MEMORY + (256 << 20)
        )
        kernel.SetInformationJobObject(
            job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
        )
        process = wintypes.HANDLE(kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, process_id))
        kernel.AssignProcessToJobObject(job, process)
        kernel.CloseHandle(process)
        try:
            yield lambda: kernel.TerminateJobObject(job, 1)
        finally:
            kernel.CloseHandle(job)
