"""Put the parts of a web export together."""

from collections.abc import Iterable
from pathlib import Path

from sqlite_utils import Database

from doxydb.core.errors import DoxydbError
from doxydb.exports import html_folder, output
from doxydb.exports.web import docs_copy, llms, search_page
from doxydb.exports.web.places import FOLDER, read_places

_MANIFEST = ".doxydb-export"


def write(db: Database, out: Path, site_ids: list[int], docs: Path | None) -> None:
    """With `docs`, `out` is a copy of that folder which has the export inside it."""
    if docs:
        html_folder.check_apart(out, docs)
    _check_replaceable(out)
    names = docs_copy.names_to_copy(docs) if docs else set()
    places = read_places(
        db, site_ids, docs_copy.site_in(db, site_ids, docs, names) if docs else None
    )
    inside = f"{FOLDER}/" if docs else ""
    with output.drafting(out) as draft:
        guide = llms.Guide(db, places)
        _put(draft / inside, search_page.files(db, places))
        _put(draft / inside, guide.files())
        if docs:
            # Jekyll, which GitHub Pages runs on a branch, would drop Doxygen's `_*.html`.
            _put(draft, [(".nojekyll", ""), ("llms.txt", guide.contents(inside))])
            docs_copy.copy(docs, names, draft)
        _put(draft, [(_MANIFEST, "\n".join(sorted(_names_in(draft))))])


def _put(folder: Path, files: Iterable[tuple[str, str]]) -> None:
    for name, text in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8", newline="\n")


def _check_replaceable(out: Path) -> None:
    """Only what an earlier export wrote is ever replaced."""
    if str(out) == "-" or (out.exists() and not out.is_dir()):
        raise DoxydbError(f"{out} is not a folder; name a new one")
    manifest = out / _MANIFEST
    ours = manifest.read_text("utf-8", "replace").split("\n") if manifest.is_file() else []
    if foreign := _names_in(out) - {*ours, _MANIFEST}:
        raise DoxydbError(f"{out} holds {min(foreign)}, which no export wrote; name a new folder")


def _names_in(folder: Path) -> set[str]:
    files = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return {path.relative_to(folder).as_posix() for path in files}
