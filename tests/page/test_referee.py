"""The page accepts what `Puzzle.check` accepts, and no more."""

import itertools
import random
import unicodedata

import pytest

import wordgrid as wg

TILES = [*"aaeestnr", "qu", "th", "?", ".", "a|o", "re-", "-ing"]
STEPS = [{}, {"wrap": True}, {"diagonals": False}, {"straight": True, "wrap": True}]
# Makes each guess on a page with no progress, and returns its verdict and the tiles that it took.
GUESS = """(guesses) => guesses.map((guess) => {
  const byId = (id) => document.getElementById(id);
  const tiles = document.querySelectorAll("[role=gridcell]");
  byId("confirm").click();
  if (typeof guess === "string") byId("guess").value = guess;
  else for (const cell of guess) tiles[cell].click();
  const picked = [...tiles.keys()].filter((cell) => tiles[cell].matches("[aria-selected=true]"));
  byId("form").requestSubmit();
  return [byId("status").className, picked];
})"""
ACCEPTED = {"found": "ok", "done": "ok", "bonus": "bonus"}


def assert_agrees_on_words(player, words):
    names = [verdict.replace("_", "-") for verdict, _ in player.page.evaluate(GUESS, words)]
    verdicts = [ACCEPTED.get(name, name) for name in names]
    checks = [str(check) for check in map(player.puzzle.check, words)]
    assert dict(zip(words, verdicts, strict=True)) == dict(zip(words, checks, strict=True))


@pytest.mark.parametrize("seed", range(12))
def test_generated_puzzles(play, english, seed):
    rng = random.Random(seed)
    board = wg.Board([rng.choices(TILES, k=3) for _ in range(3)], **STEPS[seed % 4])
    puzzle = wg.Puzzle(board, english, bonus=wg.Dictionary.english("medium"), rules="boggle")
    player, words = play(puzzle), [*puzzle.words, *puzzle.bonus]
    sample = rng.sample(words, min(len(words), 20))
    legal = {tuple(p) for word in words for p in wg.find_paths(board, word, reuse=False)}
    if board.straight:
        legal |= {path[::-1] for path in legal}
    else:
        assert_agrees_on_words(player, [*sample, *(word[::-1].upper() for word in sample)])

    cells = [(r, c) for r in range(3) for c in range(3) if board.tiles[r][c] != "."]
    paths = [*rng.sample(sorted(legal), min(len(legal), 30))]
    paths += rng.sample([*itertools.permutations(cells, 3)], 60)
    results = player.page.evaluate(GUESS, [[3 * r + c for r, c in path] for path in paths])
    for path, (verdict, picked) in zip(paths, results, strict=True):
        if verdict == "name_it":
            assert any(board.tiles[r][c] in ("?", "a|o") for r, c in path)
        elif {divmod(cell, 3) for cell in picked} == set(path):
            assert (verdict in {*ACCEPTED, "elsewhere", "found_before"}) == (path in legal), path
        else:
            # Taps that are no path start anew. On a line, they end at the first answer.
            assert path not in legal or board.straight


@pytest.mark.parametrize(
    ("language", "words"),
    [
        (None, ["été", "Ægis", "한글", "किताब", "Straße"]),
        ("fr", ["été", "cœur", "aujourd'hui"]),
        ("de", ["Bär", "Straße"]),
        ("es", ["año", "canción"]),
        ("tr", ["ışık", "İzmir"]),
        ("el", ["λόγος", "Αθήνα"]),
        ("he", ["שלום", "מלך"]),
        ("ru", ["ёлка", "май"]),
    ],
)
def test_folding(play, language, words):
    search = wg.make_word_search(words, language=language, avoid=(), seed=1)
    listed = wg.Dictionary(words, language=language, phrases=True)
    player = play(puzzle := wg.Puzzle(wg.Board(search.board, straight=False), listed))
    loose = [unicodedata.normalize("NFD", word) for word in words]
    bare = ["".join(c for c in word if not unicodedata.combining(c)) for word in loose]
    typed = [*words, *loose, *bare, *(f" {word.upper()} " for word in words), "coeur", "baer"]
    assert_agrees_on_words(player, typed)
    assert len(puzzle.words) == len(words)
    player = play(search)
    for word in search.words:
        player.drag(search.path(word))
    assert player.verdict == "done"
