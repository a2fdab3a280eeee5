"""A puzzle as JSON, and back. docs/puzzles.md describes each field. The text is not trusted."""

import json
from typing import Any, TypeVar, get_args

from .._model import json_forms
from .._model.board import Cell
from .._model.json_forms import checked
from .._model.solution import Record
from .puzzle import Answer, Kind, Puzzle

Text = TypeVar("Text", bound=str | bytes)

FORMAT, VERSION = "wordgrid-puzzle", 1
MAX_CHARACTERS = 1 << 23
# Finding a word's best path is NP-hard, so a contrived board could keep the reader busy for ever.
MAX_SECONDS = 5
# With these escaped, the text can stand inside a page's <script> element.
ESCAPES = {ord(character): f"\\u{ord(character):04x}" for character in "<>&\u2028\u2029"}


def to_fields(puzzle: Puzzle) -> dict[str, Any]:
    """Return the object that a puzzle's JSON holds."""
    return {
        "format": FORMAT,
        "version": VERSION,
        "title": puzzle.title,
        "kind": puzzle._kind,
        "language": puzzle._language,
        "board": [list(row) for row in puzzle.board.tiles],
        "options": json_forms.options_to_json(puzzle.board),
        "rules": json_forms.rules_to_json(puzzle.rules),
        "score": puzzle.score,
        "words": list(map(_plain, puzzle._records(bonus=False))),
        "bonus": list(map(_plain, puzzle._records(bonus=True))),
    }


def _plain(record: Record) -> dict[str, Any]:
    return {**record, "path": [list(cell) for cell in record["path"]]}


def dumps(puzzle: Puzzle) -> str:
    """Return a puzzle's JSON, unless it is too long to be read back."""
    text = json.dumps(to_fields(puzzle), ensure_ascii=False, separators=(",", ":"))
    return _within_limit(text.translate(ESCAPES))


def loads(puzzle: Puzzle, text: str | bytes) -> None:
    """Fill in a new puzzle from its JSON."""
    if not isinstance(text, str | bytes):
        raise TypeError(f"text must be JSON in a str or bytes, not {type(text).__name__}")
    text = _within_limit(text)
    try:
        obj = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"the puzzle is not valid JSON: {error}") from None
    try:
        from_fields(puzzle, obj, MAX_SECONDS)
    except TimeoutError:
        raise ValueError(f"the puzzle's words take over {MAX_SECONDS} seconds to check") from None


def _within_limit(text: Text) -> Text:
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"a puzzle's JSON may have at most {MAX_CHARACTERS:,} characters")
    return text


def from_fields(puzzle: Puzzle, obj: object, timeout: float | None = None) -> None:
    """Fill in a new puzzle from the object that `to_fields` made."""
    fields = checked(obj, dict, "a puzzle's JSON")
    if fields.get("format") != FORMAT:
        raise ValueError(f'the JSON is not a puzzle: its "format" is not "{FORMAT}"')
    if (version := _required(fields, "version", int)) != VERSION:
        advice = "which is newer than this release; upgrade wordgrid"
        cause = advice if version > VERSION else "which does not exist"
        raise ValueError(f"the puzzle has format version {version!s:.20}, {cause}")
    if (kind := _required(fields, "kind", str)) not in get_args(Kind):
        raise ValueError(f'"kind" must be one of {", ".join(get_args(Kind))}, not {kind!r:.60}')
    language = None if fields.get("language", "") is None else _required(fields, "language", str)
    title = _required(fields, "title", str)
    _required(fields, "options", dict)
    board = json_forms.board_from_json(fields)
    rules = json_forms.rules_from_json(_required(fields, "rules", dict))
    words, bonus = (
        [_answer(record, board.shape) for record in _required(fields, key, list)]
        for key in ("words", "bonus")
    )
    try:
        puzzle._set(
            board,
            words,
            bonus,
            rules=rules,
            kind=kind,
            language=language,
            title=title,
            timeout=timeout,
        )
    except OverflowError as error:
        raise ValueError(str(error)) from None
    stored = fields["words"] + fields["bonus"]
    for record, (word, points, _, _) in zip(stored, puzzle._entries.values(), strict=True):
        if _required(record, "points", int, f"the word {word!r:.60}") != points:
            raise ValueError(f'the "points" of {word!r:.60} are wrong: the rules give {points}')


def _required(fields: dict[str, Any], key: str, kind: type, owner: str = "the puzzle") -> Any:
    if key not in fields:
        raise ValueError(f'{owner} has no key "{key}"')
    return checked(fields[key], kind, f'"{key}" of {owner}')


def _answer(record: object, shape: tuple[int, int]) -> Answer:
    fields = checked(record, dict, 'each of "words" and "bonus"')
    word = _required(fields, "word", str, "a record")
    path: list[Cell] = []
    for step in _required(fields, "path", list, f"the word {word!r:.60}"):
        if type(step) is not list or list(map(type, step)) != [int, int]:
            raise ValueError(f"the path of {word!r:.60} must be a list of [row, column]")
        if not (0 <= step[0] < shape[0] and 0 <= step[1] < shape[1]):
            raise ValueError(f"the path of {word!r:.60} leaves the board")
        path.append((step[0], step[1]))
    return word, path
