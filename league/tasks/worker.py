"""huey's threads, which take one step of each piece of work in turn.

The queue is in memory. What is left to do is in the database, where it commits with each step and
is in every backup, and the queue is filled again from there.
"""

import logging
import signal
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from contextlib import suppress

from django.db import Error, OperationalError, close_old_connections
from huey import MemoryHuey, crontab

from league.server.http.failures import is_outage
from league.server.http.threads import aside
from league.server.storage.upgrades import check_file

logger = logging.getLogger(__name__)
huey = MemoryHuey("league", results=False)

#: Takes one short step, and says whether that was the last.
Step = Callable[[], bool]

#: What starts unfinished work again, and the steps of the sweep. See `league/apps.py`.
resumers: list[Callable[[], None]] = []
sweepers: list[Step] = []

_running = threading.Event()
_guard = threading.Lock()
_work: dict[Hashable, tuple[Step, Future[None]]] = {}


def is_running() -> bool:
    """Not in a command, which takes the steps itself."""
    return _running.is_set()


def has(key: Hashable) -> bool:
    return key in _work


def begin(key: Hashable, step: Step) -> Future[None]:
    """Have steps taken until the last, unless that is under way for this key already."""
    with _guard:
        if not is_running():
            raise OperationalError("The server is stopping.")
        if key not in _work:
            _work[key] = (step, Future())
            _advance(key)
        return _work[key][1]


def finish(key: Hashable, step: Step, seconds: float | None = None) -> bool:
    """Wait for the work, and say whether it ended in time. Never call it with a lock in hand."""
    if not is_running():
        while not step():
            pass
        return True
    with aside(key):
        future = begin(key, step)
        wait([future], seconds)
    if future.done():
        future.result()
    return future.done()


@huey.task()  # type: ignore[untyped-decorator]
def _advance(key: Hashable) -> None:
    if (work := _work.get(key)) is None:
        return  # The server has stopped since this was queued.
    step, future = work
    failure = None
    try:
        check_file()
        if not step():
            _advance(key)
            return
    except Exception as error:
        message = "Work in the background stopped, and will be tried again: %s"
        logger.error(message, error, exc_info=not is_outage(error))
        failure = error
    finally:
        close_old_connections()
    with _guard:
        if not _work.pop(key, None):
            return
    if failure:
        future.set_exception(failure)
    else:
        future.set_result(None)


@huey.periodic_task(crontab())  # type: ignore[untyped-decorator]
def _resume() -> None:
    """Each minute, for what an outage interrupted or another server left."""
    try:
        check_file()
        for resume in resumers:
            resume()
    except Error:
        pass  # Requests report an outage, and the next minute tries again.
    finally:
        close_old_connections()


@huey.periodic_task(crontab(minute="17"))  # type: ignore[untyped-decorator]
def _sweep() -> None:
    """Each hour, because a laptop is seldom on at any one time of day."""
    # The server may be stopping.
    with suppress(OperationalError):
        for number, step in enumerate(sweepers):
            begin(("sweep", number), step)


class Worker:
    def start(self) -> None:
        self._consumer = huey.create_consumer(workers=2, initial_delay=0.02, max_delay=0.1)
        # huey takes the signals that stop a process, and they are the server's.
        names = [name for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
        handlers = {signal.Signals[n]: signal.getsignal(signal.Signals[n]) for n in names}
        # First, because whatever is due in this minute begins at once.
        _running.set()
        self._consumer.start()
        for number, handler in handlers.items():
            signal.signal(number, handler)
        _resume()

    def stop(self) -> None:
        """A step that is cut off is rolled back, and taken again after the next start."""
        self._consumer.stop()
        with _guard:
            _running.clear()
            for _step, future in _work.values():
                future.set_exception(OperationalError("The server is stopping."))
            _work.clear()
