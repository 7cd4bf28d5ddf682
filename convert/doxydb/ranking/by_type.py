"""Find the functions that take or return a type."""

import json
from collections.abc import Sequence
from functools import cache
from itertools import product
from sqlite3 import Connection
from typing import NamedTuple

from doxydb.core import words
from doxydb.core.errors import DoxydbError
from doxydb.core.kinds import CLASS_LIKE_KINDS
from doxydb.ranking import terms, type_names
from doxydb.store import word_index
from doxydb.syntax import names
from doxydb.syntax.types import Type

MOST_TAKEN = 4
_TYPE_KINDS = (*CLASS_LIKE_KINDS, "typedef")


class _Wanted(NamedTuple):
    type: Type
    words: list[str]
    meanings: set[str]  # the qualified names of the symbols that it may stand for


class TypeFilter:
    """The index gives the symbols that have the right words, and their types are then read."""

    def __init__(
        self, db: Connection, sites: str, takes: Sequence[str], returns: str | None
    ) -> None:
        if len(takes) > MOST_TAKEN:
            raise DoxydbError(f"over {MOST_TAKEN} types are to be taken; name fewer")
        self._db = db
        self._takes = [_wanted(db, sites, text) for text in takes]
        self._returns = _wanted(db, sites, returns) if returns else None
        self.overloads = cache(self._overloads)
        self._accepted = cache(self._accepted_parameters)

    def possible_ids(self) -> frozenset[int]:
        taken = [word for wanted in self._takes for word in wanted.words]
        given = self._returns.words if self._returns else []
        return frozenset(word_index.with_type_words(self._db, taken, given))

    def _overloads(self, symbol_id: int) -> list[int]:
        """Return the ids of a symbol's refs that fit."""
        rows = self._db.execute(
            "SELECT refs.id, type, signature, (SELECT json_group_array(params.type) FROM params"
            " WHERE ref_id = refs.id AND params.type NOT NULL)"
            " FROM refs JOIN symbols ON symbols.id = symbol_id"
            " WHERE symbol_id = ? AND kind IN ('function', 'friend')",
            [symbol_id],
        ).fetchall()
        return [
            ref_id
            for ref_id, type_, signature, taken in rows
            if self._has_result(ref_id, type_, signature) and self._has_parameters(ref_id, taken)
        ]

    def _has_result(self, ref_id: int, type_: str | None, signature: str | None) -> bool:
        if not (self._returns and type_ and signature):
            return not self._returns
        written = type_names.written(type_, signature)
        is_accepted = type_names.accepts(self._returns.type, written)
        return is_accepted and self._is_meant(self._returns, written, ref_id, "type")

    def _has_parameters(self, ref_id: int, taken: str) -> bool:
        """Return whether an overload has a parameter of its own for each type to be taken."""
        if not all(by_type := self._accepted(taken)):
            return False
        places = [
            [i for i, type_ in accepted if self._is_meant(wanted, type_, ref_id, "parameter")]
            for wanted, accepted in zip(self._takes, by_type, strict=True)
        ]
        choices = product(*(each[:MOST_TAKEN] for each in places))
        return any(len(set(choice)) == len(choice) for choice in choices)

    def _accepted_parameters(self, taken: str) -> list[list[tuple[int, Type]]]:
        """Return, for each type to be taken, those of a JSON list of types that it accepts."""
        types = list(enumerate(map(type_names.written, json.loads(taken))))
        return [
            [(i, type_) for i, type_ in types if type_names.accepts(wanted.type, type_)]
            for wanted in self._takes
        ]

    def _is_meant(self, wanted: _Wanted, written: Type, ref_id: int, role: str) -> bool:
        """Return whether the page agrees: a bare `Mat` is whichever `Mat` it is linked to."""
        if not wanted.meanings and "::" not in wanted.type.name:
            return True
        rows = self._db.execute(
            "SELECT qualified_name FROM links CROSS JOIN symbols ON symbols.id = symbol_id"
            " WHERE ref_id = ? AND role = ? AND name = ? AND kind != 'function'",
            [ref_id, role, type_names.parts(written)[-1]],
        )
        linked = {name for (name,) in rows}
        return not linked or not linked.isdisjoint(wanted.meanings)


def _wanted(db: Connection, sites: str, text: str) -> _Wanted:
    type_ = type_names.asked_for(text)
    *own_scopes, own_name = type_names.parts(type_)
    index_words = terms.indexed(type_names.index_words(type_))
    if not index_words or index_words == ["const"]:
        raise DoxydbError(f"{text} names no type; write one as in a declaration: const char *")
    rows = db.execute(
        "SELECT name, qualified_name, kind FROM symbols"
        f" WHERE name IN (SELECT name FROM search_names WHERE folded = ?) AND +site_id IN {sites}",
        [words.fold(own_name)],
    )
    scopes = {
        qualified_name: tuple(names.split(qualified_name)[:-1])
        for name, qualified_name, kind in rows
        if kind in _TYPE_KINDS and own_name in (name, name.lower())
    }
    tail = tuple(own_scopes[::-1])
    scopes = {name: parts for name, parts in scopes.items() if parts[::-1][: len(tail)] == tail}
    # As in code outside the library, `cv::Mat` hides `cv::gapi::own::Mat`.
    taken = set(scopes.values())
    outermost = {
        name
        for name, parts in scopes.items()
        if not any(parts[:depth] in taken for depth in range(len(parts)))
    }
    return _Wanted(type_, index_words, outermost)
