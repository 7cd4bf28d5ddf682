"""The search page, the lasting link, and the script for the pages of the docs.

Everything is a classic script, the data too: a page from `file://` can load nothing else.
"""

import json
from collections.abc import Iterator
from hashlib import sha256
from importlib import resources
from sqlite3 import Connection
from urllib.parse import quote

from doxydb.core.kinds import KINDS, TITLE_KINDS
from doxydb.exports.web.places import SiteLocation
from doxydb.exports.web.search_data import SearchData
from doxydb.query import examples
from doxydb.ranking import weights
from doxydb.ranking.ranking import LONGEST_QUERY

_OWN = resources.files("doxydb") / "exports/web/static"
_SHARED = resources.files("doxydb") / "web/static"
_ROWS_IN_A_CHUNK = 64
_RANKING = [f"ranking/{name}.js" for name in ("text", "queries", "matching", "rules", "top_k")]


def files(db: Connection, places: list[SiteLocation]) -> Iterator[tuple[str, str]]:
    data = SearchData(db, [place.site_id for place in places])
    chunks = list(map(data_script, data.details(_ROWS_IN_A_CHUNK)))
    # A browser that has kept an earlier index then misses its details, and never gets wrong ones.
    folder = f"details/{sha256(''.join(chunks).encode()).hexdigest()[:8]}"
    for number, chunk in enumerate(chunks):
        yield f"{folder}/{number}.js", chunk
    about = {
        "sites": [
            {"name": one.name, "project": one.project, "release": one.release, "root": one.root}
            | {"isFinal": one.is_final, "isCopied": one.is_copied, "home": quote(one.home)}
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
    live = [_shared("live.js"), *_own("loading.js", "form.js")]
    yield "page.js", _script([*live, *_own("page.js")], ABOUT=about)
    (style,) = _own("switcher.css")
    in_docs = [*live, *_own("switcher.js", "box.js")]
    yield "box.js", _script(in_docs, ABOUT=about, SWITCHER_STYLE=style)
    yield "search.css", "\n".join([_shared("doxydb.css"), *_own("export.css")])
    yield from zip(pages := ("index.html", "go.html"), _own(*pages), strict=True)


def data_script(value: object) -> str:
    """Return a script that hands a value to `load` of `static/loading.js`."""
    return f"document.currentScript.deliver({_json(value)});\n"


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
