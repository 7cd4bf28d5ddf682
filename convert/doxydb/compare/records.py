"""The result of a comparison."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, Literal, NamedTuple, get_args

from doxydb.compare.bumps import BUMPS, Bump, promised
from doxydb.compare.rules.reasons import Impact, Reason
from doxydb.core.errors import DoxydbError
from doxydb.core.kinds import CODE_KINDS, TITLE_KINDS
from doxydb.query.losses import no_verdict
from doxydb.query.sites import SiteInfo
from doxydb.syntax import names

Status = Literal["added", "removed", "changed", "extended", "possibly changed", "altered"]
Gate = Literal["removed", "changed", "breaking", "binary", "version"]
_Parent = tuple[Status, str, bool]  # with the qualified name, and whether that is a title


class Use(NamedTuple):
    """A line of a user's code."""

    file: str
    line: int


@dataclass(frozen=True, slots=True)
class Change:
    """One symbol that differs. `old` and `new` hold the declarations that one side alone has.

    `status` says what happened to the text: "changed" means that a known declaration is gone or
    differs; "extended", that overloads were only added; "possibly changed", that an anchor moved
    and the declaration is not known; "altered", that something else differs, such as a value.
    `impact` is the worst of the `reasons`, and says what happens to code that uses the symbol.
    """

    status: Status
    qualified_name: str
    kind: str
    name: str
    scope: str | None
    url: str | None
    old: tuple[str, ...] = ()
    new: tuple[str, ...] = ()
    impact: Impact = "unknown"
    reasons: tuple[Reason, ...] = ()
    accept: str = ""  # the line that accepts just this change
    accepted: bool = False
    declarations: tuple[str, ...] = ()  # all that it has now, or had last
    summary: str | None = None
    deprecation: str | None = None
    header: str | None = None  # where the new side declares it, or the old one if it is gone
    line: int | None = None
    successor: str | None = None  # the qualified name to use in place of one that is gone
    uses: tuple[Use, ...] = ()  # with `used_by`

    @property
    def bump(self) -> Bump:
        if self.impact == "breaking":
            return "major"
        is_news = any(map(self.has, ("added", "overload-added", "deprecated")))
        is_news |= self.status == "added" and not self.has("not-api")
        return "minor" if is_news or self.impact == "binary" else "patch"

    @property
    def as_parent(self) -> _Parent | None:
        """What this is to the members that came or went with it; None if it has none."""
        has_members = self.kind in (*CODE_KINDS, "page", "group")
        is_whole = has_members and self.status in ("added", "removed")
        return (self.status, self.qualified_name, self.kind in TITLE_KINDS) if is_whole else None

    @property
    def parents(self) -> list[_Parent]:
        """What this may have come or gone with, outermost first."""
        scopes = accumulate(names.split(self.scope or ""), names.join)
        return [(self.status, scope, self.kind in TITLE_KINDS) for scope in scopes]

    def has(self, code: str) -> bool:
        return any(reason.code == code for reason in self.reasons)

    def fails(self, on: Gate) -> bool:
        statuses = {"removed": ("removed",), "changed": ("removed", "changed")}.get(on, ())
        impacts = {"breaking": ("breaking",), "binary": ("breaking", "binary")}.get(on, ())
        return not self.accepted and (self.status in statuses or self.impact in impacts)

    def as_json(self) -> dict[str, Any]:
        fields = {name: getattr(self, name) for name in self.__dataclass_fields__}
        if uses := fields.pop("uses"):
            fields["uses"] = [one._asdict() for one in uses]
        return fields | {"reasons": [{"code": r.code, "message": r.message} for r in self.reasons]}


@dataclass(frozen=True, slots=True)
class Diff:
    """The changes between two sites, each list in the order of qualified names."""

    old: SiteInfo
    new: SiteInfo
    added: tuple[Change, ...]
    removed: tuple[Change, ...]
    changed: tuple[Change, ...]
    # What could not be read or compared, and what matched nothing.
    warnings: list[str] = field(default_factory=list, compare=False)
    basis: str = ""  # what the comparison could see, in a sentence or two
    unread: tuple[str, ...] = ()  # what could not be read of each side, in words
    allow_unread: bool = False
    bump: Bump = "patch"  # the step in the version that the changes need, accepted or not

    def changes(self) -> Iterator[Change]:
        yield from (*self.removed, *self.changed, *self.added)

    def fails(self, on: Gate) -> bool:
        """Return whether any change that is not accepted meets this condition of `--fail-on`.

        Raises DoxydbError if what the condition needs was not read, unless `allow_unread`.
        """
        failing = self.failing(on)
        if on == "version":
            allowed = promised(self.old.release, self.new.release)
            return BUMPS.index(self.bump) > BUMPS.index(allowed)
        return bool(failing)

    def failing(self, on: Gate) -> list[Change]:
        """Return the changes that meet a condition. Raises DoxydbError as `fails` does."""
        if on not in get_args(Gate):
            raise DoxydbError(
                f"a diff cannot fail on {on}; choose one of {', '.join(get_args(Gate))}"
            )
        sites = {} if on in ("removed", "changed") else {"old": self.old, "new": self.new}
        bare = [side for side, site in sites.items() if not (site.has_pages or site.has_tagfile)]
        who = "neither site has" if bare[1:] else f"the {''.join(bare)} site has no"
        causes = [f"{who} pages to show its declarations"] if bare else self.unread
        if causes and not self.allow_unread:
            raise no_verdict(causes)
        return [change for change in self.changes() if change.fails(on)]

    def as_json(self) -> dict[str, Any]:
        lists = {"added": self.added, "removed": self.removed, "changed": self.changed}
        items = {key: [change.as_json() for change in changes] for key, changes in lists.items()}
        return {"bump": self.bump, **items}


def needed_bump(changes: Iterable[Change]) -> Bump:
    return max((change.bump for change in changes), key=BUMPS.index, default="patch")
