"""Sharing out the runs of a hunt, to threads or to any `concurrent.futures.Executor`.

The dictionary is large, so a run goes to an executor with only the name of its hunt. A worker
that does not know the name says so, and the run is sent again with the whole `Task`. This also
serves a worker that joins late, or that takes over from a lost one.
"""

import os
import socket
import time
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from itertools import islice
from typing import NamedTuple

from . import _native
from ._arguments import thread_count
from ._board import Board
from ._dictionary import Dictionary
from ._rules import Rules

# An executor does not say how many workers it has, so at least this many runs are queued.
QUEUED_RUNS = 64
# How long an executor's runs may take to report once time is up.
GRACE_SECONDS = 0.25
# How many hunts a worker remembers.
KEPT_HUNTS = 4


class Task(NamedTuple):
    """What all the runs of a hunt share."""

    template: Board
    dictionary: Dictionary
    rules: Rules
    objective: str
    top: int

    def prepare(self) -> _native.Hunt:
        """Return the core's hunt, which does the runs."""
        cores = self.template._core, self.dictionary._core, self.rules._core
        return _native.Hunt(cores, self.objective, self.top)


class Run(NamedTuple):
    """One run of annealing."""

    seed: int
    steps: int
    target: int | None


class Outcome(NamedTuple):
    """A run's best boards as `(value, key, board)`, and how many boards it scored."""

    ranking: list[tuple[int, bytes, Board]]
    evaluations: int


class Unprepared(NamedTuple):
    """The answer of a worker that does not have the hunt's task."""

    worker: str


def _run(hunt: _native.Hunt, run: Run) -> Outcome:
    ranking, evaluations = hunt.run(*run)
    return Outcome([(value, key, Board._of(core)) for value, key, core in ranking], evaluations)


# In a worker: the latest hunts, by name.
_prepared: dict[str, _native.Hunt] = {}


def _run_remotely(
    name: str, task: Task | None, run: Run, seconds: float | None, attempt: int
) -> Outcome | Unprepared:
    """Do a run in an executor's worker. `attempt` keeps Dask from reusing an earlier answer."""
    if (hunt := _prepared.get(name)) is None:
        if task is None:
            return Unprepared(f"{socket.gethostname()} {os.getpid()}")
        hunt = _prepared[name] = task.prepare()
        for old in list(_prepared)[:-KEPT_HUNTS]:
            _prepared.pop(old, None)
    with _native.TimeLimit(seconds):
        return _run(hunt, run)


class Workers:
    """The threads or the executor that do the runs of one hunt."""

    def __init__(
        self,
        task: Task,
        local: _native.Hunt,
        threads: int | None,
        executor: Executor | None,
        deadline: float | None,
    ) -> None:
        self.task, self.local, self.deadline = task, local, deadline
        self.name = os.urandom(16).hex()
        self.is_local = executor is None
        count = thread_count(threads)
        self.executor = ThreadPoolExecutor(count) if executor is None else executor
        self.capacity = (
            2 * count if self.is_local else max(QUEUED_RUNS, 2 * min(threads or count, 1024))
        )
        # Each submitted run, with its number and the worker that asked for the task, if any.
        self.pending: dict[Future[Outcome | Unprepared], tuple[int, Run, str | None]] = {}
        # Runs to send again once the task has reached their worker.
        self.parked: list[tuple[int, Run]] = []
        # Outcomes that wait for those of earlier runs.
        self.ended: dict[int, Outcome] = {}
        self.attempts = 0

    def in_order(self, runs: Iterator[Run]) -> Iterator[Outcome]:
        """Yield the outcome of each run in turn, until time is up."""
        numbered, turn = enumerate(runs), 0
        while self._seconds_left() != 0:
            # An executor's queue grows with each result, so a short hunt wastes few runs.
            capacity = self.capacity if self.is_local else min(self.capacity, 4 + 2 * turn)
            room = max(capacity - len(self.pending) - len(self.parked), 0)
            for number, run in islice(numbered, room):
                self._submit(number, run)
            if not self.pending:
                return
            # Waking often lets Ctrl-C through on every platform.
            for future in wait(self.pending, 0.05, FIRST_COMPLETED).done:
                self._collect(future)
            while turn in self.ended:
                yield self.ended.pop(turn)
                turn += 1

    def stop(self) -> list[Outcome]:
        """End the work, and return the outcomes not yet yielded, even of runs cut short."""
        self.local.stop()
        started = [future for future in self.pending if not future.cancel()]
        self.pending.clear()
        if self.is_local:
            self.executor.shutdown()
        ended = wait(started, GRACE_SECONDS if self._seconds_left() == 0 else 0).done
        late = [f.result() for f in ended if not f.cancelled() and not f.exception()]
        return [*self.ended.values(), *(answer for answer in late if isinstance(answer, Outcome))]

    def first_board(self, run: Run) -> Outcome:
        """Score one board on this thread, so that a hunt with no time still has a result."""
        return _run(self.task.prepare(), run._replace(steps=1))

    def _seconds_left(self) -> float | None:
        return None if self.deadline is None else max(self.deadline - time.monotonic(), 0)

    def _submit(self, number: int, run: Run, for_worker: str | None = None) -> None:
        future: Future[Outcome | Unprepared]
        if self.is_local:
            try:
                future = self.executor.submit(_run, self.local, run)
            except RuntimeError as error:
                raise MemoryError(f"no thread could be started: {error}") from None
        else:
            self.attempts += 1
            task = self.task if for_worker else None
            future = self.executor.submit(
                _run_remotely, self.name, task, run, self._seconds_left(), self.attempts
            )
        self.pending[future] = number, run, for_worker

    def _collect(self, future: Future[Outcome | Unprepared]) -> None:
        number, run, _ = self.pending.pop(future)
        answer = future.result()
        if isinstance(answer, Outcome):
            self.ended[number] = answer
            while self.parked:
                self._submit(*self.parked.pop(0))
        elif any(worker == answer.worker for _, _, worker in self.pending.values()):
            self.parked.append((number, run))
        else:
            self._submit(number, run, answer.worker)
