"""Put an export in place, over nothing but what an earlier export wrote.

An export records a digest of each file that it writes: a folder in its manifest, and a lone file
inside itself. A file that has no digest, or no longer matches it, is the user's.
"""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path, PurePosixPath

from doxydb.core.errors import DoxydbError
from doxydb.store.database import is_sqlite

MANIFEST = ".doxydb-export"
DIGEST_MARK = "doxydb export " + "0" * 16  # a lone file has this once, and its digest fills it in

_DIGEST_MARK = re.compile(rb"doxydb export [0-9a-f]{16}")
_SCRATCH = ".doxydb-draft-"


def write_file(out: Path, content: bytes) -> None:
    """Write a lone file, whose content has a `DIGEST_MARK`."""
    if is_sqlite(out):
        raise DoxydbError(f"{out} is a database, which an export never replaces; name another file")
    if str(out) == "-" or (out.exists() and not out.is_file()):
        raise DoxydbError(f"{out} is not an ordinary file; name the file to write")
    target = out.resolve()
    with _scratch_in(target.parent, out) as draft:
        draft.write_bytes(_with_digest(content))
        earlier = target.read_bytes() if target.exists() else b""
        if earlier and not (_DIGEST_MARK.search(earlier) and _with_digest(earlier) == earlier):
            raise _is_the_users(out)
        _move(draft, target)


@contextmanager
def writing_folder(out: Path) -> Iterator[Path]:
    """Give a folder to fill, whose files then take the place of the earlier export's in `out`."""
    if str(out) == "-" or (out.exists() and not out.is_dir()):
        raise DoxydbError(f"{out} is not a folder; name a new one")
    target = out.resolve()
    with _scratch_in(target if target.exists() else target.parent, out) as draft:
        draft.mkdir()
        yield draft
        digests = {name: _digest((draft / name).read_bytes()) for name in _names_in(draft)}
        if target.exists():
            _update(out, draft, digests)
        else:
            _write_manifest(draft, set(digests.items()), draft.parent)
            draft.rename(target)


def _update(out: Path, draft: Path, new: dict[str, str]) -> None:
    """Change the files of a folder one by one, so that it and all else in it stay as they are."""
    present, recorded = _names_in(out), _read_manifest(out)
    if present and not (out / MANIFEST).exists() and present.isdisjoint(new):
        raise DoxydbError(f"{out} holds {min(present)}, and is no export; name a new folder")
    known = {*new, *(name for name, _ in recorded)} & present
    old = {name: _digest((out / name).read_bytes()) for name in known if _is_plain(out / name)}
    ours = {name for name, digest in old.items() if (name, digest) in recorded}
    changed = [name for name in sorted(new) if old.get(name) != new[name]]
    folders = {str(folder) for name in present - ours for folder in PurePosixPath(name).parents}
    for name in changed:
        for part in name, *map(str, PurePosixPath(name).parents):
            if (part in present and part not in ours) or name in folders:
                raise _is_the_users(out / part)
    # Should this run be killed, the next one knows the files of both exports.
    _write_manifest(out, recorded | new.items(), draft.parent)
    for name in ours - new.keys():
        (out / name).unlink()
        with suppress(OSError):  # which stops at the first folder that is not empty
            os.removedirs((out / name).parent)
    for name in changed:
        for folder in reversed(PurePosixPath(name).parents):
            if not (out / folder).exists():
                (out / folder).mkdir((draft / folder).stat().st_mode)
        _move(draft / name, out / name)
    _write_manifest(out, set(new.items()), draft.parent)


@contextmanager
def _scratch_in(folder: Path, out: Path) -> Iterator[Path]:
    try:
        with tempfile.TemporaryDirectory(prefix=_SCRATCH, dir=folder) as scratch:
            yield Path(scratch, "draft")
    except OSError as error:
        reason = error.strerror or error
        raise DoxydbError(f"cannot write {out} ({reason}); choose another place") from None


def _move(draft: Path, target: Path) -> None:
    if target.exists():
        shutil.copymode(target, draft)
    draft.replace(target)


def _names_in(folder: Path) -> set[str]:
    """Return all but the folders and the drafts in a folder. A symbolic link is not followed."""
    paths = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    names = (path.relative_to(folder).as_posix() for path in paths)
    return {name for name in names if name != MANIFEST and not name.startswith(_SCRATCH)}


def _is_plain(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()


def _read_manifest(folder: Path) -> set[tuple[str, str]]:
    """Return pairs of a name and a digest."""
    text = (folder / MANIFEST).read_bytes() if (folder / MANIFEST).is_file() else b""
    lines = (os.fsdecode(line).partition(" ") for line in text.splitlines())
    return {(name, digest) for digest, _, name in lines}


def _write_manifest(folder: Path, files: set[tuple[str, str]], scratch: Path) -> None:
    text = "".join(f"{digest} {name}\n" for name, digest in sorted(files))
    (scratch / MANIFEST).write_bytes(os.fsencode(text))
    _move(scratch / MANIFEST, folder / MANIFEST)


def _digest(content: bytes) -> str:
    """Return a digest that outlasts git's change of line endings."""
    return sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def _with_digest(content: bytes) -> bytes:
    blank = _DIGEST_MARK.sub(DIGEST_MARK.encode(), content, count=1)
    return _DIGEST_MARK.sub(f"doxydb export {_digest(blank)}".encode(), content, count=1)


def _is_the_users(path: Path) -> DoxydbError:
    return DoxydbError(
        f"{path} is not as an export left it, so it is not replaced; "
        "delete or move it, or export to another place"
    )
