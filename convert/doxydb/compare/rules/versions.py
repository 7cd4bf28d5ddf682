"""The constants that state a library's own version, and so change with every release."""

import re

from doxydb.compare.declared.comparison import Release
from doxydb.compare.declared.snapshot import ApiSymbol

_PART = "MAJOR|MINOR|MICRO|PATCH|PATCHLEVEL|PATCH_LEVEL|TWEAK|BUGFIX|REVISION|RELEASE|BUILD|SUFFIX"
_FORM = "STRING|STR|TEXT|NUMBER|NUM|NUMERIC|HEX|HEXA|INT|ID|FULL|CODE|DATE|QUALIFIER|IS_RELEASE"
_VERSION = re.compile(
    rf"(?P<library>\w*?)_*(?:(?:{_PART}|{_FORM})_)?"
    rf"(?:(?<![A-Z])(?:VERSION|VERNUM)(?:_(?:{_PART}|{_FORM}))?|(?<![A-Z])VER_(?:{_PART}|{_FORM}))"
)
_NO_LIBRARY = frozenset({"ABI", "FILE", "FORMAT", "MAX", "MIN", "PROTOCOL", "SCHEMA", "WIRE"})
_DOTTED = re.compile(r'"v?\d+\.\d+\.\d+[^"]*"')


def states_the_version(side: Release, constant: ApiSymbol) -> bool:
    """Return whether a name is as `LIB_VERSION_MINOR`, and not as `LIB_CONTEXT_VERSION_MINOR`."""
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", re.sub(r"^k(?=[A-Z])", "", constant.name)).upper()
    found = _VERSION.fullmatch(name)
    if not found or constant.kind == "enumvalue" or side.class_of(constant):
        return False
    words = found["library"].strip("_").split("_")
    if not _NO_LIBRARY.isdisjoint(words):
        return False
    if len(words) == 1 or _DOTTED.fullmatch(constant.first.value or ""):
        return True
    # The name of a library, such as YAML_CPP, may have two words. Then its macros all have both.
    kin = [one for one, kind in side.symbols if kind == "macro" and one.startswith(f"{words[0]}_")]
    return all(one.startswith(found["library"]) for one in kin)
