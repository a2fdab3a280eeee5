"""What users store must open in every later release. The files in stored/ never change."""

import os
import pickle
import zlib

import pytest
from common import STORED, needs_extras

import wordgrid as wg

WORDS = ["chat", "cœur", "Été", "thé", "абвгдежзиклмнопрстуфхцчшщ", "한글"]
BOARD = wg.Board("c[th]a/?e.", wrap=True, bonuses={(0, 1): "TW"})
RULES = wg.Rules(min_length=2, points={3: 7}, letter_values={"t": 2, "e": 1}, q_is_qu=True)


def test_compiled_version_1():
    words = wg.Dictionary.from_file(STORED / "dictionary-v1.wgd")
    assert (list(words), words.language) == (WORDS, "fr")
    assert wg.solve_board("ét/eh/한글", words).words == ["Été", "thé", "한글"]


def test_compiled_version_2():
    words = wg.Dictionary.from_file(STORED / "dictionary-v2.wgd")
    assert (list(words), words.language) == (["c’hi", "ki"], "br")
    assert "c'hi" in words


@needs_extras
def test_compiled_version_3():
    words = wg.Dictionary.from_file(STORED / "dictionary-v3.wgd")
    assert (list(words), words.language) == (["björn", "bord", "hus"], "sv")
    assert list(words.common() - ["björn"]) == ["hus"]


@pytest.mark.parametrize("name", ["marks-v2.wgd", "marks-v3.wgd"])
@pytest.mark.parametrize("language", [None, "ru"])
def test_words_that_differ_by_learners_marks_stay_apart(name, language):
    words = wg.Dictionary.from_file(STORED / name, language=language)
    assert (list(words | []), words.language) == (["дом", "за́мок", "замо́к"], "ru")
    assert wg.solve_board([["з", "а́", "м", "о", "к"]], words).to_puzzle().words == ("за́мок",)


@pytest.mark.parametrize("name", ["marks-v1.json", "marks-v2.json"])
def test_a_puzzle_keeps_its_learners_marks(name):
    puzzle = wg.Puzzle.from_json((STORED / name).read_bytes())
    assert [bool(puzzle.check(word)) for word in ("за́мок", "замо́к", "замок")] == [True, True, False]
    assert wg.Puzzle.from_json(puzzle.to_json()) == puzzle


def test_arabic_was_stored_with_no_language_and_still_keeps_its_marks():
    words = wg.Dictionary.from_file(STORED / "arabic-v2.wgd", language="ar")
    assert (len(words), words.language) == (3, "ar")


def test_pickles_from_before_marks_were_dropped():
    marked, plain, arabic, search = pickle.loads((STORED / "marks-v1.pkl").read_bytes())
    assert (len(marked), len(arabic)) == (2, 2)
    assert plain == wg.Dictionary(["ספר"], language="he")
    assert (search.message, search.board.tiles[1]) == ("אבג", tuple("אבג"))


def test_puzzle_version_2():
    puzzle = wg.Puzzle.from_json((STORED / "puzzle-v2.json").read_bytes())
    assert puzzle.words == ("björn", "älg")
    assert "Hitta 2 ord" in puzzle.to_svg()


def test_a_checkpoint_in_a_language_with_no_folding(saved):
    path = saved((STORED / "proof-sv-v1.txt").read_bytes())
    words = wg.Dictionary(["år", "rå", "åra"], language="sv")
    (found,) = wg.prove_boards(words, shape=(1, 3), at_least=1, checkpoint=path)
    assert found.longest == "åra"


def test_pickles_version_1():
    words, board, rules, solution, scores, *rest = pickle.loads(
        (STORED / "pickles-v1.pkl").read_bytes()
    )
    assert (list(words), board, rules) == (WORDS, BOARD, RULES)
    assert solution.to_records() == [{"word": "thé", "points": 16, "path": [(0, 1), (1, 1)]}]
    assert solution.check("chat") == "not-on-board"
    assert (scores.score.tolist(), scores.word_count.tolist(), scores.longest) == (
        [16],
        [1],
        ["thé"],
    )
    verdict, *errors = rest
    assert verdict is wg.Verdict.OK
    assert list(map(type, errors)) == [wg.BoardError, wg.WordListError, wg.GenerationError]


# Side by side, the two jamo would read as one syllable, and Q and u as one tile.
BOARDS = [BOARD, wg.Board([["Q", "u", "ᄒ", "ᅡ", "कि", "l·l"]], diagonals=False), wg.Board("a")]


def test_boards_version_2():
    assert pickle.loads((STORED / "boards-v2.pkl").read_bytes()) == BOARDS
    assert pickle.loads(pickle.dumps(BOARDS)) == BOARDS


def test_many_boards_and_dice_version_1():
    boards, wide, dice = pickle.loads((STORED / "many-boards-v1.pkl").read_bytes())
    assert (list(boards), boards.tiles) == ([BOARD], ("c", "th", "a", "?", "e", "."))
    assert (wide.codes.tolist(), wide.texts()) == ([[[299, 0]]], ["ba/"])
    assert dice.faces == (("a", "b"), ("c",), ("Qu", "#"), ("é",))


