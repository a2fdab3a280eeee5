"""The commands, their flags and their help."""

import argparse
import re
from collections.abc import Callable
from typing import NoReturn

from .. import _hunt, _native, _rules
from .._dictionary import ENGLISH_SIZES
from . import commands, judges

BOARD_HELP = 'the tiles, as in "pers/latg/sine/ters"; a file; or - for standard input'


class Parser(argparse.ArgumentParser):
    """A parser whose errors are one line, like all others."""

    def error(self, message: str) -> NoReturn:
        """Raise what `main` reports."""
        raise ValueError(f"{message} (see {self.prog} --help)")


def build_parser() -> Parser:
    """Return the parser. The options that it gives have the command's function as `run`."""
    parser = Parser(
        prog="wordgrid",
        description="Solve, referee and make word-grid games such as Boggle.",
        epilog=_examples(
            'solve "pers latg sine ters" --rules boggle', "generate --include birthday"
        ),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"wordgrid {_native.VERSION}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, run: Callable[[argparse.Namespace], int], *examples: str) -> Parser:
        summary = (run.__doc__ or "").partition("\n")[0]
        subparser = subparsers.add_parser(
            name,
            help=summary,
            description=summary,
            epilog=_examples(*(f"{name} {example}" for example in examples)),
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        subparser.set_defaults(run=run)
        return subparser

    solve = command(
        "solve",
        commands.solve,
        '"pers latg sine ters" --rules boggle',
        "board.txt --words french.txt --language fr --json",
        "trsn/ohei/cinv/eade --rules ruzzle --bonus 0,0=TL --bonus 1,1=TW",
    )
    solve.add_argument("board", metavar="BOARD", help=BOARD_HELP)
    _add_reuse(solve, default=False)
    _add_timeout(solve)
    _add_output(solve)
    _add_board_options(solve)
    _add_game_options(solve)

    exists = command(
        "exists", commands.exists, "urlpm/xpret/giaet pretty girl", "board.txt pretty --no-reuse"
    )
    exists.add_argument("board", metavar="BOARD", help=BOARD_HELP)
    exists.add_argument(
        "word", metavar="WORD", nargs="+", help="the exit status is 1 if one is missing"
    )
    _add_reuse(exists, default=True)
    _add_timeout(exists)
    _add_rules(exists)
    _add_reading(exists)
    _add_board_options(exists, bonuses=False)

    score = command("score", commands.score, "boards.txt --rules boggle > scores.csv")
    score.add_argument("file", metavar="FILE", help="one board a line; - for standard input")
    _add_reuse(score, default=False)
    _add_threads(score)
    _add_board_options(score)
    _add_game_options(score)

    compile_ = command("compile", commands.compile_, "french.txt french.wgd --language fr")
    compile_.add_argument("words", metavar="WORD_LIST")
    compile_.add_argument(
        "output", metavar="OUTPUT", help="a file for --words, which loads fastest"
    )
    _add_list_options(compile_)

    generate = command(
        "generate",
        commands.generate,
        "--english small --word-count 40:60 --include birthday --seed 2027-01-01",
        '--shape ".???./?????/??.??/?????/.???." --rules word-hunt --every-tile-used',
    )
    generate.add_argument(
        "--word-count", type=_bounds, metavar="LOW:HIGH", help="either end may be left out"
    )
    generate.add_argument("--score", type=_bounds, metavar="LOW:HIGH")
    for flag, meaning in (
        ("--include", "must be on the board"),
        ("--exclude", "must not be traceable"),
    ):
        generate.add_argument(
            flag,
            nargs="+",
            action="extend",
            default=[],
            metavar="WORD",
            help=f"words that {meaning}",
        )
    generate.add_argument("--exclude-file", metavar="FILE", help="a word list to exclude")
    generate.add_argument(
        "--every-tile-used", action="store_true", help="leave no tile without a word"
    )
    _add_timeout(generate, default=10.0)
    _add_making(generate)

    best = command(
        "best", commands.best, "--shape 3x3 --rules boggle --top 3", "--shape 5x5 --timeout 60"
    )
    best.add_argument(
        "--objective",
        choices=_hunt.OBJECTIVES,
        default="score",
        type=lambda name: name.replace("-", "_"),
    )
    best.add_argument("--top", type=int, default=1, metavar="N", help="how many boards to show")
    best.add_argument("--target", type=int, metavar="N", help="stop at a board this good")
    best.add_argument("--evaluations", type=int, metavar="N", help="stop after so many boards")
    _add_timeout(best)
    _add_threads(best)
    _add_making(best)

    judge = command("judge", commands.judge, "boj-9202 < input.txt", "algospot input.txt")
    judge.add_argument("judge", choices=judges.JUDGES)
    judge.add_argument(
        "file", metavar="FILE", nargs="?", default="-", help="standard input by default"
    )
    judge.add_argument("--encoding", help="of a file that is not UTF-8")
    return parser


def _examples(*commands: str) -> str:
    return "examples:\n" + "\n".join(f"  wordgrid {command}" for command in commands)


def _add_reuse(parser: Parser, default: bool) -> None:
    meaning = f"whether a word may come back to a tile (by default it may{' not' * (not default)})"
    parser.add_argument("--reuse", action=argparse.BooleanOptionalAction, help=meaning)
    parser.set_defaults(reuse=default)


def _add_timeout(parser: Parser, default: float | None = None) -> None:
    parser.add_argument(
        "--timeout", type=float, default=default, metavar="SECONDS", help="give up after so long"
    )


def _add_threads(parser: Parser) -> None:
    parser.add_argument("--threads", type=int, metavar="N", help="all cores by default")


def _add_output(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, with every word's path")


def _add_rules(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--rules", default="plain", metavar="NAME", help=", ".join(_rules.NAMED))


def _add_reading(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--language", metavar="CODE", help="fold letters as games in en, fr, de, ... do"
    )
    parser.add_argument("--encoding", help="of files that are not UTF-8")


def _add_list_options(parser: argparse._ActionsContainer) -> None:
    _add_reading(parser)
    parser.add_argument(
        "--column",
        type=lambda name: int(name) if name.isdecimal() else name,
        help="the words' column: an index from 0, or a header",
    )
    parser.add_argument(
        "--proper-nouns",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="whether to keep entries with a capital",
    )


def _add_game_options(parser: Parser) -> None:
    group = parser.add_argument_group("rules and words")
    _add_rules(group)
    group.add_argument("--min-length", type=int, metavar="N", help="in place of the rules' own")
    source = group.add_mutually_exclusive_group()
    source.add_argument("--words", metavar="FILE", help="a word list or a compiled dictionary")
    source.add_argument(
        "--english", choices=ENGLISH_SIZES, help="a built-in list; large by default"
    )
    _add_list_options(group)


def _add_board_options(parser: Parser, shape: bool = True, bonuses: bool = True) -> None:
    group = parser.add_argument_group("the board")
    if shape:
        group.add_argument(
            "--shape", type=_shape, metavar="ROWSxCOLUMNS", help="for letters with no rows"
        )
    group.add_argument(
        "--diagonals",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="eight neighbours, or four",
    )
    group.add_argument("--wrap", action="store_true", help="join opposite edges")
    if bonuses:
        group.add_argument(
            "--bonus",
            type=_bonus,
            action="append",
            metavar="ROW,COLUMN=NAME",
            help="DL, TL, DW or TW on a cell, counted from 0; may be repeated",
        )
    parser.set_defaults(bonus=[])


def _add_making(parser: Parser) -> None:
    parser.add_argument(
        "--shape",
        type=_template,
        default=(4, 4),
        help="ROWSxCOLUMNS (4x4 by default), or a board with ? for each tile to fill",
    )
    parser.add_argument("--seed", help="a number or any text, for the same result each time")
    _add_output(parser)
    _add_board_options(parser, shape=False)
    _add_game_options(parser)


def _matched(pattern: str, text: str, example: str) -> re.Match[str]:
    if match := re.fullmatch(pattern, text.replace(" ", "")):
        return match
    raise argparse.ArgumentTypeError(f"{text!r} is not like {example}")


def _shape(text: str) -> tuple[int, int]:
    match = _matched(r"(\d+)[xX×,](\d+)", text, "4x5")
    return int(match[1]), int(match[2])


def _template(text: str) -> tuple[int, int] | str:
    return _shape(text) if re.fullmatch(r"[\d xX×,]+", text) else text


def _bounds(text: str) -> tuple[int | None, int | None]:
    match = _matched(r"(\d*)(?:(:|-|\.\.|,)(\d*))?", text, "40:60, 40: or :60")
    low, high = (
        int(end) if end else None for end in (match[1], match[3] if match[2] else match[1])
    )
    return low, high


def _bonus(text: str) -> tuple[tuple[int, int], str]:
    match = _matched(r"(\d+),(\d+)[=:,](\w+)", text, "0,3=TW")
    return (int(match[1]), int(match[2])), match[3]
