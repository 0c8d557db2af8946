"""The caps on each case of a long search. A plain run has none, so that no timing can fail it."""

import faulthandler
import os
import signal
import sys
from contextlib import contextmanager

import psutil

TIMES = int(os.environ.get("FEWKEYS_FUZZ", "1"))
SECONDS, MEMORY = 5, 1 << 30


class TooSlow(BaseException):
    """It is no Exception, as the readers would take that for a damaged file."""


@contextmanager
def capped():
    """So many seconds of processor, and so much more address space than is in use."""
    if TIMES == 1 or sys.platform != "linux":
        yield
        return
    process = psutil.Process()
    limits = process.rlimit(psutil.RLIMIT_AS)
    process.rlimit(psutil.RLIMIT_AS, (process.memory_info().vms + MEMORY, limits[1]))
    signal.signal(signal.SIGPROF, _stop)
    signal.setitimer(signal.ITIMER_PROF, SECONDS)
    # C code, and a wait, may never let the handler run.
    faulthandler.dump_traceback_later(20 * SECONDS, exit=True, file=sys.__stderr__)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        faulthandler.cancel_dump_traceback_later()
        process.rlimit(psutil.RLIMIT_AS, limits)


def _stop(*_):
    raise TooSlow
