"""The package has the shape that the architecture page draws."""

import ast
import re
from collections import Counter
from graphlib import TopologicalSorter

from tests.support.needs import ROOT

PACKAGE = ROOT / "convert/doxydb"
PAGE = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
MODULES = {
    ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): (
        ast.parse(file.read_text(encoding="utf-8"))
    )
    for file in PACKAGE.rglob("*.py")
}


def imported(module):
    """Also inside a function, or only for type checkers."""
    for node in ast.walk(MODULES[module]):
        if isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in MODULES else node.module for name in names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def check_order(package, parts):
    for module in (name for name in MODULES if name.startswith(f"{package}.")):
        inside = (name for name in (module, *imported(module)) if name.startswith(f"{package}."))
        own, *used = (name.removeprefix(f"{package}.").partition(".")[0] for name in inside)
        if own != "__main__":
            assert set(used) <= set(parts[: parts.index(own) + 1]), module


def parts_in(section):
    return re.findall(r"`(\w+)(?:/|\.py)`", " ".join(re.findall(r"(?m)^\| (`.*?) \|", section)))


def test_no_layer_imports_a_later_one():
    check_order("doxydb", parts_in(PAGE.partition("\n## ")[0]))


def test_no_part_of_compare_imports_a_later_one():
    check_order("doxydb.compare", parts_in(PAGE.partition("## Comparing")[2].partition("\n## ")[0]))


def test_no_modules_import_in_a_circle():
    graph = {module: MODULES.keys() & imported(module) for module in MODULES}
    assert len(list(TopologicalSorter(graph).static_order())) == len(MODULES)


def test_the_parsers_do_no_io():
    outside = {"os", "pathlib", "sqlite3", "sqlite_utils", "httpx", "sources"}
    for module in (
        name for name in MODULES if name.startswith(("doxydb.doxygen", "doxydb.syntax"))
    ):
        assert outside.isdisjoint(".".join(imported(module)).split(".")), module


def test_no_two_classes_share_a_name():
    nodes = (node for tree in MODULES.values() for node in tree.body)
    counts = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in counts.items() if count > 1] == []


def test_every_path_on_the_page_exists():
    paths = re.findall(r"`((?:[\w.-]+/)+[\w.-]*|[\w-]+\.(?:py|sql|toml|tsv|md|db))`", PAGE)
    roots = ROOT, PACKAGE, PACKAGE / "compare", ROOT / "tests/recorded"
    assert len(paths) > 40
    assert {path for path in paths if not any((root / path).exists() for root in roots)} <= {
        "../shared/"
    }
