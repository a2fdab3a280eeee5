"""The page's contrast, and how it prints."""

import io
import random

import pypdf
import pytest
from PIL import Image

import wordgrid as wg

# The colour of each visible text, and a point in the middle of it.
TEXTS = """() => {
  const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  const found = [];
  while (texts.nextNode()) {
    const range = new Range();
    range.selectNodeContents(texts.currentNode);
    const box = range.getClientRects()[0];
    const { data, parentElement } = texts.currentNode;
    const colour = getComputedStyle(parentElement).color.match(/\\d+/g).map(Number);
    if (!box || !data.trim()) continue;
    found.push([data, colour, box.x + box.width / 2, box.y + box.height / 2]);
  }
  return found;
}"""


def luminance(colour):
    shares = [value / 255 for value in colour[:3]]
    linear = [s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def faint_texts(page):
    """Return the texts that miss WCAG AA against what is really drawn behind them."""
    texts = page.evaluate(TEXTS)
    behind = Image.open(io.BytesIO(page.screenshot(style="* { color: transparent !important }")))
    faint = []
    for text, colour, x, y in texts:
        dark, light = sorted(map(luminance, (colour, behind.getpixel((x, y)))))
        faint += [text] * ((light + 0.05) / (dark + 0.05) < 4.5)
    return faint


PLANETS = ["Mercury", "Venus", "Earth", "Jupiter", "Saturn", "Neptune"]
PUZZLES = {
    "words": lambda: wg.Puzzle(
        wg.Board("cat/dog/xxx", bonuses={(0, 0): "TW"}), ["cat", "dog", "coat"], rules="ruzzle"
    ),
    "word search": lambda: wg.make_word_search(PLANETS, message="Far out", seed=1),
    "clues": lambda: wg.make_word_search(dict.fromkeys(PLANETS, "A planet"), seed=1),
    "strands": lambda: wg.make_strands("solar system", PLANETS, seed=1),
}


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("kind", PUZZLES)
def test_contrast(play, kind, theme):
    player = play(puzzle := PUZZLES[kind]())
    player.page.emulate_media(color_scheme=theme, reduced_motion="reduce")
    *most, last = puzzle.words
    for word in most:
        player.drag(puzzle.path(word))
    player.page.click("#hint")
    assert faint_texts(player.page) == []
    player.drag(puzzle.path(last), lift=False)
    assert faint_texts(player.page) == []
    player.lift()
    assert faint_texts(player.page) == []


def printed(page, **options):
    return [
        sheet.extract_text() for sheet in pypdf.PdfReader(io.BytesIO(page.pdf(**options))).pages
    ]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("landscape", [False, True])
def test_it_prints_as_one_sheet(play, english, paper, landscape):
    words = random.Random(1).sample(english.matching("??????"), 20)
    puzzle = wg.make_word_search(
        dict.fromkeys(words, "A clue of a few words"), shape=(15, 15), seed=1
    )
    (sheet,) = printed(play(puzzle).page, format=paper, landscape=landscape)
    assert "20. A clue" in sheet
    assert "Hint" not in sheet


def test_many_clues_print_on_a_second_sheet(play):
    puzzle = wg.make_word_search({word: f"{word} is far away. " * 30 for word in PLANETS}, seed=1)
    first, second = printed(play(puzzle).page, format="A4")
    assert ("1. Mercury" in first, "6. Neptune" in second) == (True, True)
