"""Time wordgrid as a Python user meets it, beside other solvers that are installed.

python benches/from_python.py WORD_LIST [--hunts]

`pip install pyggle boggled` adds those two. `--hunts` adds the search for the record boards,
which takes minutes and expects ENABLE2K.
"""

import argparse
import functools
import importlib.util
import itertools
import random
import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path

import numpy as np

import wordgrid as wg

FALLING = {
    "trecr/iteta/edndc/nnnay/dauby": [5, 8, 4, 8],
    "vsityen/anactls/rgipett/tnenaie/secitem/molmisl/meretoe": [8, 7, 8, 6, 7, 4, 9],
    "rcnamath/oihnaonf/tostgyii/ipmdrmen/mireanth/tidginin/aznrcies/cesikrdl": [
        8,
        4,
        9,
        7,
        9,
        8,
        6,
        9,
        4,
    ],
}


def best_time(work, rounds=5):
    """Return the least seconds that `work` took, and its result."""
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result


def show(name, seconds, note=""):
    value, unit = (seconds * 1e6, "µs") if seconds < 1e-3 else (seconds * 1e3, "ms")
    print(f"{name:44}{value:10,.2f} {unit}  {note}", flush=True)


def with_pyggle(words):
    import pyggle

    solver = pyggle.Boggle([["a"]], words)

    def solve(text):
        solver.board = [list(text[at : at + 4]) for at in range(0, 16, 4)]
        return sorted(solver.solve())

    return solve


def with_boggled(words):
    with warnings.catch_warnings(action="ignore"):
        import boggled

    trie = boggled.BoggleWords()
    trie.iteratorPopulateTrie(words)

    def solve(text):
        solver = boggled.BoggleSolver(boggled.BoggleBoard(text), trie)
        solver.solve()
        return [word.lower() for word in solver.foundWords]

    return solve


def other_solvers(words, texts):
    """Each side has its trie built, and gives the sorted words of each board."""
    words = [word for word in words if len(word) >= 3]
    dictionary = wg.Dictionary(words)
    ours, expected = best_time(lambda: [wg.solve_board(text, dictionary).words for text in texts])
    show("the words of 100 boards, each", ours / len(texts))
    for name, prepare in {"pyggle": with_pyggle, "boggled": with_boggled}.items():
        if importlib.util.find_spec(name) is None:
            print(f"  {name} is not installed")
            continue
        solve = prepare(words)
        theirs, found = best_time(lambda solve=solve: [solve(text) for text in texts], 3)
        same = sum(a == b for a, b in zip(found, expected, strict=True))
        show(
            f"  {name}",
            theirs / len(texts),
            f"{theirs / ours:.0f}x, same on {same} of {len(texts)}",
        )


def exists_in_python(rows, word):
    """The dynamic programme of Algospot BOGGLE, as a table of sets."""
    size = range(len(rows))
    ends = {(r, c) for r in size for c in size if rows[r][c] == word[0]}
    for letter in word[1:]:
        steps = ((r + a, c + b) for r, c in ends for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b)
        ends = {(r, c) for r, c in steps if r in size and c in size and rows[r][c] == letter}
    return bool(ends)


def one_word(dictionary):
    rows = ["ligdr", "manes", "ietil", "dsrac", "sepes"]
    board, everything = wg.Board(rows), list(dictionary)
    on_board = wg.solve_board(board, dictionary, reuse=True).words
    for name, words in {"on the board": on_board, "of any kind": everything[::50]}.items():
        ours, answers = best_time(lambda words=words: [wg.word_exists(board, w) for w in words])
        theirs, expected = best_time(lambda words=words: [exists_in_python(rows, w) for w in words])
        assert answers == expected
        show(f"word_exists, 5x5, words {name}", ours / len(words), f"{theirs / ours:.0f}x Python's")


def answers(dictionary, texts):
    """One call for each board, and what people then read."""
    lists = [[list(text[at : at + 4]) for at in range(0, 16, 4)] for text in texts]
    for name, boards, read in (
        ("solve_board(...).score", texts, lambda found: found.score),
        ("  from lists of tiles", lists, lambda found: found.score),
        ("solve_board(...).words", texts, lambda found: len(found.words)),
        ("solve_board(...).tile_counts()", texts, lambda found: len(found.tile_counts())),
        (
            "solve_board(...).path(longest)",
            texts,
            lambda found: found and found.path(found.longest),
        ),
        ("solve_board(...).best(10)", texts, lambda found: len(found.best(10))),
        ("solve_board(...).to_records()", texts, lambda found: len(found.to_records())),
    ):

        def work(boards=boards, read=read):
            return [read(wg.solve_board(board, dictionary, rules="boggle")) for board in boards]

        show(name, best_time(work)[0] / len(boards))


