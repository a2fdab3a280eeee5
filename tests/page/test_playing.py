"""The page in a player's hands."""

import json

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
    verdicts = [player.type(word) for word in ["cat", "Cat", "toga", "at", "tac", "emu"]]
    assert verdicts == ["found", "found_before", "bonus", "too_short", "not_a_word", "not_on_board"]


def test_tiles_fade_and_count_as_hints_says(play):
    player = play(puzzle := KINDS["words"]())
    for count, word in enumerate(puzzle.words, 1):
        player.type(word)
        hints = puzzle.hints(puzzle.words[:count])
        for name, rows in hints.items():
            shown = player.page.locator(f".{name}").all_text_contents()
            assert shown == [str(words or "") for row in rows for words in row]
        idle = {
            (r, c)
            for r, row in enumerate(hints["uses"])
            for c, words in enumerate(row)
            if not words
        }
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
    player.page.click("#restart")
    player.page.click("#confirm")
    player.page.reload()
    assert player.found == 0


def test_a_browser_that_forbids_storage_still_plays(play):
    forbid = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('no') }})"
    player = play(SMALL, before=forbid)
    assert (player.type("cat"), player.found) == ("found", 1)
    assert player.is_in_view("#unsaved")


def test_a_large_word_search_suits_a_thumb(play):
    player = play(puzzle := wg.make_word_search(SPACE, shape=(30, 30), seed=1), is_phone=True)
    assert player.tile((0, 0)).bounding_box()["width"] >= 44
    assert player.page.evaluate("document.body.scrollWidth") <= 375
    for word in puzzle.words:
        player.tap(puzzle.path(word)[0], puzzle.path(word)[-1])
    assert player.verdict == "done"


@on_both
def test_a_word_search_is_marked_from_either_end(play, is_phone):
    player = play(puzzle := KINDS["word search"](), is_phone)
    player.drag(puzzle.path("Mars")[::-1])
    player.tap(puzzle.path("Venus")[-1], puzzle.path("Venus")[0])
    assert player.found == 2


def test_a_first_tap_outlasts_a_scroll(play):
    puzzle = wg.make_word_search(["abcdefghijklmnopqrst"], shape=(25, 25), directions=["S"], seed=1)
    player = play(puzzle, is_phone=True)
    first, *_, last = puzzle.path(puzzle.words[0])
    player.tap(first)
    frame = player.page.locator("#frame").bounding_box()
    for start in range(100, 144, 11):
        player.touch("touchStart", (180, frame["y"] + start + 100))
        for moved in range(14, 100, 14):
            player.touch("touchMove", (180, frame["y"] + start + 100 - moved))
        player.page.wait_for_timeout(100)
        player.lift()
        assert player.cells_with("[aria-selected=true]") == {first}
    player.tap(last)
    assert player.verdict == "done"


def test_pinching_zooms_and_the_button_says_what_it_does(play):
    player = play(wg.make_word_search(SPACE, shape=(25, 25), seed=1), is_phone=True)
    assert player.page.inner_text("#zoom") == "Zoom out"
    player.page.tap("#zoom")
    assert player.page.inner_text("#zoom") == "Zoom in"
    ((x, y),) = player.points([(12, 12)])
    player.touch("touchStart", (x - 20, y), (x + 20, y))
    for spread in range(30, 120, 10):
        player.touch("touchMove", (x - spread, y), (x + spread, y))
    player.lift()
    player.page.wait_for_function("() => visualViewport.scale > 1.5")
    assert player.cells_with("[aria-selected=true]") == set()


def test_a_word_search_is_not_typed_but_the_keys_can_mark_it(play):
    player = play(wg.make_word_search(["cat"], shape=["cat", "xxx"], seed=1))
    player.page.keyboard.type("cat\n")
    assert (player.found, player.page.is_visible("#guess")) == (0, False)
    assert player.status.startswith("Arrow keys")
    for key in "Tab", "ArrowLeft", "Space", "ArrowLeft", "ArrowLeft", "Space":
        player.page.keyboard.press(key)
    assert player.found == 1


