"""The page's main jobs in Firefox and WebKit, where their WebDriver programs are installed."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

import wordgrid as wg

PUZZLES = {
    "words": lambda: wg.make_puzzle(word_count=(8, 12), seed=1),
    "word search": lambda: wg.make_word_search(["Mars", "Venus", "Io"], message="Far", seed=1),
    "strands": lambda: wg.make_strands("planets", ["Mars", "Venus"], shape=(4, 4), seed=1),
}


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = shutil.which("firefox") or program("firefox-esr")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        pytest.skip("WebKit needs a display, such as that of xvfb-run")
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    with request.param() as driver:
        driver.set_window_size(1000, 800)
        yield driver


def opened(driver, path, puzzle):
    path.write_text(puzzle.to_html(), encoding="utf-8")
    driver.get(path.as_uri())
    wait_for_count(driver, 0)
    tiles = driver.find_elements("css selector", "[role=gridcell]")
    return lambda word: [tiles[r * puzzle.board.shape[1] + c] for r, c in puzzle.path(word)]


def wait_for_count(driver, count):
    WebDriverWait(driver, 10).until(
        lambda _: driver.find_element("id", "count").text.startswith(f"{count} /")
    )


@pytest.mark.parametrize("kind", PUZZLES)
def test_each_kind_is_dragged_to_its_end(driver, tmp_path, kind):
    tiles_of = opened(driver, tmp_path / "a.html", puzzle := PUZZLES[kind]())
    for count, word in enumerate(puzzle.words, 1):
        first, *rest = tiles_of(word)
        drag = webdriver.ActionChains(driver, duration=0).click_and_hold(first)
        for tile in rest:
            drag.move_to_element(tile)
        drag.release().perform()
        wait_for_count(driver, count)
    assert driver.find_element("id", "share").is_displayed()


def test_typing_tapping_keeping_and_starting_again(driver, tmp_path):
    tiles_of = opened(driver, tmp_path / "a.html", wg.Puzzle("cat/dog", ["cat", "dog", "goat"]))
    for tile in *tiles_of("dog"), tiles_of("dog")[-1]:
        tile.click()
    driver.find_element("id", "guess").send_keys("CAT", webdriver.Keys.ENTER)
    wait_for_count(driver, 2)
    driver.refresh()
    wait_for_count(driver, 2)
    driver.find_element("id", "restart").click()
    WebDriverWait(driver, 10).until(lambda _: driver.find_element("id", "confirm").is_enabled())
    driver.find_element("id", "confirm").click()
    wait_for_count(driver, 0)
    assert not driver.find_element("id", "question").is_displayed()