def many_boards(dictionary, texts):
    """One call for all boards, in each form that it takes."""
    tiles = np.array([list(text) for text in texts]).reshape(-1, 4, 4)
    codes, dice = tiles.view(np.uint32) - ord("a"), wg.Dice.named("boggle")
    game = {"dictionary": dictionary, "rules": "boggle", "threads": 1}
    cases = {
        "score_boards, texts": lambda: wg.score_boards(texts, **game),
        "  on two threads": lambda: wg.score_boards(texts, **game | {"threads": 2}),
        "  an array of tiles": lambda: wg.score_boards(tiles, **game),
        "  Boards": lambda: wg.score_boards(wg.Boards(codes), **game),
        "  rolled as well": lambda: wg.score_boards(dice.roll(len(texts), seed=1), **game),
        "count_words": lambda: wg.count_words(texts, **game),
    }
    times = {name: best_time(work)[0] for name, work in cases.items()}
    for name, seconds in times.items():
        show(name, seconds / len(texts), f"{times['score_boards, texts'] / seconds:.2f}x texts")


def cliffs(dictionary, letters):
    """Each harder case beside an easier twin."""

    def board(side, **options):
        return wg.Board(letters[: side * side], **options)

    def solving(board, *rules, **options):
        return lambda: [wg.solve_board(board, dictionary, rules=r, **options) for r in rules]

    def tracing(side):
        found = wg.solve_board(board(side), dictionary)
        words = random.Random(1).sample(found.words, 1000)
        return lambda: [found.path(word) for word in words]

    def making(shape):
        order = {"every_tile_used": True, "word_count": (100, 120), "rules": "big-boggle"}
        words = wg.Dictionary.english("small")
        return lambda: [wg.generate_board(words, shape=shape, seed=n, **order) for n in range(8)]

    def with_bonuses(side, **options):
        boards = board(side), board(side, bonuses={(1, 1): "DL", (2, 2): "TW"})
        return [solving(board, "ruzzle", **options) for board in boards]

    for name, count, easy, hard in (
        ("bonuses, 9x9", 1, *with_bonuses(9)),
        ("bonuses, 60x60", 1, *with_bonuses(60)),
        ("bonuses and reuse, 4x4", 1, *with_bonuses(4, reuse=True)),
        (
            "two sets of rules in turn",
            200,
            solving(board(4), *["ruzzle"] * 200),
            solving(board(4), *["boggle", "ruzzle"] * 100),
        ),
        ("a path, 500x500 (30x30)", 1000, tracing(30), tracing(500)),
        ("every tile used, 6x11 (8x8)", 8, making((8, 8)), making((6, 11))),
    ):
        easier, seconds = best_time(easy)[0], best_time(hard)[0]
        show(name, seconds / count, f"{seconds / easier:.1f}x the easier case")


def more_games(dictionary, letters):
    def solving(board, rules, **options):
        return lambda: wg.solve_board(board, dictionary, rules=rules, **options)

    rows = [list(row) for row in ("pers", "latg", "sine", "ters")]
    ruzzle = wg.Board(rows, bonuses={(0, 0): "TW", (1, 1): "DL", (2, 2): "TL"})
    rows[0][2], rows[1][1], rows[3][2] = "re-", "a|e", "-ing"
    wordament = wg.Board(rows, values={(0, 2): 12, (1, 1): 20, (3, 2): 12})
    easier = best_time(solving(ruzzle, "ruzzle"), 200)[0]
    seconds = best_time(solving(wordament, "wordament"), 200)[0]
    show("Wordament, three special tiles", seconds, f"{seconds / easier:.1f}x Ruzzle")

    board = wg.Board("argon/cbdlt/revoo/tveem/nlecf", bonuses={(3, 0): "DW", (4, 0): "DL"})
    for swaps in 1, 2, 3:
        solve = solving(board, "spellcast", swaps=swaps)
        show(f"SpellCast, swaps={swaps}", best_time(lambda solve=solve: solve().best(10))[0])
        best = functools.partial(wg.best_moves, board, dictionary, rules="spellcast", swaps=swaps)
        show("  best_moves", best_time(best)[0])
    for side in 100, 1000:
        board = wg.Board(letters[: side * side], straight=True)
        show(f"straight, {side}x{side}", best_time(solving(board, "plain"))[0])


def falling():
    """Levels made by laying common words at random, and letting the tiles fall."""
    for rows, lengths in FALLING.items():
        level = rows, lengths, wg.Dictionary.english("common")
        seconds, found = best_time(lambda level=level: list(wg.solve_falling(*level)), 3)
        show(f"solve_falling, {len(lengths)} words", seconds, f"{len(found)} solutions")


