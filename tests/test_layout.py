"""Each Python folder uses only those before it, and no modules import each other in a circle."""

import ast
import graphlib
import importlib.util
from pathlib import Path

import wordgrid as wg

PACKAGE = Path(wg.__file__).parent
LAYERS = [
    "",
    "_languages",
    "_io",
    "_draw",
    "_model",
    "_bulk",
    "_notebook",
    "_optimise",
    "_puzzles",
    "_cli",
]
# `Solution.to_puzzle` imports `Puzzle` when it is called.
EXCEPTION = ("_model.solution", "_puzzles.puzzle")


def name_of(path):
    return ".".join(path.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__")


PATHS = {name_of(path): path for path in PACKAGE.rglob("*.py")}
del PATHS["__init__"], PATHS["__main__"]


def imports(name):
    """The package's modules that one imports, even lazily or only for types."""
    folder = ".".join(PATHS[name].relative_to(PACKAGE.parent).parent.parts)
    for node in ast.walk(ast.parse(PATHS[name].read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = importlib.util.resolve_name("." * node.level + (node.module or ""), folder)
            for alias in node.names:
                member = f"{base}.{alias.name}".removeprefix("wordgrid.")
                used = member if member in PATHS else member.rpartition(".")[0]
                if used in PATHS and (name, used) != EXCEPTION:
                    yield used


def layer(name):
    return LAYERS.index("".join(PATHS[name].relative_to(PACKAGE).parent.parts[:1]))


def test_imports_go_one_way():
    graph = {name: set(imports(name)) for name in PATHS}
    assert "_model.board" in graph["_model.tracing"]
    assert [(a, b) for a in graph for b in graph[a] if layer(b) > layer(a)] == []
    graphlib.TopologicalSorter(graph).prepare()
