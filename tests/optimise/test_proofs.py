"""Proofs against brute force, their limits, their checkpoints and their workers."""

import itertools
import json
import os
import random
import re
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest
from common import STORED, needs_processes, needs_threads

import wordgrid as wg
from wordgrid._optimise import prove as proving
from wordgrid._optimise.workers import Workers

SAMPLE = STORED / "proof-v1.txt"
# The question of the sample.
WORDS = ["tea", "eat", "ate", "seat", "teas", "east", "sate", "set", "tease", "sea"]
QUESTION = {"shape": "t??/??.", "at_least": 9}

ALPHABETS = ["aets", "quie", "аето", ["कि", "ता", "ब", "न"], ["e", "x\u0301", "한", "x"]]
# A digit stands for that letter of the alphabet.
FRAMES = [
    "???/???",
    "??/??",
    "?????/",
    "?.?/???",
    ".?./???/.?.",
    "?[0]?/[1]?[1]/.?.",
    "[01]??/???",
    "?[0|12]?/?[1]?",
    "[01-]??/??[-2]",
    "[0-|-1|2]?/??/?[z]",
]
RULES = [
    "plain",
    "boggle",
    "word-hunt",
    wg.Rules(points={1: 1}),
    wg.Rules(min_length=2, points={2: 9, 3: 0, 4: 5, 5: 1}, q_is_qu=True),
    wg.Rules(points={2: 1, 3: 2**40, 4: 2**40 + 1, 5: 3}),
]


def images(rows):
    for _ in range(4):
        rows = tuple(zip(*rows[::-1], strict=True))
        yield from (rows, rows[::-1])


def canonical(board, template):
    """The least of a board's rotations and mirrors that keep the template."""
    pairs = zip(images(board.tiles), images(template.tiles), strict=True)
    return min(image for image, frame in pairs if frame == template.tiles)


def fillings(template, letters, steps):
    free = sum(row.count("?") for row in template.tiles)
    for chosen in map(iter, itertools.product(letters, repeat=free)):
        rows = [[next(chosen) if tile == "?" else tile for tile in row] for row in template.tiles]
        yield wg.Board(rows, **steps)


