import shlex
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from common import IS_PYODIDE
from hypothesis import settings

import wordgrid as wg
from wordgrid._cli import main
from wordgrid._languages import installed

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_dictionaries(monkeypatch):
    """Hide the machine's Hunspell dictionaries. The tests have a small Spanish one."""
    monkeypatch.setattr(installed, "PLACES", ())
    monkeypatch.setenv("DICPATH", str(Path(__file__).parent / "languages" / "dictionaries"))


@pytest.fixture(scope="session")
def english():
    return wg.Dictionary.english("small")


@pytest.fixture
def saved(tmp_path):
    """Write text or bytes to a new file, and return its path."""

    def save(content, name="file.txt"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def script():
    """Run code in a process of its own, so that a hang or a crash fails just one test."""
    if IS_PYODIDE:
        pytest.skip("Pyodide has no processes")

    def run(source):
        command = [sys.executable, "-c", "import wordgrid as wg\n" + textwrap.dedent(source)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    return run


@pytest.fixture(scope="module")
def client():
    if IS_PYODIDE:
        pytest.skip("Pyodide has no processes")
    from dask.distributed import Client

    with Client(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as client:
        yield client


@pytest.fixture
def run(capsys, saved, tmp_path, monkeypatch):
    """Run a command in a folder that has words.txt, and return its status, stdout and stderr."""
    saved("cat\ncoat\ndog\nat\n", "words.txt")
    monkeypatch.chdir(tmp_path)

    def run(command, stdin=""):
        with saved(stdin, "stdin").open() as file:
            monkeypatch.setattr(sys, "stdin", file)
            return main(shlex.split(command)), *capsys.readouterr()

    return run
