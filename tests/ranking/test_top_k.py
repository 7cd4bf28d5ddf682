"""The quick search gives what ranking every symbol gives, whatever the limit."""

import random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from doxydb.ranking import rules, top_k
from doxydb.ranking.candidates import all_parents, candidates
from doxydb.ranking.selection import Selection
from doxydb.store.database import open_readonly
from tests.support.library import Library

WORDS = ["get", "set", "deriv", "dp", "mat", "matrix", "at", "area", "class", "2", "größe", "水"]


def made_up(seed):
    rng, library = random.Random(seed), Library()

    def name():
        parts = rng.choices(WORDS, k=rng.choice((1, 2, 2, 3)))
        camel = parts[0] + "".join(map(str.title, parts[1:]))
        return rng.choice((camel, camel, camel.title(), "_".join(parts), f"_{camel}"))

    def add(qualified_name, kind):
        linked = [known for known, _ in list(library.refs)[:60]]
        library.add(
            qualified_name,
            kind,
            documented=rng.choice((True, True, False, None)),
            external=rng.random() < 0.05,
            links=[(other, "text") for other in rng.sample(linked, min(len(linked), 1))],
        )

    add("cv", "namespace")
    add("cv::mat", "namespace")
    classes = []
    while len(classes) < 330:
        if (new := f"{rng.choice(('cv', 'cv::mat'))}::{name()}") not in [*classes, "cv::mat"]:
            add(new, "class")
            add(f"{new}::{rng.choice((name(), name(), new.rpartition('::')[2]))}", "function")
            add(rng.choice(("cv::", "", f"{new}::")) + name(), rng.choice(("function", "variable")))
            if classes and rng.random() < 0.5:
                library.derive(new, rng.choice(classes))
            classes.append(new)
    for _ in range(10):
        add(f"cv/{name()}/{name()}.h", "file")
        add(title := f"{name()} {name()}", "page")
        add(f"{title}::{name()}", "section")
    return library


class World:
    def __init__(self, db):
        self.db = db
        self.selections = [Selection([2, 1]), Selection([1]), Selection([2], "variable")]
        self.everything = [[row for _, row in candidates(db, each)] for each in self.selections]
        self.parents = [all_parents(db, each) for each in self.selections]


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    path = tmp_path_factory.mktemp("world") / "api.db"
    made_up(1).store(path, release="1")
    made_up(2).store(path, release="2")
    with open_readonly(path) as db:
        yield World(db)


pieces = st.builds(
    lambda word, start, stop, titled: (word.title() if titled else word)[start:stop] or word,
    st.sampled_from(WORDS),
    st.sampled_from([0, 0, 0, 1]),
    st.sampled_from([1, 2, 3, 9, 9]),
    st.booleans(),
)
terms = st.builds(str.join, st.sampled_from(["", "", "_"]), st.lists(pieces, max_size=3))
scopes = st.lists(st.sampled_from(["cv", "c", "cv", "mat"]) | terms, max_size=2)
queries = st.builds(
    lambda parts, name, separator: separator.join([*parts, name]),
    scopes,
    terms,
    st.sampled_from(["::", "::", " ", "/"]),
)


@settings(max_examples=120)
@given(queries, st.integers(0, 2))
@example("cv::getD", 0)
@example("cv::", 0)
@example("cv::matirx", 0)
@example("matirx::get", 0)
@example("c::gd", 0)
@example("atrix", 0)
@example("cv::etmat", 0)
@example("der ma", 0)
@example("grö 水", 0)
def test_top_k_equals_brute_force(world, query, choice):
    def rank_all(one_pass):
        ranks = (rules.rank(one_pass, candidate) for candidate in world.everything[choice])
        return rules.distinct(filter(None, ranks))

    expected = rules.best(query, rank_all, lambda _: world.parents[choice])
    for limit in (1, 7, 150):
        assert top_k.by_name(world.db, world.selections[choice], query, limit) == expected[:limit]


def test_the_world_has_too_many_scopes_to_go_through(world):
    sql = "SELECT count(*) FROM scopes WHERE site_id = 1 AND qualified_name LIKE '%cv%'"
    assert world.db.execute(sql).fetchone()[0] > top_k._FEW_SCOPES
