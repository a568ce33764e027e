"""Makes Ctrl-C, SIGTERM and SIGHUP end every command in the same way, wherever they find it.

Each raises KeyboardInterrupt, so that the command cleans up. A library may swallow that, or turn it
into a failure of its own, as DuckDB does with "Query interrupted". So the signal is also noted.
"""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_was_asked = threading.Event()


def stop_on_signals() -> None:
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, stop)


def stop(*_: object) -> None:
    _was_asked.set()
    raise KeyboardInterrupt


def stop_if_asked() -> None:
    if _was_asked.is_set():
        raise KeyboardInterrupt


@contextmanager
def failing_as_stopped() -> Iterator[None]:
    """Whatever fails after a signal has failed because of it, and ends as KeyboardInterrupt."""
    try:
        yield
    except Exception:
        stop_if_asked()
        raise
