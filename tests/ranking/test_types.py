"""Search by what a function takes and returns."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import doxydb
from doxydb.ranking import type_names
from tests.support.commands import refusal, run
from tests.support.library import Library


@pytest.mark.parametrize(
    ("asked", "written", "fits"),
    [
        ("Mat", "const cv::Mat &", True),
        ("cv::Mat", "static CV_EXPORTS_W Mat", True),
        ("CV_EXPORTS_W Mat", "Mat const&&", True),
        ("const Mat &src", "CV_OUT Mat &", True),
        ("mat", "Mat", True),
        ("Mat", "mat", False),
        ("Mat", "UMat", False),
        ("Mat", "Mat_< T >", False),
        ("Mat", "std::vector< Mat >", False),
        ("cv::Mat", "other::Mat", False),
        ("Ptr<ORB>", "static Ptr< cv::ORB >", True),
        ("Ptr<ORB>", "Ptr< SIFT >", False),
        ("Ptr", "Ptr< SIFT >", True),
        ("vector<vector<Point>>", "const std::vector< std::vector< Point > > &", True),
        ("vector<Point>", "std::vector< std::vector< Point > >", False),
        ("map<int>", "std::map< int, Foo * >", True),
        ("Vec<int, 3>", "Vec< int, 4 >", False),
        ("const char *", "char const*", True),
        ("const char *", "char *const", False),
        ("const char *", "const char **", False),
        ("const char *", "const unsigned char *", False),
        ("char *", "const char []", True),
        ("char", "const char *", False),
        ("repo", "struct repo **", True),
        ("repo *", "repo", False),
        ("unsigned", "unsigned int", True),
        ("unsigned long", "long unsigned int", True),
        ("int", "unsigned int", False),
        ("long", "long long", False),
        ("long", "signed long", True),
        ("long int", "signed long int", True),
        ("Point", "MYLIB_PUBLIC Point", True),
        ("int", "LIB_EXTERN(int)", True),
        ("Mat", 'DEPRECATED("use int") [[nodiscard]] Mat', True),
        ("T", "__device__ __forceinline__ T", True),
        ("DWORD", "WINAPI DWORD", True),
        ("DWORD", "DWORD WINAPI", True),
        ("iterator", "typename List< T >::iterator", True),
        ("List", "typename List< T >::iterator", False),
        ("void", "void(*)(int)", False),
        ("void (*)(int)", "void(*)(int)", True),
        ("java.util.List<String>", "final List< String >", True),
    ],
)
def test_what_is_one_type(asked, written, fits):
    """References, qualifiers, macros and spaces do not count. Arguments and pointers do."""
    assert type_names.accepts(type_names.asked_for(asked), type_names.written(written)) == fits


def test_a_trailing_return_type():
    """`auto` stands for what follows the arrow."""
    assert type_names.written("static auto", "(int n) const -> Mat override").name == "Mat"


@pytest.fixture(scope="module")
def vision(tmp_path_factory):
    library = Library()
    for name in ("cv", "cv::own"):
        library.add(name, "namespace")
        library.add(f"{name}::Mat", "class")
        library.add(f"{name}::zeros", type="Mat", links=[(f"{name}::Mat", "type")])
    library.add("cv::bare", type="Mat", documented=False)
    library.add("cv::load", type="API Mat", takes=["const char *", "int"], brief="Reads a photo.")
    library.add("cv::save", type="bool", takes=["const char *", "const Mat &"], brief="A photo.")
    library.add("cv::add", type="void", takes=["Mat", "Mat &"], links=[("cv::load", "text")])
    library.add("cv::all", type="vector< Mat >", takes=["char"])
    library.add("cv::identity", "variable", type="Mat")
    return library.store(tmp_path_factory.mktemp("vision") / "api.db")


@pytest.mark.parametrize(
    ("query", "options", "expected"),
    [
        ("", {"returns": "Mat"}, ["load", "zeros", "bare"]),
        ("", {"returns": "cv::Mat"}, ["load", "zeros", "bare"]),
        ("zeros", {"returns": "own::Mat"}, ["own::zeros"]),
        ("", {"takes": "const char *"}, ["load", "save"]),
        ("", {"takes": "const char *", "returns": "bool"}, ["save"]),
        ("", {"takes": ["Mat", "char *"]}, ["save"]),
        ("", {"takes": "Mat, Mat"}, ["add"]),
        ("a", {"takes": "Mat"}, ["add", "save"]),
        ("photos", {"takes": "int", "text": True}, ["load"]),
        ("", {"returns": "float"}, []),
    ],
)
def test_all_the_results(vision, query, options, expected):
    """Only functions, what is linked to first, and with each type in a parameter of its own."""
    found = doxydb.search(vision, query, **options)
    assert [hit.qualified_name.removeprefix("cv::") for hit in found] == expected


def test_only_the_overloads_that_fit_are_given(specimen):
    """On pages that Doxygen wrote."""
    db = specimen.db("cpp", pages=True)
    (whole,) = doxydb.search(db, "splash", limit=1)
    (hit,) = doxydb.search(db, "splash", takes="int", limit=1)
    assert 0 < len(hit.declarations) < len(whole.declarations)
    assert all("int" in declaration.signature for declaration in hit.declarations)


def test_the_command_shows_declarations_and_says_why_there_are_none(vision, specimen):
    """An index alone has no types."""
    shown = run("search", vision, "--takes", "Mat", "--takes", "Mat").stdout
    assert shown == "function  cv::add  void add(Mat, Mat &)\n"
    nothing = run("search", vision, "--returns", "float")
    assert (nothing.exit_code, nothing.stderr) == (1, "No function returns float\n")
    assert "--pages" in run("search", specimen.db("cpp", pages=False), "--takes", "int").stderr
    assert "names no type" in refusal("search", vision, "--returns", "const &")
    assert run("search", vision).exit_code == 2


@given(st.text('aA_ <>()[],*&:."\u19b0', max_size=10) | st.text(max_size=6))
def test_any_type_is_searched_or_refused(vision, text):
    """With a message, and never with an error of SQLite's."""
    try:
        assert len(doxydb.search(vision, takes=text, returns=text)) <= 1
    except doxydb.DoxydbError as error:
        assert "type" in str(error)  # noqa: PT017


def test_a_type_with_no_end_to_its_brackets_is_read_in_one_pass():
    """A scan from each bracket would take hours."""
    assert type_names.written("Box" + "<" * 100_000).name.startswith("Box")


def test_a_friend_is_found_by_its_types(specimen):
    """Many operators are declared only as friends."""
    found = doxydb.search(specimen.db("cpp", pages=True), takes="Frog, Frog", returns="bool")
    assert ("pond::Frog::operator==", "friend") in [(hit.qualified_name, hit.kind) for hit in found]
