"""Imports run one way, in the order of the table in the architecture page."""

import ast
import re

from tests.support.needs import ROOT

PACKAGE = ROOT / "convert/doxydb"


def imported(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_no_layer_imports_a_later_one():
    table = (ROOT / "docs/architecture.md").read_text().partition("## ")[0]
    layers = re.findall(r"`(\w+)/?`", " ".join(re.findall(r"(?m)^\| (`.*?) \|", table)))
    for file in set(PACKAGE.rglob("*.py")) - set(PACKAGE.glob("__*")):
        own = file.relative_to(PACKAGE).parts[0].removesuffix(".py")
        used = {name.split(".")[1] for name in imported(file) if name.startswith("doxydb.")}
        assert used <= set(layers[: layers.index(own) + 1]), file


def test_the_parsers_do_no_io():
    outside = {"os", "pathlib", "sqlite3", "sqlite_utils", "httpx", "sources"}
    for file in PACKAGE.glob("doxygen/**/*.py"):
        assert outside.isdisjoint(part for name in imported(file) for part in name.split(".")), file
