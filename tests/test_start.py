"""A first solve imports little, and the package still looks whole."""

import pydoc

import pytest

import wordgrid as wg


def test_a_first_solve_imports_only_what_it_needs(script):
    loaded = script("import sys; wg.solve_board('cats'); print(*sys.modules)").split()
    later = ("numpy", "tqdm", "json", "csv", "wordgrid._puzzles", "wordgrid._draw", "wordgrid._cli")
    assert "wordgrid._model.solution" in loaded
    assert [name for name in loaded if name.startswith(later)] == []


def test_every_name_is_listed_before_it_is_imported(script):
    assert set(script("print(*dir(wg))").split()) >= set(wg.__all__)


@pytest.mark.parametrize("name", [name for name in wg.__all__ if not name.startswith("_")])
def test_every_name_is_the_package_s_own(name):
    assert getattr(wg, name).__module__ == "wordgrid"


def test_help_shows_the_names_that_come_later():
    assert "make_strands(" in pydoc.render_doc(wg, renderer=pydoc.plaintext)


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="solve_boards"):
        _ = wg.solve_boards
