"""Build the manual and its reference as a site, in target/site. `make docs` runs this.

A broken link, or a public name with no entry, ends it with an error.
"""

import inspect
import re
import shutil
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

import griffe

import wordgrid as wg

ROOT = Path(__file__).parent.parent.resolve()
PAGES = ROOT / "target" / "docs"
SITE = ROOT / "target" / "site"
LINK = re.compile(r"(?<=\]\()(?!\w+:|#)[^)#]+")
EXAMPLE = re.compile(r"^>>> .*(?:\n.+)*", re.MULTILINE)
PREFACE = """\
# Reference

Every name of `import wordgrid`, as `help()` also gives it.
"""


class FenceExamples(griffe.Extension):
    """Shows a docstring's examples as code."""

    def on_instance(self, *, obj, **_):
        if obj.docstring:
            obj.docstring.value = EXAMPLE.sub(r"```pycon\n\g<0>\n```", obj.docstring.value)


def place_of(source):
    """Return where a file of the project goes among the pages."""
    if source == ROOT / "README.md":
        return Path("index.md")
    if source.is_relative_to(ROOT / "docs"):
        return source.relative_to(ROOT / "docs")
    return Path("files") / source.relative_to(ROOT)


def copy(source):
    """Copy a file among the pages, and with a page all that it links to."""
    target = PAGES / place_of(source)
    if target.exists():
        return
    if not source.is_file():
        sys.exit(f"a link leads to {source.relative_to(ROOT)}, which is no file")
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, target)
    if source.suffix != ".md":
        return

    def relinked(link):
        linked = (source.parent / link[0]).resolve()
        copy(linked)
        return place_of(linked).as_posix()

    # GitHub needs a backslash before a bar in a table's code, and Zensical would show it.
    text = source.read_text("utf-8").replace("\\|", "|")
    target.write_text(LINK.sub(relinked, text), "utf-8")


def public_names():
    for name in wg.__all__:
        yield name
        for base in getattr(getattr(wg, name), "__mro__", ()):
            if base.__module__.startswith("wordgrid"):
                yield from (f"{name}.{key}" for key in vars(base) if not key.startswith("_"))


def reference():
    kinds = {"Functions": inspect.isfunction, "Classes": inspect.isclass}
    parts = [PREFACE]
    for heading, is_of_kind in kinds.items():
        names = [name for name in wg.__all__ if is_of_kind(getattr(wg, name))]
        parts += [f"## {heading}\n", *(f"::: wordgrid.{name}\n" for name in names)]
    return "\n".join(parts)


class Page(HTMLParser):
    """The anchors and the links of a built page."""

    def __init__(self, path):
        super().__init__()
        self.anchors = set()
        self.links = set()
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        named = dict(attributes)
        self.anchors.add(named.get("id"))
        self.links.add(named.get({"a": "href", "img": "src"}.get(tag)) or "")


def faults():
    pages = {path: Page(path) for path in SITE.glob("*.html") if path.name != "404.html"}
    for path, page in pages.items():
        for link in map(urlsplit, page.links):
            target = (SITE / unquote(link.path)).resolve() if link.path else path
            has_anchor = target in pages and unquote(link.fragment) in pages[target].anchors
            if not link.scheme and not (has_anchor if link.fragment else target.exists()):
                yield f"{path.name} has a broken link to {link.geturl()}"
    for name in public_names():
        if f"wordgrid.{name}" not in pages[SITE / "reference.html"].anchors:
            yield f"the reference has no entry for {name}"


def main():
    shutil.rmtree(PAGES, ignore_errors=True)
    for source in ROOT / "README.md", *ROOT.glob("docs/*.md"):
        copy(source)
    (PAGES / "reference.md").write_text(reference(), "utf-8")
    subprocess.run(
        [sys.executable, "-m", "zensical", "build", "--clean", "--strict"], cwd=ROOT, check=True
    )
    sys.exit("\n".join(sorted(set(faults()))) or None)


if __name__ == "__main__":
    main()
