"""Sharing out the runs of a hunt, to threads or to any `concurrent.futures.Executor`.

A task for an executor carries only the name of its hunt. A worker that does not know the name
says so, and the run goes out again with the dictionary. That also serves a worker that joins
late, or that takes over from a lost one.
"""

import os
import socket
import time
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from typing import NamedTuple

from . import _native
from ._board import Board
from ._dictionary import Dictionary
from ._rules import Rules

# How many runs an executor is given at a time, at the least. It does not tell its size.
QUEUED_RUNS = 64
# How long an executor's runs may take to report once time is up.
GRACE_SECONDS = 0.25
KEPT_HUNTS = 4


class Task(NamedTuple):
    """What all the runs of a hunt share."""

    template: Board
    dictionary: Dictionary
    rules: Rules
    by_word_count: bool
    top: int

    def prepare(self) -> _native.Hunt:
        """Return what does the runs."""
        cores = self.template._core, self.dictionary._core, self.rules._core
        return _native.Hunt(*cores, self.by_word_count, self.top)


class Run(NamedTuple):
    """One run of annealing."""

    seed: int
    steps: int
    target: int | None


class Find(NamedTuple):
    """A good board, as text. Its rotations and mirrors have the same key."""

    value: int
    key: bytes
    board: str


class Outcome(NamedTuple):
    """What a run gave."""

    finds: list[Find]
    evaluations: int


class Unprepared(NamedTuple):
    """The answer of a worker that does not have the hunt's task."""

    worker: str


def _do(hunt: _native.Hunt, run: Run, seconds: float | None) -> Outcome:
    finds, evaluations = hunt.run(*run, seconds)
    return Outcome([Find(value, key, board.text()) for value, key, board in finds], evaluations)


# In a worker: the latest hunts, by name.
_prepared: dict[str, _native.Hunt] = {}


def _do_remotely(
    name: str, task: Task | None, run: Run, seconds: float | None, attempt: int
) -> Outcome | Unprepared:
    """Do a run in an executor's worker. `attempt` keeps Dask from reusing an earlier answer."""
    if (hunt := _prepared.get(name)) is None:
        if task is None:
            return Unprepared(f"{socket.gethostname()} {os.getpid()}")
        hunt = _prepared[name] = task.prepare()
        for old in list(_prepared)[:-KEPT_HUNTS]:
            _prepared.pop(old, None)
    return _do(hunt, run, seconds)


class Workers:
    """Threads or an executor, at work on the runs of one hunt."""

    def __init__(
        self,
        task: Task,
        local: _native.Hunt,
        threads: int,
        executor: Executor | None,
        deadline: float | None,
    ) -> None:
        self.task, self.local, self.deadline = task, local, deadline
        self.name = os.urandom(16).hex()
        self.is_local = executor is None
        self.executor = ThreadPoolExecutor(threads) if executor is None else executor
        self.capacity = 2 * threads if executor is None else max(QUEUED_RUNS, 2 * threads)
        # For each run under way: its number, and the worker for whose sake it carries the task.
        self.under_way: dict[Future[Outcome | Unprepared], tuple[int, Run, str | None]] = {}
        # Runs that wait for a task that is on its way, and runs that ended before their turn.
        self.parked: list[tuple[int, Run]] = []
        self.ended: dict[int, Outcome] = {}
        self.attempts = 0

    def in_order(self, runs: Iterator[Run]) -> Iterator[Outcome]:
        """Yield the outcome of each run in turn, until time is up."""
        numbered, turn = enumerate(runs), 0
        while self._seconds_left() != 0:
            # An executor's queue grows with each result, so a short hunt leaves little behind.
            capacity = self.capacity if self.is_local else min(self.capacity, 4 + 2 * turn)
            while len(self.under_way) + len(self.parked) < capacity and (
                new := next(numbered, None)
            ):
                self._submit(*new)
            if not self.under_way:
                return
            # Waking often lets Ctrl-C through on every platform.
            for future in wait(self.under_way, 0.05, FIRST_COMPLETED).done:
                self._collect(future)
            while turn in self.ended:
                yield self.ended.pop(turn)
                turn += 1

    def stop(self) -> list[Outcome]:
        """End the work, and return the outcomes that have not been yielded, whole or not."""
        self.local.stop()
        started = [future for future in self.under_way if not future.cancel()]
        self.under_way.clear()
        if self.is_local:
            self.executor.shutdown()
        ended = wait(started, GRACE_SECONDS if self._seconds_left() == 0 else 0).done
        late = [
            future.result() for future in ended if not future.cancelled() and not future.exception()
        ]
        return [
            *self.ended.values(),
            *(outcome for outcome in late if isinstance(outcome, Outcome)),
        ]

    def first_board(self, run: Run) -> Outcome:
        """Score one board here and now, for a hunt whose time was up before any was."""
        return _do(self.task.prepare(), run._replace(steps=1), None)

    def _seconds_left(self) -> float | None:
        return None if self.deadline is None else max(self.deadline - time.monotonic(), 0)

    def _submit(self, number: int, run: Run, for_worker: str | None = None) -> None:
        future: Future[Outcome | Unprepared]
        if self.is_local:
            future = self.executor.submit(_do, self.local, run, None)
        else:
            self.attempts += 1
            task = self.task if for_worker else None
            future = self.executor.submit(
                _do_remotely, self.name, task, run, self._seconds_left(), self.attempts
            )
        self.under_way[future] = number, run, for_worker

    def _collect(self, future: Future[Outcome | Unprepared]) -> None:
        number, run, _ = self.under_way.pop(future)
        answer = future.result()
        if isinstance(answer, Outcome):
            self.ended[number] = answer
            while self.parked:
                self._submit(*self.parked.pop(0))
        elif any(worker == answer.worker for _, _, worker in self.under_way.values()):
            self.parked.append((number, run))
        else:
            self._submit(number, run, answer.worker)
