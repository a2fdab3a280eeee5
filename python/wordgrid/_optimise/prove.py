"""Proofs: planning the units, recording them as they end, and gathering their boards."""

from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from .. import _native
from .._arguments import TOO_MANY_POINTS, FilePath, seed_number, whole_number
from .._model.board import Board
from .._model.dictionary import Dictionary, DictionaryLike, as_dictionary
from .._model.rules import Rules, as_rules
from .._model.solution import Solution, solve_board
from .._progress import Progress, reporter
from .._public import public
from .generate import CoreTemplate, Template, template
from .hunt import Task as HuntTask
from .hunt import check_objective

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from .._io.checkpoint import Fillings

# The languages that a checkpoint's digest tells from none. It compares the letters of all.
DIGESTED = "br", "de", "el", "en", "es", "fa", "fr", "he", "it", "ja", "nl", "pt", "ru", "tr"
# To find the best, a proof starts from what so many short runs of annealing reach.
FIRST_RUNS = 8
# With more units than a 3x3 board can have, a thread may need so many bytes.
MANY_UNITS, THREAD_BYTES = 2**9, 1_500_000_000


@public
def prove_boards(
    dictionary: DictionaryLike = None,
    *,
    shape: Template = (3, 3),
    rules: Rules | str = "plain",
    objective: str = "score",
    at_least: int | None = None,
    threads: int | None = None,
    progress: Progress = False,
    executor: "Executor | None" = None,
    checkpoint: FilePath | None = None,
    timeout: float | None = None,
) -> list[Solution]:
    """Return every board whose `objective` is `at_least` or more, best first.

    `None` asks for all that tie for the best. A free cell may hold any letter that the dictionary
    uses. Of the rotations and mirrors that keep the template, one is given. The other options are
    as for `best_boards`, but `progress` counts units of work.

    The list is whole or there is none: after `timeout` seconds, this raises `TimeoutError`.
    `checkpoint` is a file that records finished work, and the same call resumes from it.

    Raises `ValueError` for rules with letter values, or more than 16 free cells, 32 cells in all,
    63 letters or 100,000 results, and `GenerationError` if no letter can fill a cell.

    >>> found = prove_boards(["tea", "eat", "ate", "seat", "teas"], shape=(2, 2))
    >>> [solution.score for solution in found]
    [5, 5, 5]
    """
    from .workers import Workers

    check_objective(objective)
    limit = _native.TimeLimit(timeout)
    if at_least is not None:
        at_least = min(whole_number(at_least, "at_least"), TOO_MANY_POINTS)
    try:
        with limit:
            board = Board._of(template(shape))
            task = Task(board, as_dictionary(dictionary), as_rules(rules), objective)
            proof = Proof(task, at_least, checkpoint)
    except TimeoutError:
        raise TimeoutError("this call had done 0 units of the proof within the timeout") from None

    if at_least is not None:
        proof.check_count()
    if threads is None and executor is None and len(proof.units) > MANY_UNITS:
        threads = max(min(_native.cores(), _native.memory_bytes() // THREAD_BYTES), 1)
    # Units differ widely in cost. In a random order, those done so far foretell the time left.
    left = sorted(proof.units - proof.done, key=seed_number)
    workers = Workers[Outcome](proof.task, proof.core, threads, executor, limit)
    try:
        with reporter(progress, len(proof.units), "units", len(proof.done)) as report:
            runs = (Run(unit, proof.mark, at_least is None) for unit in left)
            for outcome in workers.as_ended(runs):
                proof.record(outcome)
                report(len(proof.done))
                if at_least is not None:
                    proof.check_count()
    finally:
        for outcome in workers.stop():
            proof.record(outcome)
    return proof.solutions()


class Task(NamedTuple):
    """What all the units of a proof share. `group` is the second group of letters, as bits."""

    template: Board
    dictionary: Dictionary
    rules: Rules
    objective: str
    group: int | None = None

    def prepare(self) -> _native.Proof:
        """Return the core's proof, which does the units."""
        cores = CoreTemplate(self.template._core, self.dictionary._core, self.rules._core)
        return _native.Proof(cores, self.objective, self.group)

    def digest(self, at_least: int | None) -> str:
        """Return what tells this question from others. Checkpoints hold it, so it never changes."""
        import hashlib
        import json

        board = self.template
        rules = self.rules
        grid = board.tiles, board.diagonals, board.wrap, board.straight
        scoring = rules.min_length, sorted(rules.points.items()), rules.q_is_qu, self.objective
        language = self.dictionary.language if self.dictionary.language in DIGESTED else None
        digest = hashlib.sha256(json.dumps([grid, scoring, at_least, language]).encode())
        words = iter(self.dictionary._joined() if board._core.has_phrases else self.dictionary)
        while chunk := list(islice(words, 10_000)):
            _native.TimeLimit.check()
            digest.update("".join(f"\n{word}" for word in chunk).encode())
        return digest.hexdigest()

    def first_mark(self) -> int:
        """Return a value that some board reaches."""
        hunt = HuntTask(self.template, self.dictionary, self.rules, self.objective, 1).prepare()
        steps = 1 + 10 * hunt.free_cell_count**3
        rankings = (hunt.run(seed, steps, None)[0] for seed in range(FIRST_RUNS))
        return max((value for ranking in rankings for value, _, _ in ranking), default=0)


class Outcome(NamedTuple):
    """A unit's boards, or `None` if it was cut short."""

    unit: int
    fillings: "Fillings | None"


class Run(NamedTuple):
    """The search of one unit for boards that reach `mark`, or for only the best of them."""

    unit: int
    mark: int
    only_best: bool

    def __call__(self, prepared: _native.Proof) -> Outcome:
        """Do the unit."""
        return Outcome(self.unit, prepared.run(*self))


class Proof:
    """How far one proof has come."""

    def __init__(self, task: Task, at_least: int | None, path: FilePath | None) -> None:
        from .._io.checkpoint import Checkpoint

        self.checkpoint = None if path is None else Checkpoint(path, task.digest(at_least))
        stored_group = self.checkpoint.group if self.checkpoint else None
        self.core = task._replace(group=stored_group).prepare()
        self.task = task._replace(group=self.core.group())
        self.units = set(self.core.units())
        self.done = set[int]()
        self.only_best = at_least is None
        self.mark = task.first_mark() if at_least is None else at_least
        self.fillings: Fillings = []
        if self.checkpoint:
            with self.checkpoint.reading():
                if self.checkpoint.letters not in ([], self.core.letters()):
                    raise ValueError("it numbers the letters in another way")
                for unit, fillings in self.checkpoint.units.items():
                    if unit not in self.units:
                        raise ValueError(f"the proof has no unit {unit}")
                    self._add(unit, fillings)
            self.checkpoint.begin(self.core.letters(), self.core.group())

    def record(self, outcome: Outcome) -> None:
        """Keep the boards of a unit, if it was finished."""
        if outcome.fillings is not None:
            if self.checkpoint:
                self.checkpoint.add(outcome.unit, outcome.fillings)
            self._add(outcome.unit, outcome.fillings)

    def check_count(self) -> None:
        """Refuse to go on with too many boards."""
        if len(self.fillings) > self.core.MAX_RESULTS:
            advice = (
                "tie for the best" if self.only_best else f"reach {self.mark}; raise `at_least`"
            )
            raise ValueError(f"more than {self.core.MAX_RESULTS:,} boards {advice}")

    def solutions(self) -> list[Solution]:
        """Return the boards, best first, if every unit is done."""
        if self.done != self.units:
            kept = f"; {self.checkpoint.path} records them" if self.checkpoint else ""
            counts = f"{len(self.done):,} of {len(self.units):,} units"
            raise TimeoutError(f"the proof had done {counts} of work within the timeout{kept}")
        self.check_count()
        ranking = sorted(self.fillings, key=lambda filling: (-filling[0], filling[1]))
        boards = (Board._of(self.core.board(letters)) for _, letters in ranking)
        return [solve_board(board, self.task.dictionary, rules=self.task.rules) for board in boards]

    def _add(self, unit: int, fillings: "Fillings") -> None:
        if self.only_best and fillings and fillings[0][0] > self.mark:
            self.mark = fillings[0][0]
            self.fillings = []
        if len(self.fillings) <= self.core.MAX_RESULTS:
            self.fillings += [filling for filling in fillings if filling[0] >= self.mark]
        self.done.add(unit)
