"""What a comparison could see, and what it could not, in words."""

from collections.abc import Iterator

from doxydb.compare.declared.comparison import Comparison, Release
from doxydb.compare.declared.index import ApiIndex
from doxydb.core.errors import Problem
from doxydb.core.printable import some_of
from doxydb.query.losses import named

_MOST_NAMED = 3


def basis(sides: Comparison, *, has_removals: bool) -> str:
    old, new = sides.old.site, sides.new.site
    old_is_read, new_is_read = (site.has_pages or site.has_tagfile for site in (old, new))
    if not (old_is_read and new_is_read):
        side = "old" if old_is_read else "new"
        how = (
            f"with pages on the {side} side only" if old_is_read or new_is_read else "without pages"
        )
        return f"Read {how}, so types and most signatures are not compared."
    if sides.old.headers and sides.new.headers:
        return "Read with listings on both sides, so all that their headers declare is compared."
    source = "pages" if old.has_pages and new.has_pages else "pages or a tag file"
    read = f"Read with {source} on both sides, so signatures and types are compared."
    may_hide = (
        sides.old.visibility.may_hide_uncommented and sides.new.visibility.may_hide_uncommented
    )
    if may_hide and not has_removals:  # or else it is a warning
        read += " Neither site shows an uncommented member, so any that they hide are not compared."
    return read


def unread(sides: Comparison) -> Iterator[str]:
    """Say what could not be read of each side."""
    for side in sides.old, sides.new:
        if lost := [one for one in side.losses.problems if not _is_shared(one, side)]:
            yield f"{named(lost)} of the {side.visibility.side} site could not be read"
    if sides.unparsed:
        files = some_of([one.name for one in sides.unparsed], _MOST_NAMED)
        yield f"{files} changed, could not be parsed and has no pages"


def _is_shared(problem: Problem, side: Release) -> bool:
    """Return whether both sides lack the same, in a way that leaves them fit to compare."""
    if problem.code == "incomplete-page":
        # Doxygen indexes a few members that it never shows, such as a macro taken for a function.
        unshown = {name for name, page in _unshown(side) if page == problem.file}
        return not side.site.has_docs or unshown <= {name for name, _ in _unshown(side.other)}
    return problem.code == "missing-page" and not problem.file and not side.other.site.has_pages


def _unshown(side: ApiIndex) -> Iterator[tuple[str, str]]:
    """Yield the name and the page of each member that no page declares."""
    for symbol in side.symbols.values():
        unread = (one for one in symbol.overloads if one.documented is None)
        yield from ((symbol.name, one.path.partition("#")[0]) for one in unread)


def warnings(sides: Comparison, *, has_removals: bool) -> Iterator[str]:
    for cause in unread(sides):
        yield f"{cause}, so what changed there may be missed or misjudged"
    unlike = [*sides.old.visibility.warnings(), *sides.new.visibility.warnings()]
    yield from unlike
    if has_removals and not unlike and sides.new.visibility.may_hide_uncommented:
        yield (
            "the new site shows no uncommented member; if it hides them (HIDE_UNDOC_MEMBERS), "
            "a deleted comment looks like a removal"
        )
