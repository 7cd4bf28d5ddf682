"""The headers of one release, which of them includes which, and which is which of the other's."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from posixpath import basename, dirname, join, normpath
from typing import NamedTuple

from doxydb.compare.declared.refs import ListedRef
from doxydb.syntax import tokens


class ListedHeader(NamedTuple):
    file: str
    header: str
    path: str
    url: str | None
    text: str
    includes: list[str]
    unparsed: str | None
    declarations: list[ListedRef]

    @property
    def name(self) -> str:
        """The longer of its two spellings, which tells it best from its namesakes."""
        return self.header if self.header.endswith(self.file) else self.file

    @property
    def api(self) -> Iterator[ListedRef]:
        return (one for one in self.declarations if one.is_api and one.kind != "namespace")

    def has_same_code(self, other: "ListedHeader") -> bool:
        return _code(self.text) == _code(other.text)

    def has_same_unparsed_code(self, other: "ListedHeader") -> bool:
        return _code(self.unparsed or "") == _code(other.unparsed or "")


HeaderPair = tuple[ListedHeader | None, ListedHeader | None]


class IncludeGraph:
    def __init__(self, headers: Sequence[ListedHeader]) -> None:
        self._by_base_name = _by_base_name(headers)

    def reached(self, start: ListedHeader) -> list[ListedHeader]:
        """Return a header, and each of the site's that it includes, directly or not."""
        found, seen = [start], {start.path}
        for header in found:
            for included in filter(None, (self._find(name, header) for name in header.includes)):
                if included.path not in seen:
                    seen.add(included.path)
                    found.append(included)
        return found

    def _find(self, name: str, includer: ListedHeader) -> ListedHeader | None:
        beside = normpath(join(dirname(includer.file), name))
        fitting = [
            one
            for one in self._by_base_name.get(basename(name), ())
            if one.file == beside
            or f"/{name}".endswith(f"/{one.file}")
            or one.file.endswith(f"/{name}")
        ]
        return min(
            fitting,
            key=lambda one: (one.file != beside, abs(len(one.file) - len(name))),
            default=None,
        )


def pair_headers(old: Sequence[ListedHeader], new: Sequence[ListedHeader]) -> list[HeaderPair]:
    """Pair the headers of two releases, and give each of the others with None.

    A site's list of files starts at the folder that they all share, which a new file may change.
    """
    by_base_name = _by_base_name(new)
    roots = Counter(
        _roots(was.file, now.file) for was in old for now in by_base_name[basename(was.file)][:10]
    )
    old_root, new_root = max(
        roots, key=lambda pair: (roots[pair], pair == ("", "")), default=("", "")
    )
    unpaired = {header.file: header for header in new}
    pairs: list[HeaderPair] = []
    for was in old:
        moved = new_root + was.file.removeprefix(old_root) if was.file.startswith(old_root) else ""
        pairs.append((was, unpaired.pop(moved, None)))
    return pairs + [(None, now) for now in unpaired.values()]


def _by_base_name(headers: Sequence[ListedHeader]) -> dict[str, list[ListedHeader]]:
    found = defaultdict(list)
    for header in headers:
        found[basename(header.file)].append(header)
    return found


def _roots(old: str, new: str) -> tuple[str, str]:
    """Return what is left of two paths without the parts that both end in."""
    before, after = old.split("/"), new.split("/")
    while before and after and before[-1] == after[-1]:
        del before[-1], after[-1]
    return "".join(f"{part}/" for part in before), "".join(f"{part}/" for part in after)


def _code(text: str) -> str:
    return "".join(tokens.without_comments(text).split())
