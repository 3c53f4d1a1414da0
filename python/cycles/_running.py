"""Runs the core's work in a thread, so that the caller's can hear Ctrl-C and show progress."""

import atexit
import queue
import threading
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Generic, NoReturn, TypeVar

from . import _core
from ._errors import Stopped, warn
from ._options import core_options
from ._types import SolveOptions

if TYPE_CHECKING:
    from tqdm import tqdm

T = TypeVar("T")

# In seconds: between two looks at the work, before a bar appears, and what Ctrl-C waits.
_TICK = 0.1
_QUIET = 1.0
_GRACE = 0.5
# The most rows that wait for their reader.
_AHEAD = 1000

_at_work: dict[threading.Thread, Callable[[], None]] = {}


@atexit.register
def _stop_all() -> None:
    """The library's threads must not outlive the interpreter."""
    for thread, stop in list(_at_work.items()):
        stop()
        thread.join()


class _Bar:
    """A progress bar that appears once the work has taken a while."""

    def __init__(self, wanted: bool | None) -> None:
        self._wanted = wanted
        self._due = time.monotonic() + _QUIET
        self._bar: tqdm[NoReturn] | None = None
        self._what = ""

    def show(self, job: _core.Job) -> None:
        if self._wanted is False or time.monotonic() < self._due:
            return
        self._due = time.monotonic() + _TICK
        status = job.status()
        if self._bar is None or status.what != self._what or status.done < self._bar.n:
            self.close()
            self._bar, self._what = self._open(status), status.what
        self._bar.total = status.total or None
        self._bar.update(status.done - self._bar.n)

    def _open(self, status: _core.Status) -> "tqdm[NoReturn]":
        from tqdm.auto import tqdm  # noqa: PLC0415 - slow, and short work never needs it

        return tqdm(
            desc=status.what,
            initial=status.done,
            total=status.total or None,
            disable=False if self._wanted else None,  # With None, it stays out of a log file.
            leave=False,
            unit="",
            unit_scale=True,
            miniters=0,
        )

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


class _Task(Generic[T]):
    """Work in a thread of its own. Leaving the `with` block stops it."""

    def __init__(self, runner: "Runner", work: Callable[[], T]) -> None:
        self._job = runner.job
        self._bar = _Bar(runner.progress)
        self._work = work
        self._thread = threading.Thread(target=self._run, name="cycles", daemon=True)
        self._error: BaseException | None = None
        self.ended = threading.Event()
        self.abandoned = False

    def _run(self) -> None:
        _at_work[self._thread] = self._abandon
        try:
            self._result = self._work()
        except BaseException as error:
            self._error = error
        finally:
            self.ended.set()
            del _at_work[self._thread]

    def _abandon(self) -> None:
        self.abandoned = True
        self._job.stop()

    def __enter__(self) -> None:
        self._thread.start()

    def __exit__(self, *_: object) -> None:
        self._bar.close()
        if not self.ended.is_set():
            self._abandon()
            # A save is worth waiting for. Anything else can wind down unseen.
            self.ended.wait(None if self._job.options.workdir else _GRACE)

    def look(self) -> None:
        warn(self._job.take_notes())
        self._bar.show(self._job)

    def result(self) -> T:
        warn(self._job.take_notes())
        if self._error is not None:
            raise self._error
        return self._result


class Runner:
    """Does work with one set of options. After a stop it can do no more."""

    def __init__(self, options: SolveOptions) -> None:
        self.job = _core.Job(core_options(options))
        self.options = self.job.options
        self.progress = options.get("progress")

    def run(self, work: Callable[[], T]) -> T:
        task = _Task(self, work)
        with task:
            while not task.ended.wait(_TICK):
                task.look()
        return task.result()

    def stream(self, work: Callable[[Callable[[T], None]], object]) -> Iterator[T]:
        """Yield what the work passes to its argument. It waits when it is far ahead."""
        items: queue.SimpleQueue[list[T]] = queue.SimpleQueue()
        drained = threading.Event()

        def put(item: T) -> None:
            # Waking the work for each free place would cost more than a row does.
            while items.qsize() >= _AHEAD and not task.abandoned:
                drained.wait(_TICK)
                drained.clear()
            if task.abandoned:
                raise Stopped("nobody reads the rows")
            items.put([item])

        def fill() -> None:
            try:
                work(put)
            finally:
                items.put([])

        task = _Task(self, fill)
        with task:
            while True:
                task.look()
                if items.empty():
                    drained.set()
                try:
                    some = items.get(timeout=_TICK)
                except queue.Empty:
                    continue
                if not some:
                    break
                yield from some
            task.ended.wait()
        task.result()