@pytest.mark.parametrize("seed", range(120))
def test_results_agree_with_brute_force(seed):
    rng = random.Random(seed)
    letters, frame, rules = rng.choice(ALPHABETS), FRAMES[seed % 10], RULES[seed // 10 % 6]
    lists = [rng.choices(letters, k=rng.randint(1, 7)) for _ in range(rng.choice([30, 300]))]
    words = wg.Dictionary(map("".join, [*lists, letters]))
    chances = {"diagonals": 0.7, "wrap": 0.3, "straight": 0.2}
    steps = {name: rng.random() < chance for name, chance in chances.items()}
    template = wg.Board(frame.translate(dict(enumerate(letters, ord("0")))), **steps)
    objective = rng.choice(["score", "word_count"])

    is_qu = (wg.Rules.named(rules) if isinstance(rules, str) else rules).q_is_qu
    tiles = ["qu" if is_qu and letter == "q" else letter for letter in letters]
    boards = list(fillings(template, tiles, steps))
    values = getattr(wg.score_boards(boards, words, rules=rules), objective).tolist()
    mark = sorted(values)[-rng.choice([5, 40, 200])]
    for at_least, least in (mark, mark), (None, max(values)), (max(values) + 1,) * 2:
        found = wg.prove_boards(
            words, shape=template, rules=rules, objective=objective, at_least=at_least
        )
        got = [(getattr(s, objective), canonical(s.board, template)) for s in found]
        pairs = zip(values, boards, strict=True)
        assert sorted(got) == sorted({(v, canonical(b, template)) for v, b in pairs if v >= least})
        assert got == sorted(got, key=lambda pair: -pair[0])


@pytest.mark.parametrize(
    ("words", "shape", "at_least", "expected"),
    [
        (["cat"], "ca/tx", None, ["ca/tx"]),
        (["cat"], "ca/tx", 2, []),
        (["aaa"], (4, 4), None, ["aaaa/" * 4]),
        (["ab"], (1, 1), 0, ["a", "b"]),
        (["cat"], (2, 2), 2**70, []),
        ([], "ab/cd", None, ["ab/cd"]),
    ],
)
def test_the_smallest_questions(words, shape, at_least, expected):
    found = wg.prove_boards(words, shape=shape, at_least=at_least)
    assert [solution.board for solution in found] == [*map(wg.Board, expected)]


def test_an_empty_dictionary_cannot_fill_a_cell():
    with pytest.raises(wg.GenerationError, match="no letters"):
        wg.prove_boards([])


@pytest.mark.parametrize("at_least", [None, 1, 2**63 - 1, 2**70])
def test_a_score_that_overflows_is_an_error(at_least):
    with pytest.raises(OverflowError):
        wg.prove_boards(WORDS, shape=(2, 2), rules=wg.Rules(points={3: 2**62}), at_least=at_least)


IDEOGRAPHS = [chr(0x4E00 + number) for number in range(64)]


@pytest.mark.parametrize(
    ("words", "options", "says"),
    [
        (WORDS, {"rules": "ruzzle"}, "letter values"),
        (WORDS, {"shape": (1, 17)}, "16 free cells"),
        (WORDS, {"shape": "?" + "a" * 32 + "/"}, "32 cells"),
        (WORDS, {"shape": (1000, 1000)}, "32 cells"),
        (IDEOGRAPHS, {"shape": (1, 2)}, "63 different letters"),
        (IDEOGRAPHS[:20], {"shape": (4, 4), "at_least": 0}, "100,000 boards reach 0"),
        (IDEOGRAPHS[:25], {"shape": (1, 4)}, "100,000 boards tie"),
        (WORDS, {"objective": "longest"}, "objective"),
        (WORDS, {"objective": len}, "objective"),
        (WORDS, {"at_least": -1}, "at_least"),
        (WORDS, {"threads": 0}, "threads"),
    ],
)
def test_limits(words, options, says):
    """A slow refusal would be a `TimeoutError`."""
    with pytest.raises(ValueError, match=says):
        wg.prove_boards(words, timeout=20, **options)


def test_a_question_may_reach_the_limits():
    word, frame = IDEOGRAPHS[62] + IDEOGRAPHS[0], "." * 30 + "??/"
    words, rules = [*IDEOGRAPHS[:63], word], wg.Rules(min_length=2, points={2: 1})
    assert [s.words for s in wg.prove_boards(words, shape=frame, rules=rules)] == [[word]] * 2


def test_a_large_proof_takes_only_the_threads_that_memory_holds(monkeypatch):
    def workers(task, core, threads, *_):
        raise LookupError(threads)

    monkeypatch.setattr(Workers, "__init__", lambda _, *rest: workers(*rest))
    monkeypatch.setattr(proving, "THREAD_BYTES", 2**60)
    for shape, threads, expected in ((3, 4), None, 1), ((3, 4), 2, 2), ((3, 3), None, None):
        with pytest.raises(LookupError, match=str(expected)):
            wg.prove_boards(WORDS, shape=shape, at_least=99, threads=threads)


@pytest.fixture(scope="module")
def answer():
    return wg.prove_boards(WORDS, **QUESTION)


def resume(path, words=WORDS, **changes):
    """Return the boards, and the counts of units that `progress` was told."""
    counts = []
    options = QUESTION | changes | {"progress": lambda done, _: counts.append(done)}
    return wg.prove_boards(words, checkpoint=path, **options), counts


def line(record):
    text = json.dumps(record).encode()
    return b"%08x %b\n" % (zlib.crc32(text), text)


def test_the_stored_sample_resumes(saved, answer):
    path = saved(SAMPLE.read_bytes())
    assert resume(path) == (answer, [*range(9, 17)])
    assert path.read_bytes().startswith(SAMPLE.read_bytes())
    assert resume(path) == (answer, [])


def test_a_cut_at_any_byte_loses_only_that_line(saved, answer, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    content, words = SAMPLE.read_bytes(), wg.Dictionary(WORDS)
    # The first line is written atomically, so no kill cuts it.
    for size in 0, *range(content.index(b"\n") + 1, len(content)):
        path = saved(content[:size])
        first = max(content[:size].count(b"\n"), 1)
        assert resume(path, words) == (answer, [*range(first, 17)])
        assert resume(path, words) == (answer, [])


@pytest.mark.parametrize(
    "resave",
    [
        lambda content: content.replace(b"\n", b"\r\n"),
        lambda content: content.replace(b"\n", b"\r"),
        lambda content: b"\xef\xbb\xbf" + content,
        lambda content: content.replace(b"\n", b" \n\n"),
    ],
)
def test_a_checkpoint_that_an_editor_saved(saved, answer, resave):
    path = saved(resave(SAMPLE.read_bytes()))
    assert resume(path) == (answer, [*range(9, 17)])
    assert resume(path) == (answer, [])


@pytest.mark.parametrize(
    "changes",
    [
        {"words": WORDS[1:]},
        {"at_least": 8},
        {"at_least": None},
        {"shape": "s??/??."},
        {"shape": wg.Board("t??/??.", diagonals=False)},
        {"shape": wg.Board("t??/??.", wrap=True)},
        {"shape": wg.Board("t??/??.", straight=True)},
        {"rules": "word-hunt"},
        {"rules": wg.Rules(min_length=4)},
        {"rules": wg.Rules(q_is_qu=True)},
        {"objective": "word_count"},
    ],
)
def test_another_question_is_refused(saved, changes):
    content = SAMPLE.read_bytes()[:-3]
    path = saved(content)
    with pytest.raises(ValueError, match=r"checkpoint .* is for other"):
        resume(path, **changes)
    assert path.read_bytes() == content


def header_with(**changes):
    return line(json.loads(SAMPLE.read_bytes().splitlines()[0][9:]) | changes)


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (b"cat\ndog\n", "not a proof's checkpoint"),
        (bytes(range(256)), "not a proof's checkpoint"),
        (header_with(version=2), "version 2; upgrade"),
        (header_with(letters=["t", "s", "e", "a"]), "letters"),
        (header_with()[:-9], "line 1 is damaged"),
        (SAMPLE.read_bytes().replace(b'"unit":', b'"unit":1', 1), "line 2 is damaged"),
        (header_with() + line({"unit": 99, "boards": []}), "no unit 99"),
        (header_with() + line({"unit": 1}), "lacks 'boards'"),
        (header_with() + line([]), "cannot be used"),
    ],
    ids=range(9),
)
def test_a_file_that_cannot_be_used_is_left_as_it_is(saved, content, says):
    path = saved(content)
    with pytest.raises(ValueError, match=says):
        resume(path)
    assert path.read_bytes() == content


