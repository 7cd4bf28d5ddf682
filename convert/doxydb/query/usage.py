"""The examples and guides whose code uses a symbol, and the lines around a use."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from sqlite3 import Connection

from doxydb.query.symbols import Name, Symbol

MOST_LISTED = 30
_MOST_EXCERPTS = 2
_MOST_SEARCHED = 6
_LINES_AROUND = 2
_LONGEST_CALL = 8  # lines
_FENCE = re.compile(r"((?:[ >]|[-*+] |\d+[.)] )*)(`{3,})")
_NOT_CODE = re.compile(r'"(?:\\.|[^"\\])*"|//.*|/\*.*|^\s*(?:\* |# |#include|import ).*')


@dataclass(frozen=True, slots=True)
class Example:
    """An example or a guide that uses a symbol. The first few have the lines around a use."""

    page: Name
    url: str | None
    excerpt: str | None

    @property
    def title(self) -> str:
        return self.page.qualified_name


def examples(db: Connection, symbol: Symbol) -> Iterator[Example]:
    """Yield the examples, which are written to show a use, and then the guides."""
    rows = db.execute(
        "SELECT ref_id, qualified_name, kind, path, url FROM api WHERE ref_id IN"
        " (SELECT ref_id FROM links WHERE symbol_id = ? AND role = 'example')"
        " ORDER BY kind, qualified_name, path",
        [symbol.id],
    ).fetchall()
    excerpts: set[str | None] = {None}  # a guide often shows the code of an example
    for n, (ref_id, title, kind, path, url) in enumerate(rows):
        excerpt = None
        if n < _MOST_SEARCHED and len(excerpts) <= _MOST_EXCERPTS and symbol.kind != "namespace":
            row = db.execute("SELECT text FROM docs WHERE ref_id = ?", [ref_id]).fetchone()
            excerpt = _excerpt(row[0] or "", symbol) if row else None
        yield Example(Name(title, kind, path), url, None if excerpt in excerpts else excerpt)
        excerpts.add(excerpt)


def _excerpt(markdown: str, symbol: Symbol) -> str | None:
    """Return the lines around the first use of a name in code; of a function, its first call."""
    call = r"\s*[(<]" if symbol.kind == "function" else r"(?!\w)"
    use = re.compile(rf"(?<!\w){re.escape(symbol.name)}{call}")
    for lines in _code_blocks(markdown):
        for n, line in enumerate(lines):
            if symbol.name in line and use.search(_NOT_CODE.sub("", line)):
                ends = range(n + 1, n + _LONGEST_CALL)
                end = next((end for end in ends if _is_closed("".join(lines[n:end]))), n + 1)
                around = lines[max(n - _LINES_AROUND, 0) : end + _LINES_AROUND]
                return textwrap.dedent("\n".join(around)).strip("\n")
    return None


def _is_closed(code: str) -> bool:
    return code.count("(") <= code.count(")")


def _code_blocks(markdown: str) -> Iterator[list[str]]:
    """Yield the lines of each fenced block. Parsing a whole guide would slow an export down."""
    lines = iter(markdown.split("\n"))
    for line in lines:
        if fence := _FENCE.fullmatch(line):
            inside = (line[len(fence[1]) :] for line in lines)
            yield list(takewhile(fence[2].__ne__, inside))
