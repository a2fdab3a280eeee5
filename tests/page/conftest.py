"""A real browser, and a player at its controls."""

import itertools
import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
IN_VIEW = """(element) => new Promise((done) => {
  new IntersectionObserver(([seen]) => done(seen.intersectionRatio > 0.99)).observe(element);
})"""


class Player:
    """Plays one puzzle, with a finger on a phone or else with a mouse."""

    def __init__(self, page, puzzle, is_phone):
        self.page = page
        self.puzzle = puzzle
        self.is_phone = is_phone
        self.devtools = page.context.new_cdp_session(page)

    def tile(self, cell):
        return self.page.get_by_role("gridcell").nth(cell[0] * self.puzzle.board.shape[1] + cell[1])

    def points(self, cells):
        """Return where cells are on the screen. A cell may have fractions."""
        box = self.page.locator("#board").bounding_box()
        side = box["width"] / self.puzzle.board.shape[1]
        return [(box["x"] + (c + 0.5) * side, box["y"] + (r + 0.5) * side) for r, c in cells]

    def drag(self, cells, lift=True):
        first, *rest = self.points(cells)
        if self.is_phone:
            self.touch("touchStart", first)
            for point in rest:
                self.touch("touchMove", point)
        else:
            self.page.mouse.move(*first)
            self.page.mouse.down()
            for point in rest:
                self.page.mouse.move(*point)
        if lift:
            self.lift()

    def lift(self):
        self.touch("touchEnd") if self.is_phone else self.page.mouse.up()
        self._settle()

    def _settle(self):
        """Wait for the next frame, until which the browser may hold a touch back."""
        if self.is_phone:
            self.page.evaluate("new Promise(requestAnimationFrame)")

    def touch(self, kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def tap(self, *cells):
        for cell in cells:
            self.tile(cell).tap() if self.is_phone else self.tile(cell).click()
        self._settle()

    def type(self, word):
        self.page.fill("#guess", word)
        self.page.keyboard.press("Enter")
        return self.verdict

    @property
    def verdict(self):
        return self.page.get_by_role("status").get_attribute("class")

    @property
    def status(self):
        return self.page.get_by_role("status").inner_text()

    def is_in_view(self, selector):
        """Tell whether all of an element can be seen, with no scrolling."""
        return self.page.locator(selector).first.evaluate(IN_VIEW)

    @property
    def found(self):
        return int(self.page.text_content("#count").split()[0])

    def cells_with(self, selector):
        flags = self.page.get_by_role("gridcell").evaluate_all(
            "(tiles, selector) => tiles.map((tile) => tile.matches(selector))", selector
        )
        cells = itertools.product(*map(range, self.puzzle.board.shape))
        return set(itertools.compress(cells, flags))


@pytest.fixture(scope="session")
def browser():
    program = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    assert program, "install Chromium, or name it in CHROMIUM"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def play(browser):
    """Open puzzles as pages of one site. A script's error or another request fails the test."""
    contexts, pages, faults = {}, {}, []

    def serve(route):
        if route.request.url not in pages:
            faults.append(route.request.url)
        route.fulfill(body=pages.get(route.request.url, ""), content_type="text/html")

    def play(puzzle, is_phone=False, before="", **options):
        if is_phone not in contexts:
            contexts[is_phone] = browser.new_context(**PHONE if is_phone else DESKTOP)
            contexts[is_phone].route("**/*", serve)
        page = contexts[is_phone].new_page()
        page.set_default_timeout(10_000)
        page.on("pageerror", faults.append)
        page.add_init_script(before)
        address = f"https://puzzles.test/{len(pages)}"
        pages[address] = puzzle.to_html(**options)
        page.goto(address)
        return Player(page, puzzle, is_phone)

    yield play
    for context in contexts.values():
        context.close()
    assert faults == []
