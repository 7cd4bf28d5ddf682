"""What a page says outside a plain comment is kept, and what Doxygen adds is not."""

import pytest

import doxydb
from doxydb.doxygen.pages.page import read_page
from tests.support.commands import run
from tests.support.rows import facts, rows

NEWEST = "doxygen-1.18.0"
_TEXT = "SELECT text FROM api LEFT JOIN docs USING (ref_id) WHERE name = ?"
_USE = "int main(void) {\n  //! [r]\n  ring(41);\n  //! [r]\n  mute(42);\n}\n"


def text(db, name):
    return rows(db, _TEXT, [name])[0][0] or ""


@pytest.fixture(scope="module", params=[None, NEWEST])
def loom(builds, tmp_path_factory, request):
    header = r"""
        /** \file */
        /** Limits, counted in jars. */
        enum { SHELF = 8, /**< On one shelf. */ CRATE = 24 };
        /** A loom. */
        class Loom { public:
          /** \name Pedals
           * Only while it is parked.
           * @{ */
          /** Lowers it. */ void press();
          /** @} */
        };
        /** The rule. */
        #define EVEN 1
        /** Rounds.
         *
         * Implements #EVEN for cents only. */
        int round_price();
        /** \return the ripe plums */
        int plums();
        /** \brief Counts to 2<sup>32</sup> in $HOME/$USER.
         * \param[in] size the room
         * \param[out] size what was written
         * \todo Trim the wick. */
        void count(int *size);
        /** Rings.
         * \snippet{lineno} use.txt r */
        void ring(int times);
        /** Mutes.
         * \dontinclude{lineno} use.txt
         * \skipline mute */
        void mute(int seconds);
        /** One. */
        inline int one() {
          return 17; }
        /** \page baking Baking
         * <div class="wide">
         *
         * Warm the oven.
         *
         * </div> */
    """
    sources = {"a.h": header, "use.txt": _USE}
    html = builds.html(sources, "EXAMPLE_PATH=.", "INLINE_SOURCES=YES", program=request.param)
    db = tmp_path_factory.mktemp("loom") / "api.db"
    doxydb.convert(db, html)
    return db


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("SHELF", "counted in jars"),
        ("Loom", "Only while it is parked."),
        ("round_price", "for cents only"),
        ("ring", "ring(41);"),
        ("mute", "mute(42);"),
        ("Todo List", "Trim the wick."),
        ("count", r"2³² in \$HOME/\$USER"),
        ("count", "size [inout]"),
    ],
)
def test_an_entry_keeps_what_its_page_says(loom, name, words):
    """Whether it stands over several members, ends a comment, or is on a list page."""
    assert words in run("show", loom, name, "--markdown").stdout


def test_a_summary_is_found_in_a_result_or_a_wrapper(loom):
    """Neither comment starts with a paragraph of its own."""
    assert facts(loom, "plums", "summary") == {("Returns the ripe plums",)}
    assert facts(loom, "Baking", "summary") == {("Warm the oven.",)}


def test_an_inlined_body_is_no_comment(loom, builds, db):
    """With or without the line that says where it is defined, and also on a file's first line."""
    assert "17" not in text(loom, "one")
    source = {"tide.py": 'def ebb():\n    """Lets it out."""\n    return sluice()\n'}
    settings = "EXTRACT_ALL=YES", "SOURCE_BROWSER=YES", "INLINE_SOURCES=YES"
    doxydb.convert(db, builds.html(source, *settings))
    assert "sluice" not in text(db, "ebb")
    assert facts(db, "tide::ebb", "source_file, source_line") == {("tide.py", 1)}


@pytest.mark.parametrize("language", ["German", "Russian", "Japanese", "Chinese", "French"])
def test_bases_and_overriders_are_read_in_any_language(site, db, language):
    """The lists of subclasses and of what a function overrides have the same markup."""
    header = """/** Boat. */ class Boat { public: /** Moves. */ virtual void move(); };
        /** Cart. */ class Cart {};
        /** Duck. */ class Duck : public Cart, public Boat { public: /** S. */ void move(); };"""
    html = site(header, "CLASS_GRAPH=TEXT", f"OUTPUT_LANGUAGE={language}", program=NEWEST)
    (html / "hierarchy.html").unlink()
    doxydb.convert(db, html)
    assert rows(db, "SELECT base_name FROM bases ORDER BY id") == [("Cart",), ("Boat",)]
    (base,), (derived,) = doxydb.show(db, "Boat::move"), doxydb.show(db, "Duck::move")
    assert [name.qualified_name for name in base.overriders] == ["Duck::move"]
    assert [name.qualified_name for name in derived.overridden] == ["Boat::move"]
    assert derived.overriders == ()


