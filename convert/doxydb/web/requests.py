"""What a view is given, and what it answers."""

from collections.abc import Callable, Mapping
from sqlite3 import Connection
from typing import Any, NamedTuple

from datasette import Response

from doxydb.sources.tree import Tree
from doxydb.web.links import Links


class PageRequest(NamedTuple):
    db: Connection
    links: Links
    path: Mapping[str, str]
    query: Mapping[str, str]
    docs: Mapping[str, Tree]  # by site

    def text(self, key: str) -> str | None:
        return self.query.get(key) or None

    def flag(self, key: str) -> bool:
        return self.text(key) not in (None, "0", "false", "off")

    def number(self, key: str, default: int, most: int) -> int:
        text = self.query.get(key) or ""
        return min(max(int(text), 1), most) if text.isdecimal() and len(text) < 10 else default


class TemplateResponse(NamedTuple):
    template: str
    context: dict[str, Any]
    status: int = 200


View = Callable[[PageRequest], TemplateResponse | Response]
