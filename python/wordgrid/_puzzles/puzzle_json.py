"""A puzzle as JSON, and back. docs/puzzles.md describes each field. The text is not trusted."""

from typing import Any, TypeVar

from .. import _native
from .._arguments import Cell
from .._io import json_text
from .._languages.folders import WITH_MARKS, code_of
from .._model import json_forms
from .._model.board import board_from_json
from .._model.json_forms import checked
from .content import Answer, Content, Entry, Setting
from .kinds import KINDS

Text = TypeVar("Text", bound=str | bytes)

FORMAT, VERSION = "wordgrid-puzzle", 2
MAX_CHARACTERS = 1 << 23
# Finding a word's best path is NP-hard, so a contrived board could keep the reader busy for ever.
MAX_SECONDS = 5


def to_fields(content: Content) -> dict[str, Any]:
    """Return the object that a puzzle's JSON holds."""
    setting = content.setting
    code = setting.language and code_of(setting.language)
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "title": setting.title,
        "kind": setting.kind.name,
        "language": code,
        **json_forms.game_to_json(setting.board._core, setting.rules),
        "score": content.score,
        "words": list(map(_plain, content.words)),
        "bonus": list(map(_plain, content.bonus)),
    }
    if setting.message:
        fields["message"] = setting.message
    if code != setting.language:
        fields["keeps_marks"] = True
    return fields


def _plain(entry: Entry) -> dict[str, Any]:
    clue = {"clue": entry.clue} if entry.clue else {}
    return {**entry.record(), "path": [list(cell) for cell in entry.path], **clue}


def dumps(content: Content) -> str:
    """Return a puzzle's JSON, unless it is too long to be read back."""
    return _within_limit(json_text.dumps(to_fields(content), separators=(",", ":")))


def loads(text: str | bytes) -> Content:
    """Return what a puzzle's JSON holds."""
    if not isinstance(text, str | bytes):
        raise TypeError(f"text must be JSON in a str or bytes, not {type(text).__name__}")
    text = _within_limit(text)
    try:
        obj = json_text.loads(text)
    except ValueError as error:
        raise ValueError(f"the puzzle is not valid JSON: {error}") from None
    try:
        return from_fields(obj, MAX_SECONDS)
    except TimeoutError:
        raise ValueError(f"the puzzle's words take over {MAX_SECONDS} seconds to check") from None


def _within_limit(text: Text) -> Text:
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"a puzzle's JSON may have at most {MAX_CHARACTERS:,} characters")
    return text


def from_fields(obj: object, timeout: float | None = None) -> Content:
    """Return the content of the object that `to_fields` made."""
    fields = checked(obj, dict, "a puzzle's JSON")
    if fields.get("format") != FORMAT:
        raise ValueError(f'the JSON is not a puzzle: its "format" is not "{FORMAT}"')
    if not 1 <= (version := _required(fields, "version", int)) <= VERSION:
        advice = "which is newer than this release; upgrade wordgrid"
        cause = advice if version > VERSION else "which does not exist"
        raise ValueError(f"the puzzle has format version {version!s:.20}, {cause}")
    if (kind := _required(fields, "kind", str)) not in KINDS:
        raise ValueError(f'"kind" must be one of {", ".join(KINDS)}, not {kind!r:.60}')
    title = _required(fields, "title", str)
    message = checked(fields.get("message", ""), str, '"message"')
    _required(fields, "options", dict)
    _required(fields, "board", list)
    board = board_from_json(fields)
    rules = json_forms.rules_from_json(_required(fields, "rules", dict))
    if any(json_forms.moves_from_json(fields)):
        raise ValueError('a puzzle has no "reuse" and no "swaps"')
    words, bonus = (
        [_answer(record, board.shape) for record in _required(fields, key, list)]
        for key in ("words", "bonus")
    )
    # Version 1 always kept learners' marks.
    marked = [*(answer.word for answer in words + bonus), str(board)] if version == 1 else []
    language = _native.tag_of(_language(fields), " ".join(marked))
    setting = Setting(board, rules, KINDS[kind], language, title, message)
    try:
        content = Content(setting, words, bonus, timeout)
    except OverflowError as error:
        raise ValueError(str(error)) from None
    stored = fields["words"] + fields["bonus"]
    for record, (word, points, *_) in zip(stored, content.words + content.bonus, strict=True):
        if _required(record, "points", int, f"the word {word!r:.60}") != points:
            raise ValueError(f'the "points" of {word!r:.60} are wrong: the rules give {points}')
    return content


def _language(fields: dict[str, Any]) -> str | None:
    if fields.get("language", "") is None:
        return None
    keeps_marks = checked(fields.get("keeps_marks", False), bool, '"keeps_marks"')
    code: str = _required(fields, "language", str)
    return code + WITH_MARKS if keeps_marks else code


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
    return Answer(word, path, checked(fields.get("clue", ""), str, f"the clue of {word!r:.60}"))