@pytest.mark.parametrize("index", ["YES", "NO"])
def test_a_page_is_not_judged_by_a_dot_in_its_name(builds, db, index):
    """A guide may have one, and a header may lack one."""
    sources = {
        "a.dox": "/** \\page v1.2 Changes in v1.2\n * The lid closes. */",
        "Lamp": "/** \\file\n * Lamps. */\n#include <shade/Wick>\n/** Trims. */\nvoid trim();\n",
    }
    settings = "FILE_PATTERNS=Lamp *.dox", "EXTENSION_MAPPING=no_extension=C++"
    doxydb.convert(db, builds.html(sources, *settings, f"SEARCHENGINE={index}"))
    assert facts(db, "Changes in v1.2", "kind, summary") == {("page", "The lid closes.")}
    assert rows(db, "SELECT name FROM includes") == [("shade/Wick",)]


def test_labels_of_exports_and_accessors_are_specifiers(builds, db):
    """A Qt property's accessors are named as those of C# are."""
    sources = {
        "m.cppm": "/** \\file */\nexport module m;\n"
        "/** G. */\nexport void grind();\n/** O. */\nvoid oil();",
        "d.h": "/** D. */\nclass Dial {\n/** L. */\nQ_PROPERTY(int level READ l WRITE setL)\n};",
    }
    doxydb.convert(db, builds.html(sources, program=NEWEST))
    found = [facts(db, name, "specifiers") for name in ("grind", "oil", "Dial::level")]
    assert found == [{("export",)}, {(None,)}, {("get set",)}]


def test_a_related_function_of_a_topic_keeps_its_kind_and_namespace(site, db):
    """The topic's page lists it under the variables, and with no scope."""
    header = r"""/** O. */ namespace orchard {
        /** \defgroup tools Tools
         * @{ */
        /** A ladder. */ class Ladder {};
        /** In stock. */ extern int stock;
        /// \relates Ladder @{
        /** Folds it. */
        void fold(Ladder &ladder);
        /// @}
        /** @} */
        }"""
    doxydb.convert(db, site(header, "SEARCHENGINE=NO", program=NEWEST))
    found = rows(db, "SELECT qualified_name, kind FROM api WHERE name = 'fold'")
    assert found == [("orchard::fold", "function")]


def test_a_site_with_none_of_its_shards_is_read_from_its_pages(html, db):
    """One warning says so."""
    for shard in html.glob("search/*_*.js"):
        shard.unlink()
    doxydb.convert(db, html)
    assert rows(db, "SELECT code, severity FROM problems") == [("missing-shard", "warning")]
    assert doxydb.show(db, "Kettle")


def test_an_older_qdoc_names_an_enum_value_in_an_attribute(tmp_path, db):
    """It gives that member no kind."""
    (tmp_path / "qt.tags").write_text(
        '<tagfile><compound kind="class"><name>Dial</name><filename>dial.html</filename>'
        '<member name="Left"><anchor>Turn-enum</anchor></member></compound></tagfile>'
    )
    doxydb.convert(db, tmp_path / "qt.tags")
    assert facts(db, "Dial::Left", "kind, path") == {("enumvalue", "dial.html#Turn-enum")}


def test_what_a_site_adds_to_a_declaration_ends_its_text(site, db):
    """It is no comment, so the function is still undocumented."""
    html = site("void blur(int size);", "EXTRACT_ALL=YES")
    added = "<table><tr><th>Python:<tr><td>cv.blur(<td>size<td>) -&gt; <td>dst</table>"
    page, end = html / "a_8h.html", '</div><div class="memdoc">'
    page.write_text(page.read_text().replace(end, added + end))
    doxydb.convert(db, html)
    assert text(db, "blur") == "**Python:** `cv.blur(size) -> dst`"
    assert facts(db, "blur", "documented") == {(0,)}


@pytest.mark.parametrize(
    ("formula", "expanded"),
    [
        (r"\pair{a}{\half}", r"{(a, {\frac{1}{2}})}"),
        (r"\newcommand{\twice}[1]{#1#1}\twice{x}", "{xx}"),
        (r"\halfway \loop", r"\halfway \loop"),
    ],
)
def test_a_sites_own_macros_are_expanded(formula, expanded):
    """One that has no end leaves its formula as it is."""
    page = rf"""<script>MathJax = {{ tex: {{ macros: {{
        pair: ["(#1, #2)", 2], half: '\\frac{{1}}{{2}}', loop: "\\loop\\loop" }} }} }};</script>
        <div class="contents"><div class="textblock"><p>\({formula}\)</p></div></div>"""
    (guide,) = read_page(page.encode(), "guide.html").compounds
    assert guide.facts.text.replace(" ", "") == f"${expanded}$".replace(" ", "")