def test_a_checkpoint_must_be_a_file(tmp_path):
    with pytest.raises(ValueError, match="folder"):
        resume(tmp_path)
    with pytest.raises(FileNotFoundError):
        resume(tmp_path / "missing" / "proof")


@pytest.mark.parametrize("at_least", [9, None])
def test_resuming_after_a_timeout(tmp_path, monkeypatch, at_least):
    def run_out_of_time(*_):
        monkeypatch.setattr("wordgrid._optimise.workers.Workers._seconds_left", lambda _: 0)

    path, question = tmp_path / "proof", QUESTION | {"at_least": at_least}
    with pytest.raises(TimeoutError, match=r"done [12] of 16 units.*proof records them"):
        wg.prove_boards(WORDS, checkpoint=path, threads=1, progress=run_out_of_time, **question)
    monkeypatch.undo()
    found, counts = resume(path, at_least=at_least)
    assert found == wg.prove_boards(WORDS, **question)
    assert counts[0] > 1


@needs_processes
def test_resuming_after_a_kill(tmp_path, answer):
    path = tmp_path / "proof"
    source = f"""
import wordgrid as wg
def pause(done, total):
    if done == 5:
        print(flush=True)
        input()
wg.prove_boards({WORDS}, checkpoint={str(path)!r}, progress=pause, **{QUESTION})
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", source], **pipes) as child:
        child.stdout.readline()
        child.kill()
    assert resume(path) == (answer, [*range(6, 17)])


def test_a_resumed_bar_starts_from_the_units_done(saved, capsys):
    wg.prove_boards(WORDS, checkpoint=saved(SAMPLE.read_bytes()), progress=True, **QUESTION)
    assert re.match(r"\s*50%\|.*?\| 8/16 ", capsys.readouterr().err)


@pytest.mark.parametrize("at_least", [9, None])
@needs_threads
def test_an_executor_gives_the_same_list(at_least):
    question = QUESTION | {"at_least": at_least}
    with ThreadPoolExecutor(3) as executor:
        found = wg.prove_boards(WORDS, executor=executor, **question)
    assert found == wg.prove_boards(WORDS, threads=1, **question) != []


@pytest.mark.parametrize("failing", [{3, 4}, range(3, 10**6)])
@needs_threads
def test_a_unit_that_fails_is_sent_again_but_not_for_ever(failing):
    calls, question = itertools.count(), {"shape": "??/??", "at_least": 3}

    def flaky(function, *arguments):
        if next(calls) in failing:
            raise ConnectionError("lost")
        return function(*arguments)

    class Flaky(ThreadPoolExecutor):
        def submit(self, *call):
            return super().submit(flaky, *call)

    with Flaky(1) as executor:
        if len(failing) == 2:
            found = wg.prove_boards(WORDS, executor=executor, **question)
            assert found == wg.prove_boards(WORDS, **question) != []
        else:
            with pytest.raises(ConnectionError, match="lost"):
                wg.prove_boards(WORDS, executor=executor, **question)


def test_dask_may_lose_a_worker(client, tmp_path):
    question, victims = {"shape": "???/???/??.", "at_least": 10}, []

    def lose_a_worker(done, total):
        if done > total // 4 and not victims:
            victims.append(min(client.run(os.getpid).values()))
            os.kill(victims[0], 9)

    path, executor = tmp_path / "proof", client.get_executor()
    found = wg.prove_boards(
        WORDS, executor=executor, progress=lose_a_worker, checkpoint=path, **question
    )
    assert victims
    assert found == wg.prove_boards(WORDS, **question) != []
    assert resume(path, **question) == (found, [])
