import pytest

import doxydb
from tests.support import shards
from tests.support.shards import anchor, entry, member


@pytest.fixture(scope="session")
def hostile(tmp_path_factory):
    """A site whose names are markup and whose links are scripts."""
    folder = tmp_path_factory.mktemp("hostile")
    markup = "<img src=x onerror=document.title='owned'>"
    shards.site(
        folder,
        functions=[
            member(f"evil{markup}::evil{markup}"),
            entry("evil_link", (f"javascript:document.title='owned'#{anchor('a')}", "lib.h")),
            f"['{markup}",
        ],
    )
    db = folder / "hostile.db"
    for release in (markup, "2"):
        doxydb.convert(db, folder, project="evil", release=release, base_url="https://example.org")
    return db
