"""A header that is deleted, or that no longer includes another."""

from collections.abc import Iterator

from doxydb.compare.declared.comparison import Comparison
from doxydb.compare.declared.headers import ListedHeader
from doxydb.compare.rules.reasons import Reason, reason
from doxydb.syntax.names import is_internal_path


def header_reasons(sides: Comparison) -> Iterator[tuple[ListedHeader, bool, Reason]]:
    """Yield each header that breaks code, whether it is gone, and why."""
    before, after = sides.old.includes, sides.new.includes
    for was, now in sides.headers:
        if was is None or (is_internal_path(was.file) and not any(was.api)):
            continue
        if now is None:
            if any(any(one.api) for one in before.reached(was)):
                yield was, True, reason("header-removed")
        elif not any(was.api) and (
            lost := _no_longer_reached(sides, before.reached(was), after.reached(now))
        ):
            yield now, False, reason("include-removed", header=lost[0], name=lost[1])


def _no_longer_reached(
    sides: Comparison, before: list[ListedHeader], after: list[ListedHeader]
) -> tuple[str, str] | None:
    """Return a header and a name of the API that is still there, but in none of some headers."""
    reached = {one.qualified_name for header in after for one in header.declarations}
    lost = (
        (header.name, one.qualified_name)
        for header in before
        for one in header.api
        if one.qualified_name not in reached
        if any(still.first.is_listed for still in sides.new.at(one.qualified_name))
    )
    return next(lost, None)
