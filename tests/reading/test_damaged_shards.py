"""Shards that were reshaped give the same rows. Shards that were damaged lose only the damage."""

import json
import re
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

import doxydb
from doxydb.doxygen.index.shards import scan
from tests.support import doxygen, needs, shards
from tests.support.rows import column, content, facts, problems, rows
from tests.support.server import serving
from tests.support.shards import anchor, entry, member, shard
from tests.support.specimen import VERSIONS

_STRING = re.compile("'([^']*)'")


def prettier(text):
    text = text.replace("searchData=", "searchData = ")
    spread = re.compile(r"'[^']*'|[\[\],]")
    layout = {"[": "[\n  ", ",": ",\n  ", "]": ",\n]"}
    return spread.sub(lambda token: layout.get(token[0], token[0]), text).replace(",\n  ,", ",")


def double_quoted(text):
    return _STRING.sub(lambda string: json.dumps(string[1]), text)


def decoded(text):
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&#160;", " ")


RESHAPINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "minified": lambda text: re.sub(r"\n *", "", text),
    "minified, double quotes": lambda text: double_quoted(re.sub(r"\n *", "", text)),
    "prettier": prettier,
    "prettier, double quotes": lambda text: double_quoted(prettier(text)),
    "comments": lambda text: "/* ours */\n" + text.replace("\n  [", "\n  // it's ['x',[\n  ["),
    "table": lambda text: "".join(f"| {line.strip()} |\n" for line in text.splitlines()),
    "numbered table": lambda text: "".join(
        f"| {number} | {line} | |\r" for number, line in enumerate(text.splitlines())
    ),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "fenced": lambda text: f"```js\n{text}```\n",
    "decoded": lambda text: decoded(text).replace("&amp;", "&"),
}


@pytest.mark.parametrize("reshape", RESHAPINGS.values(), ids=RESHAPINGS)
@pytest.mark.parametrize("setup", ["mill", "java"])
def test_a_reshaped_index_gives_the_same_rows(specimen, tmp_path, db, setup, reshape):
    search = shutil.copytree(specimen.html(setup) / "search", tmp_path / "html/search")
    for file in search.glob("*_*.js"):
        file.write_bytes(reshape(file.read_text(encoding="utf-8")).encode())
    doxydb.convert(db, search)
    assert content(db) == content(specimen.db(setup, pages=False))


def rewritten(quote):
    """As a minifier does it: each string is evaluated, and written again in ASCII."""

    def string(match):
        text = match[1] or ""
        escaped = text.encode("ascii", "backslashreplace").decode()
        return quote + (escaped.replace("\\n", "\n") if quote == "`" else escaped) + quote

    def minify(text):
        lines = re.sub(r"\n *", "", text).replace(",1,]", ",1]")
        return re.sub(r"'((?:[^'\\]|\\.)*)'", string, lines)

    return minify


@pytest.mark.parametrize("quote", "'\"`")
@pytest.mark.parametrize("newline", [r"\n", r"\\n"], ids=["before 1.15", "since 1.15"])
def test_a_minifiers_escapes_are_undone(convert, db, quote, newline):
    signatures = [f"(char c='{newline}')", "(Größe 水)"]
    links = [(f"../classBox.html#{anchor(s)}", f"Box::put{s}") for s in signatures]
    text = rewritten(quote)(shard(entry("put", *links).replace("'put'", "'put_0'", 1)))
    convert(text.replace("\\\n", r"\\n"))
    assert facts(db, "Box::put", "signature") == {(r"(char c='\n')",), ("(Größe 水)",)}
    assert problems(db) == []


HEADINGS = ["\n==> html/search/{} <==\n", "::::\n{}\n::::\n", "/* {} */\r\n", "## `{}`\n\n"]


@pytest.mark.parametrize("heading", HEADINGS)
@pytest.mark.parametrize("version", ["1.9.4", "1.18.0"])
def test_joined_shards_each_keep_their_kind(specimen, tmp_path, db, version, heading):
    files = sorted(specimen.html("cpp", version).glob("search/*"))
    joined = b"".join(heading.format(file.name).encode() + file.read_bytes() for file in files)
    (tmp_path / "joined.txt").write_bytes(joined)
    doxydb.convert(db, tmp_path / "joined.txt")
    assert content(db) == content(specimen.db("cpp", version, pages=False))


