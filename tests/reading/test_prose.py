"""Comments become Markdown, parameters and links."""

import re
import shutil

import pytest

import doxydb
from doxydb.doxygen.pages.page import read_page
from tests.support.commands import run
from tests.support.rows import facts, rows
from tests.support.specimen import VERSIONS

_DOCS = "SELECT text, returns, since, deprecation FROM docs JOIN api USING (ref_id) WHERE name = ?"
_PARAMS = """
    SELECT params.name, params.type, default_value, direction, description
    FROM params JOIN api USING (ref_id) WHERE api.name = ? ORDER BY params.position
"""


def unlinked(markdown):
    return markdown and re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", markdown)


@pytest.mark.parametrize("version", VERSIONS)
def test_a_comment_keeps_all_its_parts(specimen, version):
    """Each part that has a column of its own is there, and not in the text."""
    db = specimen.db("weir", version, pages=True)
    ((text, *parts),) = rows(db, _DOCS, ["measure"])
    assert unlinked(text).split("\n\n") == [
        r"The flow is measured **twice**, for \$5, at the Sign:",
        "- once above",
        "- once below",
        r"  $$q = v \cdot A$$",
        "| Level | Flow |\n| --- | --- |\n| low | none |",
        "```\ndouble q = gate.measure(sign, &error);\n```",
        "**Exceptions**",
        "- `std::range_error`: In a flood.",
        "> **Note**\n>\n> It takes a while.",
    ]
    assert "[Sign](structweir_1_1Sign.html)" in text
    assert list(map(unlinked, parts)) == [
        "The flow, or -1 if it is dry.",
        "1.2",
        "Use size() instead.",
    ]
    assert facts(db, "weir::Gate::measure", "brief, deprecated") == {
        (r"Returns the $\alpha$ of it.", 1)
    }
    plain = "Returns the \N{GREEK SMALL LETTER ALPHA} of it."
    assert facts(db, "weir::Gate::measure", "summary") == {(plain,)}


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (
            "measure",
            [
                ("sign", "const Sign &", None, "in", "Where to `look`."),
                ("error", "double *", None, "out", "How far off it may be."),
                ("tries", "int &", None, "inout", "How often to try."),
            ],
        ),
        (
            "bare",
            [("sign", "const Sign &", None, None, None), ("rate", "double", "0.5", None, None)],
        ),
        (
            "WEIR_MAX",
            [("a", None, None, None, "One level."), ("b", None, None, None, "The other.")],
        ),
        ("post", []),
    ],
)
def test_parameters(specimen, version, name, expected):
    """With a comment or without; and `(void)` has none."""
    assert rows(specimen.db("weir", version, pages=True), _PARAMS, [name]) == expected


@pytest.mark.parametrize("version", VERSIONS)
def test_a_comment_with_no_brief_is_summed_up_by_its_first_sentence(specimen, version):
    """An abbreviation does not end it."""
    db = specimen.db("weir", version, pages=True)
    assert facts(db, "weir::Gate::post", "brief, summary") == {
        (None, "No brief here, e.g. for a start.")
    }
    assert rows(db, _DOCS, ["post"])[0][0] == "No brief here, e.g. for a start. The rest follows."


@pytest.mark.parametrize("version", VERSIONS)
def test_guides_sections_groups_and_values_have_prose(specimen, version):
    """A section has its own part of its page's text."""
    db = specimen.db("weir", version, pages=True)
    text = {
        name: unlinked(rows(db, _DOCS, [name])[0][0])
        for name in ("A tour", "At the gate", "Flow", "Shut")
    }
    assert text == {
        "A tour": "Walk along the bank.\n\n# At the gate\n\nCall weir::open() on a weir::Gate.",
        "At the gate": "Call weir::open() on a weir::Gate.",
        "Flow": "See A tour for a start.",
        "Shut": "```\ngate.state = Shut;\n```",
    }


