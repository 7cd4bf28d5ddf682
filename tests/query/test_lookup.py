"""A name means what it would mean in code."""

import pytest

import doxydb
from doxydb.query.site_lookup import look_up
from doxydb.store.database import open_readonly
from tests.support import doxygen, needs
from tests.support.library import Library

HEADER = """
namespace geo {
/** Only a comment makes the page show the template header. */
template <class T> struct Box_ { T area() const; typedef T Unit; bool operator==(int) const; };
template <> struct Box_<bool> { int count(); };
typedef Box_<int> Box2i;
typedef Box2i Box;
using BoxRef = const Box &;
typedef Box (*Maker)(int);
struct T { int trap; };
struct Root { Root(); virtual ~Root(); void grow(); void name(); enum Mode { Fast }; };
struct Left : virtual Root { void side(); };
struct Right : virtual Root { void side(); void name(); };
struct Leaf : Left, Right {};
struct Tile : Box_<float> {};
namespace inner { struct Root { void other(); }; typedef Root Near; typedef ::geo::Root Far; }
typedef Ping Pong;
typedef Pong Ping;
}
typedef struct handle_s { int fd; } handle;
typedef struct cell cell;
struct cell { int value; };
"""


@pytest.fixture(scope="module")
def geo(tmp_path_factory):
    needs.program("doxygen")
    folder = tmp_path_factory.mktemp("geo")
    (folder / "geo.h").write_text(HEADER)
    doxydb.convert(folder / "geo.db", doxygen.run(folder, folder / "out", "EXTRACT_ALL=YES"))
    with open_readonly(folder / "geo.db") as db:
        yield db


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("geo::Box::area", ["geo::Box_::area"]),
        ("BoxRef.area()", ["geo::Box_::area"]),
        ("geo::Box_<int>::area", ["geo::Box_::area"]),
        ("Box_<bool>::count", ["geo::Box_< bool >::count"]),
        ("geo::Box::operator ==", ["geo::Box_::operator=="]),
        ("geo::Tile::area", ["geo::Box_::area"]),
        ("Leaf::grow", ["geo::Root::grow"]),
        ("geo::Leaf::Mode::Fast", ["geo::Root::Fast"]),
        ("geo::Leaf::name", ["geo::Right::name"]),
        ("geo::Leaf::side", ["geo::Left::side", "geo::Right::side"]),
        ("geo::inner::Near::other", ["geo::inner::Root::other"]),
        ("geo::inner::Far::grow", ["geo::Root::grow"]),
        ("handle::fd", ["handle_s::fd"]),
        ("cell::value", ["cell::value"]),
        ("geo::inner::Near::grow", []),
        ("geo::Leaf::~Root", []),
        ("geo::Maker::area", []),
        ("geo::Box_::Unit::trap", []),
        ("geo::Ping::x", []),
        ("Root", []),
        ("side", []),
        ("", []),
        ("::" * 5000, []),
        ("\ud800", []),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_what_a_name_means(geo, typed, meant):
    assert [match.symbol.qualified_name for match in look_up(geo, typed)] == meant


def test_a_match_says_how_it_was_reached(geo):
    (match,) = look_up(geo, "geo::Box::area")
    assert list(map(str, match.via)) == [
        "geo::Box is an alias of geo::Box2i",
        "geo::Box2i is an alias of geo::Box_",
    ]


def test_each_release_is_looked_up_by_itself(kettle):
    with open_readonly(kettle) as db:
        found = look_up(db, "TimedKettle::temperature", "Kettle@2.0")
        assert [step.target for step in found[0].via] == ["kettle::Kettle", "kettle::Heater"]
        assert [match.via for match in look_up(db, "kettle::Kettle::fill")] == [(), ()]


def test_only_an_inline_namespace_lends_its_members_to_the_one_around_it(db):
    """A member of any other has to be named through it."""
    library = Library()
    library.add("lib", "namespace")
    library.add("lib::v2", "namespace", specifiers="inline")
    library.add("lib::detail", "namespace")
    library.add("lib::v2::run")
    library.add("lib::detail::help")
    with open_readonly(library.store(db)) as lib:
        assert [match.symbol.qualified_name for match in look_up(lib, "lib::run")] == [
            "lib::v2::run"
        ]
        assert look_up(lib, "lib::help") == []
