"""Take apart the label of a member in an entry with several links.

    pond::Frog::croak(int n) const        org.pond.Duck.quack()        splash(int n): pond.h

The split is found from the name, which is known. Neither the last `::` nor the first `(` will do:
see `Frog::operator()()`, `Net< R(A), 0 >::haul()` and `croak(int n=Limits::max)`.
"""

import re
from typing import NamedTuple

from doxydb.doxygen.index.escapes import key_terms
from doxydb.syntax import names

# Pasting can turn the no-break space before the file into a plain one.
_PASTED_FILE = re.compile(r"(?<!:): ([^\s()]+)$")
_GLOBAL_NAMESPACE = re.compile(r"\([^()]*\)$")
_MOST_OCCURRENCES = 50


class Label(NamedTuple):
    scope: str
    name: str
    arguments: str  # "()" may mean "not stated"
    file: str | None


def split_file(label: str) -> tuple[str, str | None]:
    head, mark, file = label.rpartition(":\xa0")
    if mark:
        return head, file
    if ": " in label and (pasted := _PASTED_FILE.search(label)):
        return label[: pasted.start()], pasted[1]
    return label, None


def parse(label: str, name: str) -> Label | None:
    """Split a label around `name`. None if the name is not in it."""
    text, file = split_file(label)
    # Up to 1.9.0, names that differ in case share an entry; the label has the true spelling.
    found = _around(text, text, name, file) or _around(text, _lower(text), _lower(name), file)
    if found is None and name.startswith("operator ") and "::" in name:
        # The label has only what follows the last `::` of a conversion operator.
        tails = (names.split(name)[-1], name.rpartition("::")[2])
        found = _around(text, text, tails[0], file) or _around(text, text, tails[1], file)
        return found and found._replace(name=name)
    return found


def name_by_key(label: str, key: str) -> str | None:
    """Return the name of an entry that has none, as its label spells the key's term."""
    found = next(filter(None, (parse(label, term) for term in key_terms(key))), None)
    return found.name if found else None


def _lower(text: str) -> str:
    """Lower-case a text and keep its length."""
    return text.replace("İ", "I").lower()


def _around(text: str, searched: str, name: str, file: str | None) -> Label | None:
    start = -1
    for _ in range(_MOST_OCCURRENCES):
        start = searched.find(name, start + 1)
        if start < 0:
            break
        end = start + len(name)
        if end < len(text) and text[end] != "(":
            continue
        if start == 0:
            if text.startswith(("::", "."), text.find(")", end) + 1) and file is None:
                continue  # an Objective-C category, `Otter(Play)::Otter`
            arguments = text[end:] if file else _GLOBAL_NAMESPACE.sub("", text[end:])
            return Label("", text[:end], arguments, file)
        if (scope := _scope(text[:start])) is not None:
            return Label(scope, text[start:end], text[end:], file)
    return None


def _scope(prefix: str) -> str | None:
    """Return the scope that a prefix names, if it ends in a separator outside brackets."""
    if prefix.endswith("::"):
        if "<" in prefix and names.split(prefix)[-1] and not prefix.endswith(">::"):
            return None
        return prefix[:-2]
    if prefix.endswith((".", "\\")):
        *scope, rest = names.split_any(prefix)
        return None if rest else "::".join(scope)
    return None