def test_an_answer_counts_only_on_its_own_tiles(play):
    puzzle = wg.make_word_search(
        ["sunflower", "sun"], shape=["?" * 9, "sunxxxxxx"], directions=["E"], seed=3
    )
    own = puzzle.path("sun")
    player = play(puzzle)
    player.drag([(1 - own[0][0], column) for column in range(3)])
    assert (player.verdict, player.found, player.page.locator(".answer").count()) == (
        "elsewhere",
        0,
        0,
    )
    player.drag(own)
    assert player.found == 1


def strands(board, paths, bonus=()):
    fields = json.loads(wg.Puzzle(board, list(paths), bonus=bonus).to_json())
    for record in fields["words"]:
        record["path"] = paths[record["word"]]
    return wg.Puzzle.from_json(json.dumps(fields | {"kind": "strands"}))


def test_a_strand_counts_only_on_its_own_tiles(play):
    rows = {"cats": [[0, c] for c in range(4)], "bats": [[1, c] for c in range(4)]}
    player = play(strands("cats/bats", rows))
    player.drag([(0, 0), (0, 1), (0, 2), (1, 3)])
    assert (player.verdict, player.found) == ("elsewhere", 0)


def test_three_other_words_earn_a_hint_in_strands(play):
    rows = {"cats": [[0, c] for c in range(4)], "bore": [[1, c] for c in range(4)]}
    player = play(puzzle := strands("cats/bore", rows, bonus=["boat", "rest", "oats"]))
    for count, word in enumerate(puzzle.bonus):
        player.page.click("#hint")
        assert (player.verdict, player.page.inner_text("#earned")) == ("earn_hint", f"{count}/3")
        player.drag(puzzle.path(word))
    player.page.click("#hint")
    assert (player.status, player.cells_with(".hinted")) == ("Hint: ••••", {*puzzle.path("bore")})
    # No word is left that could earn another, so it is free.
    player.page.click("#hint")
    assert player.status == "Hint: bore"


def test_starting_again_is_a_real_question(play):
    player = play(SMALL, is_phone=True)
    player.type("cat")
    player.page.tap("#restart")
    player.page.tap("#confirm", force=True)
    assert player.page.get_by_role("dialog").is_visible()
    player.page.tap("#cancel")
    player.page.tap("#restart")
    assert player.found == 1
    player.page.tap("#confirm")
    assert player.found == 0


@pytest.mark.parametrize(
    ("board", "word", "language", "hints"),
    [
        ("[qu]it", "Quit", "en", ["Qu••", "Qui•"]),
        ("ete", "Été", "fr", ["É••", "Ét•"]),
        ("baer", "Bär", "de", ["B••", "Bä•", "Bä•", "Bär"]),
        ("מלכ", "מלך", "he", ["מ••", "מל•", "מלך"]),
    ],
)
def test_a_hint_has_the_right_tile_and_the_words_own_letters(play, board, word, language, hints):
    player = play(wg.Puzzle([board], wg.Dictionary([word], language=language)))
    for count, shown in enumerate(hints, 1):
        player.page.click("#hint")
        assert player.status.split()[-1] == shown
        assert player.cells_with(".hinted") == {(0, column) for column in range(count)}


def test_a_player_names_the_word_that_goes_through_a_blank(play):
    player = play(wg.Puzzle(["c?t"], ["cat", "cot", "cut"]))
    player.drag(CAT)
    assert (player.verdict, player.found) == ("name_it", 0)
    player.page.keyboard.type("o\n")
    assert (player.status, player.found) == ("Found: cot", 1)


def test_the_page_says_that_the_best_path_counts(play):
    board = wg.Board(["tat"], bonuses={(0, 2): "TW"})
    assert play(wg.Puzzle(board, ["at"], rules="ruzzle"), is_phone=True).is_in_view(
        "text=best path"
    )
    assert "best path" not in play(SMALL).page.inner_text("main")


