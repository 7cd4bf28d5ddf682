"""Open a database, check its format, and change it safely."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from sqlite3 import Connection
from typing import Any
from urllib.parse import quote

from doxydb.core.errors import DoxydbError
from doxydb.store import formats, schema

APPLICATION_ID = int.from_bytes(b"doxy")
_LOCK_WAIT_SECONDS = 30
_OLDEST_SQLITE = (3, 34)  # the first with the trigram tokenizer

DatabasePath = str | os.PathLike[str]


def is_sqlite(path: DatabasePath) -> bool:
    try:
        if not Path(path).is_file():
            return False
        with Path(path).open("rb") as file:
            return file.read(16) == b"SQLite format 3\0"
    except (OSError, ValueError):
        return False


@contextmanager
def open_readonly(path: DatabasePath) -> Iterator[Connection]:
    """Open a database for queries that all see one state of it."""
    path = Path(path)
    if not os.path.lexists(path):
        raise DoxydbError(f"{path} does not exist; make it with `doxydb convert`")
    with _connected(path, path) as db:
        db.execute("BEGIN")
        if _is_blank(db):
            raise DoxydbError(f"{path} is empty; fill it with `doxydb convert`")
        check_format(db, str(path))
        formats.present_as_current(db)
        db.execute("PRAGMA query_only = ON")
        yield db


def check_writable(path: Path) -> None:
    """Refuse early what `writing` would refuse after the long work of reading a site."""
    if not path.exists():
        if not path.parent.is_dir():
            raise DoxydbError(f"the folder {path.parent} does not exist; create it first")
        return
    with _connected(path, path) as db:
        if not _is_blank(db):
            check_format(db, str(path))


@contextmanager
def writing(path: Path) -> Iterator[Connection]:
    """Change a database in one transaction. A new one appears whole or not at all.

    Raises FileExistsError if another process creates the database meanwhile.
    """
    if path.exists():
        with _connected(path, path) as db:
            # Spilling would lock readers out from then until the commit.
            db.execute("PRAGMA cache_spill = OFF")
            with _transaction(db, path):
                yield db
        return
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        draft.unlink(missing_ok=True)
        draft.touch()
        with _connected(draft, path) as db:
            db.execute("PRAGMA journal_mode = MEMORY")
            with _transaction(db, path):
                yield db
        _publish(draft, target)
    except FileExistsError:
        raise
    except OSError as error:
        raise DoxydbError(f"cannot write {path} ({error.strerror}); choose another place") from None
    finally:
        if os.path.lexists(draft):
            draft.unlink()


def records(db: Connection, sql: str, parameters: dict[str, object]) -> Iterator[dict[str, Any]]:
    """Yield each row of a query by the names of its columns."""
    rows = db.execute(sql, parameters)
    names = [column[0] for column in rows.description]
    return (dict(zip(names, row, strict=True)) for row in rows)


@contextmanager
def copied(db: Connection) -> Iterator[Path]:
    """Give a temporary file with the state that a reader sees, for other processes to open."""
    from tempfile import TemporaryDirectory  # which no other reader needs

    with TemporaryDirectory(prefix="doxydb-") as folder:
        with closing(sqlite3.connect(file := Path(folder, "copy.db"))) as copy:
            db.backup(copy)
        yield file


def in_memory() -> Connection:
    db = sqlite3.connect(":memory:")
    try:
        schema.create(db)
    except sqlite3.Error as error:
        db.close()
        raise DoxydbError(f"cannot make a database ({error}); {_remedy(error)}") from error
    return db


def uri_path(file: PurePath) -> str:
    """Return what follows `file:` in SQLite's URI for an absolute path.

    `as_uri` would give the server of a UNC path as the host, which SQLite refuses.
    """
    path = quote(os.fsencode(file.as_posix()), safe="/:")
    return f"//{path}" if path.startswith("/") else f"///{path}"


def has_journal(path: DatabasePath) -> bool:
    """Return whether a writer is at work on a database, or was killed at it."""
    return Path(f"{Path(path).resolve()}-journal").exists()


def recover(path: DatabasePath) -> None:
    """Roll back what a killed writer left, which a read-only connection cannot do for itself."""
    with suppress(sqlite3.Error), closing(_connect(Path(path))) as connection:
        connection.execute("PRAGMA schema_version")


def check_format(db: Connection, label: str) -> None:
    if _pragma(db, "application_id") != APPLICATION_ID:
        raise DoxydbError(f"{label} is a SQLite database, but not doxydb's; name another file")
    if (version := formats.version(db)) > formats.CURRENT:
        raise DoxydbError(
            f"{label} has format {version}, newer than this doxydb's {formats.CURRENT}; "
            "upgrade doxydb"
        )


def _connect(file: Path) -> Connection:
    # Not read-only even for readers, so that any command rolls back what a killed writer left.
    uri = f"file:{uri_path(file.resolve())}?mode=rw"
    return sqlite3.connect(uri, uri=True, timeout=_LOCK_WAIT_SECONDS)


@contextmanager
def _connected(file: Path, label: Path) -> Iterator[Connection]:
    if file.is_dir():
        raise DoxydbError(f"{label} is a folder, not a database; the database file comes first")
    try:
        if file.stat().st_size and os.access(file, os.R_OK) and not is_sqlite(file):
            raise DoxydbError(f"{label} is not a SQLite database; the database file comes first")
        with closing(_connect(file)) as connection:
            yield connection
    except FileNotFoundError:
        raise DoxydbError(f"{label} does not exist; make it with `doxydb convert`") from None
    except sqlite3.Error as error:
        raise DoxydbError(f"cannot use {label} ({error}); {_remedy(error)}") from error


@contextmanager
def _transaction(db: Connection, label: Path) -> Iterator[None]:
    db.execute("PRAGMA cache_size = -65536")
    db.execute("BEGIN IMMEDIATE")  # so that a second writer waits its turn
    with db:
        if _is_blank(db):
            schema.create(db)
        check_format(db, str(label))
        if formats.version(db) < formats.CURRENT:
            from doxydb.store.migration import migrate  # only now: readers need no sqlite-utils

            migrate(db)
        yield


def _publish(draft: Path, target: Path) -> None:
    try:
        target.hardlink_to(draft)  # unlike a rename, this never replaces another writer's file
    except OSError:
        if target.exists():
            raise FileExistsError(target) from None
        draft.replace(target)  # the file system has no hard links


def _is_blank(db: Connection) -> bool:
    return not _pragma(db, "application_id") and not _pragma(db, "schema_version")


def _pragma(db: Connection, name: str) -> int:
    return int(db.execute(f"PRAGMA {name}").fetchone()[0])


def _remedy(error: sqlite3.Error) -> str:
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_BUSY:
            return "try again when the other writer is done"
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            return "check for a full disk"
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN:
            return "check its permissions, and its folder's"
        case _ if sqlite3.sqlite_version_info < _OLDEST_SQLITE or "module: fts5" in str(error):
            return (
                f"use a Python whose SQLite is {'.'.join(map(str, _OLDEST_SQLITE))} or later "
                f"and has FTS5 (this one has SQLite {sqlite3.sqlite_version})"
            )
        case _:
            return "if it is damaged, convert the docs into a new file"
