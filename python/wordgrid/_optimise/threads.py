"""The executor for this machine's cores."""

import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar

Result = TypeVar("Result")


class Threads(Executor):
    """Runs jobs on `count` threads. For one, or where none can start, the caller's does them.

    `ThreadPoolExecutor` needs a thread, and takes no more work once the main thread has ended.
    """

    def __init__(self, count: int) -> None:
        self.jobs = SimpleQueue[tuple[Future[Any], Callable[[], object]] | None]()
        self.threads: list[threading.Thread] = []
        with suppress(RuntimeError):
            while count > 1 and len(self.threads) < count:
                thread = threading.Thread(target=self._serve, daemon=True)
                thread.start()
                self.threads.append(thread)

    def submit(self, job: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        """Queue a job, or with no threads do it now."""
        future = Future[Result]()
        if self.threads:
            self.jobs.put((future, lambda: job(*args, **kwargs)))
        else:
            future.set_result(job(*args, **kwargs))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """End the threads, once they have done the jobs that were not cancelled."""
        for _ in self.threads:
            self.jobs.put(None)
        for thread in self.threads if wait else ():
            thread.join()

    def _serve(self) -> None:
        while queued := self.jobs.get():
            future, job = queued
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job())
                except BaseException as error:
                    future.set_exception(error)
