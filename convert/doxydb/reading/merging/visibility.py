"""Decide which declarations of the listings are API, and why each of the others is not."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from doxydb.core.kinds import CLASS_LIKE_KINDS
from doxydb.core.model import Declared, Exposure, Listing, Target
from doxydb.reading.merging.matching import Rows, scope_of
from doxydb.syntax import names

_TYPE_KINDS = (*CLASS_LIKE_KINDS, "typedef", "concept")


class ShownOnPages(NamedTuple):
    """What the pages of a site show."""

    rows: Rows
    pages: Collection[Target]  # of classes and namespaces
    files: Collection[Listing]  # those that have a page, and on it no sign of a misreading
    has_uncommented: bool
    extract_all: bool | None


def classify(listings: Sequence[Listing], shown: ShownOnPages) -> None:
    """Set the visibility of each declaration, which its header may have lowered already."""
    decorations = {name for listing in listings for name in listing.used_decorations}
    internal: set[Declared] = set()
    for listing in listings:
        is_in_folder = names.is_internal_path(listing.file)
        filled = {one.parent for one in listing.declarations if one.ref}
        for one in (one for one in listing.declarations if one.visibility != "swallowed"):
            is_marked = one.visibility == "internal" or (
                one.kind == "macro" and one.name in decorations
            )
            if is_marked or _is_internal(one, is_in_folder, internal):
                internal.update([one] if one.kind == "namespace" or not _has_comment(one) else ())
            one.visibility = _by_pages(one, listing, shown, filled)
            if one.qualified_name.partition("::")[0] == "std" and not (
                one.is_class or one.facts.access
            ):
                one.visibility = "internal"  # which the standard library goes on declaring
    declarations = [one for listing in listings for one in listing.declarations]
    for one in internal - set(_named_by_api(declarations, internal)):
        one.visibility = "internal" if one.visibility in ("api", "unsure") else one.visibility


def _is_internal(declared: Declared, is_in_folder: bool, internal: set[Declared]) -> bool:
    if declared.parent in internal or (
        declared.parent is None and is_in_folder and declared.kind != "namespace"
    ):
        return True
    if declared.kind == "namespace":
        return (
            not declared.name or declared.name.lower() in names.INTERNAL or declared.name[0] == "_"
        )
    is_free = declared.parent is not None and declared.parent.kind == "namespace"
    is_special = declared.parent and names.is_constructor(declared.parent.name, declared.name)
    return (is_free and is_in_folder) or (declared.name.startswith("_") and not is_special)


def _has_comment(declared: Declared) -> bool:
    return bool(declared.ref and declared.ref.facts and declared.ref.facts.documented)


def _by_pages(
    declared: Declared, listing: Listing, shown: ShownOnPages, filled: set[Declared | None]
) -> Exposure:
    """Return what it means that the pages show a declaration, or that they do not."""
    parent = declared.parent
    if declared.facts.access == "private" or (parent and parent.visibility == "private"):
        return "private"
    if declared.ref or declared in filled:
        return "api"
    if declared.visibility == "hidden" or declared.kind == "incomplete":
        return "hidden"
    if parent and parent.visibility in ("hidden", "unsure") and parent.kind != "namespace":
        return parent.visibility
    if declared.kind == "namespace" and not declared.is_unnamed and not declared.facts.value:
        is_left_out = shown.extract_all and not shown.rows.has_scope(declared.qualified_name)
        return "hidden" if is_left_out and not declared.is_unseen else "api"
    if parent and parent.visibility == "hidden":
        return "hidden"
    if _is_never_shown(declared) or (parent and parent.kind == "enum" and parent in filled):
        return "api"
    outer = scope_of(declared)
    has_page = bool(outer.ref and outer.ref.target in shown.pages) if outer else False
    if not has_page and (outer or listing not in shown.files):
        return "api"
    return "hidden" if shown.has_uncommented else "unsure"


def _is_never_shown(declared: Declared) -> bool:
    """Return whether Doxygen leaves this out by itself, whatever its authors want."""
    parent = declared.parent
    if parent and parent.kind == "enum" and not parent.is_unnamed:
        return True
    in_class = parent.name if parent and parent.is_class else None
    if in_class and names.is_constructor_or_destructor(in_class, declared.name):
        return (declared.facts.signature or "").startswith(("()", "(void)"))
    is_file_static = bool(declared.facts.is_static) and in_class is None
    is_alias = declared.kind in ("using", "namespace")
    return is_file_static or is_alias or declared.is_unseen or declared.is_unnamed


def _named_by_api(declarations: list[Declared], internal: set[Declared]) -> Iterator[Declared]:
    """Yield the internal types that public API names or inherits, and their members."""
    types: dict[str, list[Declared]] = defaultdict(list)
    members: dict[Declared | None, list[Declared]] = defaultdict(list)
    for one in (one for one in declarations if one in internal):
        types[one.qualified_name] += [one] if one.kind in _TYPE_KINDS else []
        members[one.parent] += [] if one.name.startswith("_") and one.kind != "function" else [one]
    waiting = [one for one in declarations if one.visibility == "api" and one not in internal]
    for one in waiting if types else ():
        fresh = [found for name in _types_named(one) for found in types.pop(name, ())]
        fresh += members.pop(one, ()) if one in internal else ()
        waiting += (found for found in fresh if found.visibility == "api")
        yield from fresh


def _types_named(declared: Declared) -> Iterator[str]:
    """Yield each qualified name that a type in a declaration may have."""
    facts, outer = declared.facts, declared.parent
    bases = (base.name for base in declared.bases if base.access != "private")
    target = facts.value if declared.kind == "using" else None
    text = " ".join(filter(None, (facts.type, facts.signature, target, *bases)))
    scopes = names.outwards(outer.qualified_name if outer else "")
    return (names.join(scope, name) for name in names.QUALIFIED.findall(text) for scope in scopes)
