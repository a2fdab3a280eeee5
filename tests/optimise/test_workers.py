"""Hunts and proofs when threads or executors do not behave."""

import threading
from concurrent.futures import CancelledError, Executor, Future

import pytest

import wordgrid as wg

WORDS = ["tea", "eat", "ate", "seat", "teas"]
HUNT = {"shape": (3, 3), "evaluations": 20_000, "seed": 1}


@pytest.mark.parametrize("threads", [1, 4])
def test_no_thread_is_needed(threads, monkeypatch, english):
    expected = wg.best_boards(english, **HUNT), wg.prove_boards(WORDS, shape=(2, 2))

    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    options = {"threads": threads, "progress": True}
    assert wg.best_boards(english, **HUNT, **options) == expected[0]
    assert wg.prove_boards(WORDS, shape=(2, 2), **options) == expected[1]
    assert wg.best_boards(english, timeout=0.05, **options)


def test_a_hunt_outlives_the_main_thread(script):
    said = script(f"""
        import threading
        def hunt():
            threading.main_thread().join()
            print(wg.best_boards({WORDS}, threads=2, **{HUNT})[0].score)
        threading.Thread(target=hunt).start()
    """)
    assert int(said) == wg.best_boards(WORDS, **HUNT)[0].score


class Quitter(Executor):
    """Does a few jobs, and cancels the rest."""

    jobs = 0

    def submit(self, job, *arguments):
        future, self.jobs = Future(), self.jobs + 1
        if self.jobs < 9:
            future.set_result(job(*arguments))
        else:
            future.cancel()
        return future


def test_a_cancelled_proof_stops_and_resumes(tmp_path):
    question = {"shape": (2, 3), "at_least": 6, "checkpoint": tmp_path / "proof"}
    with pytest.raises(CancelledError):
        wg.prove_boards(WORDS, executor=Quitter(), **question)
    assert len((tmp_path / "proof").read_text().splitlines()) > 1
    assert wg.prove_boards(WORDS, **question) == wg.prove_boards(WORDS, shape=(2, 3), at_least=6)
