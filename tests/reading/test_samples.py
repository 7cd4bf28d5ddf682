"""Five loose shards, as a user handed them over: renamed, pasted from tables, half decoded."""

import pytest

import doxydb
from tests.support import needs
from tests.support.rows import column, facts, problems, rows


@pytest.fixture
def samples():
    return sorted(needs.shared("samples").iterdir())


@pytest.fixture
def all_five(db, samples):
    doxydb.convert(db, *samples)
    return db


def test_each_sample_converts_as_it_is(db, samples):
    done = [doxydb.convert(db, file, project=file.stem) for file in samples]
    assert [conversion.site.refs for conversion in done] == [167, 85, 125, 39, 24]


def test_together_they_lose_nothing(all_five):
    assert column(all_five, "SELECT count(*) FROM refs") == [440]
    assert problems(all_five) == []


def test_a_path_on_the_first_line_gives_the_category(all_five):
    name = "nnvm::top::DenseParam::kBias"
    assert facts(all_five, name, "kind, signature") == {("variable", None)}
    kind_of_scope = "SELECT kind FROM scopes WHERE qualified_name = 'nnvm::top::DenseParam'"
    assert column(all_five, kind_of_scope) == ["struct"]


def test_overloads_are_one_symbol(all_five):
    found = rows(
        all_five, "SELECT symbol_id, signature FROM api WHERE qualified_name = 'mxnet::cpp::Cast'"
    )
    assert len({symbol_id for symbol_id, _ in found}) == 1
    assert {signature for _, signature in found} == {
        "(const std::string &symbol_name, Symbol data, CastDtype dtype)",
        "(Symbol data, CastDtype dtype)",
    }


@pytest.mark.parametrize(
    "name",
    [
        "mxnet::Context::CPU",  # its entry is named `cpu`
        "mshadow::LayoutType< kNCHW >::kNdim",
        "mxnet::common::cuda::CublasType< float >::ScaleType",
    ],
)
def test_names_are_spelt_as_in_the_source(all_five, name):
    assert facts(all_five, name, "scope") == {(name.rpartition("::")[0],)}


def test_globals_have_a_file_and_no_scope(all_five):
    assert facts(all_five, "kMaxNumGpus", "scope, file") == {(None, "cuda_utils.h")}
    files = {file for (file,) in facts(all_five, "SymbolHandle", "file")}
    assert len(files) == 2
    assert all(file.endswith("/c_api.h") for file in files)


def test_the_kind_is_member_until_a_category_is_given(db, samples):
    doxydb.convert(db, samples[3], project="bare")
    doxydb.convert(db, samples[3], project="told", category="typedefs")
    kinds = rows(db, "SELECT DISTINCT project, kind FROM api ORDER BY 1")
    assert kinds == [("bare", "member"), ("told", "typedef")]
