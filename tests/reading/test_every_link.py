"""Each link of an index is in `api`, by a count that shares no code with the reader."""

import re

import pytest

import doxydb
from tests.support import needs
from tests.support.rows import column, problems
from tests.support.specimen import INDEXED_SETUPS, VERSIONS

_IN_SCRIPT = re.compile(r"""\[\s*(['"])((?:(?!\[\s*['"]|',\[).)*?)\1,\s*[01],""")
_IN_HTML = re.compile(r'class="SR(?:Symbol|Scope)" href="(?!javascript:)([^"]+)"')

PUBLISHED = [
    "1crm-php",
    "alchemy-websockets",
    "carl-mixed",
    "coremqtt-2.3.1",
    "coremqtt-5.0.1",
    "coremqtt-5.0.2",
    "domjura",
    "kalman-xhtml",
    "kcenon-messaging",
    "mxnet-0.10.1",
    "mxnet-1.5.0",
    "nabu",
    "simplekernel",
    "transwarp-2.2.3",
    "tvm-relax-2023-01",
    "tvm-relax-2023-02",
    "typedrest-dotnet",
]
# Two folders also hold other builds' shards.
STALE = {
    "carl-mixed": r"[a-z]+_1?[0-9a-f]|defines_6[cf]|files_74",
    "transwarp-2.2.3": r"[a-z]+_[67][0-9a-f]",
}


def links_in(html, stale=""):
    links = set()
    for file in (html / "search").iterdir():
        if re.fullmatch("[a-z]+_[0-9a-f]+", file.stem) and not re.fullmatch(stale, file.stem):
            text = file.read_text(encoding="utf-8")
            links.update(url.replace("\\'", "'") for _, url in _IN_SCRIPT.findall(text))
            links.update(_IN_HTML.findall(text))
    assert links
    return links


def stored_links(db):
    return set(column(db, "SELECT iif(external, '', '../') || path FROM api"))


@pytest.mark.parametrize("name", PUBLISHED)
def test_published_site(db, name):
    html = needs.shared(f"sites/{name}")
    assert doxydb.convert(db, html).site.errors == 0
    assert stored_links(db) >= links_in(html, STALE.get(name, ""))
    doxydb.convert(db, html, pages=False, replace=True)
    assert stored_links(db) == links_in(html, STALE.get(name, ""))


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("setup", INDEXED_SETUPS)
def test_specimen(specimen, version, setup):
    db = specimen.db(setup, version, pages=False)
    assert stored_links(db) == links_in(specimen.html(setup, version))
    assert {code for _, _, code, _ in problems(db)} <= {"unsure-kind"}


def test_mxnet_has_all_its_links_and_converts_to_the_same_bytes(tmp_path):
    first, second = tmp_path / "first.db", tmp_path / "second.db"
    for db in (first, second):
        doxydb.convert(db, needs.shared("sites/mxnet-1.5.0"))
    assert len(stored_links(first)) == 2884
    assert first.read_bytes() == second.read_bytes()
