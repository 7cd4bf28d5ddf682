"""A long list of symbols that can be narrowed and paged. `listing.html` shows it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import NamedTuple

from doxydb.core.words import fold
from doxydb.query import symbols
from doxydb.query.browse import ListItem
from doxydb.query.symbols import Symbol
from doxydb.web.requests import PageRequest

_ON_A_PAGE = 200
_JUMPS = 20


class PagedList(NamedTuple):
    url: Callable[..., str]  # of this list, with these parameters changed
    total: int
    part: str  # that each name must have
    kind: str | None
    counts: dict[str, int]  # by kind, of the names that have the part
    shown: list[tuple[str, list[Symbol]]]  # by kind
    page: int
    jumps: dict[int, ListItem]  # some pages, each with its first symbol


def listing(request: PageRequest, listed: Sequence[ListItem], url: Callable[..., str]) -> PagedList:
    part, kind = (request.text("filter") or "").strip(), request.text("members")
    wanted = fold(part)
    matching = [one for one in listed if wanted in fold(one.name)] if part else listed
    chosen = [one for one in matching if kind in (None, one.kind)]
    firsts = chosen[::_ON_A_PAGE]
    page = request.number("page", 1, len(firsts) or 1)
    on_page = chosen[(page - 1) * _ON_A_PAGE : page * _ON_A_PAGE]
    shown = map(_as_listed, symbols.load(request.db, [one.id for one in on_page]), on_page)
    stride = len(firsts) // _JUMPS + 1
    return PagedList(
        url=partial(url, filter=part, members=kind),
        total=len(listed),
        part=part,
        kind=kind,
        counts=Counter(one.kind for one in matching),
        shown=[(kind, list(group)) for kind, group in groupby(shown, lambda one: one.kind)],
        page=page,
        jumps={
            number: first
            for number, first in enumerate(firsts, 1)
            if (number - 1) % stride == 0 or abs(number - page) < 3 or number == len(firsts)
        },
    )


def _as_listed(symbol: Symbol, item: ListItem) -> Symbol:
    own = tuple(ref for ref in symbol.declarations if ref.path == item.path)
    return replace(symbol, declarations=own) if own else symbol
