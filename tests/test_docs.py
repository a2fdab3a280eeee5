"""The examples in the docstrings, the manual and the notebook all run."""

import doctest
import inspect
import re
import shlex
import tomllib
from pathlib import Path

import pytest
from common import HAS_TYPST, IS_PYODIDE, needs_extras, needs_processes

import wordgrid as wg
from wordgrid._cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# An example with one of these cannot run here. Dask's clusters need processes.
OUT_OF_REACH = ["dask.distributed", "explore(", 'language="es"'] * IS_PYODIDE + ["save_pdf("] * (
    not HAS_TYPST
)


def can_run(example):
    return not any(part in example for part in OUT_OF_REACH)


def run_examples(text, name):
    examples = doctest.DocTestParser().get_doctest(text, {"wg": wg, **vars(wg)}, name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


@pytest.mark.parametrize("name", wg.__all__)
def test_docstrings(name):
    public = getattr(wg, name)
    owners = [base for base in getattr(public, "__mro__", ()) if "wordgrid" in base.__module__]
    members = [vars(owner)[key] for owner in owners for key in vars(owner) if key[0] != "_"]
    for item in [public, *members]:
        assert inspect.getdoc(item)
        if can_run(inspect.getdoc(item)):
            run_examples(inspect.getdoc(item), name)


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_pages(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    text = page.read_text(encoding="utf-8")
    examples = re.findall(r"```pycon\n(.*?)```", text, re.DOTALL)
    run_examples("\n".join(filter(can_run, examples)), page.name)
    for command, shown in re.findall(r"^\$ wordgrid (.*)\n((?:[^$`].*\n)*)", text, re.MULTILINE):
        status = main(shlex.split(command))
        out, err = capsys.readouterr()
        assert status == ("\tNO" in shown)
        assert (out + err).split() == shown.split()
    for link, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", text):
        target = page.parent / link if link else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


@needs_extras
def test_the_commands_in_the_readme(run):
    commands = re.findall(r"^wordgrid (.*)", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE)
    assert {run(command)[0] for command in commands} == {0}


def test_the_picture_in_the_manual_is_what_the_package_draws():
    board = wg.Board("trsn/ohei/cinv/.a[qu]e", bonuses={(0, 0): "TL", (1, 1): "TW"})
    picture = wg.solve_board(board, rules="ruzzle").to_svg("cohesive")
    assert (ROOT / "docs" / "cohesive.svg").read_text() == picture


def shown(notebook, kind):
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    return [output.data[kind] for output in outputs if kind in output.get("data", {})]


@needs_processes
def test_the_notebook_is_saved_with_what_it_shows():
    """To save it afresh, run `jupyter execute --inplace` on it, and drop `metadata.widgets`."""
    import nbformat
    from nbclient import NotebookClient

    path = ROOT / "examples" / "tour.ipynb"
    saved = nbformat.read(path, as_version=4)
    fresh = NotebookClient(nbformat.read(path, as_version=4), timeout=300).execute()
    assert shown(saved, "text/plain") == shown(fresh, "text/plain")
    for kind in "text/html", "image/png":
        assert len(shown(saved, kind)) == len(shown(fresh, kind)) > 0
    assert not shown(saved, "image/svg+xml"), "a notebook that is not trusted would hide this"
    assert path.stat().st_size < 200_000


def test_the_notices_have_every_crate_that_is_asked_for():
    crates = tomllib.loads((ROOT / "Cargo.toml").read_text())["dependencies"]
    notices = (ROOT / "RUST-CRATES.txt").read_text(encoding="utf-8")
    assert [name for name in crates if f"=\n{name} (" not in notices] == []
