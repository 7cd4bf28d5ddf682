"""The site's own list of its shards, from `searchdata.js` or, before 1.8.9, `search.js`."""

import re
from typing import NamedTuple

from doxydb.doxygen.index.escapes import undo_requoting

# Quotes and backslashes among the characters may be bare, so a string ends by what follows it.
_ITEM = re.compile(
    r"""\s*+["']?(\d+)["']?\s*+:\s*+(["'`])(.*?)\2\s*+(?:,(?=\s*+["']?\d+["']?\s*+:)|,?\s*+(\}))"""
)
_INITIAL = re.compile("i\u0307|.", re.DOTALL)  # in lower case, a dotted capital I is two characters
_BITMAP = re.compile(r"[01]{100,}")


class ListedShard(NamedTuple):
    stem: str  # the file name without its extension
    category: str
    initial: str  # the first character of its terms


def listed_shards(script: str) -> list[ListedShard]:
    """Return the shards that a script lists; none if it holds no listing."""
    categories = _table(script, "indexSectionNames")
    return [
        ListedShard(f"{categories[section]}_{number:x}", categories[section], initial)
        for section, content in _table(script, "indexSectionsWithContent").items()
        if re.fullmatch("[a-z]+", categories.get(section, ""))
        for number, initial in _numbered_initials(content)
    ]


def lists_nothing(script: str) -> bool:
    """Return whether a script is whole, and that of a site with nothing to index."""
    return re.search(r"indexSectionsWithContent\s*=\s*\{\s*}", script) is not None


def _table(script: str, variable: str) -> dict[str, str]:
    table: dict[str, str] = {}
    start = re.search(rf"{variable}\s*=\s*\{{", script)
    position = start.end() if start else len(script)
    while item := _ITEM.match(script, position):
        table[item[1]] = item[3]
        if item[4]:
            return table
        position = item.end()
    return {}  # half a listing would pass the other half off as stale


def _numbered_initials(content: str) -> list[tuple[int, str]]:
    if _BITMAP.fullmatch(content):  # up to 1.8.5 a shard's number is its first byte
        return [(byte, chr(byte)) for byte, bit in enumerate(content) if bit == "1"]
    return list(enumerate(_INITIAL.findall(undo_requoting(content).replace("\\\\", "\\"))))
