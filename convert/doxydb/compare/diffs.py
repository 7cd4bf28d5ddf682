"""Compare two sites, and give of the changes what was asked for."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from doxydb.compare import caveats
from doxydb.compare.acceptance import Acceptance
from doxydb.compare.changes import all_changes, header_of
from doxydb.compare.declared.comparison import Comparison
from doxydb.compare.declared.snapshot import ApiSnapshot
from doxydb.compare.records import Change, Diff, Gate, needed_bump
from doxydb.compare.uses import UserCode
from doxydb.query.exclusions import Exclusions


class DiffOptions(NamedTuple):
    """As the arguments of `doxydb.diff`, with their files read."""

    exclude: Sequence[str] = ()
    include: Sequence[str] = ()
    accept: Acceptance | None = None
    update_accept: Gate | None = None
    used_by: Mapping[str, str] | None = None  # the text of each file, by its path
    allow_unread: bool = False
    paths: Mapping[str, str] = {}  # where each header lies in its repository


def compare(old: ApiSnapshot, new: ApiSnapshot, options: DiffOptions | None = None) -> Diff:
    options = options or DiffOptions()
    sides, exclusions = Comparison(old, new), Exclusions(options.exclude)
    found = [_placed(one, options.paths) for one in all_changes(sides)]
    if options.accept and options.update_accept:
        unaccepted = _diff(sides, _kept(found, exclusions), options)
        options.accept.update(found, unaccepted.failing(options.update_accept))
    found, stale = options.accept.apply(found) if options.accept else (found, [])
    diff = _diff(sides, _kept(found, exclusions), options)
    diff.warnings.extend([*exclusions.warnings(_names(old, new, options.paths)), *stale])
    if options.used_by is None:
        return diff
    code = UserCode(options.used_by, sides)
    felt = (one for one in diff.changes() if one.impact != "compatible" or one.has("deprecated"))
    used = [replace(one, uses=uses) for one in felt if (uses := code.uses(one))]
    basis = f"{diff.basis} Only what the code may touch is listed."
    return replace(_diff(sides, used, options), warnings=diff.warnings, bump=diff.bump, basis=basis)


def _diff(sides: Comparison, found: list[Change], options: DiffOptions) -> Diff:
    removed = tuple(one for one in found if one.status == "removed")
    return Diff(
        sides.old.site,
        sides.new.site,
        added=tuple(one for one in found if one.status == "added"),
        removed=removed,
        changed=tuple(one for one in found if one.status not in ("added", "removed")),
        warnings=list(caveats.warnings(sides, has_removals=bool(removed))),
        basis=caveats.basis(sides, has_removals=bool(removed)),
        unread=tuple(caveats.unread(sides)),
        allow_unread=options.allow_unread,
        bump=needed_bump(found),
    )


def _kept(found: list[Change], exclusions: Exclusions) -> list[Change]:
    return [one for one in found if not exclusions.cover(one.qualified_name, one.header)]


def _placed(change: Change, paths: Mapping[str, str]) -> Change:
    path = paths.get(change.header or "")
    return replace(change, header=path) if path else change


def _names(
    old: ApiSnapshot, new: ApiSnapshot, paths: Mapping[str, str]
) -> Iterator[tuple[str, str | None]]:
    for side in old, new:
        for header in side.headers:
            yield header.name, paths.get(header.name, header.name)
            yield from ((one.qualified_name, None) for one in header.declarations)
        yield from ((one.qualified_name, header_of(one)) for one in side.symbols.values())
