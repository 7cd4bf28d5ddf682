"""Say what a full entry declares, where no summary row does."""

import re

from doxydb.core.model import Facts
from doxydb.core.params import Param
from doxydb.doxygen.pages.markup import Place
from doxydb.doxygen.pages.member_docs import MemberDocs
from doxydb.doxygen.pages.summaries import KIND_BY_KEYWORD, split_name
from doxydb.doxygen.records import Member
from doxydb.syntax import declarations, tokens
from doxydb.syntax.declarations import read_head, read_tail, specifiers, squeeze

_OPERATOR = re.compile(r"(?<!\w)operator\b")
_AFTER_THE_NAME = re.compile(r"\[|\)| =| : |\xa0|$")


def as_member(entry: MemberDocs, place: Place) -> Member:
    keyword = KIND_BY_KEYWORD.get(entry.heading.partition(" ")[0])
    is_call = entry.qualifiers is not None
    kind = (
        "friend" if "friend" in entry.labels else keyword or ("function" if is_call else "variable")
    )
    before, shown, after = _parts(entry.heading, is_call)
    qualifier, name = split_name(shown)
    signature, value, _ = read_tail(after, kind)
    if is_call:
        signature = f"({', '.join(map(_written, entry.facts.params))}){entry.qualifiers}"
        signature += "=0" if "pure virtual" in entry.labels else ""
    elif before == "using":
        before, value = value or "", None
    type_, is_static, is_virtual, words = read_head(before, kind, signature)
    facts = Facts(signature=signature, type=type_, is_static=is_static, is_virtual=is_virtual)
    facts.value, facts.specifiers = value, specifiers(words)
    facts = entry.facts.over(facts)
    name = "" if entry.heading == "anonymous enum" else name
    member = Member(name, kind, place.page, entry.anchor, facts, qualifier, values=entry.values)
    return member._replace(has_entry=True, part="related" if "related" in entry.labels else "")


def _parts(heading: str, is_call: bool) -> tuple[str, str, str]:
    """Return the text before the qualified name, that name, and the text after it."""
    found = _OPERATOR.search(heading) if is_call else _AFTER_THE_NAME.search(heading)
    end = found.start() if found else len(heading)
    *words, name = tokens.split_text(heading[:end], (" ",))
    bare = name.lstrip("(*&")
    before = squeeze(" ".join((*words, name.removesuffix(bare))))
    return (before, bare + heading[end:], "") if is_call else (before, bare, heading[end:])


def _written(param: Param) -> str:
    declared = declarations.spelt(param.type, param.name or "", None).strip()
    return f"{declared}={param.default_value}" if param.default_value else declared
