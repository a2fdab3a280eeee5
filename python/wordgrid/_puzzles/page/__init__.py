"""A puzzle as one HTML file. Python works out the rules here, and the script only applies them."""

import functools
import hashlib
import itertools
import re
from collections import Counter
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

from ... import _native
from ..._draw import paths
from ..._draw.lettering import is_right_to_left, width
from ..._draw.svg import escape, without_forbidden
from ..._io import json_text
from .. import puzzle_json, sheet
from ..content import Content, Entry
from ..labels import Labels
from ..sheet import listing

# In the order in which they use each other.
SCRIPTS = "geometry.js", "referee.js", "board.js", "progress.js", "lists.js", "play.js"
# The characters that a keyboard may give and folding may change: all scripts up to kana, the
# presentation and full-width forms, and the astral scripts that have capitals.
TYPED = range(0x3100), range(0xA640, 0xAC00), range(0xFB00, 0xFFF0), range(0x10400, 0x10500)
# On a phone, a longer side leaves a tile no room for its counts.
SIDE_FOR_COUNTS = 8
# In units of the usual font size.
TILE_WIDTH = 1.35


def html(puzzle: Content, given: Mapping[str, str] | None) -> str:
    """Return the page."""
    setting = puzzle.setting
    labels = Labels(puzzle, given)
    source = files(__name__)
    scripts = "\n".join(source.joinpath(name).read_text("utf-8") for name in SCRIPTS)
    texts = labels.texts | {"title": setting.title or labels["title"]}
    applies = {
        "best_path": setting.kind.shows_points and setting.rules.letter_values is not None,
        "counts": _shows_counts(puzzle),
        "cross_edge": setting.board.wrap,
    }
    texts |= {name: "" for name, is_shown in applies.items() if not is_shown}
    parts = {name: escape(text) for name, text in texts.items()} | {
        "sheet": sheet.svg_for_each_page(puzzle, labels, sheet.PORTRAIT),
        "wide_sheet": sheet.svg_for_each_page(puzzle, labels, sheet.LANDSCAPE),
        "language": labels.language,
        "words_language": labels.words_language,
        "direction": "rtl" if is_right_to_left([labels["instructions"]]) else "ltr",
        "style": source.joinpath("page.css").read_text("utf-8"),
        # The modules share one scope here.
        "script": re.sub(r"(?m)^(import|/\*\* @import) .*\n|^export ", "", scripts),
        "data": without_forbidden(json_text.dumps(_data(puzzle, labels), separators=(",", ":"))),
    }
    template = source.joinpath("page.html").read_text("utf-8")
    return re.sub(r"\{\{(\w+)\}\}", lambda name: parts[name[1]], template)


def _data(puzzle: Content, labels: Labels) -> dict[str, Any]:
    """Return what referee.js calls `Puzzle`."""
    setting = puzzle.setting
    board = puzzle.setting.board
    words = [_word(puzzle, entry) for entry in puzzle.words + puzzle.bonus]
    alphabet = set("".join(word["key"] for word in words))
    folds = _folds(setting.language, puzzle.has_phrases)
    stored = json_text.dumps(puzzle_json.to_fields(puzzle))
    return {
        "id": hashlib.sha256(stored.encode()).hexdigest()[:24],
        "rows": board.shape[0],
        "columns": board.shape[1],
        "steps": board._core.allowed_steps(),
        "wrap": board.wrap,
        "straight": board.straight,
        "minLength": setting.rules.min_length,
        "marks": setting.kind.marks,
        "showsPoints": setting.kind.shows_points,
        "fadesTiles": setting.kind.fades_tiles,
        "showsCounts": _shows_counts(puzzle),
        "hasOwnTiles": setting.kind.has_own_tiles,
        "wordsPerHint": setting.kind.words_per_hint,
        "showsWords": setting.kind.shows_words,
        "hasSpangram": setting.kind.has_spangram,
        "message": setting.message,
        "messageCells": _message_cells(puzzle),
        "words": words,
        "folds": {typed: fold for typed, fold in folds.items() if alphabet.issuperset(fold)},
        "labels": labels.texts,
        "plurals": labels.plurals,
        "thousands": labels.thousands,
    } | _tiles(puzzle)


