"""Every long call obeys its timeout, hears Ctrl-C and survives running out of memory.

Each row of `CALLS` runs in a process of its own. Time is CPU time, and the margins are wide, so a
busy machine does not fail these tests: a phase that ignores a limit takes seconds.
"""

import sys

import pytest
from common import HOPELESS, ROOMS

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's timers and limits")

SETUP = f"""
import atexit, contextlib, io, itertools, os, pathlib, random, resource, shutil, signal
import re, tempfile, time
from wordgrid._cli import main

def letters(count):
    return random.Random(1).randbytes(count).translate(b"etaoinsrhldcumfp" * 16).decode()

def spaced(side):
    return (" ".join(letters(side)) + "\\n") * side

def hunspell():
    folder = pathlib.Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    rules = "".join(f"SFX A 0 {{letters(9 + n % 5)}}{{'x' * (n // 5)}}\\n" for n in range(100))
    (folder / "x.aff").write_text("SFX A Y 100\\n" + rules)
    stems = map("".join, zip(*[iter(letters(540_000))] * 6))
    (folder / "x.dic").write_text("1\\n" + "/A\\n".join(stems))
    return folder / "x.dic"

def run_command(*arguments):
    with contextlib.redirect_stderr(io.StringIO()) as said:
        status = main([*map(str, arguments)])
    if status:
        kind = TimeoutError if "timeout" in said.getvalue() else MemoryError
        raise KeyboardInterrupt if status == 130 else kind(said.getvalue())

rooms, hopeless = {ROOMS}, {HOPELESS!r}
english = wg.Dictionary.english("small")
"""

# A name, what to prepare as `x`, and a call that takes seconds or more. `t` is its timeout.
CALLS = {
    "reading text": ("spaced(4096)", "wg.solve_board(x, ['et'], timeout=t)"),
    "reading plain text": ("(letters(4096) + '\\n') * 4096", "wg.find_path(x, 'zz', timeout=t)"),
    "reading a column": ("'a\\n' * 2**24", "wg.find_path(x, 'aa', timeout=t)"),
    "reading a list of rows": ("['a'] * 2**23", "wg.find_path(x, 'aa', timeout=t)"),
    "reading tiles": ("[['th'] * 4096] * 4096", "wg.word_exists(x, 'th', timeout=t)"),
    "reading rows": ("[['a']] * 2**23", "wg.find_path(x, 'aa', timeout=t)"),
    "a list of words": ("itertools.repeat('')", "wg.solve_board('ab/cd', x, timeout=t)"),
    "a huge board": ("wg.Board(letters(4096**2))", "wg.solve_board(x, timeout=t)"),
    "a huge board, threads": (
        "wg.Board(letters(4096**2))",
        "wg.solve_board(x, threads=3, timeout=t)",
    ),
    "letter values": (
        "wg.Board('q' * 4096**2)",
        "wg.solve_board(x, rules=wg.Rules(letter_values={'q': 1}, q_is_qu=True), timeout=t)",
    ),
    "one word": ("rooms", "wg.word_exists(x, hopeless, reuse=False, timeout=t)"),
    "one word, huge": ("wg.Board('a' * 4096**2)", "wg.find_path(x, 'a' * 99, timeout=t)"),
    "one word, huge, no reuse": (
        "wg.Board('a' * 4096**2)",
        "wg.find_path(x, 'a' * 99, reuse=False, timeout=t)",
    ),
    "a huge word": ("'ab' * 10**7", "wg.find_path('ab/cd', x, timeout=t)"),
    "paths": ("wg.solve_board(letters(2000**2), english)", "x.to_records(timeout=t)"),
    "tile counts, huge": ("wg.solve_board(letters(2000**2), english)", "x.tile_counts(timeout=t)"),
    "tile counts": ("wg.solve_board(letters(360**2))", "x.tile_counts(timeout=t)"),
    "many swaps": ("letters(36)", "wg.solve_board(x, rules='ruzzle', swaps=99, timeout=t)"),
    "swaps, huge": ("wg.Board(letters(2000**2))", "wg.solve_board(x, swaps=3, timeout=t)"),
    "a straight board": (
        "wg.Board(letters(4096**2), straight=True)",
        "wg.solve_board(x, timeout=t)",
    ),
    "best moves": ("wg.Board(letters(2000**2))", "wg.best_moves(x, swaps=3, timeout=t)"),
    "falling tiles": ("letters(64)", "sum(1 for _ in wg.solve_falling(x, [4] * 16, timeout=t))"),
    "falling, one word": ("'a' * 64", "list(wg.solve_falling(x, [64], [x], timeout=t))"),
    "every path": ("'a' * 36", "sum(1 for _ in wg.find_paths(x, 'a' * 20, timeout=t))"),
    "an order": ("(4096, 4096)", "wg.generate_board(shape=x, include=['cat'], timeout=t)"),
    "a hard order": ("['ab']", "wg.generate_board(x, score=(9, None), timeout=t)"),
    "a hard roll": ("'boggle'", "wg.generate_board(dice=x, score=(10**6, None), timeout=t)"),
    "a hard puzzle": ("(10**4, None)", "wg.make_puzzle(word_count=x, longest=9, timeout=t)"),
    "a huge word search": (
        "[*map(''.join, zip(*[iter(letters(40_000))] * 40))]",
        "wg.make_word_search(x, shape=(200, 200), timeout=t)",
    ),
    "a hard word search": ("['cat', 'dog']", "wg.make_word_search(x, shape='???/.?.', timeout=t)"),
    "hard Strands": ("['ba' * 12]", "wg.make_strands('aabb' * 6, x, timeout=t)"),
    "hints": (
        "wg.Puzzle(rooms, ['b' + 'a' * 30 + 'c', *('a' * n + 'c' for n in range(6, 60))])",
        "x.hints(timeout=t)",
    ),
    "a hunt": ("['ab']", "wg.best_boards(x, target=9, timeout=t)"),
    "a huge hunt": ("(4096, 4096)", "wg.best_boards(shape=x, target=10**9, timeout=t, threads=1)"),
    "many threads": (
        "os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})",
        "wg.best_boards(threads=500, target=10**9, timeout=t)",
    ),
    "a proof": ("(3, 4)", "wg.prove_boards(english, shape=x, timeout=t)"),
    "a proof's large units": (
        "(4, 4)",
        "wg.prove_boards(english, shape=x, at_least=999, timeout=t)",
    ),
    "a proof's long list": (
        "wg.Dictionary(map(''.join, zip(*[iter(letters(4 * 10**6))] * 9)))",
        "wg.prove_boards(x, at_least=99, timeout=t)",
    ),
    "solve --json": (
        "' '.join([letters(1500)] * 1500)",
        "run_command('solve', x, '--json', '--timeout', t or 1e9)",
    ),
    "a hard batch": ("[wg.Board(rooms)] * 4", "wg.score_boards(x, [hopeless], threads=2)"),
    "an endless batch": ("itertools.repeat('abcd')", "wg.count_words(x, ['ab'])"),
    "rolling": ("wg.Dice.named('boggle')", "wg.score_boards(x.roll(10**7))"),
    "Hunspell": ("hunspell()", "wg.Dictionary.from_file(x)"),
    "a long list": (
        "[*map(''.join, zip(*[iter(letters(4 * 10**7))] * 16))]",
        "wg.Dictionary(x) | english",
    ),
}


