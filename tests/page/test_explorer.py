"""The explorer in a real JupyterLab."""

import json
import os
import socket
import subprocess
import sys
import time
import urllib.request

import nbformat
import pytest
from playwright.sync_api import expect

import wordgrid as wg

BOARD = "pers./latgo/sinex/tersa/mouth"
CELLS = [
    f"import wordgrid as wg\nexplorer = wg.explore({BOARD!r}, rules='boggle')\nexplorer",
    "print(explorer.board.tiles[0])\nexplorer.board = ['etaoinshrd' * 3] * 30",
]
THEMES = {"light": "JupyterLab Light", "dark": "JupyterLab Dark"}


def is_serving(address):
    try:
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address).close()
    except OSError:
        return False
    return True


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """Start JupyterLab on this machine, and return its folder, its address and its token."""
    folder = tmp_path_factory.mktemp("lab")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    token = os.urandom(16).hex()
    places = "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        *(
            f"--port={port}",
            f"--IdentityProvider.token={token}",
            "--LabApp.expose_app_in_browser=True",
        ),
        *("--LabApp.news_url=None", "--LabApp.extension_manager=readonly"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    own = os.environ | dict.fromkeys(places, str(folder / ".jupyter"))
    with subprocess.Popen(command, cwd=folder, env=own, stderr=subprocess.DEVNULL) as server:
        while not is_serving(f"http://127.0.0.1:{port}/api"):
            assert server.poll() is None
            time.sleep(0.2)
        yield folder, f"http://127.0.0.1:{port}", token
        server.terminate()


@pytest.fixture(params=THEMES)
def page(request, lab, browser):
    """A notebook in one of the themes, whose first cell has been run."""
    folder, address, token = lab
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, folder / f"{request.param}.ipynb")
    page = browser.new_page(viewport={"width": 1400, "height": 1000})
    page.set_default_timeout(60_000)
    page.goto(f"{address}/lab/workspaces/{request.param}/tree/{request.param}.ipynb?token={token}")
    kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
    page.wait_for_function(f"() => {kernel}?.status === 'idle'")
    theme = json.dumps({"theme": THEMES[request.param]})
    page.evaluate(f"jupyterapp.commands.execute('apputils:change-theme', {theme})")
    page.wait_for_selector(f"body[data-jp-theme-name='{THEMES[request.param]}']", state="attached")
    page.wait_for_selector("#jupyterlab-splash", state="detached")
    run_cell(page, 0)
    page.wait_for_selector(".wordgrid-word")
    yield page
    page.close()


def run_cell(page, index):
    page.locator(".jp-Cell .cm-content").nth(index).click()
    page.keyboard.press("Control+Enter")


def test_with_mouse_and_keyboard(page):
    def part(name):
        return page.locator(f"[data-part={name}]")

    def shows(board):
        solution = wg.solve_board(board, rules="boggle")
        expect(part("summary")).to_contain_text(
            f"{len(solution):,} words, {solution.score:,} points"
        )
        return solution

    expect.set_options(timeout=20_000)
    shows(BOARD)
    # In JupyterLab, these keys would otherwise add, delete and change cells.
    part("picture").click(position={"x": 110, "y": 44})
    page.keyboard.type("dda[qu]")
    page.keyboard.press("ArrowDown")
    page.keyboard.type("m")
    solution = shows(board := wg.Board("pdda[qu]/latgo/minex/tersa/mouth"))
    assert page.locator(".jp-Cell").count() == len(CELLS)

    page.keyboard.type("7")
    expect(part("problem")).to_contain_text("digit")
    page.keyboard.press("Backspace")
    gains = {
        letter: wg.solve_board(board.replace({(2, 1): letter}), rules="boggle").score
        - solution.score
        for letter in "abcdefghjklmnopqrstuvwxyz"
    }
    best = max(gains, key=gains.get)
    expect(part("replacements").locator("bdi").first).to_have_text(best)
    part("replacements").get_by_role("button").first.click()
    solution = shows(board.replace({(2, 1): best}))

    listed = part("words").locator("span")
    while (count := listed.count()) < len(solution):
        part("words").get_by_role("button").click()
        expect(listed).not_to_have_count(count)
    assert sorted(listed.locator("bdi").all_text_contents()) == solution.words
    rare = set(part("words").locator(".wordgrid-rare bdi").all_text_contents())
    assert rare == set(solution.words) - set(wg.Dictionary.english("common"))

    part("pattern").fill("mo?t*")
    expect(listed).to_have_count(len(wg.Dictionary(solution).matching("mo?t*")))
    listed.get_by_text("mouth", exact=True).hover()
    expect(part("path").locator("text")).to_have_text([*"12345"])
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(part("shades").locator("div")).to_have_count(25)
    page.mouse.move(0, 0)
    expect(part("path")).to_be_empty()
    page.keyboard.press("Tab")
    expect(part("path")).not_to_be_empty()
    ink = part("summary").evaluate("(text) => getComputedStyle(text).color")
    assert ink.startswith("rgb(255" if "dark" in page.url else "rgba(0")

    run_cell(page, 1)
    expect(page.locator(".jp-OutputArea").last).to_contain_text("('p', 'd', 'd', 'a', 'qu')")
    shows(large := wg.Board(["etaoinshrd" * 3] * 30))
    part("picture").click(position={"x": 12, "y": 12})
    page.keyboard.type("z")
    shows(large.replace({(0, 0): "z"}))
