"""The hunt for the best board: planning the runs of annealing, and merging their results.

Runs are numbered and independent, and their results are merged in the order of their numbers.
So the result does not depend on which worker does a run, or on which run ends first.
"""

import itertools
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from .. import _native
from .._arguments import TOO_MANY_POINTS, Seed, seed_number, whole_number
from .._model.board import Board
from .._model.dictionary import Dictionary, DictionaryLike, as_dictionary
from .._model.rules import Rules, as_rules
from .._model.solution import Solution, solve_board
from .._progress import Progress, reporter
from .._public import public
from .generate import CoreTemplate, Template, template

if TYPE_CHECKING:
    from concurrent.futures import Executor

OBJECTIVES = ("score", "word_count")
# In seconds.
OVERTIME = 0.75


@public
def best_boards(
    dictionary: DictionaryLike = None,
    *,
    shape: Template = (4, 4),
    rules: Rules | str = "plain",
    objective: str = "score",
    top: int = 1,
    target: int | None = None,
    evaluations: int | None = None,
    seed: Seed = None,
    timeout: float | None = None,
    threads: int | None = None,
    progress: Progress = False,
    executor: "Executor | None" = None,
) -> list[Solution]:
    """Search for the `top` boards with the highest `objective`, `"score"` or `"word_count"`.

    `shape` is as for `generate_board`. The search ends when a board reaches `target`, after
    `evaluations` boards or at `timeout` seconds; with none of the three, after a budget that suits
    the shape. It returns the best so far, best first, and no two are rotations or mirrors.
    If the shape is so large that not one board is scored in time, it raises `TimeoutError`.

    `executor`, such as a Dask client's, does the work in place of `threads`. A seed gives the same
    result however the work is shared, unless time runs out.

    >>> (best,) = best_boards(["tea", "eat", "ate", "seat", "teas"], shape=(2, 2), seed=1)
    >>> best.word_count
    5
    """
    hunt = Hunt(dictionary, shape, rules, objective, top, target, evaluations, seed, timeout)
    hunt.search(threads, progress, executor)
    return hunt.solutions()


def check_objective(objective: str) -> None:
    """Refuse an objective that is not one of `OBJECTIVES`."""
    if objective not in OBJECTIVES:
        raise ValueError(f"objective must be one of {', '.join(OBJECTIVES)}, not {objective!r}")


class Task(NamedTuple):
    """What all the runs of a hunt share."""

    template: Board
    dictionary: Dictionary
    rules: Rules
    objective: str
    top: int

    def prepare(self) -> _native.Hunt:
        """Return the core's hunt, which does the runs."""
        cores = CoreTemplate(self.template._core, self.dictionary._core, self.rules._core)
        return _native.Hunt(cores, self.objective, self.top)


class Outcome(NamedTuple):
    """A run's best boards as `(value, key, board)`, and how many boards it scored."""

    ranking: list[tuple[int, bytes, Board]]
    evaluations: int


class Run(NamedTuple):
    """One run of annealing."""

    seed: int
    steps: int
    target: int | None

    def __call__(self, prepared: _native.Hunt) -> Outcome:
        """Do the run."""
        ranking, evaluations = prepared.run(*self)
        return Outcome([(value, key, Board._of(core)) for value, key, core in ranking], evaluations)


class Hunt:
    """One search. After an interruption, `solutions` still gives the best boards so far."""

    def __init__(
        self,
        dictionary: DictionaryLike,
        shape: Template,
        rules: Rules | str,
        objective: str,
        top: int,
        target: int | None,
        evaluations: int | None,
        seed: Seed,
        timeout: float | None,
    ) -> None:
        check_objective(objective)
        self.limit = _native.TimeLimit(timeout)
        top = min(whole_number(top, "top", 1), 2**31)
        self.target = None
        if target is not None:
            self.target = min(whole_number(target, "target"), TOO_MANY_POINTS)
        self.seed = seed_number(seed)
        # A hunt whose time is up still gives a board, if that takes little longer.
        self.last_chance = _native.TimeLimit(None if timeout is None else timeout + OVERTIME)
        with self.last_chance:
            board = Board._of(template(shape))
            self.task = Task(board, as_dictionary(dictionary), as_rules(rules), objective, top)
            self.local = self.task.prepare()
        self.budget = None if evaluations is None else whole_number(evaluations, "evaluations", 1)
        if self.local.free_cell_count == 0:
            self.budget = 1
        elif (target, evaluations, timeout) == (None, None, None):
            self.budget = _default_budget(self.local.free_cell_count)
        self.podium = _native.Podium(top)

    def search(self, threads: int | None, progress: Progress, executor: "Executor | None") -> None:
        """Do the runs until one of the limits is reached."""
        from .workers import Workers

        done = 0
        workers = Workers[Outcome](self.task, self.local, threads, executor, self.limit)
        try:
            with reporter(progress, self.budget) as report:
                for outcome in workers.in_order(self._runs()):
                    self._merge(outcome)
                    report(done := done + outcome.evaluations)
                    values = (value for value, _, _ in outcome.ranking)
                    if self.target is not None and any(value >= self.target for value in values):
                        return
        except KeyboardInterrupt:
            self._merge(*workers.stop())
            raise
        finally:
            unfinished = workers.stop()
        self._merge(*unfinished)
        if not self.podium.ranking():
            with self.last_chance:
                self._merge(next(self._runs())._replace(steps=1)(self.task.prepare()))
        if not self.podium.ranking():
            raise TimeoutError("no board was scored within the timeout")

    def solutions(self) -> list[Solution]:
        """Return the best boards so far."""
        boards = (Board._of(core) for _, _, core in self.podium.ranking())
        return [solve_board(board, self.task.dictionary, rules=self.task.rules) for board in boards]

    def _runs(self) -> Iterator[Run]:
        """Yield the runs. The first are short, so that a search cut short has finished some."""
        left = self.budget
        full = _steps_per_run(self.local.free_cell_count)
        for number in itertools.count():
            steps = min(full, 1000 << min(number, 40), left or full)
            yield Run(seed_number(f"{self.seed} {number}"), steps, self.target)
            if left is not None and (left := left - steps) == 0:
                return

    def _merge(self, *outcomes: Outcome) -> None:
        for outcome in outcomes:
            for value, key, board in outcome.ranking:
                self.podium.add(value, key, board._core)


def _steps_per_run(free_cells: int) -> int:
    """Larger boards need slower cooling: 20,000 steps for 4x4, and 78,000 for 5x5."""
    return max(5 * free_cells**3, 200)


def _default_budget(free_cells: int) -> int:
    """Allow about sixty runs, but fewer on large boards, where each board takes longer."""
    return max(min(60 * _steps_per_run(free_cells), 2_000_000_000 // free_cells**2), 200)
