"""The page in a player's hands."""

import pytest
from playwright.sync_api import expect

import wordgrid as wg

SMALL = wg.Puzzle("cat/dog/xxx", ["cat", "dog", "coat", "goad"], bonus=["toga"], rules="boggle")
CAT = [(0, 0), (0, 1), (0, 2)]
SPACE = {"Mars": "The red one", "Venus": "The hot one", "Milky Way": "Ours", "Halley's comet": ""}
KINDS = {
    "words": lambda: wg.make_puzzle(word_count=(12, 20), seed=1),
    "word search": lambda: wg.make_word_search(SPACE, message="Far out", seed=1),
    "strands": lambda: wg.make_strands("planets", ["Mars", "Venus"], shape=(4, 4), seed=1),
}
on_both = pytest.mark.parametrize("is_phone", [True, False], ids=["touch", "mouse"])


@on_both
@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_dragged_to_its_end(play, kind, is_phone):
    player = play(puzzle := KINDS[kind](), is_phone)
    for count, word in enumerate(puzzle.words):
        assert (player.found, player.page.is_visible("#done")) == (count, False)
        player.drag(puzzle.path(word))
    assert player.verdict == "done"
    assert puzzle.message in player.page.inner_text("#done")
    assert player.page.evaluate("[scrollY, document.body.scrollWidth - innerWidth]") == [0, 0]
    assert bool(player.page.locator(".answer").count()) == (kind != "words")


@on_both
def test_a_sloppy_diagonal_catches_no_neighbour_and_a_drag_steps_back(play, is_phone):
    player = play(SMALL, is_phone)
    player.drag([(0, 0), (0.32, 0.68), (1, 1), (1, 2), (1, 1), (0, 1)], lift=False)
    expect(player.page.get_by_role("status")).to_have_text("COA")
    assert player.cells_with("[aria-selected=true]") == {(0, 0), (1, 1), (0, 1)}
    assert player.page.get_attribute("#trail", "d").count("L") == 2
    player.lift()
    assert (player.verdict, player.cells_with("[aria-selected=true]")) == ("not_a_word", set())


@on_both
def test_taps(play, is_phone):
    player = play(SMALL, is_phone)
    player.tap(*CAT, CAT[-1])
    assert player.verdict == "found"
    player.tap((2, 2), (1, 0), (1, 1), (1, 2))
    player.page.get_by_role("button", name="Enter").click()
    assert player.found == 2


def test_the_keyboard_alone(play):
    player = play(SMALL)
    for key in [
        "Tab",
        "Space",
        "ArrowRight",
        "Space",
        "ArrowDown",
        "Space",
        "Backspace",
        "ArrowUp",
        "ArrowRight",
    ]:
        player.page.keyboard.press(key)
    player.page.keyboard.type(" \n")
    assert player.page.inner_text("#status") == "Found: cat"
    player.page.keyboard.type("DOG\n")
    assert player.found == 2


def test_every_verdict(play):
    player = play(SMALL)
    verdicts = [player.type(word) for word in ["cat", "Cat", "toga", "at", "emu"]]
    assert verdicts == ["found", "found_before", "bonus", "too_short", "not_a_word"]


def test_tiles_fade_as_hints_says(play):
    player = play(puzzle := KINDS["words"]())
    for count, word in enumerate(puzzle.words, 1):
        player.type(word)
        uses = enumerate(puzzle.hints(puzzle.words[:count])["uses"])
        idle = {(r, c) for r, row in uses for c, words in enumerate(row) if not words}
        assert player.cells_with(".faded") == idle


def test_hints_show_a_letter_at_a_time(play):
    player = play(SMALL)
    for shown in "c••", "ca•":
        player.page.click("#hint")
        assert player.page.inner_text("#status") == f"Hint: {shown}"
    assert player.cells_with(".hinted") == {*CAT[:2]}


def test_progress_is_kept_apart_for_each_puzzle_until_it_is_cleared(play):
    player = play(SMALL)
    player.type("cat")
    assert play(wg.Puzzle("cat/dog/xxx", ["cat", "dog"])).found == 0
    player.page.reload()
    assert player.found == 1
    player.page.dblclick("#restart")
    player.page.reload()
    assert player.found == 0


def test_a_browser_that_forbids_storage_still_plays(play):
    forbid = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('no') }})"
    player = play(SMALL, before=forbid)
    assert (player.type("cat"), player.found) == ("found", 1)


def test_a_large_word_search_suits_a_thumb(play):
    player = play(puzzle := wg.make_word_search(SPACE, shape=(30, 30), seed=1), is_phone=True)
    assert player.tile((0, 0)).bounding_box()["width"] >= 44
    assert player.page.evaluate("document.body.scrollWidth") <= 375
    for word in puzzle.words:
        player.tap(puzzle.path(word)[0], puzzle.path(word)[-1])
    assert player.verdict == "done"


def test_it_prints_as_the_sheet(play):
    page = play(SMALL).page
    page.emulate_media(media="print")
    assert (page.is_visible("#sheet svg"), page.is_visible("#board")) == (True, False)
