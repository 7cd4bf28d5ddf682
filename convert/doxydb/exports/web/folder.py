"""Put the parts of a web export together."""

from collections.abc import Iterable
from pathlib import Path

from sqlite_utils import Database

from doxydb.exports import output
from doxydb.exports.html_folder import HtmlFolder
from doxydb.exports.web import docs_copy, llms, search_page
from doxydb.exports.web.places import FOLDER, read_locations


def write(db: Database, out: Path, site_ids: list[int], docs: HtmlFolder | None) -> None:
    """Write a web export. With `docs`, `out` is a copy of those which has the export inside it."""
    names = docs_copy.names_to_copy(docs) if docs else set()
    places = read_locations(
        db, site_ids, docs_copy.site_in(db, site_ids, docs.path, names) if docs else None
    )
    inside = f"{FOLDER}/" if docs else ""
    with output.writing_folder(out) as draft:
        guide = llms.Guide(db, places)
        _put(draft / inside, search_page.files(db, places))
        _put(draft / inside, guide.files())
        if docs:
            # Jekyll, which GitHub Pages runs on a branch, would drop Doxygen's `_*.html`.
            _put(draft, [(".nojekyll", ""), ("llms.txt", guide.contents(inside))])
            docs_copy.copy(docs, names, draft)


def _put(folder: Path, files: Iterable[tuple[str, str]]) -> None:
    for name, text in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8", newline="\n")
