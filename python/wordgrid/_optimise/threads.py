"""The executor for this machine's cores."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from .. import _native

Result = TypeVar("Result")


class Threads:
    """Runs jobs on `count` threads. For one, or where none can start, the caller's does them.

    `ThreadPoolExecutor` needs a thread, and takes no more work once the main thread has ended.
    Also, Ctrl-C can leave the caller holding a future's lock, for which a worker would wait for
    ever. So here the threads share only queues, and the caller settles the futures in `wait`.
    """

    def __init__(self, count: int) -> None:
        self.jobs = SimpleQueue[tuple[Future[Any], Callable[[], object]] | None]()
        # For each job that has ended, the call that settles its future.
        self.reports = SimpleQueue[Callable[[], None]]()
        self.threads: list[threading.Thread] = []
        with suppress(RuntimeError):
            while count > 1 and len(self.threads) < count and _native.has_room_for_thread():
                thread = threading.Thread(target=self._serve, daemon=True)
                thread.start()
                self.threads.append(thread)

    def submit(self, job: Callable[..., Result], /, *args: Any) -> Future[Result]:
        """Queue a job, or with no threads do it now."""
        future = Future[Result]()
        if self.threads:
            self.jobs.put((future, partial(job, *args)))
        else:
            self.reports.put(partial(future.set_result, job(*args)))
        return future

    def wait(self, seconds: float) -> None:
        """Settle the futures of the jobs that have ended, waiting up to `seconds` for the first."""
        with suppress(Empty):
            self.reports.get(timeout=seconds)()
            while True:
                self.reports.get_nowait()()

    def shutdown(self) -> None:
        """Drop the jobs that have not begun, settle the others, and end the threads."""
        with suppress(Empty):
            while True:
                self.jobs.get_nowait()
        for _ in self.threads:
            self.jobs.put(None)
        for thread in self.threads:
            thread.join()
        self.wait(0)

    def _serve(self) -> None:
        while queued := self.jobs.get():
            future, job = queued
            try:
                self.reports.put(partial(future.set_result, job()))
            except BaseException as error:
                self.reports.put(partial(future.set_exception, error))
