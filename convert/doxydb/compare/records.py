"""The result of a comparison."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from doxydb.compare.reasons import Impact, Reason
from doxydb.core.errors import DoxydbError
from doxydb.query.sites import SiteInfo

Status = Literal["added", "removed", "changed", "extended", "possibly changed", "altered"]
Gate = Literal["removed", "changed", "breaking", "binary"]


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

    def has(self, code: str) -> bool:
        return any(reason.code == code for reason in self.reasons)

    def fails(self, on: Gate) -> bool:
        statuses = {"removed": ("removed",), "changed": ("removed", "changed")}.get(on, ())
        impacts = {"breaking": ("breaking",), "binary": ("breaking", "binary")}.get(on, ())
        return not self.accepted and (self.status in statuses or self.impact in impacts)

    def as_json(self) -> dict[str, Any]:
        fields = {name: getattr(self, name) for name in self.__dataclass_fields__}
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

    def changes(self) -> Iterator[Change]:
        yield from (*self.removed, *self.changed, *self.added)

    def fails(self, on: Gate) -> bool:
        """Whether any change that is not accepted meets this condition of `--fail-on`."""
        if on not in get_args(Gate):
            raise DoxydbError(
                f"a diff cannot fail on {on}; choose removed, changed, breaking or binary"
            )
        for side, site in ("old", self.old), ("new", self.new):
            if site.errors:
                raise DoxydbError(
                    f"there is no verdict, since part of the {side} site's index could not be read;"
                    " `doxydb convert` on it lists the problems"
                )
        return any(change.fails(on) for change in self.changes())

    def as_json(self) -> dict[str, list[dict[str, Any]]]:
        lists = {"added": self.added, "removed": self.removed, "changed": self.changed}
        return {key: [change.as_json() for change in changes] for key, changes in lists.items()}
