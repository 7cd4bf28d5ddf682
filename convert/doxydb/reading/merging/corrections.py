"""Correct the refs that Doxygen misread, as it does where it does not know a macro."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from doxydb.core.model import Declared, Facts, Listing, Ref
from doxydb.doxygen.scopes import name_in
from doxydb.reading.merging.matching import Rows
from doxydb.syntax import macros, tokens
from doxydb.syntax.parameters import parameters_of

_MISREAD_KINDS = ("function", "variable", "typedef")
_MADE_UP = ("@", "[", "{", "__pad")  # how Doxygen starts the name of what has none

_OF_A_DECLARATION = ("type", "signature", "template", "is_static", "is_virtual", "specifiers")


class Corrections:
    """What the listings say of the refs that match none of their declarations."""

    def __init__(self, listings: Sequence[Listing], rows: Rows) -> None:
        declared = [one for listing in listings for one in listing.declarations]
        self._macros = {one.name for one in declared if one.kind == "macro"}
        self._mended: dict[int, Ref] = {}
        self.misread: set[Listing] = set()  # whose pages may lack any declaration
        matched = {id(one.ref) for one in declared}
        for listing in listings:
            self._correct(listing, (r for r in rows.declared_in(listing) if id(r) not in matched))

    def applied(self, refs: Iterable[Ref]) -> list[Ref]:
        return [self._mended.get(id(ref), ref) for ref in refs]

    def _correct(self, listing: Listing, strays: Iterable[Ref]) -> None:
        unshown = {
            o.name: o for o in listing.declarations if not o.ref and o.kind in _MISREAD_KINDS
        }
        for ref in strays:
            meant = None
            if ref.kind in _MISREAD_KINDS and (
                ref.name in self._macros or macros.may_be_macro(ref.name)
            ):
                self.misread.add(listing)
                words = tokens.WORD.findall(f"{ref.signature} {ref.facts and ref.facts.type}")
                named = (unshown[word] for word in words if word in unshown)
                meant = min(named, key=lambda one: one.kind != ref.kind, default=None)
            if meant and ref.facts:
                del unshown[meant.name]
                meant.ref = self._mended[id(ref)] = _mended(ref, ref.facts, meant)
                meant.is_mended = True
            elif ref.name.lstrip("~") in listing.parsed_words or ref.name.startswith(_MADE_UP):
                # The code that was parsed does not bear it out, so it is a misreading or a copy.
                listing.misread.append(
                    Declared(ref.kind, ref.name, None, 0, 0, visibility="misread", ref=ref)
                )


def _mended(ref: Ref, shown: Facts, declared: Declared) -> Ref:
    """Return a ref with its link and its docs, and with the declaration that the header has."""
    facts = replace(shown, **{name: getattr(declared.facts, name) for name in _OF_A_DECLARATION})
    described = {one.name: one for one in shown.params}
    facts.params = tuple(
        described.get(one.name, one)._replace(type=one.type, default_value=one.default_value)
        for one in parameters_of(facts.signature, declared.kind)
    )
    facts.deprecated = shown.deprecated or declared.facts.deprecated
    return ref._replace(
        qualified_name=name_in(ref.scope, declared.name),
        name=declared.name,
        kind=declared.kind,
        signature=facts.signature,
        facts=facts,
    )