def queries(dictionary):
    for name, ask in {
        "matching c?t??": lambda: dictionary.matching("c?t??"),
        "matching *ology": lambda: dictionary.matching("*ology"),
        "anagrams of retains, partial": lambda: dictionary.anagrams("retains", partial=True),
        "one word more": lambda: dictionary | ["zzz"],
    }.items():
        show(name, best_time(ask)[0])


def start_up():
    def python(source):
        return best_time(lambda: subprocess.run([sys.executable, "-c", source], check=True), 9)[0]

    solve = "import wordgrid; wordgrid.solve_board('perslatgsineters').score"
    show("import and a first solve", python(solve) - python("pass"))


def puzzles(dictionary):
    order = {
        "word_count": (40, 60),
        "include": ["birthday"],
        "exclude": ["rat"],
        "every_tile_used": True,
    }
    safe = {"avoid": wg.Dictionary.offensive(), "word_count": (60, None)}
    for name, arguments in {
        "generate_board": {"rules": "big-boggle", **order},
        "generate_board, avoid": safe,
        # An avoided word lies within this one, so the dictionary has to lose it.
        "generate_board, avoid, include": {"include": ["grapefruit"], **safe},
    }.items():
        make = functools.partial(wg.generate_board, dictionary, **arguments)
        times = [best_time(functools.partial(make, seed=seed), 1)[0] for seed in range(50)]
        show(f"{name}, median of 50 seeds", statistics.median(times), f"slowest {max(times):.3f} s")


def makers(dictionary):
    """Each seed draws other words. The times include making the `Puzzle`."""
    pool = [word for word in dictionary if 4 <= len(word) <= 10]

    def word_search(count, side, seed):
        words = random.Random(seed).sample(pool, count)
        return lambda: wg.make_word_search(words, shape=(side, side), seed=seed)

    def strands(seed):
        draw, words = random.Random(seed), []
        while sum(map(len, words)) != 48:
            words = sorted(draw.sample(pool, 7), key=len, reverse=True)
        return lambda: wg.make_strands(words[0], words[1:], bonus=dictionary, seed=seed)

    for name, prepare in {
        "make_word_search, 20 on 15x15": functools.partial(word_search, 20, 15),
        "make_word_search, 200 on 50x50": functools.partial(word_search, 200, 50),
        "make_strands": strands,
        "make_puzzle": lambda seed: lambda: wg.make_puzzle(seed=seed),
    }.items():
        times = [best_time(prepare(seed), 1)[0] for seed in range(50)]
        show(f"{name}, median", statistics.median(times), f"slowest of 50 {max(times):.3f} s")


def hunts(dictionary):
    for side, record in (4, 3625), (5, 10406):
        limits = {"target": record, "timeout": 120, "threads": 2}
        hunt = functools.partial(
            wg.best_boards, dictionary, shape=(side, side), rules="boggle", **limits
        )
        runs = [best_time(functools.partial(hunt, seed=seed), 1) for seed in range(10)]
        times, reached = [t for t, _ in runs], sum(found[0].score >= record for _, found in runs)
        note = f"slowest {max(times):.1f} s, reached by {reached} of 10 seeds"
        show(f"best_boards to {record}, median", statistics.median(times), note)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("word_list")
    parser.add_argument("--hunts", action="store_true")
    arguments = parser.parse_args()

    print(f"kernel: {wg.kernel()}")
    seconds, dictionary = best_time(lambda: wg.Dictionary.from_file(arguments.word_list))
    show(f"from_file, {len(dictionary):,} words of text", seconds)
    with tempfile.TemporaryDirectory() as folder:
        dictionary.save(compiled := Path(folder, "words.wgd"))
        show("from_file, compiled", best_time(lambda: wg.Dictionary.from_file(compiled))[0])
    start_up()

    rolls = wg.roll_boards(50_000, seed=1)
    texts = ["".join(tile[0] for tile in itertools.chain(*roll.tiles)).lower() for roll in rolls]
    many_boards(dictionary, texts)
    answers(dictionary, texts[:5000])
    other_solvers(dictionary, texts[:100])

    show(
        "4x4 with two blanks, built-in list",
        best_time(lambda: wg.solve_board("pers l??g sine ters"))[0],
    )
    faces = "".join(texts * 2)
    for side in 100, 1000:
        solve = functools.partial(wg.solve_board, faces[: side * side], dictionary, rules="boggle")
        show(f"{side}x{side}", best_time(functools.partial(solve, threads=1))[0])
        show("  on two threads", best_time(functools.partial(solve, threads=2))[0])
    cliffs(dictionary, faces)
    more_games(dictionary, faces)
    falling()
    queries(dictionary)
    one_word(dictionary)
    puzzles(dictionary)
    makers(dictionary)
    if arguments.hunts:
        hunts(dictionary)


if __name__ == "__main__":
    main()
