"""Edit a library, document it with a real Doxygen, and see what the diff makes of it."""

import pytest

import doxydb

HEADER = """/// \\file
#define CALL(x) x
typedef void (*Alarm)(int);
enum Mode { Fast, Slow };
int ping(int host);
namespace net {
class Socket {
public:
  void open(int port);
  void send(int n);
  void send(double d);
  static Socket make();
  virtual void poll();
  int timeout;
};
/** A box. */ template <class T> struct Box { T item; };
namespace detail { int helper(); }
}
"""
BEFORE = {"lib.h": HEADER, "other.h": "/// \\file\n"}


def edited(old, new, other=""):
    assert HEADER.count(old) == 1
    return {"lib.h": HEADER.replace(old, new), "other.h": BEFORE["other.h"] + other}


# The sources after each edit, and the report: status, name, declarations gone, declarations new.
EDITS = {
    "add": (
        edited("int timeout;", "int timeout; void close();"),
        [("added", "net::Socket::close", (), ("void close()",))],
    ),
    "remove": (
        edited("int ping(int host);", ""),
        [("removed", "ping", ("int ping(int host)",), ())],
    ),
    "rename": (
        edited("timeout", "patience"),
        [
            ("added", "net::Socket::patience", (), ("int patience",)),
            ("removed", "net::Socket::timeout", ("int timeout",), ()),
        ],
    ),
    "new overload": (
        edited("int timeout;", "int timeout; void open(char *name);"),
        [("extended", "net::Socket::open", (), ("void open(char *name)",))],
    ),
    "lost overload": (
        edited("void send(int n);", ""),
        [("changed", "net::Socket::send", ("void send(int n)",), ())],
    ),
    "changed parameter": (
        edited("send(int n)", "send(long n)"),
        [("changed", "net::Socket::send", ("void send(int n)",), ("void send(long n)",))],
    ),
    "changed type": (
        edited("int timeout", "float timeout"),
        [("changed", "net::Socket::timeout", ("int timeout",), ("float timeout",))],
    ),
    "macro loses its parameters": (
        edited("CALL(x) x", "CALL 1"),
        [("changed", "CALL", ("CALL(x)",), ("CALL",))],
    ),
    "less open": (
        edited("int timeout;", "protected: int timeout;"),
        [("changed", "net::Socket::timeout", ("int timeout",), ("protected: int timeout",))],
    ),
    "no longer static": (
        edited("static ", ""),
        [("changed", "net::Socket::make", ("static Socket make()",), ("Socket make()",))],
    ),
    "no longer virtual": (
        edited("virtual ", ""),
        [("changed", "net::Socket::poll", ("virtual void poll()",), ("void poll()",))],
    ),
    "one more template parameter": (
        edited("<class T>", "<class T, int N>"),
        [("changed", "net::Box", ("template<class T> Box",), ("template<class T, int N> Box",))],
    ),
    "moved file": (
        edited("int ping(int host);", "", other="int ping(int host);"),
        [("altered", "ping", (), ())],
    ),
    "joined a group": (edited("int ping", "/// \\defgroup g G\n\n/// \\ingroup g\nint ping"), []),
    "spacing": (edited("open(int port)", "open (\n  int   port )"), []),
    "class to struct": (edited("class Socket", "struct Socket"), []),
    "typedef to using": (edited("typedef void (*Alarm)(int)", "using Alarm = void (*)(int)"), []),
    "reordered values": (
        edited("Fast, Slow", "Slow = 4, Fast"),
        [("altered", "Fast", (), ()), ("altered", "Slow", ("Slow",), ("Slow = 4",))],
    ),
    "defined with another name": (BEFORE | {"lib.c": "int ping(int h) { return h; }"}, []),
}


@pytest.fixture(scope="module")
def document(builds):
    return lambda sources, *more: builds.html(sources, "EXTRACT_ALL=YES", *more)


@pytest.fixture(scope="module")
def before(document):
    return document(BEFORE)


def report(diff):
    changes = (*diff.added, *diff.removed, *diff.changed)
    return [(change.status, change.qualified_name, change.old, change.new) for change in changes]


@pytest.mark.parametrize(("sources", "expected"), EDITS.values(), ids=EDITS)
def test_edit(before, document, sources, expected):
    """Each has its status, and `removed` and `changed` fail on those statuses alone."""
    diff = doxydb.diff(before, document(sources))
    assert report(diff) == expected
    statuses = {status for status, *_ in expected}
    assert diff.fails("removed") == ("removed" in statuses)
    assert diff.fails("changed") == bool(statuses & {"removed", "changed"})


@pytest.mark.parametrize(
    ("old", "new", "status", "impact"),
    [
        ("protected", "private", "changed", "breaking"),
        ("private", "protected", "altered", "compatible"),
        ("public", "protected", "changed", "breaking"),
    ],
)
def test_protected_lies_between_public_and_private(document, old, new, status, impact):
    """Subclasses use what is protected, so making that private breaks them."""
    sides = [
        document({"a.h": f"class A {{ {access}: void f(); }};"}, "EXTRACT_PRIVATE=YES")
        for access in (old, new)
    ]
    assert [(one.status, one.impact) for one in doxydb.diff(*sides).changes()] == [(status, impact)]


def test_private_members_count_only_for_the_layout(document):
    """Where both sites show them."""
    members = {"old": "int a; long b; void f();", "new": "int a; char *b; int c; void g();"}
    sides = [
        document({"a.h": f"class A {{ {text} }};"}, "EXTRACT_PRIVATE=YES")
        for text in members.values()
    ]
    impacts = {one.name: one.impact for one in doxydb.diff(*sides).changes()}
    assert impacts == {"b": "binary", "c": "binary", "f": "compatible", "g": "compatible"}


def test_without_pages_a_moved_anchor_is_only_possibly_a_change(before, document):
    """Its impact is unknown, which fails no gate."""
    after = document(edited("int port", "long port"))
    diff = doxydb.diff(before, after, pages=False)
    assert report(diff) == [("possibly changed", "net::Socket::open", (), ())]
    assert [(one.impact, one.reasons[0].code) for one in diff.changed] == [("unknown", "not-read")]
    assert not diff.fails("changed")
    assert not doxydb.diff(before, after, pages=False, allow_unread=True).fails("binary")


def test_a_page_that_could_hide_a_change_is_a_warning(before, document):
    """The members of a lost page are neither removed nor changed."""
    after = document(edited("int port", "long port"))
    (after / "classnet_1_1Socket.html").unlink()
    diff = doxydb.diff(before, after)
    assert [change.status for change in diff.changed] == ["possibly changed"]
    assert diff.warnings[0].startswith("classnet_1_1Socket.html of the new site could not be read")


@pytest.mark.parametrize(
    ("glob", "left"),
    [
        ("detail::*", ["net", "net::Box", "net::Box::item"]),
        ("net::Box", ["net", "net::detail", "net::detail::helper"]),
        ("::detail", ["net", "net::Box", "net::Box::item", "net::detail", "net::detail::helper"]),
        ("n*", []),
    ],
)
def test_exclude(before, document, glob, left):
    """A glob matches from any `::` on, and covers what is inside."""
    after = document(edited(HEADER[HEADER.index("namespace net") :], ""))
    diff = doxydb.diff(before, after, exclude=[glob, "Socket"])
    assert [change.qualified_name for change in diff.removed] == left
