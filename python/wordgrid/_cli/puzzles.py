"""The commands that make puzzles, and how they print them."""

import shutil
import sys
from argparse import Namespace
from typing import Any

from .._io import files, json_text
from .._model.dice import Dice
from .._model.dictionary import Dictionary
from .._model.rules import Rules
from .._optimise.generate import generate_board, shape_of
from .._puzzles.labels import Labels
from .._puzzles.makers import make_puzzle, make_strands, make_word_search
from .._puzzles.pdf import pdf
from .._puzzles.puzzle import Puzzle
from .._puzzles.sheet import listing
from .._text import counted, printable
from . import inputs, output, terminal
from .terminal import BOLD, FAINT, INDENT, styled


def generate(options: Namespace) -> int:
    """Make a board to order."""
    include, exclude = (",".join(words).split(",") for words in (options.include, options.exclude))
    if options.exclude_file:
        exclude += Dictionary.from_file(options.exclude_file, encoding=options.encoding)
    bonus = inputs.bonus_words(options)
    dice = None if options.dice is None else Dice.named(options.dice)
    options.shape = options.shape or shape_of(dice)
    shape = inputs.shape_to_fill(options)
    solution = generate_board(
        inputs.dictionary(options, shape),
        shape=shape,
        rules=inputs.rules(options),
        word_count=options.word_count,
        score=options.score,
        include=include,
        exclude=exclude,
        avoid=options.avoid,
        every_tile_used=options.every_tile_used,
        dice=dice,
        seed=options.seed,
        timeout=options.timeout,
    )
    records = []
    if bonus is not None or options.output:
        puzzle = solution.to_puzzle(bonus=bonus or (), avoid=options.avoid, title=options.title)
        _save([puzzle], options)
        records = [entry.record() for entry in puzzle._content.bonus]
    if options.json:
        extra = {} if bonus is None else {"bonus": records}
        print(json_text.dumps(output.as_json(solution) | extra))
    else:
        output.show_puzzle(solution)
        if bonus is not None:
            _show_bonus([record["word"] for record in records])
    return 0


def daily(options: Namespace) -> int:
    """Make a daily puzzle of common words, with rarer ones as a bonus."""
    bonus = inputs.bonus_words(options)
    shape = inputs.shape_to_fill(options)
    words = inputs.dictionary(options, shape)
    if not (options.words or options.english):
        bonus = words if bonus is None else bonus
        words = words.common()
    puzzle = make_puzzle(
        words,
        language=options.language,
        longest=options.longest,
        bonus=bonus,
        shape=shape,
        rules=inputs.rules(options, Rules.named("squaredle")),
        word_count=options.word_count,
        include=",".join(options.include).split(","),
        avoid=options.avoid,
        title=options.title,
        seed=options.seed,
        timeout=options.timeout,
    )
    return _deliver(puzzle, options)


def print_(options: Namespace) -> int:
    """Set saved puzzles as a PDF, or one as a page to play or a sheet."""
    single = next((name for name in options.output if not name.lower().endswith(".pdf")), None)
    if single and len(options.puzzles) > 1:
        raise ValueError(f"{single} can hold only one puzzle; several need a .pdf")
    _save(list(map(_saved_puzzle, options.puzzles)), options)
    return 0


def _saved_puzzle(name: str) -> Puzzle:
    with inputs.opened(name) as file:
        text = files.read_text(file)
        try:
            return Puzzle.from_json(text)
        except ValueError as error:
            raise files.UnreadableError(str(error)) from None


def word_search(options: Namespace) -> int:
    """Make a word search."""
    directions = [name for names in options.directions for name in names] or None
    extras = {"directions": directions, "message": options.message, "filler": options.filler}
    puzzle = make_word_search(_answers(options), **extras, **_settings(options))
    return _deliver(puzzle, options)


def strands(options: Namespace) -> int:
    """Make a Strands puzzle, whose answers cover the grid."""
    answers = _answers(options)
    bonus = inputs.bonus_words(options)
    puzzle = make_strands(options.spangram, answers, bonus=bonus, **_settings(options))
    return _deliver(puzzle, options)


def _answers(options: Namespace) -> dict[str, str]:
    """Return each answer with its clue, which may be empty."""
    answers = {word.strip(): "" for word in ",".join(options.word).split(",") if word.strip()}
    for word, clue in inputs.answers(options) if options.words else ():
        answers[word] = answers.get(word) or clue
    if not answers:
        raise ValueError("there are no words: give some as arguments, or a file with --words")
    return answers


def _settings(options: Namespace) -> dict[str, Any]:
    """Return the arguments that both makers take."""
    names = "avoid", "language", "title", "seed", "timeout"
    shape = {} if options.shape is None else {"shape": inputs.given_shape(options)}
    return {name: getattr(options, name) for name in names} | shape


def _save(puzzles: list[Puzzle], options: Namespace) -> None:
    for name in options.output:
        output.stage(options, name, _rendered(puzzles, name.lower(), options))


def _rendered(puzzles: list[Puzzle], name: str, options: Namespace) -> bytes:
    labels = dict(options.label)
    if name.endswith(".pdf"):
        return pdf(puzzles, options.answers, options.paper, labels)
    if name.endswith(".svg"):
        text = puzzles[0].to_svg(answers=options.answers, labels=labels)
    elif name.endswith(".html"):
        text = puzzles[0].to_html(labels=labels)
    else:
        text = puzzles[0].to_json()
    return f"{text}\n".encode()


def _deliver(puzzle: Puzzle, options: Namespace) -> int:
    labels = Labels(puzzle._content, dict(options.label))
    _save([puzzle], options)
    if options.json:
        print(puzzle.to_json())
        return 0
    parts = [
        styled(printable(puzzle.title), BOLD * sys.stdout.isatty()),
        terminal.puzzle_grid(puzzle, marks=options.answers and sys.stdout.isatty()),
        "\n".join(_key(puzzle) if options.answers else _clues(puzzle, labels)),
    ]
    text = "\n\n".join(filter(None, parts))
    if sys.stdout.isatty():
        text = "\n".join(["", *(line and INDENT + line for line in text.split("\n")), ""])
    print(text)
    return 0


def _clues(puzzle: Puzzle, labels: Labels) -> list[str]:
    """Return the lines that tell a player what to look for."""
    content = puzzle._content
    if content.setting.kind.has_spangram and not puzzle.clues:
        return [printable(labels["instructions"])]
    items = listing.items(content, False, labels)
    return _listed([printable(str(item)) for item in items])


def _key(puzzle: Puzzle) -> list[str]:
    """Return a line for each answer, with its cells."""
    table = [
        [printable(word), " ".join(f"{row},{column}" for row, column in puzzle.path(word))]
        for word in puzzle.words
    ]
    if not sys.stdout.isatty():
        return ["\t".join(row) for row in table]
    return terminal.aligned(
        [
            [styled(word, terminal.answer_style(index)), " " + styled(cells, FAINT)]
            for index, (word, cells) in enumerate(table)
        ],
        0,
    )


def _listed(words: tuple[str, ...] | list[str]) -> list[str]:
    """Return words in columns for a terminal, or one on each line for a pipe."""
    if not sys.stdout.isatty():
        return list(words)
    return terminal.in_columns(words, min(shutil.get_terminal_size().columns, 80) - len(INDENT))


def _show_bonus(words: list[str]) -> None:
    count = counted(len(words), "bonus word")
    if sys.stdout.isatty():
        print("", *(INDENT + line for line in [styled(count, BOLD), *_listed(words)]), sep="\n")
    else:
        print(f"# {count}", *words, sep="\n")