def test_pickles_with_the_options_of_more_games():
    board, boards, rules = pickle.loads((STORED / "more-games-v1.pkl").read_bytes())
    options = {"straight": True, "bonuses": {(1, 1): "TL+DW"}, "values": {(0, 0): 20}}
    assert [board] == list(boards) == [wg.Board("[a|e][re-]/[-ing]t", **options)]
    assert rules == wg.Rules(letter_values={"a": 1}, multipliers={3: 1.15})


def test_pickled_puzzles_version_1():
    words, search = pickle.loads((STORED / "puzzles-v1.pkl").read_bytes())
    assert words == wg.Puzzle("cat/dog", ["cat"], bonus=["toga"], rules="boggle", title="Pets")
    assert (search.words, search.path("icé age")[0]) == (("icé age",), (0, 5))


def test_a_puzzle_with_clues_and_a_message():
    puzzle = wg.Puzzle.from_json((STORED / "clues-v1.json").read_bytes())
    assert (puzzle.words, puzzle.message) == (("Été", "ice age"), "Brr!")
    assert puzzle.clues == {"Été": "<Hot> in Paris"}
    assert pickle.loads((STORED / "clues-v1.pkl").read_bytes()) == puzzle


def test_a_pickled_solution_keeps_its_swaps():
    solution = pickle.loads((STORED / "swaps-v1.pkl").read_bytes())
    assert (solution.words, solution.faces("cat")) == (["cat"], ["c", "a", "t"])
    assert solution.check("cat", [(0, 0), (0, 1), (0, 2)]) == "ok"


def test_games_stored_before_they_said_whether_shared_words_cancel():
    hunt, own, solution, puzzle = pickle.loads((STORED / "foreign-letters-v1.pkl").read_bytes())
    assert (hunt, hunt.cancel_shared) == (wg.Rules.named("word-hunt"), False)
    assert own.cancel_shared
    assert solution.rules == puzzle.rules == wg.Rules.named("ruzzle")
    assert (solution.points("żółw"), puzzle.score) == (4, 4)
    assert puzzle.check("żółw")
    assert puzzle.check("żw") == "not-a-word"
    assert puzzle.hints()["starts"] == [[1, 0], [0, 0]]
    assert "żółw" in puzzle.to_html()
    with pytest.raises(ValueError, match="letter_values"):
        wg.solve_board(puzzle.board, puzzle.words, rules=puzzle.rules)


def test_games_that_say_whether_shared_words_cancel():
    rules, solution = pickle.loads((STORED / "shared-words-v1.pkl").read_bytes())
    assert rules == wg.Rules(cancel_shared=False)
    assert solution.to_puzzle().words == ("crap",)
    assert wg.Puzzle.from_json((STORED / "shared-words-v1.json").read_bytes()).rules == rules


def test_a_pickled_board_takes_a_byte_a_tile():
    assert len(pickle.dumps(wg.Board("a" * 10_000))) < 10_200


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"version": 3}, "version 3; upgrade"),
        ({"shape": (2, 2)}, "do not fit"),
        ({"shape": (4096, 4096)}, "do not fit"),
        ({"shape": (0, 3)}, "empty"),
        ({"tiles": "abcde[th"}, "do not fit"),
        ({"tiles": "abcde1"}, "digit"),
        ({"tiles": None}, "str"),
        ({"options": {"colour": 1}}, "colour"),
        ({"options": {"bonuses": {(5, 5): "TW"}}}, "off the 2x3 board"),
    ],
)
def test_damaged_or_newer_board_state(change, says):
    with pytest.raises(wg.BoardError, match=f"pickled board.*{says}"):
        object.__new__(wg.Board).__setstate__(BOARD.__getstate__() | change)


def test_new_pickles_round_trip():
    rules = wg.Rules(points=lambda length: length**2)
    solution = wg.solve_board("ab/cd", ["abab"], rules=rules, reuse=True)
    assert pickle.loads(pickle.dumps((rules, solution))) == (rules, solution)
    assert pickle.loads(pickle.dumps(wg.score_boards(["ab/cd"], ["ab"]))).longest == ["ab"]


def test_damage_anywhere_is_noticed(saved):
    content = (STORED / "dictionary-v1.wgd").read_bytes()
    for at in range(4, len(content), 3):
        for damaged in content[:at], content[:at] + bytes([content[at] ^ 16]) + content[at + 1 :]:
            with pytest.raises(wg.WordListError, match="compiled"):
                wg.Dictionary.from_file(saved(damaged))


def test_a_newer_version_is_named(saved):
    content = bytearray((STORED / "dictionary-v1.wgd").read_bytes()[:-4])
    content[8] = 99
    with pytest.raises(wg.WordListError, match="version 99"):
        wg.Dictionary.from_file(saved(bytes(content) + zlib.crc32(content).to_bytes(4, "little")))


def test_options_apply_to_a_compiled_file():
    words = wg.Dictionary.from_file(STORED / "dictionary-v1.wgd", language="es", proper_nouns=False)
    assert (words.language, "Été" in words, len(words)) == ("es", False, len(WORDS) - 1)


def test_a_failed_save_keeps_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "words"
    wg.Dictionary(["old"]).save(path)

    def fail(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match="space"):
        wg.Dictionary(["new"]).save(path)
    assert list(wg.Dictionary.from_file(path)) == ["old"]
    assert list(tmp_path.iterdir()) == [path]
