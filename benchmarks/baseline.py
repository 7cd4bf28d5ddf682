"""The script that a user would write in doxydb's place: baseline.py DB HTML."""

import ast
import html
import sys
from collections.abc import Iterator
from pathlib import Path

import sqlite_utils


def links(search: Path) -> Iterator[dict[str, str]]:
    for shard in sorted(search.glob("*_*.js")):
        category = shard.name.partition("_")[0]
        data = shard.read_text(encoding="utf-8").partition("=")[2].strip().rstrip(";")
        for key, (name, *targets) in ast.literal_eval(data):
            for url, _, *label in targets:
                yield {
                    "category": category,
                    "key": key,
                    "name": html.unescape(name),
                    "url": url,
                    "label": html.unescape("".join(label)),
                }


if __name__ == "__main__":
    table = sqlite_utils.Database(sys.argv[1]).table("links")
    table.insert_all(links(Path(sys.argv[2], "search")))
    table.create_index(["name"])
    table.enable_fts(["name"], tokenize="trigram")
