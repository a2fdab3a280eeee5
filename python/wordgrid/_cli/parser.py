"""The commands, their flags and their help."""

import argparse
import itertools
import re
from argparse import BooleanOptionalAction as OnOrOff
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NoReturn

from .. import _native
from .._model.dictionary import ENGLISH_SIZES
from .._model.rules import NAMED
from .._optimise.hunt import OBJECTIVES
from .._puzzles.pdf import PAPERS
from . import commands, judges, puzzles, values

BOARD_HELP = 'the tiles, as in "pers/latg/sine/ters"; a file; or - for standard input'
STEP_FLAGS = "--diagonals", "--wrap", "--straight"
BOARD_FLAGS = *STEP_FLAGS, "--bonus", "--value"
OUTPUT_FLAGS = "--title", "--output", "--answers", "--paper", "--label"
WORD_LIST_FLAGS = "--language", "--encoding", "--column", "--proper-nouns", "--inflections"
COUNT = {"type": values.count, "metavar": "N"}
POSITIVE = {"type": partial(values.count, least=1), "metavar": "N"}
BOUNDS = {"type": values.bounds, "metavar": "LOW:HIGH"}
SECONDS = {"type": values.seconds, "metavar": "SECONDS"}
# A board that starts with a hole or a suffix, such as `-ab/cde`.
TILES_LIKE_A_FLAG = re.compile(r"-[^\W\d]\S+|-h.+")


class Parser(argparse.ArgumentParser):
    """A parser whose errors are one line, like all others."""

    def add(self, name: str, help: str, **settings: Any) -> None:
        """Add an argument or a flag that is this command's own."""
        self.add_argument(name, help=help, **settings)

    def error(self, message: str) -> NoReturn:
        """Raise the error for `main` to print, in place of printing the usage and exiting."""
        raise ValueError(f"{message} (see {self.prog} --help)")


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    """Return the options, which have the command's function as `run`."""
    try:
        return build_parser().parse_args(arguments)
    except ValueError as error:
        before_dashes = itertools.takewhile(lambda argument: argument != "--", arguments)
        if argument := next(filter(TILES_LIKE_A_FLAG.fullmatch, before_dashes), None):
            hint = f"if {argument!r:.40} is tiles, put the flags first, then --, then the board"
            raise ValueError(f"{error}; {hint}") from None
        raise