@pytest.mark.parametrize("form", ["folder", "loose", "url"])
def test_a_class_with_an_empty_name_shifts_the_shards_after_it(db, tmp_path, form):
    structs = ["Box", "Zoo", "İzmir"]
    header = "".join(f"/// Brief.\nstruct {name} {{}};\n" for name in structs)
    (tmp_path / "lib.h").write_text(header, encoding="utf-8")
    (tmp_path / "net.tag").write_text(
        '<tagfile><compound kind="class"><name>lib::net::</name>'
        "<filename>net.html</filename></compound></tagfile>"
    )
    settings = "TAGFILES=net.tag=https://example.org/"
    html = doxygen.run(tmp_path, tmp_path / "out", settings, binary=needs.program("doxygen"))
    with serving(html) as server:
        sources = {"folder": [html], "loose": html.glob("search/*.js"), "url": [server.url]}
        assert doxydb.convert(db, *sources[form], pages=False).site.errors == 0
    assert column(db, "SELECT name FROM symbols WHERE kind = 'struct'") == structs
    assert {code for _, _, code, _ in problems(db)} == {"bad-entry"}


def test_an_archive_of_another_format_is_not_taken_for_the_shard_in_it(convert):
    with pytest.raises(doxydb.DoxydbError, match="Debian or ar archive"):
        convert(b"!<arch>\n\0" + shard(member("Box::a")).encode(), "docs.deb")


@pytest.fixture
def convert(db, tmp_path):
    def one_shard(text, name="functions_0.js"):
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        doxydb.convert(db, tmp_path / name)
        return column(db, "SELECT qualified_name FROM symbols")

    return one_shard


@pytest.mark.parametrize(
    "damaged",
    [
        member("Box::b")[:30],
        member("Box::b")[12:],
        member("Box::b").replace(",1,", ",x,"),
        member("Box::b").replace("'Box'", "'Box"),
        member("Box::b")[:-2],
        entry("b", *((f"../class{n}.html", n) for n in "ABC")).replace("B.html',1", "B.html',x"),
        "['b',['b']]",
        "<<<<<<< HEAD",
        "alert(document.cookie)",
    ],
)
def test_one_bad_entry_costs_that_entry_alone(convert, db, damaged):
    assert convert(shard(member("Box::a"), damaged, member("Box::c"))) == ["Box::a", "Box::c"]
    assert problems(db) == [("functions_0.js", 4, "bad-entry", "error")]


@pytest.mark.parametrize("name", ["functions_0.JS", "FUNCTIONS_0.JS", "functions_0.js.txt"])
def test_a_file_name_tells_the_kind_however_it_was_saved(convert, db, name):
    """Browsers add an extension, and some copies are in capitals."""
    convert(shard(member("Box::a")), name)
    assert facts(db, "Box::a", "kind") == {("function",)}


def test_a_cut_off_file_keeps_its_whole_entries(convert, db):
    assert convert(shard(member("Box::a"), member("Box::b"))[:-20]) == ["Box::a"]
    assert problems(db) == [("functions_0.js", 4, "cut-off", "error")]


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize(("setup", "term"), [("cpp", "croak"), ("edge", "say"), ("titles", "hour")])
def test_a_shard_cut_anywhere_has_only_true_entries_and_says_so(specimen, version, setup, term):
    texts = (file.read_text("utf-8") for file in specimen.html(setup, version).glob("search/all*"))
    text = max(texts, key=lambda text: text.count(term) or text.count("&apos;"))
    whole = [found[:5] for found in scan(text, "all_0.js").entries]
    for end in range(len("var searchData=\n["), len(text.rstrip()) - 1):
        cut = scan(text[:end], "all_0.js")
        assert [found[:5] for found in cut.entries] == whole[: len(cut.entries)]
        assert cut.problems


@given(data=st.data())
def test_a_site_with_a_shard_cut_at_any_byte_has_no_wrong_row(specimen, tmp_path_factory, data):
    sql = "SELECT qualified_name, kind, signature, path FROM api"
    truth = {row[3]: row for row in rows(specimen.db("mill", pages=False), sql)}
    folder = tmp_path_factory.mktemp("cut")
    search = shutil.copytree(specimen.html("mill") / "search", folder / "search")
    file = data.draw(st.sampled_from(sorted(search.glob("*_*.js"))))
    whole = file.read_bytes()
    file.write_bytes(whole[: data.draw(st.integers(0, len(whole) - 4))])
    assert doxydb.convert(folder / "api.db", folder).site.errors
    for name, kind, signature, path in rows(folder / "api.db", sql):
        true_name, true_kind, true_signature, _ = truth[path]
        assert name == true_name
        assert kind in (true_kind, "member")
        assert signature in (true_signature, None)


@given(st.text("[]',\"\\\n 01ab/|", max_size=80))
def test_noise_does_not_reach_the_entries_around_it(noise):
    scanned = scan(shard(member("Box::a"), noise, member("Box::c")), "all_0.js")
    assert scanned.entries[0].name == "a"
    assert scanned.entries[-1].name == "c" or scanned.problems