@pytest.mark.parametrize(("words", "message"), [(SPACE, "Far out"), (["ספר", "שלום"], "כל הכבוד")])
def test_the_messages_letters_light_up(play, words, message):
    player = play(puzzle := wg.make_word_search(words, shape=(13, 13), message=message, seed=1))
    for word in puzzle.words:
        assert player.cells_with(".lit") == set()
        player.drag(puzzle.path(word))
    lit = sorted(
        player.cells_with(".lit"), key=lambda at: (at[0], at[1] if message.isascii() else -at[1])
    )
    assert "".join(puzzle.board.tiles[r][c] for r, c in lit) == message.upper().replace(" ", "")
    assert player.page.inner_text("#message") == f"The first letters left over spell: {message}"


PLANETS = ["Mercury", "Venus", "Earth", "Jupiter", "Saturn", "Neptune"]
FULL_SIZE = {
    "words": lambda: wg.make_puzzle(seed=1, title="Monday"),
    "word search": lambda: wg.make_word_search(PLANETS, shape=(15, 15), message="Far out", seed=1),
    "strands": lambda: wg.make_strands("solar system", PLANETS, title="Going around", seed=1),
}


@pytest.mark.parametrize("size", [(375, 667), (667, 375)], ids=["upright", "sideways"])
@pytest.mark.parametrize("kind", FULL_SIZE)
def test_a_small_phone_shows_all_that_matters(play, kind, size):
    player = play(puzzle := FULL_SIZE[kind](), is_phone=True)
    player.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    upcoming = "#lists li:not(.found)" if kind == "word search" else "#lists > :not(.complete) h2"
    for word in puzzle.words:
        assert all(map(player.is_in_view, ["#board", "#status", "#hint", upcoming]))
        player.drag(puzzle.path(word))
    assert all(map(player.is_in_view, ["#board", "#status", "#share"]))


@on_both
def test_a_drag_crosses_a_joined_edge(play, is_phone):
    player = play(wg.Puzzle(wg.Board("txca/sxxx/xxxx", wrap=True), ["cat", "cats"]), is_phone)
    player.drag([(0, 2), (0, 3), (0, 3.8)])
    assert player.status == "Found: cat"
    player.drag([(0, 2), (0, 3), (0, 3.8)])
    player.drag([(0, 0), (1, 0)])
    assert player.verdict == "done"


def test_full_storage_is_not_kept_secret(play):
    player = play(SMALL, before="Storage.prototype.setItem = () => { throw new Error('full') }")
    assert not player.page.is_visible("#unsaved")
    player.type("cat")
    assert (
        player.page.get_by_role("alert").inner_text() == "This browser cannot keep your progress."
    )


@on_both
def test_a_stray_tap_spoils_nothing(play, is_phone):
    player = play(SMALL, is_phone)
    player.tap((1, 1), CAT[0])
    player.drag(CAT)
    assert player.found == 1
    player = play(wg.make_word_search(["cat"], shape=["cat", "xxx"], seed=1), is_phone)
    player.tap((1, 0), CAT[0], CAT[-1])
    assert player.found == 1


def test_a_screen_reader_hears_the_same_verdict_twice(play):
    player = play(SMALL)
    heard = []
    for _ in range(3):
        player.type("emu")
        heard.append(player.page.get_by_role("status").text_content())
    assert heard[0] != heard[1] != heard[2]


def test_the_ending_has_a_result_to_share_with_no_spoiler(play):
    player = play(SMALL, before="navigator.share = async (shared) => { window.shared = shared }")
    player.page.click("#hint")
    for word in "toga", *SMALL.words:
        player.type(word)
    player.page.click("#share")
    assert player.page.evaluate("shared.text").splitlines() == [
        "Puzzle",
        "✅ 4 / 4 words · 4 points",
        "💡 Hints: 1 · ⭐ Bonus words: 1",
        player.page.url,
    ]


def test_how_to_play_is_in_the_puzzles_language(play):
    player = play(wg.make_word_search(["kot", "pies"], language="pl", seed=1))
    player.page.get_by_role("button", name="Jak grać").click()
    assert "stuknij oba końce" in player.page.get_by_role("dialog").inner_text()
    assert (player.page.get_attribute("html", "lang"), player.page.inner_text("#count")) == (
        "pl",
        "0 / 2 słowa",
    )
