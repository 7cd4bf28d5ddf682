"""The ways to understand what was typed. Pure."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from doxydb.core import words
from doxydb.syntax import names, tokens

_SEPARATORS = (*names.ANY_SEPARATOR, " ")
_OPENERS = ("<", "<<", "<=", "(", "[", "{")
_OPERATOR = re.compile(r"(?i)(?<![^:.\\ ])operator\b(?!::\w).")
_SPACE_BY_PUNCTUATION = re.compile(r"(?<![a-z0-9]) | (?![a-z0-9])")
_PATH = re.compile(r"[\w.+-]*(?:/[\w.+-]*)+")
_INCLUDE = re.compile(r"#\s*(?:include|import)\s*[<\"]([^>\"]+)")
_CODE = re.compile(r"[(<{;=*&#]|->|::|^(?:class|struct|union|enum|namespace|typedef|const) ")
_QUOTED = re.compile(r"[`'\"\u2018\u201c]+(\w.*?)[`'\"\u2019\u201d]+")
_STATEMENT_START = re.compile(r"^(?:(?:else |return |new |(?:if|while|switch) ?\()[ (!]*)+")
_LEADING_MACRO = re.compile(r"^[A-Z][A-Z0-9_]* ?\([^()]*\) (?=[\w:<>*& ]+\()")
_CONSTRUCTED = re.compile(r"(?:const )?([\w:]+) \w+ ?[({] ?[-\d\"']")
_DECLARED_OPERATOR = re.compile(r"[\w:]*\boperator\b\s*(?:\(\)|[^(]+)")
_FUNCTION_POINTER = re.compile(r"\(\s*\*\s*(\w+)\s*\)\s*\(")
_INNERMOST_ARGUMENTS = re.compile(r"<[^<>]*>|\[[^\[\]]*\]")
_NAME = re.compile(r"~?[^\W\d]\w*(?:(?:::|\.)~?\w+)*(?:::$)?")
_SIGNATURE = re.compile(r"(?:\(?([^()]*?)\)? )?(?:->|→)(?: ([^()]+))?")
_NOT_IN_A_SENTENCE = re.compile(r"[(){};=#<>&*]")
_NOT_IN_A_PHRASE = re.compile(r"[][_:/\\~`+|^%]|\.\S")


@dataclass(frozen=True, slots=True)
class ParsedQuery:
    """A name, and before it parts of its scope. Both are folded."""

    typed: str  # the name, before it was folded
    name: str
    scopes: tuple[str, ...] = ()
    # The bases of the scope, and what it is an alias of: the steps to each, by qualified name.
    inherited: Mapping[str, int] = field(default_factory=dict)


def parses(text: str) -> list[ParsedQuery]:
    """Parse a query in each way: `pond.h` may be a file's name, or `h` in the scope `pond`."""
    if text.endswith("()") and len(text) > 2 and not words.fold(text).endswith("operator()"):
        text = text[:-2]
    operator = _OPERATOR.search(text)  # its name may hold any separator or bracket
    cut = operator.start() if operator else len(text)
    # So may a bracket that is still open, as in `Vec< cv::`.
    cut = next((span.start for span in tokens.spans(text[:cut]) if span.token in _OPENERS), cut)
    is_path = not operator and _PATH.fullmatch(text)
    *parts, name = text.split("/") if is_path else tokens.split_text(text[:cut], _SEPARATORS)
    name += text[cut:]
    scopes = tuple(filter(None, map(fold_scope, parts)))
    found = [] if scopes and text.endswith("::") else [ParsedQuery(text, words.fold(text))]
    if scopes:
        found.append(ParsedQuery(name, words.fold(name), scopes))
    return [parsed for parsed in found if parsed.name or parsed.scopes]


def fold_scope(part: str) -> str:
    """Fold as a name is folded, but keep a space between two words, so that LIKE can find it."""
    if " " not in part:
        return words.fold(part)
    return _SPACE_BY_PUNCTUATION.sub("", " ".join(map(words.fold, part.split())))


def spellings(typed: str) -> list[str]:
    """Return what to look for in turn: the text, and then the name in it, if it is code."""
    found = [text := typed.strip()]
    if quoted := _QUOTED.fullmatch(text):
        found.append(text := quoted[1])
    if include := _INCLUDE.match(text):
        found.append(text := include[1])
    if _PATH.fullmatch(text):
        found.append(text.rpartition("/")[2])  # a site may know a file by its name alone
    elif _CODE.search(text):
        name = _name_in(" ".join(text.replace("->", ".").split()))
        found += [name, name.rpartition(".")[2]]  # `image.at` has a variable, not a scope
    return list(dict.fromkeys(filter(None, (text.removeprefix("::") for text in found))))


def signature(typed: str) -> tuple[str, str] | None:
    """Return what is taken and what is returned, if the query is `A, B -> C`, `A ->` or `-> C`."""
    found = _SIGNATURE.fullmatch(typed)
    return (found[1] or "", found[2] or "") if found and any(found.groups()) else None


def is_written_as_code(typed: str) -> bool:
    """Return whether a query is code and not plain words: `Mat::at`, `cvtColor`, `f(int n)`."""
    count = len(typed.split())
    return bool(
        _NOT_IN_A_SENTENCE.search(typed)
        or (count < 3 and _NOT_IN_A_PHRASE.search(typed))
        or (count == 1 and typed.isascii() and words.spaced(typed) != typed)
    )


def _name_in(code: str) -> str:
    """Return what a declaration declares, a call calls, or a definition constructs."""
    code = _LEADING_MACRO.sub("", _STATEMENT_START.sub("", code))
    if pointer := _FUNCTION_POINTER.search(code.partition(",")[0]):
        return pointer[1]
    if operator := _DECLARED_OPERATOR.search(code):
        return operator[0].strip()
    if code.startswith("#define "):
        return code.split()[1].partition("(")[0]
    while (shorter := _INNERMOST_ARGUMENTS.sub("", code)) != code:
        code = shorter
    if constructed := _CONSTRUCTED.match(code):
        return constructed[1]
    head = re.split(r"[(<{;]| : " if "(" in code else r"[<{;=]| : ", code)[0]
    return next((name for name in _NAME.findall(head)[::-1] if name not in ("const", "final")), "")
