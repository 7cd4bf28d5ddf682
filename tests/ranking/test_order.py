"""What rises and what sinks, and what is found through another name."""

import subprocess
import sys

import pytest

import doxydb
from doxydb.ranking import ranking
from doxydb.ranking.matching import matched_positions
from doxydb.store.database import open_readonly
from tests.support.library import Library


@pytest.fixture(scope="module")
def vision(tmp_path_factory):
    library = Library()
    library.add("cv", "namespace")
    for name in ("Algorithm", "Feature", "ORB", "Mat", "MatExpr", "Mat::Step", "Box_", "Ptr"):
        library.add(f"cv::{name}", "class")
    for name in (
        *("Algorithm::clear", "Algorithm::detect", "Feature::detect", "Feature::Feature"),
        *("Mat::at", "Mat::Step::at", "MatExpr::eval", "Box_::area", "Ptr::reset"),
        *("GaussianBlur", "rgb", "argb", "blurry", "sharpenMore", "sharpenMuch"),
    ):
        library.add(f"cv::{name}", documented=True)
    library.add("cv::sharpenAll", documented=False)
    library.add("cv::user", links=[("cv::sharpenMuch", "text")])
    library.add(
        "cv::Rect", "typedef", type="Box_< Ptr >", links=[("cv::Box_", "type"), ("cv::Ptr", "type")]
    )
    library.derive("cv::ORB", "cv::Feature")
    library.derive("cv::Feature", "cv::Algorithm")
    for path in ("include/cv/core.hpp", "include/cv/gpu/core.hpp", "video.hpp"):
        library.add(path, "file")
    return library.store(tmp_path_factory.mktemp("vision") / "api.db")


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("gb", ["cv::GaussianBlur", "cv::rgb", "cv::argb"]),
        ("GaussBlur", ["cv::GaussianBlur"]),
        ("sharpen", ["cv::sharpenMuch", "cv::sharpenMore", "cv::sharpenAll"]),
        ("ORB::detect", ["cv::Feature::detect", "cv::Algorithm::detect"]),
        ("orb.cle", ["cv::Algorithm::clear"]),
        ("ORB::Feature", []),
        ("Rect::area", ["cv::Box_::area"]),
        ("Rect::reset", []),
        ("cv::Mat::", ["cv::Mat::at", "cv::Mat::Step"]),
        ("Mat::", ["cv::Mat::at", "cv::Mat::Step"]),
        ("MatEx::", ["cv::MatExpr::eval"]),
        ("cv/core.hpp", ["include/cv/core.hpp", "include/cv/gpu/core.hpp"]),
        ("#include <gpu/core.hpp>", ["include/cv/gpu/core.hpp"]),
        ("cv/video.hpp", ["video.hpp"]),
        ("cv::nothing", []),
    ],
)
def test_all_the_results(vision, query, expected):
    assert [symbol.qualified_name for symbol in doxydb.search(vision, query)] == expected


def test_a_near_miss_competes_with_the_names_that_hold_it(db):
    """What the site links to decides. A name that is shorter than the query is no near miss."""
    library = Library()
    for name in ("resize", "size", "bufferSize", "isImmediate", "dilate"):
        library.add(name)
    library.store(db)
    assert [hit.name for hit in doxydb.search(db, "rsize")] == ["resize", "bufferSize", "size"]
    assert [hit.name for hit in doxydb.search(db, "diate")] == ["dilate", "isImmediate"]


def test_a_bracket_that_is_still_open_is_part_of_the_name(db):
    library = Library()
    library.add("Traits< uint4 >", "class")
    library.add("Traits< uint4 >::uint_type", "typedef")
    assert doxydb.search(library.store(db), "raits< uin")[0].name == "Traits< uint4 >"


def test_a_result_opens_the_newest_final_release(db):
    library = Library()
    library.add("open")
    for release in ("1.0", "2.0", "2.1rc1"):
        library.store(db, release=release)
    with open_readonly(db) as handle:
        ((hit, sites),) = ranking.Search(handle).across_releases("open")
    assert (hit.site, sites) == ("Lib@2.0", ("Lib@2.0", "Lib@1.0", "Lib@2.1rc1"))


def test_a_symbol_comes_once_with_its_releases(kettle):
    with open_readonly(kettle) as db:
        (poured,) = ranking.Search(db).across_releases("Urn::pour", limit=1)
        (gone,) = ranking.Search(db).across_releases("whistle", limit=1)
    assert (poured.symbol.site, poured.sites) == ("Kettle@2.0", ("Kettle@2.0", "Kettle@1.0"))
    assert gone.sites == ("Kettle@1.0",)


def test_namesakes_in_two_projects_stay_apart(db):
    library = Library()
    library.add("open")
    for project, release in (("A", "1"), ("A", "2"), ("B", "1")):
        library.store(db, project, release)
    with open_readonly(db) as handle:
        sites = [result.sites for result in ranking.Search(handle).across_releases("open")]
    assert sites == [("A@2", "A@1"), ("B@1",)]


@pytest.mark.parametrize(
    ("query", "marked"),
    [
        ("gb", "GB"),
        ("GauBl", "GauBl"),
        ("cv::blur(x)", "Blur"),
        ("ssi", "ssi"),
        ("gau bl", "GauBl"),
        ("zz", ""),
    ],
)
def test_what_is_highlighted(query, marked):
    name = "GaussianBlur"
    assert "".join(name[index] for index in sorted(matched_positions(query, name))) == marked


def test_a_constructor_comes_after_a_function_of_its_name(db):
    """Though its qualified name is the shorter."""
    library = Library()
    library.add("Pot", "class")
    library.add("Pot::Pot")
    library.add("kitchen", "namespace")
    library.add("kitchen::Pot")
    found = [hit.qualified_name for hit in doxydb.search(library.store(db), "Pot")]
    assert found == ["Pot", "kitchen::Pot", "Pot::Pot"]


def test_a_search_by_name_imports_no_other_kind_of_search(kettle):
    """Importing is most of the time of the command."""
    script = "import sys, doxydb; doxydb.search(sys.argv[1], 'Kettle::boil'); print(*sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", script, kettle], text=True)
    others = {
        "doxydb.core.prose",
        "doxydb.doxygen",
        "doxydb.ranking.by_type",
        "doxydb.ranking.prose",
    }
    assert "doxydb.ranking.top_k" in printed
    assert others.isdisjoint(printed.split())
