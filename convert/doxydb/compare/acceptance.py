"""The file of `--accept`, in which each line accepts one exact change."""

import os
import re
import shutil
from collections.abc import Iterable
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from doxydb.compare.declared.snapshot import ApiSymbol
from doxydb.compare.facts import mark_of
from doxydb.compare.records import Change, Status
from doxydb.compare.rules.reasons import Reason
from doxydb.core.errors import DoxydbError
from doxydb.core.printable import printable
from doxydb.syntax import tokens

# The report's label and Markdown's backticks may have been pasted along with a line.
_LINE = re.compile(r"(?:- )?(?:accept:? )?`* ?(.*? \[[0-9a-f]{8}\]) ?`* ?(#.*)?")
_LARGEST_FILE = 20_000_000
_LONGEST_QUOTE = 200
_STALE = "is stale, since no change matches it"


def accept_line(
    status: Status,
    symbol: ApiSymbol,
    old: Iterable[str],
    new: Iterable[str],
    reasons: Iterable[Reason],
) -> str:
    """Return a change's line. Its mark stands for all that changed, however spaced or ordered."""
    facts = ("\0".join((one.code, *map(mark_of, one.facts))) for one in reasons)
    parts = ("\1".join(sorted(map(tokens.without_spaces, part))) for part in (old, new, facts))
    mark = sha256("\2".join(parts).encode(errors="replace")).hexdigest()[:8]
    return _squeezed(printable(f"{status} {symbol.kind} {symbol.qualified_name} [{mark}]"))


class Acceptance:
    def __init__(self, path: str | os.PathLike[str], *, may_be_new: bool = False) -> None:
        self._path = Path(path)
        self._text = "" if may_be_new and not os.path.lexists(path) else _read(self._path)

    def update(self, changes: list[Change], failing: list[Change]) -> None:
        """Drop the lines that match no change, but for their comments, and add those that fail."""
        offered, kept = {one.accept for one in changes}, []
        for line in self._text.splitlines():
            match = None if line.lstrip().startswith("#") else _LINE.fullmatch(_squeezed(line))
            if not match or match[1] in offered:
                kept.append(line)
            elif match[2]:
                kept.append(match[2])
        newline, self._text = "\r\n" if "\r\n" in self._text else "\n", "\n".join(kept)
        accepted = {one.accept for one in self.apply(changes)[0] if one.accepted}
        whole = {one.as_parent for one in failing}
        kept += (
            one.accept
            for one in failing
            if one.accept not in accepted and whole.isdisjoint(one.parents)
        )
        self._text = "".join(line + newline for line in kept)
        _write(self._path, self._text)

    def apply(self, changes: list[Change]) -> tuple[list[Change], list[str]]:
        """Return the changes, with those accepted marked, and a warning for each idle line."""
        numbered = enumerate(map(_squeezed, self._text.splitlines()), 1)
        lines = {number: line for number, line in numbered if line and line[0] != "#"}
        matches = {number: _LINE.fullmatch(line) for number, line in lines.items()}
        wanted = {match[1] for match in matches.values() if match}
        whole = {one.as_parent for one in changes if one.accept in wanted}

        def is_accepted(change: Change) -> bool:
            return change.accept in wanted or not whole.isdisjoint(change.parents)

        offered, warnings = {one.accept for one in changes}, []
        for number, match in matches.items():
            if not (match and match[1] in offered):
                fault = _STALE if match else "is no line that a report prints"
                quote = lines[number][:_LONGEST_QUOTE]
                warnings.append(f"line {number} of {self._path} {fault}: {quote}")
        marked = [replace(one, accepted=True) if is_accepted(one) else one for one in changes]
        return marked, warnings


def _read(path: Path) -> str:
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise DoxydbError(f"{path} is over 20 MB; give --accept a list of lines from a report")
        return path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise DoxydbError(f"{path} is not UTF-8 text; save it as UTF-8") from None
    except OSError as error:
        raise DoxydbError(
            f"cannot read {path} ({error.strerror}); give --accept a text file, which may be empty"
        ) from None


def _write(path: Path, text: str) -> None:
    """Replace a file whole, so that a run that is killed loses none of it."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        draft.write_bytes(text.encode())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise DoxydbError(f"cannot write {path} ({error.strerror}); choose another file") from None


def _squeezed(text: str) -> str:
    return " ".join(text.split())