@pytest.mark.parametrize("version", VERSIONS)
def test_links_have_their_roles(specimen, version):
    """A type that is taken, one that is returned, and a name in the prose."""
    links = rows(
        specimen.db("weir", version, pages=True),
        """SELECT api.name, symbols.name, role FROM links
           JOIN api USING (ref_id) JOIN symbols ON symbols.id = links.symbol_id""",
    )
    assert {
        ("measure", "Sign", "parameter"),
        ("drain", "Gate", "parameter"),
        ("post", "Sign", "type"),
        ("measure", "size", "text"),
        ("Flow", "A tour", "text"),
    } <= set(links)
    assert ("post", "Sign", "parameter") not in links


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ('<a href="../x.html#a">up</a>', "[up](d1/x.html#a)"),
        ('<img src="../../pic.png" alt="A picture"/>', "![A picture](pic.png)"),
        ('<a href="javascript:alert(1)">click</a>', "click"),
        ("<code>std</code><code>::</code><code>map</code>", "`std::map`"),
        ('a<b>"b"</b>c', 'a"b"c'),
        (
            '<table><tr><th colspan="2">a<tr><td rowspan="2">b<td>c<tr><td>d</table>',
            "| a |  |\n| --- | --- |\n| b | c |\n|  | d |",
        ),
        ('<img class="formulaDsp" alt="\\&zwj;[ a_i \\&zwj;]" src="form_0.png"/>', "$$a_i$$"),
        ("&zwj;quoted", "quoted"),
        ("snake_case and 2 * 3", r"snake_case and 2 \* 3"),
        ("&lt;script&gt;", r"\<script>"),
        (r'<script src="MathJax.js"></script><code>$HOME</code> is \(x_1\)', "`$HOME` is $x_1$"),
        (r"a group is \(a\)", r"a group is \\(a\\)"),
        ("2<sup>32</sup> x<sub>max</sub> 1<sup>st</sup> e<sup>n+1</sup>", "2³² x_max 1st e^(n+1)"),
        (
            '</p><ul class="check"><li class="checked">a<li class="unchecked">b</ul>',
            "- [x] a\n- [ ] b",
        ),
        ('<iframe src="//example.org/v" title="Film"></iframe>', "[Film](https://example.org/v)"),
        ('<video><source src="v.mp4"></video>', "[v.mp4](d1/d22/v.mp4)"),
        ('<iframe src="javascript:x" title="Film"></iframe>', "Film"),
        ("<table><tr><th>a<tr><td>b<td>c</table>", "| a |  |\n| --- | --- |\n| b | c |"),
        ("<table><tr><td>a<td><pre>b // c\nd</pre></table>", "- a\n  ```\n  b // c\n  d\n  ```"),
        ('<dl class="checks"><dt><b> :</b></dt><dd>Tried.</dd></dl>', "Tried."),
        (
            '</p><div class="newInnerHTML">C++</div><div>a</div>'
            '<div class="newInnerHTML">Java</div><div>b</div>c',
            "**Tab: C++**\n\na\n\n**Tab: Java**\n\nb\n\n___\n\nc",
        ),
        ('<img class="formulaInl" alt="$a &lt; b$" src="form_0.png"/>', "$a < b$"),
        ('me@ex<span class="obfuscator">.nosp@m.</span>ample.org', "me@example.org"),
    ],
)
def test_markup(html, markdown):
    """Links start from the site's root, and text stays text."""
    page = f'<div class="contents"><div class="textblock"><p>{html}</p></div></div>'
    (guide,) = read_page(page.encode(), "d1/d22/guide.html").compounds
    assert guide.facts.text == markdown


def test_a_brief_with_a_link_inside_a_word_is_not_repeated(specimen, tmp_path, db):
    html = shutil.copytree(specimen.html("weir"), tmp_path / "html")
    page = html / "group__flow.html"
    linked = '<a class="el" href="classweir_1_1Gate.html">Gate</a>s pass it.'
    page.write_text(page.read_text().replace("How water passes.", linked))
    doxydb.convert(db, html)
    assert unlinked(rows(db, _DOCS, ["Flow"])[0][0]) == "See A tour for a start."
    assert run("show", db, "Flow").stdout.count("pass it") == 1


@pytest.mark.parametrize("version", VERSIONS)
def test_the_lines_that_doxygen_adds_are_no_comment_in_any_language(specimen, version):
    """Such as "Reimplemented from Heron.", under the comment of an override."""
    texts = [rows(specimen.db(s, version, pages=True), _DOCS, ["fly"]) for s in ("cpp", "german")]
    assert texts[0] == texts[1] == [("Fly.", None, None, None)] * 2
    db = specimen.db("weirall", version, pages=True)
    assert facts(db, "weir::Sluice::shut", "documented") == {(0,)}


@pytest.mark.parametrize("version", VERSIONS)
def test_a_parameter_that_is_a_pointer_to_a_function_keeps_its_whole_type(specimen, version):
    """An entry has its two halves in the cells around the name."""
    sql = "SELECT name, replace(type, ' ', '') FROM params WHERE name IN ('cb', 'arr')"
    found = rows(specimen.db("cpp", version, pages=True), sql)
    assert found == [("cb", "void(*)(int)"), ("arr", "int(&)[3]")]


@pytest.mark.parametrize("version", VERSIONS)
def test_a_declaration_links_only_to_types(specimen, version):
    """Doxygen may link `Frog` to its constructor, and a parameter `f` to a member `f`."""
    links = rows(
        specimen.db("extractall", version, pages=True),
        """SELECT api.qualified_name, symbols.kind FROM links JOIN api USING (ref_id)
           JOIN symbols ON symbols.id = links.symbol_id WHERE role IN ('parameter', 'type')""",
    )
    assert ("pond::Frog::operator<", "class") in links
    assert {kind for _, kind in links}.isdisjoint(("function", "variable"))


def test_a_guide_is_not_summed_up_by_its_signposts():
    """They lead to its neighbours."""
    text = '<p><b>Next:</b> <a href="b.html">Filters</a></p><p>Blur a picture.</p>'
    page = f'<div class="contents"><div class="textblock">{text}</div></div>'
    assert read_page(page.encode(), "a.html").compounds[0].facts.opening == "Blur a picture."
