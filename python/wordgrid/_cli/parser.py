"""The commands, their flags and their help."""

import argparse
import itertools
import re
from argparse import BooleanOptionalAction as OnOrOff
from collections.abc import Callable, Sequence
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
# A board that starts with a hole or a suffix, such as `-ab/cde`.
TILES_LIKE_A_FLAG = re.compile(r"-[^\W\d]\S+|-h.+")


class Parser(argparse.ArgumentParser):
    """A parser whose errors are one line, like all others."""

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
    solve.add_argument(
        "board", metavar="BOARD", nargs="+", help=f"{BOARD_HELP}; rows may be separate arguments"
    )
    solve.add_argument("--top", type=values.count, metavar="N", help="list only the best N words")
    solve.add_argument(
        "--swaps", type=values.count, metavar="N", help="let a word replace up to N tiles"
    )
    solve.add_argument(
        "--output",
        type=values.ending_in(".json", ".svg"),
        action="append",
        default=[],
        metavar="FILE",
        help="also write FILE.json, as --json prints it, or FILE.svg, a picture of the best move",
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
    exists.add_argument("board", metavar="BOARD", help=BOARD_HELP)
    exists.add_argument(
        "word", metavar="WORD", nargs="+", help="the exit status is 1 if one is missing"
    )
    exists.set_defaults(min_length=None, swaps=None)
    _add_flags(exists, "--reuse", "--timeout", "--rules", "--language", "--encoding")
    _add_board_options(exists, "--shape", *STEP_FLAGS)

    falling = command(
        "falling", commands.falling, "thk/etc/eba 4 5", 'level.txt "bu??" 5 7 --top 1'
    )
    falling.add_argument("board", metavar="BOARD", help=BOARD_HELP)
    falling.add_argument(
        "length", metavar="LENGTH", nargs="+", help="of each word in turn, or a hint such as bu??"
    )
    falling.add_argument(
        "--top", type=values.positive, default=10, metavar="N", help="10 by default"
    )
    falling.set_defaults(min_length=None, rules=None, reuse=None, swaps=None)
    _add_flags(falling, "--timeout")
    _add_board_options(falling, "--shape", *STEP_FLAGS)
    _add_flags(falling.add_mutually_exclusive_group(), "--words", "--english")
    _add_flags(falling, *WORD_LIST_FLAGS)

    score = command("score", commands.score, "boards.txt --rules boggle > scores.csv")
    score.add_argument("file", metavar="FILE", help="one board a line; - for standard input")
    _add_flags(score, "--reuse", "--threads")
    _add_board_options(score, "--shape", *BOARD_FLAGS)
    _add_game_options(score)

    words = command("words", commands.words, '--matching "c?t*"', "--anagrams retains --partial")
    words.add_argument("--matching", metavar="PATTERN", help="? is one letter, and * any number")
    words.add_argument("--anagrams", metavar="LETTERS", help="words of these; ? is a blank")
    words.add_argument("--partial", action="store_true", help="anagrams may leave letters out")
    _add_flags(words.add_mutually_exclusive_group(), "--words", "--english")
    _add_flags(words, *WORD_LIST_FLAGS)

    compile_ = command("compile", commands.compile_, "french.txt french.wgd --language fr")
    compile_.add_argument("words", metavar="WORD_LIST", help="text, CSV, JSON or Hunspell")
    compile_.add_argument(
        "output", metavar="OUTPUT", help="a file for --words, which loads fastest"
    )
    _add_flags(compile_, *WORD_LIST_FLAGS)

    generate = command(
        "generate",
        puzzles.generate,
        "--english small --word-count 40:60 --include birthday --seed 2027-01-01",
        '--shape ".???./?????/??.??/?????/.???." --rules word-hunt --every-tile-used',
        "--english small --rules squaredle --bonus-words large --output day.json",
    )
    generate.add_argument(
        "--word-count", type=values.bounds, metavar="LOW:HIGH", help="either end may be left out"
    )
    generate.add_argument("--score", type=values.bounds, metavar="LOW:HIGH", help="as --word-count")
    _add_flags(generate, "--include", "--exclude")
    generate.add_argument("--exclude-file", metavar="FILE", help="a word list to exclude")
    generate.add_argument(
        "--every-tile-used", action="store_true", help="leave no tile without a word"
    )
    generate.add_argument(
        "--dice", metavar="NAME", help="roll these, such as boggle, in their shape"
    )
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
    puzzle.add_argument(
        "--word-count",
        type=values.bounds,
        default=(30, 60),
        metavar="LOW:HIGH",
        help="30:60 by default",
    )
    puzzle.add_argument(
        "--longest",
        type=values.count,
        metavar="N",
        help="a word has N letters or more; 8 if it fits",
    )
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
    word_search.add_argument(
        "--directions",
        nargs="+",
        action="extend",
        default=[],
        type=values.directions,
        metavar="DIRECTION",
        help="the ways that words may run, of N, NE, E, SE, S, SW, W and NW; all by default",
    )
    word_search.add_argument("--message", default="", metavar="TEXT", help="for the unused cells")
    word_search.add_argument("--filler", metavar="LETTERS", help="in place of the answers' own")

    strands = command(
        "strands",
        puzzles.strands,
        '"solar system" Mercury Venus Earth Jupiter Saturn Neptune --output day.json',
    )
    strands.add_argument("spangram", metavar="SPANGRAM", help="it touches two opposite sides")
    _add_maker_options(strands, shape="8x6")
    _add_flags(strands, "--bonus-words")

    print_ = command("print", puzzles.print_, "*.json --answers --output book.pdf")
    print_.add_argument("puzzles", metavar="PUZZLE.json", nargs="+")
    print_.add_argument(
        "--output",
        type=values.ending_in(".pdf", ".html", ".svg"),
        action="append",
        required=True,
        metavar="FILE",
        help="a .pdf of them all, or the .html or .svg of one; may be repeated",
    )
    _add_flags(print_, "--answers", "--paper", "--label")

    best = command(
        "best", commands.best, "--shape 3x3 --rules boggle --top 3", "--shape 5x5 --timeout 60"
    )
    _add_flags(best, "--objective")
    best.add_argument(
        "--top", type=values.positive, default=1, metavar="N", help="how many boards to show"
    )
    best.add_argument("--target", type=values.count, metavar="N", help="stop at a board this good")
    best.add_argument(
        "--evaluations", type=values.positive, metavar="N", help="stop after so many boards"
    )
    _add_flags(best, "--timeout", "--threads")
    _add_generator_options(best)

    prove = command(
        "prove",
        commands.prove,
        "--shape 2x3 --rules boggle",
        "--shape 3x4 --rules boggle --at-least 1500 --checkpoint 3x4.proof",
    )
    prove.add_argument(
        "--at-least",
        type=values.count,
        metavar="N",
        help="list every board this good; by default, all that tie for the best",
    )
    prove.add_argument(
        "--checkpoint", metavar="FILE", help="record finished work here, and resume from it"
    )
    _add_shape_to_fill(prove, side=3)
    _add_flags(prove, "--objective", "--timeout", "--threads", "--json")
    _add_board_options(prove, *STEP_FLAGS)
    _add_game_options(prove)

    judge = command("judge", commands.judge, "boj-9202 < input.txt", "algospot input.txt")
    judge.add_argument("judge", choices=judges.JUDGES)
    judge.add_argument(
        "file", metavar="FILE", nargs="?", default="-", help="standard input by default"
    )
    judge.add_argument("--encoding", help="of a file that is not UTF-8")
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
    parser.add_argument(
        "--shape",
        type=values.template,
        default=(side, side),
        help=f"ROWSxCOLUMNS ({side}x{side} by default), or a board with ? for each tile to fill",
    )


def _add_generator_options(parser: Parser) -> None:
    _add_shape_to_fill(parser, side=4)
    _add_flags(parser, "--seed", "--json")
    _add_board_options(parser, *BOARD_FLAGS)
    _add_game_options(parser)


def _add_maker_options(parser: Parser, *, shape: str) -> None:
    parser.add_argument("word", metavar="WORD", nargs="*", help="an answer; quote a phrase")
    parser.add_argument("--words", metavar="FILE", help="more answers, perhaps with clues")
    parser.add_argument(
        "--shape",
        type=values.template,
        help=f"ROWSxCOLUMNS ({shape} by default), or a board with ? for tiles and . for holes",
    )
    _add_maker_timeout(parser)
    _add_flags(parser, "--allow-offensive", *OUTPUT_FLAGS)
    _add_flags(parser, "--seed", "--json", "--language", "--encoding", "--column")


def _add_maker_timeout(parser: Parser) -> None:
    meaning = "give up after so long; 10 by default"
    parser.add_argument(
        "--timeout", type=values.seconds, default=10.0, metavar="SECONDS", help=meaning
    )


def _flag(help: str, **settings: Any) -> dict[str, Any]:
    return {"help": help, **settings}


WORDS = {"nargs": "+", "action": "extend", "default": [], "metavar": "WORD"}
# The flags that several commands have, each with its arguments for `add_argument`.
SHARED_FLAGS = {
    "--timeout": _flag("give up after so long", type=values.seconds, metavar="SECONDS"),
    "--threads": _flag("all cores by default", type=values.positive, metavar="N"),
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
        type=values.ending_in(".json", ".svg", ".pdf", ".html"),
        action="append",
        default=[],
        metavar="FILE",
    ),
    "--answers": _flag("make an .svg the key, and add the key to a .pdf", action="store_true"),
    "--rules": _flag(
        f"{', '.join(NAMED)}; plain by default, but squaredle for puzzle", metavar="NAME"
    ),
    "--min-length": _flag("in place of the rules' own", type=values.positive, metavar="N"),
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
