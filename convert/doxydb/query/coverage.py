"""The share of a site's public API that has a comment."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from sqlite3 import Connection
from typing import Any

from doxydb.core.errors import DoxydbError
from doxydb.core.kinds import CLASS_KINDS, TITLE_KINDS
from doxydb.query.exclusions import Exclusions
from doxydb.query.losses import Losses, named, no_verdict
from doxydb.query.sites import SiteInfo, site_info
from doxydb.query.symbols import ApiRow, api_rows

_NOT_CODE = (*TITLE_KINDS, "file")


@dataclass(frozen=True, slots=True)
class Share:
    """How many declarations there are, and how many of them have a comment."""

    documented: int
    total: int

    @property
    def percent(self) -> float:
        return 100 * self.documented / self.total if self.total else 100.0


@dataclass(frozen=True, slots=True)
class Uncommented:
    """A public declaration with no comment."""

    qualified_name: str
    kind: str
    signature: str | None
    header: str | None
    url: str | None


@dataclass(frozen=True, slots=True)
class Coverage(Share):
    """The share of a whole site, and of its parts. In `by_header`, "" stands for no header."""

    site: str
    by_kind: dict[str, Share]
    by_header: dict[str, Share]
    missing: tuple[Uncommented, ...]
    warnings: tuple[str, ...]
    unread: tuple[str, ...] = ()  # what could not be read, in words
    allow_unread: bool = False
    unknown: int = 0  # those that only a listing declares, and that may have a comment

    def fails(self, under: float) -> bool:
        """Return whether the share is below a percentage, as `--fail-under` does.

        Raises DoxydbError if part of the site was not read, unless `allow_unread`.
        """
        if self.unread and not self.allow_unread:
            raise no_verdict(self.unread)
        return not self.percent >= under

    def as_json(self) -> dict[str, Any]:
        return {"site": self.site, "percent": self.percent} | asdict(self)


def read_coverage(
    db: Connection, site_id: int, exclude: Iterable[str], allow_unread: bool
) -> Coverage:
    site = site_info(db, site_id)
    if not site.has_docs:
        raise DoxydbError(
            f"{site.name} was read without its uncommented members, so its coverage is not known; "
            "convert it again with --pages"
        )
    exclusions = Exclusions(exclude)
    everything = _declarations(db, site)
    rows = [
        row for row in _public(everything) if not exclusions.cover(row.qualified_name, row.header)
    ]
    unknown = sum(row.documented is None for row in rows)
    rows = [row for row in rows if row.documented is not None]
    # The members that an incomplete page lacks are in the index, so they have a comment.
    lost = [one for one in Losses(db, site_id).problems if one.code != "incomplete-page"]
    unread = [f"{named(lost)} of {site.name} could not be read"] if lost else []
    warnings = [
        *(f"{cause}, and is not counted" for cause in unread),
        *_warnings(site, everything, _leaves_nothing_out(db, site_id)),
        *exclusions.warnings((row.qualified_name, row.header) for row in everything),
    ]
    return Coverage(
        documented=sum(bool(row.documented) for row in rows),
        total=len(rows),
        site=site.name,
        by_kind=_shares(rows, lambda row: row.kind),
        by_header=_shares(rows, lambda row: row.header or ""),
        missing=tuple(
            Uncommented(row.qualified_name, row.kind, row.signature, row.header, row.url)
            for row in rows
            if not row.documented
        ),
        warnings=tuple(warnings),
        unread=tuple(unread),
        allow_unread=allow_unread,
        unknown=unknown,
    )


def _declarations(db: Connection, site: SiteInfo) -> list[ApiRow]:
    """Return each overload once, however many places declare it. A comment at any counts."""
    where = """
        site = :site AND NOT external AND (documented NOT NULL OR from_listing)
        GROUP BY qualified_name, kind, signature, template
    """
    columns = {"header": "coalesce(header, file)", "documented": "max(documented)"}
    rows = api_rows(db, ApiRow, where, {"site": site.name}, **columns)
    return [row for row in rows if row.kind not in _NOT_CODE]


def _public(rows: list[ApiRow]) -> Iterable[ApiRow]:
    """Leave out what is not public, with all that is inside it. Rows come outermost first."""
    closed: set[str | None] = set()
    for row in rows:
        if row.access in (None, "public") and row.scope not in closed:
            # `friend class Tester` declares nothing of this class's API.
            if row.kind != "friend" or row.signature:
                yield row
        elif row.kind in (*CLASS_KINDS, "enum"):
            closed.add(row.qualified_name)


def _shares(rows: list[ApiRow], key: Callable[[ApiRow], str]) -> dict[str, Share]:
    totals = Counter(map(key, rows))
    documented = Counter(key(row) for row in rows if row.documented)
    return {name: Share(documented[name], totals[name]) for name in sorted(totals)}


def _leaves_nothing_out(db: Connection, site_id: int) -> bool:
    """Return whether a site's listings show that its pages hide nothing for want of a comment."""
    (is_whole,) = db.execute(
        """
        SELECT has_listings AND NOT EXISTS (
            SELECT 1 FROM listings JOIN listing_declarations ON listing_id = listings.id
            WHERE site_id = :site AND visibility = 'unsure'
        ) FROM sites WHERE id = :site
        """,
        {"site": site_id},
    ).fetchone()
    return bool(is_whole)


def _warnings(site: SiteInfo, rows: list[ApiRow], is_whole: bool) -> Iterable[str]:
    if site.extract_all or is_whole:
        return
    if site.has_listings or all(
        row.documented for row in rows if row.kind not in (*CLASS_KINDS, "namespace", "enumvalue")
    ):
        yield (
            f"{site.name} shows no uncommented member. If it hides them (HIDE_UNDOC_MEMBERS), "
            "the true share is lower"
        )
    else:
        yield (
            f"{site.name} was built without EXTRACT_ALL, so what is inside an uncommented class, "
            "namespace or file is not counted"
        )
