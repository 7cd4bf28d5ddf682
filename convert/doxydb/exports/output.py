"""Put an export in place whole, or not at all."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from doxydb.core.errors import DoxydbError
from doxydb.store.database import is_sqlite


def write_file(out: Path, content: bytes) -> None:
    if is_sqlite(out):
        raise DoxydbError(f"{out} is a database, which an export never replaces; name another file")
    if str(out) == "-" or (out.exists() and not out.is_file()):
        raise DoxydbError(f"{out} is not an ordinary file; name the file to write")
    with drafting(out) as draft:
        draft.write_bytes(content)


@contextmanager
def drafting(out: Path) -> Iterator[Path]:
    """Give a path to fill, which then takes the place of `out`."""
    target = out.resolve()
    try:
        with tempfile.TemporaryDirectory(prefix=".doxydb-", dir=target.parent) as scratch:
            draft, earlier = Path(scratch, "new"), Path(scratch, "old")
            yield draft
            try:
                if target.is_dir():
                    target.rename(earlier)  # a rename cannot replace a folder
                draft.replace(target)
            finally:
                if earlier.exists() and not target.exists():
                    earlier.rename(target)
    except OSError as error:
        reason = error.strerror or error
        raise DoxydbError(f"cannot write {out} ({reason}); choose another place") from None
