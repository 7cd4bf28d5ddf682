"""Read a site's headers and their declarations from the database."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import fields
from sqlite3 import Connection
from typing import Any

from doxydb.compare.declared.headers import ListedHeader
from doxydb.compare.declared.refs import ComparedRef, ListedRef
from doxydb.query.sites import SiteInfo
from doxydb.query.symbols import BaseClass
from doxydb.store.database import records

_LISTED = """
    SELECT own.*, nullif(outer_.qualified_name, '') AS scope
    FROM listings JOIN listing_declarations AS own ON own.listing_id = listings.id
    LEFT JOIN listing_declarations AS outer_ ON outer_.id = own.parent_id
    WHERE site_id = :site AND ({}) ORDER BY own.id
"""
# The declarations of some names, and all that lie in the same class or enum.
_AROUND = """
    own.id IN (
        WITH named AS (
            SELECT id, listing_id, kind, parent_id FROM listing_declarations
            WHERE qualified_name IN (SELECT value FROM json_each(:names))
        )
        SELECT id FROM named UNION SELECT parent_id FROM named
        UNION SELECT inner_.id FROM named
        CROSS JOIN listing_declarations AS inner_ USING (listing_id)
        WHERE named.kind != 'namespace' AND inner_.parent_id = named.id
    )
"""
_OF_THE_PAGES = ("summary", "documented", "symbol_id")
_FIELDS = [field.name for field in fields(ListedRef)]


def read_headers(
    db: Connection,
    site_id: int,
    site: SiteInfo,
    refs: Iterable[ComparedRef],
    only: list[str] | None = None,
) -> list[ListedHeader]:
    """Return all headers; or, less their text, as much of them as is around `only` some names."""
    if not site.has_listings:
        return []
    wanted = {"site": site_id, "names": json.dumps(only)}
    rows = defaultdict(list)
    for row in records(db, _LISTED.format(_AROUND if only else "1"), wanted):
        rows[row["listing_id"]].append(row)
    shown, headers = {ref.ref_id: ref for ref in refs}, []
    for id_, file, header, path, includes, unparsed, text in db.execute(
        "SELECT id, file, header, path, includes, unparsed, iif(?, '', text)"
        " FROM listings WHERE site_id = ?",
        [bool(only), site_id],
    ):
        url = f"{site.base_url.rstrip('/')}/{path}" if site.base_url else path
        own = ListedHeader(file, header, path, url, text, json.loads(includes), unparsed, [])
        _number(rows[id_])
        own.declarations.extend(_ref(row, own, shown.get(row["ref_id"])) for row in rows[id_])
        headers.append(own)
    return headers


def _number(rows: list[dict[str, Any]]) -> None:
    """Give each field and virtual function its place in its class. A union's fields share one."""
    by_id = {row["id"]: row for row in rows}

    def unnamed_around(row: dict[str, Any]) -> Iterator[dict[str, Any]]:
        while (outer := by_id.get(row["parent_id"])) and outer["kind"] in ("struct", "union"):
            yield outer
            if outer["name"]:
                return
            row = outer

    places: dict[tuple[str, str], dict[int, int]] = defaultdict(dict)
    for row in rows:
        if row["is_virtual"] or (row["kind"] == "variable" and row["is_static"] == 0):
            unions = [one["id"] for one in unnamed_around(row) if one["kind"] == "union"]
            taken = places[row["scope"], row["kind"]]
            row["position"] = taken.setdefault(unions[-1] if unions else row["id"], len(taken))


def _ref(row: dict[str, Any], header: ListedHeader, shown: ComparedRef | None) -> ListedRef:
    line = f"#l{row['line']:05}"
    bases = json.loads(row["bases"]) if row["bases"] else ()
    row |= {name: getattr(shown, name, None) for name in _OF_THE_PAGES}
    row |= {name: row[name] or "" for name in ("signature", "template", "specifiers")}
    row |= {
        "shown": shown,
        "brought_from": None,
        "path": shown.path if shown else header.path + line,
        "url": shown.url if shown else f"{header.url}{line}",
        "from_listing": shown is None or shown.from_listing,
        "file": header.file,
        "header": None if row["kind"] == "namespace" else header.header,
        "deprecated": bool(row["deprecated"] or (shown and shown.deprecated)),
        "deprecation": (shown and shown.deprecation) or row["deprecation"],
        "type": None if row["has_unnamed_type"] else row["type"],
        "enum_id": {"enum": row["id"], "enumvalue": row["parent_id"]}.get(row["kind"]),
        "bases": tuple(BaseClass(name, access, virtual, None) for name, access, virtual in bases),
    }
    return ListedRef(**{name: row[name] for name in _FIELDS})
