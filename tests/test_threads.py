"""Threads share the package's objects. These tests bite hardest on free-threaded CPython."""

import os
import signal
import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from common import needs_threads

import wordgrid as wg

THREADS = 4


def at_once(work):
    """Return what `work` gives in each of several threads that start together."""
    start = threading.Barrier(THREADS)

    def run(_):
        start.wait()
        return work()

    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(run, range(THREADS)))


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="this build has a GIL")
def test_the_gil_stays_off(script):
    assert script("import sys; print(sys._is_gil_enabled())") == "False"


@needs_threads
def test_threads_that_share_an_iterator_get_each_word_once():
    words = wg.Dictionary.english()
    shared = iter(words)
    shares = at_once(lambda: list(shared))
    assert sorted(word for share in shares for word in share) == list(words)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs an interval timer")
def test_a_signal_handler_may_use_the_iterator_that_it_interrupts(script):
    script("""
        import signal
        words = wg.Dictionary.english()
        shared, taken = iter(words), []
        signal.signal(signal.SIGALRM, lambda *_: taken.append(next(shared, None)))
        signal.setitimer(signal.ITIMER_REAL, 0.001, 0.001)
        rest = list(shared)
        signal.setitimer(signal.ITIMER_REAL, 0)
        assert sorted(filter(None, rest + taken)) == list(words)
    """)


@needs_threads
def test_threads_fill_the_same_lazy_caches(english):
    def answers(solution, scores):
        found = [word in solution for word in ("plan", "zoo")]
        return solution.words, solution.to_records(), solution.board.tiles, found, scores.longest

    def fresh():
        # So few words that one solution makes the dictionary rank them and share their spellings.
        words = wg.Dictionary(english.starting_with("p"))
        board = "pe?s latg sine ters"
        return wg.solve_board(board, words, rules="ruzzle"), wg.score_boards([board] * 9, words)

    expected = answers(*fresh())
    for _ in range(20):
        shared = fresh()
        assert at_once(lambda shared=shared: answers(*shared)) == [expected] * THREADS


@needs_threads
def test_threads_share_a_dictionary(english):
    boards = wg.roll_boards(200, seed=1)
    with ThreadPoolExecutor(4) as pool:
        scores = list(pool.map(lambda board: wg.solve_board(board, english).score, boards))
    assert scores == wg.score_boards(boards, english).score.tolist()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_child(script):
    source = """
        import multiprocessing
        def work(_):
            total = wg.score_boards(["cat/dog"] * 500, ["cat"], threads=2).score.sum()
            return total + wg.best_boards(["cat"], shape=(2, 2), seed=1)[0].score
        with_threads_before = work(0)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            print(with_threads_before, *pool.map(work, [0]))
    """
    assert script(source) == "501 501"


@needs_threads
@pytest.mark.parametrize("call", ["prove_boards(words, at_least=9", "best_boards(words, seed=1"])
def test_ctrl_c_at_any_moment_leaves_no_worker_waiting(call, script):
    # Python hears a signal when a function begins or a built-in one returns, so each is tried.
    source = f"""
        import gc, sys, threading
        gc.disable()  # A finaliser would swallow the exception.
        words, heard = wg.Dictionary(["tea", "eat", "ate", "seat", "teas", "rates"]), 0
        def interrupt(frame, event, _):
            global passed
            if (passed or frame.f_code.co_name == "_work") and event in ("call", "c_return"):
                passed += 1
                if passed == moment:
                    raise KeyboardInterrupt
        for moment in range(1, 101):
            passed = 0
            sys.setprofile(interrupt)
            try:
                wg.{call}, shape=(2, 3), threads=2)
            except KeyboardInterrupt:
                heard += 1
        print(heard, threading.active_count())
    """
    assert script(source) == "100 1"
