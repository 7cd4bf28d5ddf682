"""The rules get whatever Doxygen made of a header, and in any amount."""

import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import doxydb
from doxydb.compare.declared.snapshot import read_snapshot
from doxydb.compare.diffs import compare
from doxydb.compare.reports.formats import REPORTS, as_annotations
from doxydb.store.database import open_readonly

WORDS = (
    "( ) ( ) < > [ ] , , = * & && :: ... -> \" ' 0 1 T auto const int void class template requires "
    "noexcept throws delete operator enable_if_t std::function std::optional Gate Box self / <<"
)
TEXTS = st.lists(st.sampled_from(WORDS.split()), max_size=8).map(" ".join)


@pytest.fixture(scope="module")
def surfaces(specimen):
    def read(setup):
        with open_readonly(specimen.db(setup, pages=True)) as db:
            return read_snapshot(db, 1)

    return [read(setup) for setup in ("weir", "java", "csharp", "python")]


@settings(max_examples=30)
@given(TEXTS, TEXTS, TEXTS, TEXTS)
def test_any_declarations_can_be_compared_and_reported(surfaces, type_, listed, template, value):
    """With others, in both directions, and with themselves as no change."""
    fields = {"type": type_, "template": f"template<{template}>", "value": value}
    for surface in surfaces:
        symbols = {
            key: symbol._replace(
                overloads=[replace(symbol.first, signature=f"({listed}) {value}", **fields)]
            )
            for key, symbol in surface.symbols.items()
        }
        odd = surface._replace(symbols=symbols)
        assert list(compare(odd, odd).changes()) == []
        for diff in compare(surface, odd), compare(odd, surface):
            assert all(report(diff) for report in (*REPORTS.values(), as_annotations))


@pytest.mark.parametrize(
    "header",
    [
        "typedef B A;\ntypedef A B;\nvoid f({} a);",
        "struct A: B {{}};\nstruct B: A {{ A a; {} b; }};",
        "#define A B\n#define B A\nenum E {{ X = A, Y = sizeof({}) }};",
    ],
)
def test_circles_end(site, header):
    """Aliases, bases and macros may name one another."""
    sides = (site(header.format(name), "EXTRACT_ALL=YES") for name in ("A", "int"))
    assert doxydb.diff(*sides).changed


def test_ten_thousand_overloads_of_one_name(site, db):
    """Each is paired with its equal, and none is tried against all the others."""
    html = site("void f(int a);", "EXTRACT_ALL=YES")
    for release in "12":
        doxydb.convert(db, html, release=release)
    with closing(sqlite3.connect(db)) as rows, rows:
        rows.execute(
            """
            WITH RECURSIVE numbers (n)
                AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 10000)
            INSERT INTO refs (symbol_id, has_details, type, signature, path, external, link_type)
            SELECT symbol_id, 1, 'void', printf('(T%d a%s)', n, release),
                printf('a.html#a%s%031d', release, n), 0, 'relative'
            FROM numbers, api WHERE name = 'f'
            """
        )
    (change,) = doxydb.diff(db, db, old_site="Pond@1", new_site="Pond@2").changed
    assert (change.status, len(change.old), len(change.new)) == ("changed", 10_000, 10_000)
    assert Counter(reason.code for reason in change.reasons) == {"parameter-renamed": 10_000}
