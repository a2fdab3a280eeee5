"""One function for each command. Its first line is its help, and it returns the exit status."""

import contextlib
import csv
import itertools
import sys
from argparse import Namespace

from .. import _native
from .._arguments import thread_count
from .._bulk.batch import decode_columns, read_board
from .._errors import InputError
from .._io import files
from .._model import solution
from .._model.board import Board
from .._model.dictionary import Dictionary
from .._model.moves import solve_falling
from .._model.rules import Rules
from .._model.tracing import find_path
from .._optimise.hunt import Hunt
from .._optimise.prove import prove_boards
from .._progress import reporter
from .._text import counted, printable
from . import board_lines, inputs, output, streams
from .judges import JUDGES


def solve(options: Namespace) -> int:
    """Find every word on a board, best first."""
    with _native.TimeLimit(options.timeout):
        board, rules, reuse, swaps = inputs.game(options.board, options)
        words = inputs.dictionary(options, board)
        is_screen = sys.stdout.isatty() and not options.json
        # With swaps, the totals take most of the time, and a screen can do without them.
        best = options.top if swaps and is_screen and not options.output else None
        rules = rules or Rules()
        if best is None or reuse:
            found = solution.solve_board(
                board, words, rules=rules, reuse=bool(reuse), swaps=swaps, threads=options.threads
            )
        else:
            found = solution.solve_for_best(board, words, rules, swaps, best)
        for name in options.output:
            is_svg = name.lower().endswith(".svg")
            text = output.best_move_svg(found) if is_svg else output.solve_json(found, options.top)
            output.stage(options, name, f"{text}\n".encode())
        if options.json:
            print(output.solve_json(found, options.top))
        elif is_screen:
            is_built_in = not options.words and words.language == "en"
            common = Dictionary.english("common") if is_built_in else None
            with_swaps = f"The best with up to {counted(swaps, 'swap')}"
            heading = solution.summary(found) if best is None else with_swaps
            output.show_screen(found, options.top, common, heading)
        else:
            output.show_solution(found, options.top)
    return 0


def falling(options: Namespace) -> int:
    """Clear a board whose tiles fall after each word, as in WordBrain."""
    board = inputs.game_before(options.length, options).board
    is_given = options.words or options.english or options.language
    lengths = " ".join(options.length).replace(",", " ").split()
    words = inputs.dictionary(options, board) if is_given else None
    solutions = solve_falling(board, lengths, words, timeout=options.timeout)
    if output.show_falling(board, itertools.islice(solutions, options.top)):
        return 0
    streams.say("there is no solution")
    return 1


def exists(options: Namespace) -> int:
    """Tell whether words can be traced on a board."""
    board, rules, reuse, swaps = inputs.game_before(options.word, options)
    if swaps:
        raise ValueError(f"{options.board} is a game with swaps, which only solve plays")
    status = 0
    for word in options.word:
        path = find_path(
            board,
            word,
            rules=rules,
            reuse=reuse,
            language=options.language,
            timeout=options.timeout,
        )
        output.show_path(board, word, path)
        status |= path is None
    return status


def score(options: Namespace) -> int:
    """Score a file of boards, and print CSV."""
    rules = inputs.rules(options)
    words = inputs.dictionary(options, Board("a", straight=options.straight))._core
    batch = _native.Batch(words, rules._core, bool(options.reuse), thread_count(options.threads))
    writer = csv.writer(sys.stdout, lineterminator="\n")
    # On one terminal, a bar and the rows would overwrite each other.
    shows_bar = sys.stderr.isatty() and not sys.stdout.isatty()
    labels: list[str] = []
    boards: list[Board] = []

    def score_waiting() -> None:
        """Print the boards that have been read, so that a pipe gets its answers at once."""
        labels_left = iter(labels[:])
        boards_left = iter(boards[:])
        del labels[:], boards[:]
        while chunk := batch.score(boards_left, read_board):
            scores, counts, longest = decode_columns(chunk)
            texts = itertools.islice(labels_left, len(scores))
            writer.writerows(zip(texts, scores, counts, map(words.spelling, longest), strict=True))
            report(batch.done)
        sys.stdout.flush()

    with inputs.opened(options.file) as file, reporter(shows_bar, None) as report:
        writer.writerow(["board", "score", "word_count", "longest"])
        lines = files.arriving_lines(file, options.encoding, score_waiting)
        try:
            for label, board in board_lines.boards(lines, options):
                labels.append(label)
                boards.append(board)
        except InputError:
            # The boards before a bad line come before its error.
            score_waiting()
            raise
        score_waiting()
    return 0


def words(options: Namespace) -> int:
    """List the words of a dictionary: all, or those that fit a pattern or some letters."""
    if options.partial and options.anagrams is None:
        raise ValueError("--partial needs --anagrams")
    found = inputs.dictionary(options)
    if options.anagrams is not None:
        anagrams = found.anagrams(options.anagrams, partial=options.partial)
        found = Dictionary(anagrams, language=found._core.tag)
    listed = found if options.matching is None else found.matching(options.matching)
    sys.stdout.writelines(f"{printable(word)}\n" for word in listed)
    return 0 if listed else 1


def compile_(options: Namespace) -> int:
    """Compile a word list, so that it loads at once."""
    words = inputs.word_list(options, options.words)
    output.stage(options, options.output, words._core.to_bytes())
    if sys.stderr.isatty():
        streams.say(f"{options.output}: {len(words):,} words")
    return 0


def best(options: Namespace) -> int:
    """Search for the best boards. Ctrl-C shows the best so far."""
    shape = inputs.shape_to_fill(options)
    hunt = Hunt(
        inputs.dictionary(options, shape),
        shape,
        inputs.rules(options),
        options.objective,
        options.top,
        options.target,
        options.evaluations,
        options.seed,
        options.timeout,
    )
    with contextlib.suppress(KeyboardInterrupt):
        hunt.search(options.threads, sys.stderr.isatty(), None)
    output.show_ranking(hunt.solutions(), options.json)
    return 0


def prove(options: Namespace) -> int:
    """Prove which boards are best, by ruling out all others."""
    advice = "with --checkpoint FILE, a proof can be resumed"
    if options.checkpoint is not None:
        advice = "run the same command to resume"
    shape = inputs.shape_to_fill(options)
    try:
        found = prove_boards(
            inputs.dictionary(options, shape),
            shape=shape,
            rules=inputs.rules(options),
            objective=options.objective,
            at_least=options.at_least,
            threads=options.threads,
            progress=sys.stderr.isatty(),
            checkpoint=options.checkpoint,
            timeout=options.timeout,
        )
    except TimeoutError as error:
        raise TimeoutError(f"{error}; {advice}") from None
    except KeyboardInterrupt:
        streams.say(f"interrupted; {advice}")
        raise
    output.show_ranking(found, options.json)
    if not found and sys.stderr.isatty():
        streams.say(f"no board reaches {options.at_least or 0}")
    return 0


def judge(options: Namespace) -> int:
    """Answer Baekjoon 9202 or Algospot BOGGLE, in the judge's own format."""
    with inputs.opened(options.file) as file:
        answers = JUDGES[options.judge](files.read_text(file, options.encoding))
    sys.stdout.writelines(f"{answer}\n" for answer in answers)
    return 0
