"""Games as plain JSON values, and back. Readers ignore keys that they do not know."""

import re
from typing import Any

from .. import _native
from .._arguments import Cell, whole_number
from .._errors import BoardError
from .._io import json_text
from .rules import Rules, without_stored_sharing

SWITCHES = ("diagonals", "wrap", "straight")
KINDS = {
    bool: "true or false",
    int: "a whole number",
    str: "text",
    list: "a list",
    dict: "an object",
}


def game_to_json(
    board: _native.Board, rules: Rules, reuse: bool = False, swaps: int = 0
) -> dict[str, Any]:
    """Return the keys that every JSON form of a game has."""
    rows, columns = board.shape
    switches = {name: getattr(board, name) for name in SWITCHES}
    bonuses = [[*cell, name] for cell, name in board.bonuses()]
    values = [[*cell, value] for cell, value in board.values()]
    return {
        "board": [list(board.tiles(row, 0, columns)) for row in range(rows)],
        "options": switches | {"bonuses": bonuses, "values": values},
        "rules": _rules_to_json(rules),
        "reuse": reuse,
        "swaps": swaps,
    }


def board_arguments(obj: object) -> dict[str, Any]:
    """Return the arguments of `Board`, for an object with the key `board` and perhaps `options`."""
    fields = checked(obj, dict, "the JSON")
    if not (key := next((key for key in ("board", "grid", "puzzle") if key in fields), None)):
        raise ValueError('the JSON object has no key "board", "grid" or "puzzle"')
    tiles = fields[key]
    given = _field(fields, "options", dict) or {}
    return {name: _field(given, name, bool) for name in SWITCHES} | {
        "bonuses": _by_cell(given, "bonuses", str),
        "values": _by_cell(given, "values", int),
        "tiles": tiles if type(tiles) is str else checked(tiles, list, f'"{key}"'),
    }


def object_in(text: str) -> dict[str, Any] | None:
    """Return the game that a board's file holds as JSON, or `None` if it is another kind of text.

    A hunt or a proof gives a list of games, which must have just one.
    """
    if not re.match(r'\s*+(?:\[\s*+)?\{\s*+["}]', text):
        return None
    try:
        saved = json_text.loads(text.strip())
    except ValueError as error:
        raise BoardError(f"the board is not valid JSON: {error}") from None
    games = saved if isinstance(saved, list) else [saved]
    if len(games) > 1:
        raise BoardError(f"it holds {len(games):,} games; save one of them by itself")
    return dict(games[0])


def _rules_to_json(rules: Rules) -> dict[str, Any]:
    """Return the arguments that make equal rules. Lengths are text, as JSON's keys must be."""
    factors = rules.multipliers
    return {
        "min_length": rules.min_length,
        "points": {str(length): points for length, points in rules.points.items()},
        "letter_values": rules.letter_values,
        "multipliers": factors and {str(length): factor for length, factor in factors.items()},
        "q_is_qu": rules.q_is_qu,
        "cancel_shared": rules.cancel_shared,
    }


def rules_from_json(obj: object) -> Rules:
    """Return the rules that `_rules_to_json` wrote. A missing key has its default."""
    fields = checked(obj, dict, '"rules"')
    arguments = {
        "min_length": _field(fields, "min_length", int),
        "points": _by_length(fields, "points"),
        "letter_values": _field(fields, "letter_values", dict),
        "multipliers": _by_length(fields, "multipliers"),
        "q_is_qu": _field(fields, "q_is_qu", bool),
        "cancel_shared": _field(fields, "cancel_shared", bool),
    }
    for name in ("points", "letter_values"):
        for key, number in (arguments[name] or {}).items():
            checked(number, int, f'"{name}" for {key!r:.60}')
    try:
        rules = Rules(**{name: value for name, value in arguments.items() if value is not None})
    except TypeError as error:
        raise ValueError(str(error)) from None
    return without_stored_sharing(rules) if arguments["cancel_shared"] is None else rules


def moves_from_json(fields: dict[str, Any]) -> tuple[bool, int]:
    """Return a game's `reuse` and `swaps`."""
    swaps = whole_number(_field(fields, "swaps", int) or 0, '"swaps"')
    return bool(_field(fields, "reuse", bool)), swaps


def checked(value: object, kind: type, name: str) -> Any:
    """Return `value`, if it has just this type. To Python, `true` would pass for a number."""
    if type(value) is not kind:
        shown = KINDS[type(value)] if type(value) in (list, dict) else f"{value!r:.60}"
        raise ValueError(f"{name} must be {KINDS[kind]}, not {shown}")
    return value


def _field(fields: dict[str, Any], key: str, kind: type) -> Any:
    """Return the value for `key`, or `None` if it is missing or null."""
    return None if fields.get(key) is None else checked(fields[key], kind, f'"{key}"')


def _by_cell(options: dict[str, Any], key: str, kind: type) -> dict[Cell, Any]:
    items: dict[Cell, Any] = {}
    for entry in _field(options, key, list) or []:
        if type(entry) is not list or list(map(type, entry)) != [int, int, kind]:
            raise ValueError(
                f'each of "{key}" must be [row, column, {KINDS[kind]}], not {entry!r:.60}'
            )
        row, column, item = entry
        if (row, column) in items:
            raise ValueError(f'"{key}" has the cell {row, column} twice')
        items[row, column] = item
    return items


def _by_length(fields: dict[str, Any], key: str) -> dict[int, Any] | None:
    table = _field(fields, key, dict)
    for length in table or {}:
        if not re.fullmatch("0|[1-9][0-9]*", str(length)):
            raise ValueError(f'each key of "{key}" must be a length, not {length!r:.60}')
    return None if table is None else {int(length): table[length] for length in table}
