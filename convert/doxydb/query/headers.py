"""A header's text, with the symbols that it declares and the types that it names."""

import json
import re
from collections import defaultdict
from sqlite3 import Connection
from typing import NamedTuple

from doxydb.query.lookup import TYPE_KINDS
from doxydb.query.symbols import NAME_COLUMNS, Name


class HeaderText(NamedTuple):
    site: str
    file: str
    text: str
    declared: dict[int, list[Name]]  # by line
    types: list[Name]


def find_header(db: Connection, site_ids: list[int], name: str) -> HeaderText | None:
    """Return the header of a path, or of what to include, from the first site that has one."""
    rows = db.execute(
        """
        SELECT listings.id, site_id, sites.name, file, text FROM json_each(:sites) AS wanted
        CROSS JOIN listings ON site_id = wanted.value JOIN sites ON sites.id = site_id
        WHERE :name IN (file, header, listings.path)
            OR substr(file, -length(:name) - 1) = '/' || :name
        ORDER BY wanted.key, header != :name, length(file) LIMIT 1
        """,
        {"sites": json.dumps(site_ids), "name": name},
    )
    for id_, site_id, site, file, text in rows.fetchall():
        declared = defaultdict(list)
        for line, *symbol in db.execute(
            f"SELECT line, {NAME_COLUMNS} FROM listing_declarations AS own"
            " JOIN refs AS shown ON shown.id = own.ref_id"
            " JOIN symbols ON symbols.id = shown.symbol_id WHERE listing_id = ?",
            [id_],
        ):
            declared[line].append(Name(*symbol))
        types = db.execute(
            f"SELECT {NAME_COLUMNS} FROM symbols WHERE name IN (SELECT value FROM json_each(?))"
            " AND +site_id = ? AND +kind IN (SELECT value FROM json_each(?))",
            [
                json.dumps([*set(re.findall(r"\w+", text))]),
                site_id,
                json.dumps([*TYPE_KINDS, "macro"]),
            ],
        )
        return HeaderText(site, file, text, declared, [Name(*row) for row in types])
    return None


def headers_of(db: Connection, symbol_id: int) -> dict[str, str]:
    """Return the listed headers that declare a symbol, or that it is, by their base names."""
    rows = db.execute(
        """
        SELECT file FROM symbols
        CROSS JOIN listing_declarations AS own USING (qualified_name)
        JOIN listings ON listings.id = listing_id AND listings.site_id = symbols.site_id
        WHERE symbols.id = :id
        UNION SELECT file FROM symbols JOIN listings USING (site_id)
        JOIN refs ON symbol_id = symbols.id AND refs.header = listings.header
        WHERE symbols.id = :id AND kind = 'file'
        """,
        {"id": symbol_id},
    )
    return {file.rpartition("/")[2]: file for (file,) in rows}
