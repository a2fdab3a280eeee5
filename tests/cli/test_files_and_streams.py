"""What the commands do to their own inputs, to terminals and to streams that fail."""

import errno
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

import wordgrid as wg
from wordgrid._cli import streams


@pytest.mark.parametrize(
    "command",
    [
        "solve day.json",
        "solve - --top 1",
        "generate --shape day.json",
        "generate --exclude-file ./day.json",
        "word-search cat --shape day.json",
        "strands taco dogs --shape 2x4 --bonus-words day.json",
    ],
)
def test_no_input_is_replaced(run, saved, command, monkeypatch):
    text = wg.Puzzle("cat/dog", ["cat"], title="Monday").to_json()
    Path("stdin").symlink_to(saved(text, "day.json"))
    status, _, err = run(f"{command} --output day.json", text)
    assert (status, "itself" in err, Path("day.json").read_text()) == (2, True, text)


def test_phrases_on_a_straight_board(run, saved):
    saved("Red fox\nbarn owl", "birds.txt")
    assert run("solve redfox/ --straight --words birds.txt")[1].endswith("Redfox\t3\n")
    assert run("score - --straight --words birds.txt", "redfox/")[1].endswith("Redfox\n")
    assert run("exists redfox/ 'red fox' --straight")[0] == 0
    assert run("""exists "[c'h]i/" "c'hi" --straight""")[0] == 0


def test_comments_with_slashes(run):
    out = run("score - --words words.txt", "# a/b\n# yes/no\n# a/t c\n# 12/25\n")[1]
    assert out.splitlines()[1:] == ["# a/t c,1,2,cat"]


@pytest.mark.parametrize(
    ("command", "stdin"),
    [
        ("exists cat/dog 'a\x1b\x9b\rb'", ""),
        ("word-search 'c\rat' --title '\x1b[2J\x9b'", ""),
        ("word-search 'c\rat' --answers", ""),
        ("word-search cat --title '\x9b' --json", ""),
        ("solve '\x1b[2J.txt'", ""),
        ("score -", "c\x1aat/dog"),
    ],
)
def test_control_characters_are_written_out(run, command, stdin):
    _, out, err = run(command, stdin)
    assert (out + err).replace("\t", "").replace("\n", "").isprintable()


def test_a_tab_makes_no_field(run):
    assert run("exists cat/dog 'a\tYES'")[1] == "a\\tYES\tNO\n"


@pytest.mark.skipif(sys.platform != "linux", reason="needs a shell and /dev/full")
@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full"])
def test_stderr_stops_nothing(redirection, saved):
    def ran(*arguments):
        command = ["sh", "-c", f'exec "$@" {redirection}', "sh", sys.executable, "-m", "wordgrid"]
        done = subprocess.run([*command, *arguments], capture_output=True, text=True, timeout=60)
        return done.returncode, done.stdout.split()[-2:]

    assert ran("solve", "cat/dog", "--words", saved("cat\n12\nemu")) == (0, ["cat", "1"])
    assert ran("solve", "ca/dog") == (2, [])


def test_windows_gets_its_colours_and_its_closed_pipes(monkeypatch):
    colorama = Mock()
    error = OSError(errno.EINVAL, "Invalid argument")
    monkeypatch.setitem(sys.modules, "colorama", colorama)
    monkeypatch.setattr(streams, "sys", Mock(platform="win32"))
    streams.prepare()
    colorama.just_fix_windows_console.assert_called_once()
    assert streams.is_closed_pipe(error)
    assert not streams.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a:b"))
