"""Names from the database itself, to show a visitor what can be entered."""

import re
from collections import Counter
from sqlite3 import Connection
from typing import NamedTuple

from doxydb.core import words
from doxydb.core.kinds import CLASS_KINDS
from doxydb.query import sites

_CANDIDATES = 200
_WORDS_OF_A_GOOD_NAME = 3
_WORDS_OF_A_PHRASE = 5
_WITH_PARAMETERS = """
    SELECT qualified_name FROM params
    CROSS JOIN refs ON refs.id = ref_id CROSS JOIN symbols ON symbols.id = symbol_id
    WHERE params.position = 0 AND qualified_name NOT GLOB '*[ (<]*'
"""


class ExampleName(NamedTuple):
    name: str
    qualified_name: str
    summary: str | None = None

    @property
    def words(self) -> list[str]:
        return [word for word in words.split(self.name) if word.isalnum()]


class Examples(NamedTuple):
    """None stands for what the site does not have."""

    scope: ExampleName | None  # the class that is linked to most, or else a namespace or enum
    member: ExampleName | None  # of that scope
    function: ExampleName | None  # that member if it is a function, else any other


def hints(db: Connection, site_id: int | None = None, prose: bool = False) -> list[tuple[str, str]]:
    """Return queries that find something in this database, each with what it shows."""
    scope, member, function = examples(db, site_id)
    found = []
    if function:
        found.append((max(function.words[-2:], key=len), "any part of a name"))
    if scope and member:
        found.append((f"{scope.name}::{member.name}", "in a scope; a dot or a space will do"))
        found.append((f"{scope.name}::", "everything in a scope"))
    if function and len(function.words) > 1:
        initials = "".join(word[0] for word in function.words)
        found.append((initials, f"initials, for {function.name}"))
    phrase = (function.summary or "").lower().split()[:_WORDS_OF_A_PHRASE] if function else []
    if prose and len(phrase) > 2:
        found.append((" ".join(phrase).rstrip(".,:;"), "words from the documentation"))
    return found


def examples(db: Connection, site_id: int | None = None) -> Examples:
    """Return examples from one site: by default the first that lists show."""
    site_id = site_id or next(iter(sites.site_names(db)), 0)
    best = db.execute(
        f"""
        SELECT id, name, qualified_name FROM scopes
        WHERE site_id = ? AND qualified_name NOT GLOB '*[ .<(]*'
            AND EXISTS (SELECT 1 FROM symbols WHERE scope_id = scopes.id)
        ORDER BY kind IN {CLASS_KINDS} DESC,
            (SELECT weight FROM search_weights AS own
                WHERE (own.name, own.symbol_id) = (scopes.name, scopes.symbol_id)) DESC,
            (SELECT count(*) FROM symbols WHERE scope_id = scopes.id) DESC, qualified_name
        LIMIT 1
        """,
        [site_id],
    ).fetchone()
    scope_id, scope = (best[0], ExampleName(*best[1:])) if best else (0, None)
    method = _telling(db, "scope_id = ? AND kind = 'function'", scope_id)
    member = method or _telling(db, "scope_id = ?", scope_id)
    function = method or _telling(db, "+site_id = ? AND kind = 'function'", site_id)
    return Examples(scope, member, function)


def parameter_examples(db: Connection) -> dict[str, str]:
    """Return a value for each parameter of the recipes, where the database has one."""

    def commonest(sql: str) -> str | None:
        ranked = f"SELECT * FROM ({sql} LIMIT 5000) GROUP BY 1 ORDER BY count(*) DESC, 1"
        return next((value for (value,) in db.execute(ranked)), None)

    scope, _, function = examples(db)
    new, old = next(iter(sites.previous_releases(db).items()), (None, None))
    prose = db.execute("SELECT brief FROM refs WHERE brief NOT NULL LIMIT ?", [_CANDIDATES])
    long_words = Counter(re.findall(r"\b[a-z]{6,}\b", " ".join(text for (text,) in prose)))
    values = {
        "scope": scope and scope.qualified_name,
        "name": commonest(f"{_WITH_PARAMETERS} AND description NOT NULL")
        or commonest(_WITH_PARAMETERS)
        or (function and function.qualified_name),
        "base": commonest("SELECT base_name FROM bases"),
        "type": commonest(
            "SELECT qualified_name FROM links JOIN symbols ON symbols.id = links.symbol_id"
            " JOIN refs ON refs.id = ref_id WHERE role = 'type' AND signature GLOB '(*'"
            " AND trim(type, ' &*') GLOB '*' || name AND EXISTS"
            " (SELECT 1 FROM links WHERE symbol_id = symbols.id AND role = 'parameter')"
        )
        or commonest("SELECT type FROM refs WHERE signature GLOB '(*' AND type != 'void'"),
        "words": max(long_words, key=long_words.__getitem__, default=None),
        "old": old,
        "new": new,
    }
    return {parameter: value for parameter, value in values.items() if value}


def _telling(db: Connection, where: str, value: int) -> ExampleName | None:
    """Return a plain, described name of a few words, to show what each search can find."""
    rows = db.execute(
        f"""
        SELECT name, qualified_name,
            (SELECT coalesce(first_sentence, brief) FROM refs WHERE symbol_id = symbols.id)
        FROM symbols WHERE {where} AND NOT external LIMIT ?
        """,
        [value, _CANDIDATES],
    )
    plain = [
        one
        for one in map(ExampleName._make, rows)
        if one.name.isidentifier() and one.name[0] != "_"
        if f"{one.name}::" not in one.qualified_name  # a constructor
    ]
    return min(
        plain,
        key=lambda one: (not one.summary, abs(len(one.words) - _WORDS_OF_A_GOOD_NAME)),
        default=None,
    )
