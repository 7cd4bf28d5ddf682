"""The step in a version number that some changes need, and the step that two numbers promise."""

from typing import Literal

from doxydb.core.errors import DoxydbError
from doxydb.core.releases import numbered

Bump = Literal["patch", "minor", "major"]
BUMPS: tuple[Bump, ...] = ("patch", "minor", "major")


def promised(old: str, new: str) -> Bump:
    """Return the most that may change between two releases. Before 1.0, a minor one may break."""
    before, after = numbered(old), numbered(new)
    if before is None or after is None:
        side, release = ("old", old) if before is None else ("new", new)
        raise DoxydbError(
            f"the {side} side has no release number ({release or 'none is stated'}), which "
            "--fail-on version needs; give one with --release, or with PROJECT_NUMBER"
        )
    if after < before:
        raise DoxydbError(
            f"the new release {new} precedes the old one, {old}; check which is which"
        )
    if after.major > before.major or (
        before.is_prerelease and before.release[1:] in ((0,), (0, 0))
    ):
        return "major"
    if after.minor > before.minor or (before.is_prerelease and not before.micro):
        return "minor" if after.major else "major"
    return "patch"
