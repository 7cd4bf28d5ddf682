"""The large real site: OpenCV's docs."""

import gzip
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path


def tagfile(html: Path, work: Path) -> Path:
    plain = work / "opencv.tag"
    plain.write_bytes(gzip.decompress((html / "opencv.tag.gz").read_bytes()))
    return plain


def copy(html: Path, db: Path, folder: Path) -> None:
    """Copy the pages that a database of the site links to."""
    with closing(sqlite3.connect(db)) as rows:
        links = rows.execute("SELECT path FROM refs WHERE link_type = 'relative'").fetchall()
    for path in {link.partition("#")[0] for (link,) in links}:
        if (html / path).exists():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(html / path, folder / path)


def next_release(db: Path, target: Path) -> Path:
    """A copy of a database in which one function in fifty is renamed, and another retyped."""
    shutil.copyfile(db, target)
    with closing(sqlite3.connect(target)) as rows:
        rows.executescript(
            """
            UPDATE symbols SET name = name || 'New', qualified_name = qualified_name || 'New'
                WHERE kind = 'function' AND id % 50 = 0;
            UPDATE refs SET type = 'long'
                WHERE symbol_id IN (SELECT id FROM symbols WHERE kind = 'function' AND id % 50 = 1);
            """
        )
    return target
