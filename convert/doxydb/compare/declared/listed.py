"""Put what the listings declare in the place of what the pages show, where both sides have them.

A listing is the same whatever options its site was built with, and it has the private members too.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from posixpath import basename
from typing import NamedTuple

from doxydb.compare.declared.headers import HeaderPair, ListedHeader, pair_headers
from doxydb.compare.declared.index import ApiIndex
from doxydb.compare.declared.refs import ComparedRef, ListedRef
from doxydb.compare.declared.snapshot import ApiSnapshot, ApiSymbol, File, gathered
from doxydb.query.lookup import TYPE_KINDS
from doxydb.syntax import names, tokens
from doxydb.syntax.types import Type

_NO_SYMBOLS = ("using", "incomplete", "member")
_WORD = re.compile(r"\w+")


class Combined(NamedTuple):
    old: ApiSnapshot
    new: ApiSnapshot
    headers: list[HeaderPair]  # that both sides have read
    unparsed: list[ListedHeader]  # that changed, and that neither a listing nor a page can tell of


def combine(old: ApiSnapshot, new: ApiSnapshot) -> Combined:
    if not (old.site.has_listings and new.site.has_listings):
        return Combined(_pages_alone(old, new), _pages_alone(new, old), [], [])
    pairs, unsure = list[HeaderPair](), list[HeaderPair]()
    for was, now in pair_headers(old.headers, new.headers):
        is_lost = any(h and h.path in side.losses.pages for h, side in ((was, new), (now, old)))
        is_unlike = was and now and not was.has_same_unparsed_code(now)
        (unsure if is_lost or is_unlike else pairs).append((was, now))
    before = _declared(old, [was for was, _ in pairs if was])
    after = _declared(new, [now for _, now in pairs if now])
    before, after = _less_unlisted(before, after, pairs), _less_unlisted(after, before, pairs)
    unparsed = [
        now
        for was, now in (*pairs, *unsure)
        if was and now and (was.unparsed or now.unparsed) and not was.has_same_code(now)
        if not (_has_pages(old, was) and _has_pages(new, now))
    ]
    return Combined(_with_tags_of(before, after), after, pairs, unparsed)


def _pages_alone(side: ApiSnapshot, other: ApiSnapshot) -> ApiSnapshot:
    """Leave out what only a listing shows, and both readings of what a listing has corrected."""
    listed = [one for header in (*side.headers, *other.headers) for one in header.declarations]
    if not listed:
        return side
    mended = {one.path for one in listed if one.is_mended}
    symbols = {}
    for key, symbol in side.symbols.items():
        kept = [one for one in symbol.overloads if not (one.from_listing or one.path in mended)]
        if kept:
            symbols[key] = symbol._replace(overloads=kept)
    return side._replace(symbols=symbols, headers=[])


def _declared(side: ApiSnapshot, headers: list[ListedHeader]) -> ApiSnapshot:
    """Return a side whose symbols are those of some headers, and the pages' for all else."""
    listed = [one for header in headers for one in header.declarations]
    replaced = {one.ref_id for one in listed}
    own = (one for one in listed if one.kind not in _NO_SYMBOLS and one.visibility != "misread")
    symbols = gathered(one for one in own if one.name and one.qualified_name)
    for key, symbol in side.symbols.items():
        rest = [
            one
            for one in symbol.overloads
            if one.ref_id not in replaced and not (one.from_listing and one.kind != "file")
            if one.header or not one.is_in_source_file or one.kind == "file"  # no header has it
        ]
        if rest and key not in symbols:
            symbols[key] = symbol._replace(overloads=rest)
        elif rest and symbol.kind == "function":
            symbols[key].overloads.extend(one for one in rest if not one.is_in_source_file)
    for symbol in symbols.values():
        if symbol.kind == "namespace":  # which many headers open
            symbol.overloads[:] = [
                max(symbol.overloads, key=lambda one: (one.has("inline"), one.is_api))
            ]
    read = {basename(header.file) for header in side.headers}
    files = [file for file in side.files if basename(file.name) not in read]
    files += (File(one.header, one.path, True, one.includes) for one in side.headers)
    return _with_usings(side._replace(symbols=symbols, files=files, headers=headers), listed)


def _with_usings(side: ApiSnapshot, listed: list[ListedRef]) -> ApiSnapshot:
    """Add what each `using` and each namespace alias brings into its scope."""
    usings = [one for one in listed if one.kind in ("using", "namespace") and one.value]
    if not usings:
        return side
    index, symbols, used = ApiIndex(side), dict(side.symbols), defaultdict[str, list[str]](list)
    for using in usings:
        *outer, last = names.split(using.value or "")
        target = "::".join([*map(names.bare, outer), last])
        named = index.visible(target, using.scope or "")
        found = [
            one for one in named if one.qualified_name != using.qualified_name or not using.name
        ]
        found = [one for one in found if one.qualified_name == found[0].qualified_name]
        if using.kind == "namespace" or not using.name:
            used[using.qualified_name] += [one.qualified_name for one in found[:1]]
            continue
        for key, symbol in gathered(_brought_in(using, found, index)).items():
            own = symbols[key].overloads if key in symbols else []
            symbols[key] = symbols.get(key, symbol)._replace(overloads=own + symbol.overloads)
    return side._replace(symbols=symbols, used_namespaces=dict(used))


