"""The search page, the lasting link, and the script for the pages of the docs.

Everything is a classic script, the data too: a page from `file://` can load nothing else.
"""

import json
from collections.abc import Iterator
from hashlib import sha256
from importlib import resources

from sqlite_utils import Database

from doxydb.core.model import KINDS, TITLE_KINDS
from doxydb.exports.web.places import SiteLocation
from doxydb.exports.web.search_data import SearchData
from doxydb.query import examples
from doxydb.ranking import weights
from doxydb.ranking.ranking import LONGEST_QUERY

_OWN = resources.files("doxydb") / "exports/web/static"
_SHARED = resources.files("doxydb") / "web/static"
_ROWS_IN_A_CHUNK = 64
_RANKING = [f"ranking/{name}.js" for name in ("text", "queries", "matching", "rules", "top_k")]


def files(db: Database, places: list[SiteLocation]) -> Iterator[tuple[str, str]]:
    data = SearchData(db, [place.site_id for place in places])
    chunks = list(map(_json, data.details(_ROWS_IN_A_CHUNK)))
    # A browser that has kept an earlier index then misses its details, and never gets wrong ones.
    folder = f"details/{sha256(''.join(chunks).encode()).hexdigest()[:8]}"
    for number, chunk in enumerate(chunks):
        yield f"{folder}/{number}.js", f"document.currentScript.deliver({chunk});\n"
    about = {
        "sites": [
            {"name": one.name, "project": one.project, "release": one.release, "root": one.root}
            | {"isFinal": one.is_final, "isCopied": one.is_copied}
            for one in places
        ],
        "kinds": data.kinds,
        "hints": examples.hints(db, places[0].site_id),
    }
    index = data.index() | {"detailsFolder": folder, "rowsInAChunk": _ROWS_IN_A_CHUNK}
    model = {"KINDS": KINDS, "TITLE_KINDS": TITLE_KINDS, "LONGEST_QUERY": LONGEST_QUERY}
    model |= {name: value for name, value in vars(weights).items() if name.isupper()}
    engine = "loading.js", *_RANKING, "catalogue.js", "lasting.js", "results.js"
    yield "search.js", _script(_own(*engine), ABOUT=about, INDEX=index, **model)
    for name in ("page.js", "box.js"):
        yield name, _script([_shared("live.js"), *_own("loading.js", "form.js", name)], ABOUT=about)
    yield "search.css", "\n".join([_shared("doxydb.css"), *_own("export.css")])
    yield from zip(pages := ("index.html", "go.html"), _own(*pages), strict=True)


def _script(sources: list[str], **constants: object) -> str:
    """Join sources in one scope, so that no name of theirs meets one of the docs' own scripts."""
    values = [f"const {name} = {_json(value)};" for name, value in constants.items()]
    return "\n".join(["(() => {", '"use strict";', *values, *sources, "})();\n"])


def _own(*names: str) -> list[str]:
    return [(_OWN / name).read_text(encoding="utf-8") for name in names]


def _shared(name: str) -> str:
    return (_SHARED / name).read_text(encoding="utf-8")


def _json(value: object) -> str:
    """Return JSON in ASCII, since a script is read in the encoding of the page that loads it."""
    return json.dumps(value, separators=(",", ":"))