def test_an_entry_with_no_name_takes_it_from_its_label(convert):
    links = [
        (f"../class{scope}.html#{anchor(scope)}", f"{scope}::Open()") for scope in ("Box", "Jar")
    ]
    assert convert(shard(entry("Open", *links).replace("'Open',", ""))) == [
        "Box::Open",
        "Jar::Open",
    ]


def test_repeats_make_no_duplicates_and_long_entries_are_taken(convert, db):
    name = "f" * 1600
    links = [(f"../classBox.html#{anchor(str(n))}", f"Box::{name}(A{n})") for n in range(3000)]
    assert convert(shard(entry(name, *links, links[0]), entry(name, *links[:2]))) == [
        f"Box::{name}"
    ]
    assert column(db, "SELECT count(DISTINCT signature) - count(*) FROM refs") == [0]
    assert column(db, "SELECT count(*) FROM refs") == [3000]


@pytest.mark.parametrize(
    ("label", "title"),
    [
        ("What's new", "What's new"),
        ("on('drain', fn)", "on('drain', fn)"),
        ('<a href="x">Linked</a>', "Linked"),
        *((raw, raw) for raw in ("f({a: ['.js']], [b]})", "f('a', ['b'])", "g('a',1,2)", "x']]]")),
        ("[['a'],['b']]", "[['a'],['b']]"),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_the_raw_section_labels_of_1_14_are_plain_text(convert, db, label, title, order):
    links = [f"['../p.html#s1',1,'{label}']", "['../p.html#s2',1,'All new']"]
    raw = f"['new',['new',{','.join(links[::order])}]]"
    convert(shard(raw, member("Box::c")), "all_0.js")
    assert set(column(db, "SELECT name FROM symbols")) == {title, "All new", "c"}
    assert problems(db) == []


def test_an_absurdly_deep_name_takes_little_space(convert, db):
    name = "a::" * 5000 + "f"
    assert convert(shard(member(name))) == [name]
    assert db.stat().st_size < 500_000


def test_a_path_on_the_build_machine_is_kept_with_no_url(convert, db):
    urls = ["..//home/ci/README.md#autotoc_md7", "../C:/docs/README.md#autotoc_md8"]
    convert(shard(*(entry(f"Part {n}", (url, "")) for n, url in enumerate(urls))), "all_0.js")
    assert rows(db, "SELECT kind, url FROM api") == [("section", None)] * 2
    assert problems(db) == [(None, None, "unusable-link", "warning")]


def test_an_external_link_is_percent_encoded(convert, db):
    convert(shard(entry("read", ("https://example.org/read.3.html .html", ""))), "pages_0.js")
    assert facts(db, "read", "external, url") == {(1, "https://example.org/read.3.html%20.html")}


def test_bytes_that_are_not_utf8_are_reported(convert, db):
    assert convert(shard(member("Box::größe")).encode("latin-1")) == ["Box::gr\ufffd\ufffde"]
    assert problems(db) == [("functions_0.js", 3, "bad-encoding", "warning")]


def test_a_label_that_does_not_name_its_member_is_reported(db, tmp_path):
    links = [(f"../{page}.html#{anchor(page)}", "Other::g()") for page in ("classBox", "lib_8h")]
    site = shards.site(tmp_path, classes=[shards.compound("Box")], functions=[entry("f", *links)])
    doxydb.convert(db, site)
    assert column(db, "SELECT qualified_name FROM symbols") == ["Box", "Box::f"]
    assert sorted(row[2:] for row in problems(db)) == [
        ("bad-label", "error"),
        ("bad-label", "warning"),
    ]


def test_a_listed_shard_that_is_absent_is_an_error(db, html):
    (html / "search/functions_0.js").unlink()
    doxydb.convert(db, html, pages=False)
    assert problems(db) == [("search/functions_0.js", None, "missing-shard", "error")]
    assert facts(db, "kettle::TimedKettle::boilAt", "kind") == {("member",)}


def test_another_builds_shards_are_left_out(db, html):
    (html / "search/functions_61.js").write_text(shard(member("Box::ancient")))
    doxydb.convert(db, html)
    assert facts(db, "Box::ancient", "kind") == set()
    assert problems(db) == [("search/functions_61.js", None, "stale-shards", "warning")]


def test_an_unreadable_listing_is_a_warning(db, html):
    (html / "search/searchdata.js").write_text("var indexSectionsWithContent =\n{\n  0: ")
    doxydb.convert(db, html)
    assert facts(db, "kettle::Urn::pour", "kind") == {("function",)}
    assert problems(db) == [("search/searchdata.js", None, "bad-listing", "warning")]