def _brought_in(using: ListedRef, found: list[ApiSymbol], index: ApiIndex) -> Iterator[ComparedRef]:
    is_member = index.class_at(using.scope) is not None
    if not found:  # it is another library's
        kind = "member" if is_member else "typedef"
        yield replace(using, kind=kind, type=using.value, value=None, visibility="hidden")
    elif found[0].kind in TYPE_KINDS:
        yield replace(using, kind="typedef", type=f"::{found[0].qualified_name}", value=None)
    else:
        place = ("qualified_name", "scope", "access", "visibility", "header", "file", "path", "url")
        moved = {name: getattr(using, name) for name in place}
        for one in (one for symbol in found for one in symbol.overloads):
            if isinstance(one, ListedRef) and one.openness and not one.is_field:
                yield replace(one, **moved, shown=None, brought_from=one.qualified_name)


def _less_unlisted(side: ApiSnapshot, other: ApiSnapshot, pairs: list[HeaderPair]) -> ApiSnapshot:
    """Leave out what only one side's pages show, where both headers say the same of its name.

    Such is what lies under an `#if` that only Doxygen's `PREDEFINED` makes true.
    """
    texts = {basename(was.file): (was.text, now.text) for was, now in pairs if was and now}

    def stays(symbol: ApiSymbol) -> bool:
        both = texts.get(basename(symbol.first.header or symbol.first.file or ""))
        if symbol.first.is_listed or symbol.key in other.symbols or not both:
            return True
        before, after = (list(_mentions(text, symbol.bare_name)) for text in both)
        return before != after or not (before or both[0] == both[1])

    return side._replace(symbols={key: one for key, one in side.symbols.items() if stays(one)})


def _mentions(text: str, name: str) -> Iterable[str]:
    """Yield each line that has a name, with the conditions that it lies under."""
    conditions: list[str] = []
    for line in text.split("\n") if name in text else ():
        code = tokens.without_comments(line).replace(" ", "") if "#" in line or name in line else ""
        if code.startswith("#if"):
            conditions.append(code)
        elif code.startswith(("#el", "#endif")) and conditions:
            conditions[-1:] = [conditions[-1] + code] * code.startswith("#el")
        elif name in code and (not name.isidentifier() or name in _WORD.findall(line)):
            yield "".join([*conditions, code])


def _has_pages(side: ApiSnapshot, header: ListedHeader) -> bool:
    name = basename(header.file)
    shown = (one for symbol in side.symbols.values() for one in symbol.overloads)
    return any(
        not one.from_listing and basename(one.header or one.file or "") == name for one in shown
    )


def _with_tags_of(old: ApiSnapshot, new: ApiSnapshot) -> ApiSnapshot:
    """Give each struct or enum of the old side the tag that its typedef has on the new."""
    tags, kept = dict[str, str](), list[ApiSymbol]()
    for alias in (one for one in new.symbols.values() if one.kind == "typedef"):
        was, now = _tagged_as(old, alias.qualified_name), _tagged_as(new, alias.qualified_name)
        if not (was and now and was.kind == now.kind and isinstance(was.first, ListedRef)):
            continue
        if was.first.is_tagless and (was.key == now.key or now.key not in old.symbols):
            kept.append(alias)
        elif (
            was.key in new.symbols
            or now.key in old.symbols
            or new.symbols.get((was.qualified_name, "typedef"))
        ):
            continue
        else:  # code may have written the tag, unless that is reserved
            kept += [alias, was][: 1 if was.name.startswith("_") else 2]
        tags[was.qualified_name] = now.qualified_name
    if not tags:
        return old

    def tagged(name: str | None) -> str | None:
        outer = next((one for one in names.outwards(name or "") if one in tags), None)
        return name and (tags[outer] + name.removeprefix(outer) if outer else name)

    symbols = {}
    for one in old.symbols.values():
        name = tagged(one.qualified_name) or ""
        own = names.split(name)[-1] if one.qualified_name in tags else one.name
        symbols[name, one.kind] = one._replace(
            qualified_name=name, name=own, scope=tagged(one.scope)
        )
    return old._replace(symbols=symbols | {one.key: one for one in kept})


def _tagged_as(side: ApiSnapshot, typedef: str) -> ApiSymbol | None:
    """Return the struct, union or enum beside a typedef that it names, or that has its name."""
    name, alias = typedef, side.symbols.get((typedef, "typedef"))
    if alias:
        aliased = alias.declared_type
        name = names.join(alias.scope or "", aliased.name) if aliased == Type(aliased.name) else ""
    found = (side.symbols.get((name, kind)) for kind in ("struct", "union", "enum"))
    return next(filter(None, found), None)