def _shows_counts(puzzle: Content) -> bool:
    return puzzle.setting.kind.shows_counts and max(puzzle.setting.board.shape) <= SIDE_FOR_COUNTS


def _message_cells(puzzle: Content) -> list[int]:
    """Return the cells left over that spell the message, with each row read from either end."""
    board, _, _, language, _, message = puzzle.setting
    wanted = _native.fold(_native.letters_of(message), language)
    used = {cell for entry in puzzle.words for cell in entry.path}
    rows, columns = board.shape
    tiles = board.tiles
    for across in range(columns), range(columns)[::-1]:
        cells = itertools.product(range(rows), across)
        left = ((r, c) for r, c in cells if (r, c) not in used and tiles[r][c] != ".")
        first = list(itertools.islice(left, len(_native.Boards.letters(wanted))))
        if _native.fold("".join(tiles[r][c] for r, c in first), language) == wanted:
            return [row * columns + column for row, column in first]
    return []


def _tiles(puzzle: Content) -> dict[str, Any]:
    """Return the different tiles, and for each cell the index of its own."""
    board = puzzle.setting.board
    texts = list(itertools.chain(*board.tiles))
    in_capitals = paths.can_be_capitals(text for text in texts if text != ".")
    by_cell = _native.faces_of(board._core, puzzle.rules._core, puzzle.setting.language)
    faces = dict(zip(texts, by_cell, strict=True))
    indices = {text: index for index, (text, _) in enumerate(Counter(texts).most_common())}
    notes = {cell: str(value) for cell, value in board.values.items()}
    notes |= {cell: f"{name} {notes.get(cell, '')}" for cell, name in board.bonuses.items()}

    def tile(text: str) -> dict[str, Any]:
        is_qu = text.lower() == "q" and puzzle.rules.q_is_qu
        shown = paths.printed(text + "u" * is_qu, in_capitals=in_capitals)
        return {
            "shown": shown,
            "size": round(min(1, TILE_WIDTH / max(width(shown), 1)), 2),
            "faces": [
                dict(zip(("text", "follows", "goesOn"), face, strict=True)) for face in faces[text]
            ],
        }

    return {
        "tiles": list(map(tile, indices)),
        "cells": [indices[text] for text in texts],
        "notes": {row * board.shape[1] + column: note for (row, column), note in notes.items()},
    }


def _word(puzzle: Content, entry: Entry) -> dict[str, Any]:
    board, _, kind, language, *_ = puzzle.setting
    letters = puzzle.letters(entry.word)
    path = [row * board.shape[1] + column for row, column in entry.path]
    word = {
        "word": entry.word,
        "key": _native.fold(letters, language),
        "length": puzzle.length(entry.word),
        "points": entry.points,
        "path": path,
    }
    if entry.is_bonus:
        return word | {"isBonus": True}
    if entry.clue:
        word["clue"] = f"{entry.clue} {listing.lengths(puzzle, entry)}"
    if kind.fades_tiles or kind.shows_counts:
        # Any path of a word counts.
        alone = puzzle.solve([letters])._core
        word["uses"] = _cells_counted(alone.tile_counts())
        if _shows_counts(puzzle):
            word["starts"] = _cells_counted(alone.start_counts())
    return word


def _cells_counted(counts: list[list[int]]) -> list[int]:
    return [cell for cell, count in enumerate(itertools.chain(*counts)) if count]


@functools.cache
def _folds(language: str | None, has_phrases: bool) -> dict[str, str]:
    """Return what each character is compared as, where that is not itself."""
    characters = list(map(chr, itertools.chain(*TYPED)))
    letters = map(_native.letters_of, characters) if has_phrases else characters
    pairs = zip(characters, (_native.fold(letter, language) for letter in letters), strict=True)
    return {typed: fold for typed, fold in pairs if typed != fold}