def build_parser() -> Parser:
    """Return the parser of all the commands."""
    summary = "Solve, referee and make word-grid games such as Boggle."
    examples = 'solve "pers latg sine ters" --rules boggle', "generate --include birthday"
    parser = Parser(prog="wordgrid", **_help(summary, *examples))
    parser.add_argument("--version", action="version", version=f"wordgrid {_native.VERSION}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, run: Callable[[argparse.Namespace], int], *examples: str) -> Parser:
        summary = (run.__doc__ or "").partition("\n")[0]
        page = _help(summary, *(f"{name} {example}" for example in examples))
        subparser = subparsers.add_parser(name, help=summary, **page)
        subparser.set_defaults(run=run)
        return subparser

    solve = command(
        "solve",
        commands.solve,
        "pers latg sine ters --rules boggle",
        "board.txt --words french.txt --language fr --json",
        "trsn/ohei/cinv/eade --rules ruzzle --bonus 0,0=TL --bonus 1,1=TW",
        "argon cbdlt revoo tveem nlecf --rules spellcast --swaps 2 --top 3",
        '"[re-]ad/[a|e]t[-ing]" --rules wordament --value 1,0=20',
        "grid.txt --straight --words hidden.txt",
    )
    solve.add("board", f"{BOARD_HELP}; rows may be separate arguments", metavar="BOARD", nargs="+")
    solve.add("--top", "list only the best N words", **COUNT)
    solve.add("--swaps", "let a word replace up to N tiles", **COUNT)
    solve.add(
        "--output",
        "also write FILE.json, as --json prints it, or FILE.svg, a picture of the best move",
        **_files(".json", ".svg"),
    )
    _add_flags(solve, "--reuse", "--threads", "--timeout", "--json")
    _add_board_options(solve, "--shape", *BOARD_FLAGS)
    _add_game_options(solve)

    exists = command(
        "exists",
        commands.exists,
        "urlpm/xpret/giaet pretty girl",
        "board.txt pretty --rules boggle",
    )
    exists.add("board", BOARD_HELP, metavar="BOARD")
    exists.add("word", "the exit status is 1 if one is missing", metavar="WORD", nargs="+")
    exists.set_defaults(min_length=None, swaps=None)
    _add_flags(exists, "--reuse", "--timeout", "--rules", "--language", "--encoding")
    _add_board_options(exists, "--shape", *STEP_FLAGS)

    falling = command(
        "falling", commands.falling, "thk/etc/eba 4 5", 'level.txt "bu??" 5 7 --top 1'
    )
    falling.add("board", BOARD_HELP, metavar="BOARD")
    falling.add(
        "length", "of each word in turn, or a hint such as bu??", metavar="LENGTH", nargs="+"
    )
    falling.add("--top", "10 by default", default=10, **POSITIVE)
    falling.set_defaults(min_length=None, rules=None, reuse=None, swaps=None)
    _add_flags(falling, "--timeout")
    _add_board_options(falling, "--shape", *STEP_FLAGS)
    _add_flags(falling.add_mutually_exclusive_group(), "--words", "--english")
    _add_flags(falling, *WORD_LIST_FLAGS)

    score = command("score", commands.score, "boards.txt --rules boggle > scores.csv")
    score.add("file", "one board a line; - for standard input", metavar="FILE")
    _add_flags(score, "--reuse", "--threads")
    _add_board_options(score, "--shape", *BOARD_FLAGS)
    _add_game_options(score)

    words = command("words", commands.words, '--matching "c?t*"', "--anagrams retains --partial")
    words.add("--matching", "? is one letter, and * any number", metavar="PATTERN")
    words.add("--anagrams", "words of these; ? is a blank", metavar="LETTERS")
    words.add("--partial", "anagrams may leave letters out", action="store_true")
    _add_flags(words.add_mutually_exclusive_group(), "--words", "--english")
    _add_flags(words, *WORD_LIST_FLAGS)

    compile_ = command("compile", commands.compile_, "french.txt french.wgd --language fr")
    compile_.add("words", "text, CSV, JSON or Hunspell", metavar="WORD_LIST")
    compile_.add("output", "a file for --words, which loads fastest", metavar="OUTPUT")
    _add_flags(compile_, *WORD_LIST_FLAGS)

    generate = command(
        "generate",
        puzzles.generate,
        "--english small --word-count 40:60 --include birthday --seed 2027-01-01",
        '--shape ".???./?????/??.??/?????/.???." --rules word-hunt --every-tile-used',
        "--english small --rules squaredle --bonus-words large --output day.json",
    )
    generate.add("--word-count", "either end may be left out", **BOUNDS)
    generate.add("--score", "as --word-count", **BOUNDS)
    _add_flags(generate, "--include", "--exclude")
    generate.add("--exclude-file", "a word list to exclude", metavar="FILE")
    generate.add("--every-tile-used", "leave no tile without a word", action="store_true")
    generate.add("--dice", "roll these, such as boggle, in their shape", metavar="NAME")
    _add_maker_timeout(generate)
    _add_generator_options(generate)
    generate.set_defaults(shape=None)
    _add_flags(
        generate.add_argument_group("the puzzle"),
        "--bonus-words",
        "--allow-offensive",
        *OUTPUT_FLAGS,
    )

    puzzle = command(
        "puzzle",
        puzzles.daily,
        "--output today.html",
        "--language es --output hoy.html",
        "--include snowman --seed 2027-01-01 --output day.json --output day.pdf --answers",
    )
    puzzle.add("--word-count", "30:60 by default", default=(30, 60), **BOUNDS)
    puzzle.add("--longest", "a word has N letters or more; 8 if it fits", **COUNT)
    _add_flags(puzzle, "--include", "--bonus-words", "--allow-offensive", *OUTPUT_FLAGS)
    _add_maker_timeout(puzzle)
    _add_generator_options(puzzle)

    word_search = command(
        "word-search",
        puzzles.word_search,
        'Mercury Venus Earth Mars "Milky Way" --title Space --output sheet.svg',
        "--words spelling.txt --shape 12x12 --directions E,S --seed 1 --answers --output key.svg",
    )
    _add_maker_options(word_search, shape="a snug square")
    word_search.add(
        "--directions",
        "the ways that words may run, of N, NE, E, SE, S, SW, W and NW; all by default",
        nargs="+",
        action="extend",
        default=[],
        type=values.directions,
        metavar="DIRECTION",
    )
    word_search.add("--message", "for the unused cells", default="", metavar="TEXT")
    word_search.add("--filler", "in place of the answers' own", metavar="LETTERS")

    strands = command(
        "strands",
        puzzles.strands,
        '"solar system" Mercury Venus Earth Jupiter Saturn Neptune --output day.json',
    )
    strands.add("spangram", "it touches two opposite sides", metavar="SPANGRAM")
    _add_maker_options(strands, shape="8x6")
    _add_flags(strands, "--bonus-words")

    print_ = command("print", puzzles.print_, "*.json --answers --output book.pdf")
    print_.add_argument("puzzles", metavar="PUZZLE.json", nargs="+")
    print_.add(
        "--output",
        "a .pdf of them all, or the .html or .svg of one; may be repeated",
        required=True,
        **_files(".pdf", ".html", ".svg"),
    )
    _add_flags(print_, "--answers", "--paper", "--label")

    best = command(
        "best", commands.best, "--shape 3x3 --rules boggle --top 3", "--shape 5x5 --timeout 60"
    )
    _add_flags(best, "--objective")
    best.add("--top", "how many boards to show", default=1, **POSITIVE)
    best.add("--target", "stop at a board this good", **COUNT)
    best.add("--evaluations", "stop after so many boards", **POSITIVE)
    _add_flags(best, "--timeout", "--threads")
    _add_generator_options(best)

    prove = command(
        "prove",
        commands.prove,
        "--shape 2x3 --rules boggle",
        "--shape 3x4 --rules boggle --at-least 1500 --checkpoint 3x4.proof",
    )
    prove.add(
        "--at-least", "list every board this good; by default, all that tie for the best", **COUNT
    )
    prove.add("--checkpoint", "record finished work here, and resume from it", metavar="FILE")
    _add_shape_to_fill(prove, side=3)
    _add_flags(prove, "--objective", "--timeout", "--threads", "--json")
    _add_board_options(prove, *STEP_FLAGS)
    _add_game_options(prove)

    judge = command("judge", commands.judge, "boj-9202 < input.txt", "algospot input.txt")
    judge.add_argument("judge", choices=judges.JUDGES)
    judge.add("file", "standard input by default", metavar="FILE", nargs="?", default="-")
    judge.add("--encoding", "of a file that is not UTF-8")
    return parser


def _help(summary: str, *examples: str) -> dict[str, Any]:
    epilog = "examples:\n" + "\n".join(f"  wordgrid {example}" for example in examples)
    layout = argparse.RawDescriptionHelpFormatter
    return {"description": summary, "epilog": epilog, "formatter_class": layout}


def _add_flags(parser: argparse._ActionsContainer, *flags: str) -> None:
    for flag in flags:
        parser.add_argument(flag, **SHARED_FLAGS[flag])


def _add_game_options(parser: Parser) -> None:
    group = parser.add_argument_group("rules and words")
    _add_flags(group, "--rules", "--min-length")
    _add_flags(group.add_mutually_exclusive_group(), "--words", "--english")
    _add_flags(group, *WORD_LIST_FLAGS)


def _add_board_options(parser: Parser, *flags: str) -> None:
    _add_flags(parser.add_argument_group("the board"), *flags)
    parser.set_defaults(bonus=[], value=[])


def _add_shape_to_fill(parser: Parser, *, side: int) -> None:
    parser.add(
        "--shape",
        f"ROWSxCOLUMNS ({side}x{side} by default), or a board with ? for each tile to fill",
        type=values.template,
        default=(side, side),
    )


def _add_generator_options(parser: Parser) -> None:
    _add_shape_to_fill(parser, side=4)
    _add_flags(parser, "--seed", "--json")
    _add_board_options(parser, *BOARD_FLAGS)
    _add_game_options(parser)


def _add_maker_options(parser: Parser, *, shape: str) -> None:
    parser.add("word", "an answer; quote a phrase", metavar="WORD", nargs="*")
    parser.add("--words", "more answers, perhaps with clues", metavar="FILE")
    parser.add(
        "--shape",
        f"ROWSxCOLUMNS ({shape} by default), or a board with ? for tiles and . for holes",
        type=values.template,
    )
    _add_maker_timeout(parser)
    _add_flags(parser, "--allow-offensive", *OUTPUT_FLAGS)
    _add_flags(parser, "--seed", "--json", "--language", "--encoding", "--column")


def _add_maker_timeout(parser: Parser) -> None:
    parser.add("--timeout", "give up after so long; 10 by default", default=10.0, **SECONDS)


def _files(*endings: str) -> dict[str, Any]:
    return {
        "type": values.ending_in(*endings),
        "action": "append",
        "default": [],
        "metavar": "FILE",
    }


def _flag(help: str, **settings: Any) -> dict[str, Any]:
    return {"help": help, **settings}


WORDS = {"nargs": "+", "action": "extend", "default": [], "metavar": "WORD"}
# The flags that several commands have, each with its arguments for `add_argument`.
SHARED_FLAGS = {
    "--timeout": _flag("give up after so long", **SECONDS),
    "--threads": _flag("all cores by default", **POSITIVE),
    "--objective": _flag(
        "what makes a board good; score by default",
        choices=OBJECTIVES,
        default="score",
        type=lambda name: name.replace("-", "_"),
    ),
    "--json": _flag("print JSON, with every word's path", action="store_true"),
    "--seed": _flag("a number or any text, for the same result each time"),
    "--reuse": _flag(
        "whether a word may come back to a tile; by default only in exists with no rules",
        action=OnOrOff,
    ),
    "--bonus-words": _flag(
        f"words that are accepted besides: a word list, or {', '.join(ENGLISH_SIZES)}",
        metavar="FILE|SIZE",
    ),
    "--allow-offensive": _flag(
        "do not look for offensive words", action="store_const", const=(), dest="avoid"
    ),
    "--include": _flag("words that must be on the board", **WORDS),
    "--exclude": _flag("words that must not be traceable", **WORDS),
    "--paper": _flag("of a .pdf; a4 by default", choices=PAPERS, default="a4"),
    "--title": _flag("the puzzle's title", default="", metavar="TEXT"),
    "--label": _flag(
        "replace a text of the page or the sheet; may be repeated",
        type=values.label,
        action="append",
        default=[],
        metavar="NAME=TEXT",
    ),
    "--output": _flag(
        "also write FILE.html to play, .pdf or .svg to print, or .json; may be repeated",
        **_files(".json", ".svg", ".pdf", ".html"),
    ),
    "--answers": _flag("make an .svg the key, and add the key to a .pdf", action="store_true"),
    "--rules": _flag(
        f"{', '.join(NAMED)}; plain by default, but squaredle for puzzle", metavar="NAME"
    ),
    "--min-length": _flag("in place of the rules' own", **POSITIVE),
    "--words": _flag("a word list or a compiled dictionary", metavar="FILE"),
    "--english": _flag(
        "a built-in list; large by default, but common for puzzle", choices=ENGLISH_SIZES
    ),
    "--language": _flag(
        "the game's language, such as es or pt-BR; with no --words, also its words", metavar="CODE"
    ),
    "--encoding": _flag("of files that are not UTF-8"),
    "--column": _flag("the words' column: an index from 0, or a header", type=values.column),
    "--proper-nouns": _flag(
        "whether to keep names and abbreviations; by default all but Hunspell's", action=OnOrOff
    ),
    "--inflections": _flag("a Hunspell list's forms, or its stems", action=OnOrOff, default=True),
    "--shape": _flag("for letters with no rows", type=values.shape, metavar="ROWSxCOLUMNS"),
    "--diagonals": _flag("eight neighbours, or four; eight by default", action=OnOrOff),
    "--wrap": _flag("join opposite edges", action=OnOrOff),
    "--straight": _flag("paths keep their direction, as in a word search", action=OnOrOff),
    "--bonus": _flag(
        "DL, TL, DW or TW on a cell, counted from 0; may be repeated",
        type=values.bonus,
        action="append",
        metavar="ROW,COLUMN=NAME",
    ),
    "--value": _flag(
        "what a tile is worth, in place of its letters' values; may be repeated",
        type=values.value,
        action="append",
        metavar="ROW,COLUMN=N",
    ),
}