@pytest.mark.parametrize("name", [name for name, (_, call) in CALLS.items() if "timeout" in call])
def test_a_timeout_holds(name, script):
    prepare, call = CALLS[name]
    source = f"""
x, t = {prepare}, 0.02
start, outcome = time.process_time(), "finished"
try: {call}
except (TimeoutError, wg.GenerationError) as error:
    outcome = "stopped" if re.search("timeout|time ran out", str(error)) else type(error).__name__
print(outcome, time.process_time() - start)
"""
    outcome, seconds = script(SETUP + source).splitlines()[-1].split()
    # A hunt returns its best so far, and these would go on for ever.
    assert outcome == "stopped" or (outcome == "finished" and "best_boards" in call)
    assert float(seconds) < 1.5


@pytest.mark.parametrize("name", CALLS)
def test_signals_are_heard_throughout(name, script):
    prepare, call = CALLS[name]
    source = f"""
x, t = {prepare}, None
times, start = [time.thread_time()], time.process_time()
def listen(*_):
    times.append(time.thread_time())
    if time.process_time() - start > 1:
        signal.setitimer(signal.ITIMER_REAL, 0)
        raise KeyboardInterrupt
signal.signal(signal.SIGALRM, listen)
signal.setitimer(signal.ITIMER_REAL, 0.01, 0.01)
try: {call}
except KeyboardInterrupt: pass
signal.setitimer(signal.ITIMER_REAL, 0)
heard = len(times) - 1
times.append(time.thread_time())
print(heard, max(b - a for a, b in zip(times, times[1:])), time.process_time() - start)
"""
    heard, deafest, total = map(float, script(SETUP + source).splitlines()[-1].split())
    # A call that ignored signals would hear just one, on its return.
    assert heard > 1
    assert deafest < 0.6
    assert total < 2.5


# Listing paths takes no more memory as it goes on.
@pytest.mark.parametrize("name", [name for name in CALLS if name != "every path"])
def test_running_out_of_memory_is_a_memory_error(name, script):
    prepare, call = CALLS[name]
    # A proof's threads make many small lists, and only some limits fall among those.
    more = [*range(60, 145, 7)] if name == "a proof's large units" else []
    source = f"""
import numpy
x, t, statuses = {prepare}, None, set()
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
for megabytes in [12, 50, 110, 190, 300] + {more}:
    if not (child := os.fork()):
        signal.signal(signal.SIGALRM, lambda *_: os._exit(0))
        seconds = 9 if megabytes == 12 else 0.6 if megabytes in {more} else megabytes / 400
        signal.setitimer(signal.ITIMER_REAL, seconds)
        resource.setrlimit(resource.RLIMIT_AS, (used + (megabytes << 20),) * 2)
        try: {call}
        except MemoryError: os._exit(7)
        os._exit(0)
    statuses.add(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
print(sorted(statuses))
"""
    # The least limit is under the headroom that every long call asks for, so it must be met.
    assert script(SETUP + source).splitlines()[-1] in ("[7]", "[0, 7]")


@pytest.mark.parametrize(
    "call",
    [
        "wg.Board(itertools.repeat('abcdefghijklmnop'))",
        "wg.Board(itertools.repeat('a b c d e f g h i j k l m n o p'))",
        "wg.Board(itertools.repeat([]))",
        "wg.Board([itertools.repeat('a')])",
        "wg.Dice(itertools.repeat('abcdef'))",
        "wg.Dice([itertools.repeat('a')])",
        "wg.generate_board(include=['ab' * 200_000])",
        "wg.generate_board(exclude=itertools.repeat('a'), timeout=None)",
    ],
)
def test_endless_input_is_refused(call, script):
    limit = "resource.setrlimit(resource.RLIMIT_AS, (2 << 30,) * 2)"
    assert script(f"{SETUP}{limit}\ntry: {call}\nexcept ValueError: print('refused')") == "refused"
