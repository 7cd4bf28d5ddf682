"""Ways to declare and to comment that the recorded specimen lacks, through a real Doxygen."""

import pytest

import doxydb
from tests.support import doxygen, needs
from tests.support.rows import column, facts, rows

HEADERS = {
    "jug.h": r"""
        /// \file

        /// A jug.
        /// \since 1.4
        class Jug {
        public:
            static int made;
            int height;
            int width;
        protected:
            /// How full.
            enum Level { Empty /**< Dry. */, Full };
        };

        /// Moves it.
        /// \param x,y Where to.
        /// \param speed How fast, from an earlier release.
        void move(int x, int y);

        /// Says it.
        /// \param format As for printf.
        /// \param ... The values.
        void say(const char *format, ...);

        /// Counts.
        ///
        /// \include{lineno} use.txt
        void count();

        /** RAMBLING */
        void ramble();
    """.replace("RAMBLING", "and further " * 40),
    "pour.h": r"""
        /// \file

        /// Pours it.
        /// \relatesalso Jug
        void pour(Jug &jug);
    """,
    "use.txt": "first();\nsecond();\n",
}
_PARAMS = """
    SELECT params.name, params.type, description FROM params JOIN api USING (ref_id)
    WHERE api.name = ? ORDER BY params.position
"""
_TEXT = "SELECT text FROM docs JOIN api USING (ref_id) WHERE name = ?"


@pytest.fixture(scope="module")
def jug(tmp_path_factory):
    folder = tmp_path_factory.mktemp("jug")
    for name, text in HEADERS.items():
        (folder / name).write_text(text)
    html = doxygen.run(folder, folder / "out", "EXAMPLE_PATH=.", binary=needs.program("doxygen"))
    doxydb.convert(folder / "jug.db", html)
    return folder / "jug.db"


def test_parameters_may_share_a_description(jug):
    """Each of them gets it."""
    assert rows(jug, _PARAMS, ["move"]) == [("x", "int", "Where to."), ("y", "int", "Where to.")]


def test_the_description_of_a_parameter_that_is_gone_stays_in_the_text(jug):
    """It has no row to go to."""
    assert "`speed`: How fast, from an earlier release." in column(jug, _TEXT, ["move"])[0]


def test_an_ellipsis_is_a_type_with_no_name(jug):
    """Doxygen shows it as a name, and a comment may describe it by that."""
    assert rows(jug, _PARAMS, ["say"])[1] == (None, "...", "The values.")


def test_a_class_says_since_when_it_exists(jug):
    """In the column, as a function does."""
    sql = "SELECT since FROM docs JOIN api USING (ref_id) WHERE name = 'Jug'"
    assert column(jug, sql) == ["1.4"]


def test_a_numbered_example_is_kept_without_its_numbers(jug):
    """At the end of a comment it looks like the body that INLINE_SOURCES puts there."""
    assert column(jug, _TEXT, ["count"])[0].endswith("```\nfirst();\nsecond();\n```")


def test_a_very_long_first_sentence_is_cut_between_words(jug):
    """A summary has to fit a list. The text stays whole."""
    assert facts(jug, "ramble", "summary") == {("and further " * 24 + "and further…",)}
    assert column(jug, _TEXT, ["ramble"])[0].count("further") == 40


def test_a_related_function_keeps_its_own_header(jug):
    """The class that lists it is in another."""
    assert set(column(jug, "SELECT header FROM api WHERE name = 'pour'")) - {None} == {"pour.h"}


def test_the_values_of_an_enum_have_its_access(jug):
    """With a comment or without."""
    assert column(jug, "SELECT access FROM api WHERE kind = 'enumvalue'") == ["protected"] * 2


def test_a_static_field_has_no_position(jug):
    """It is no part of the layout."""
    positions = dict(rows(jug, "SELECT name, position FROM api WHERE kind = 'variable'"))
    assert positions == {"made": None, "height": 0, "width": 1}
