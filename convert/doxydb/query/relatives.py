"""The symbols that another has to do with: subclasses, overriders, and what uses a type."""

from dataclasses import dataclass
from sqlite3 import Connection
from typing import Literal

from doxydb.query.symbols import NAME_COLUMNS, Name

MOST_USES = 30


@dataclass(frozen=True, slots=True)
class Uses:
    """How many functions use a type, and the first few of them."""

    total: int = 0
    first: tuple[Name, ...] = ()


def name_of(db: Connection, symbol_id: int) -> Name:
    row = db.execute(f"SELECT {NAME_COLUMNS} FROM symbols WHERE id = ?", [symbol_id]).fetchone()
    return Name(*row)


def subclasses(db: Connection, class_id: int) -> tuple[Name, ...]:
    rows = db.execute(
        f"SELECT {NAME_COLUMNS} FROM symbols"
        " WHERE id IN (SELECT symbol_id FROM bases WHERE base_id = ?) ORDER BY qualified_name",
        [class_id],
    )
    return tuple(Name(*row) for row in rows)


def overriders(db: Connection, function_id: int) -> tuple[Name, ...]:
    return _across_overrides(db, "links", "refs", function_id)


def overridden(db: Connection, function_id: int) -> tuple[Name, ...]:
    return _across_overrides(db, "refs", "links", function_id)


def _across_overrides(db: Connection, wanted: str, known: str, id_: int) -> tuple[Name, ...]:
    rows = db.execute(
        f"""
        SELECT {NAME_COLUMNS} FROM symbols WHERE id IN (
            SELECT {wanted}.symbol_id FROM links JOIN refs ON refs.id = ref_id
            WHERE {known}.symbol_id = ? AND role = 'overrider'
        ) ORDER BY qualified_name
        """,
        [id_],
    )
    return tuple(Name(*row) for row in rows)


def uses(db: Connection, type_id: int, role: Literal["parameter", "type"]) -> Uses:
    """Return the functions that take or return a type, but for its own members.

    Those with a comment come first, and then those nearest to the global scope.
    """
    rows = db.execute(
        """
        SELECT symbols.id, count(*) OVER () FROM (
            SELECT refs.symbol_id, max(refs.documented) AS documented
            FROM links CROSS JOIN refs ON refs.id = ref_id
            WHERE links.symbol_id = :type AND role = :role GROUP BY refs.symbol_id
        ) CROSS JOIN symbols ON symbols.id = symbol_id
        WHERE kind IN ('function', 'friend')
            AND coalesce(scope_id, 0) NOT IN (SELECT id FROM scopes WHERE symbol_id = :type)
        ORDER BY documented DESC, length(qualified_name) - length(name), qualified_name
        LIMIT :most
        """,
        {"type": type_id, "role": role, "most": MOST_USES},
    ).fetchall()
    return Uses(rows[0][1], tuple(name_of(db, id_) for id_, _ in rows)) if rows else Uses()
