"""Sharing out the runs of a hunt or a proof, to threads or to any `concurrent.futures.Executor`.

The dictionary is large, so a run goes to an executor with only the name of its task. A worker
that does not know the name says so, and the run is sent again with the whole `Task`. This also
serves a worker that joins late, or that takes over from a lost one.
"""

import os
import socket
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent import futures
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import suppress
from itertools import islice
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from .. import _native
from .._arguments import thread_count
from .threads import Threads

# An executor does not say how many workers it has, so at least this many runs are queued.
QUEUED_RUNS = 64
# Waking so often lets Ctrl-C through on every platform.
WAKE_SECONDS = 0.05
# How long an executor's runs may take to report once time is up.
GRACE_SECONDS = 0.5
# How many tasks a worker remembers.
KEPT_TASKS = 4
# How often a run that fails on an executor is sent again. Dask can report a finished run as failed
# if its worker is lost at that moment. A fault in the run itself comes back each time.
RETRIES = 2

Outcome = TypeVar("Outcome")
Outcome_co = TypeVar("Outcome_co", covariant=True)


class Task(Protocol):
    """What all the runs of a hunt or a proof share. It can be pickled."""

    def prepare(self) -> _native.Hunt | _native.Proof:
        """Return the core's object that does the runs."""


class Run(Protocol[Outcome_co]):
    """One piece of work. It and its outcome can be pickled."""

    def __call__(self, prepared: Any) -> Outcome_co:
        """Do the work with what `Task.prepare` gave."""


class Unprepared(NamedTuple):
    """The answer of a worker that does not have the task."""

    worker: str


# In a worker: the latest tasks by name, each with its time limit. Its runs share that limit, since
# each may wait in a queue for long, and two machines' clocks may differ.
_prepared: dict[str, tuple[object, _native.TimeLimit]] = {}


def _run_remotely(
    name: str, task: Task | None, run: Run[Outcome], seconds: float | None, attempt: int
) -> Outcome | Unprepared:
    """Do a run in an executor's worker. `attempt` keeps Dask from reusing an earlier answer."""
    if (prepared := _prepared.get(name)) is None:
        if task is None:
            return Unprepared(f"{socket.gethostname()} {os.getpid()}")
        limit = _native.TimeLimit(seconds)
        prepared = _prepared[name] = task.prepare(), limit
        for old in list(_prepared)[:-KEPT_TASKS]:
            _prepared.pop(old, None)
    return _run(run, *prepared)


def _run(run: Run[Outcome], prepared: object, limit: _native.TimeLimit) -> Outcome:
    with limit:
        return run(prepared)


class Workers(Generic[Outcome]):
    """The threads or the executor that do the runs of one task."""

    def __init__(
        self,
        task: Task,
        local: _native.Hunt | _native.Proof,
        threads: int | None,
        executor: Executor | None,
        limit: _native.TimeLimit,
    ) -> None:
        self.task, self.local, self.limit = task, local, limit
        self.name = os.urandom(16).hex()
        count = thread_count(threads)
        self.executor = Threads(count) if executor is None else executor
        if isinstance(self.executor, Threads):
            self.capacity = max(2 * len(self.executor.threads), 1)
        else:
            self.capacity = max(QUEUED_RUNS, 2 * min(threads or count, 1024))
        # Each submitted run, with its number and the worker that asked for the task, if any.
        self.pending: dict[Future[Outcome | Unprepared], tuple[int, Run[Outcome], str | None]] = {}
        # Runs to send again once the task has reached their worker.
        self.parked: list[tuple[int, Run[Outcome]]] = []
        # Outcomes that have not been yielded.
        self.ended: dict[int, Outcome] = {}
        self.attempts = self.results = 0
        self.failures: Counter[int] = Counter()

    @property
    def is_local(self) -> bool:
        """Whether the runs are done by our own threads."""
        return isinstance(self.executor, Threads)

    def in_order(self, runs: Iterator[Run[Outcome]]) -> Iterator[Outcome]:
        """Yield the outcome of each run in turn, until time is up."""
        turn = 0
        for _ in self._work(runs):
            while turn in self.ended:
                yield self.ended.pop(turn)
                turn += 1

    def as_ended(self, runs: Iterator[Run[Outcome]]) -> Iterator[Outcome]:
        """Yield the outcome of each run as soon as it ends, until time is up."""
        for _ in self._work(runs):
            while self.ended:
                yield self.ended.popitem()[1]

    def _work(self, runs: Iterator[Run[Outcome]]) -> Iterator[None]:
        """Keep the workers busy, and yield whenever `ended` may have grown."""
        numbered = enumerate(runs)
        while self._seconds_left() != 0:
            # An executor's queue grows with each result, so a short hunt wastes few runs.
            capacity = self.capacity if self.is_local else min(self.capacity, 4 + 2 * self.results)
            room = max(capacity - len(self.pending) - len(self.parked), 0)
            for number, run in islice(numbered, room):
                self._submit(number, run)
            if not self.pending:
                return
            if isinstance(self.executor, Threads):
                self.executor.wait(WAKE_SECONDS)
            else:
                wait(self.pending, WAKE_SECONDS, FIRST_COMPLETED)
            # `wait` overlooks a future that its executor has cancelled, which must end the work.
            for future in [future for future in self.pending if future.done()]:
                self._collect(future)
            yield

    def stop(self) -> list[Outcome]:
        """End the work, and return the outcomes not yet yielded, even of runs cut short."""
        self.local.stop()
        if self.is_local:
            self.executor.shutdown()
        elif self._seconds_left() == 0:
            # Dask would cancel even a run that is under way, so those get their time to report.
            wait(self.pending, GRACE_SECONDS)
        started = [future for future in self.pending if not future.cancel()]
        self.pending.clear()
        if sys.version_info < (3, 11, 3) and isinstance(self.executor, futures.ProcessPoolExecutor):
            # Such a pool never shuts down if its last work was cancelled.
            with suppress(RuntimeError):
                self.executor.submit(int)
        late = [f.result() for f in started if f.done() and not f.cancelled() and not f.exception()]
        return [
            *self.ended.values(),
            *(answer for answer in late if not isinstance(answer, Unprepared)),
        ]

    def _seconds_left(self) -> float | None:
        return self.limit.seconds_left()

    def _submit(self, number: int, run: Run[Outcome], for_worker: str | None = None) -> None:
        future: Future[Outcome | Unprepared]
        if self.is_local:
            future = self.executor.submit(_run, run, self.local, self.limit)
        else:
            self.attempts += 1
            task = self.task if for_worker else None
            future = self.executor.submit(
                _run_remotely, self.name, task, run, self._seconds_left(), self.attempts
            )
        self.pending[future] = number, run, for_worker

    def _collect(self, future: Future[Outcome | Unprepared]) -> None:
        number, run, for_worker = self.pending.pop(future)
        if not self.is_local and future.exception() and self.failures[number] < RETRIES:
            self.failures[number] += 1
            self._submit(number, run, for_worker)
            return
        answer = future.result()
        if not isinstance(answer, Unprepared):
            self.ended[number] = answer
            self.results += 1
            while self.parked:
                self._submit(*self.parked.pop(0))
        elif any(worker == answer.worker for _, _, worker in self.pending.values()):
            self.parked.append((number, run))
        else:
            self._submit(number, run, answer.worker)
