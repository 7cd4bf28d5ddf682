"""Find a page's formulas, and respell them as TeX that needs none of the site's own macros."""

import re
from collections.abc import Mapping
from functools import lru_cache

from turbohtml import Document, Element, Node, Text

from doxydb.syntax.declarations import squeeze

FORMULA = "doxydb-formula"
JOINER = "\u200d"  # which Doxygen puts into what it must not read as a command

_Macros = Mapping[str, tuple[int, str]]  # by name: the number of arguments, and the body
_MOST_EXPANSIONS = 100  # in one formula, since a macro can expand without end
_LONGEST_EXPANDED = 10_000
_RENDERER = re.compile(rb"MathJax|mathjax|katex")
_INLINE = re.compile(r"\\\((.+?)\\\)", re.DOTALL)
_IN_A_FORMULA = re.compile(r"(\\.)|\$(?:((?:\\.|[^$\\])++)\$)?")
_DELIMITED = re.compile(r"\$(.*)\$|\\\[(.*)\\\]|\\\((.*)\\\)", re.DOTALL)
_IN_A_SCRIPT = re.compile(
    r"""\b(\w++)["']?\s*+:\s*+\[?\s*+(["'])((?:\\.|(?!\2)[^\\\n])*+)\2(?:\s*,\s*(\d)\s*\])?"""
)
_DEFINITION = re.compile(r"\\(?:re)?newcommand\s*\{?\\([A-Za-z]+)\}?(?:\[(\d)\])?\s*(?=\{)")
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\S")
_COMMAND = re.compile(r"\\([A-Za-z]+|.)")
_PICTURES_AND_BLOCKS = "img.formulaInl, .formulaDsp, img.dark-mode-visible"
_VERBATIM = f"pre, code, script, {FORMULA}, .fragment, .memItemRight"


def mark_formulas(page: Document, data: bytes) -> None:
    """Respell every formula as TeX in `$`, be it a picture or left to MathJax."""
    is_wide = b"\0" in data[:4]  # as UTF-16 is, whose bytes tell nothing
    has_inline = is_wide or (b"\\" in data and b"\\(" in data and _RENDERER.search(data))
    if not (has_inline or page.select_one(_PICTURES_AND_BLOCKS)):
        return
    macros = dict(pair for script in page.select("script") for pair in _configured(script.text))
    page.remove("img.dark-mode-visible")
    for picture in page.select("img.formulaInl, img.formulaDsp"):
        is_displayed = picture.has_class("formulaDsp")
        picture.replace_with(_formula(picture.attr("alt") or "", is_displayed, macros))
    for text in prose_with(page, "\\(") if has_inline else ():
        # After the last end of a formula, each start would be searched from in vain.
        closed, end, rest = text.data.rpartition("\\)")
        parts = _INLINE.split(closed + end)
        parts[-1] += rest
        text.replace_with(
            *(_formula(one, False, macros) if n % 2 else Text(one) for n, one in enumerate(parts))
        )
    for paragraph in page.select("p.formulaDsp"):
        if not paragraph.select_one(FORMULA):
            formula = _formula(paragraph.text, True, macros)
            paragraph.clear()
            paragraph.append(formula)


def prose_with(root: Node, mark: str) -> list[Text]:
    """Return the texts outside code and formulas that have `mark`."""
    if mark not in root.text:
        return []
    return [
        node
        for node in root.descendants
        if isinstance(node, Text)
        and mark in node.data
        and not (node.parent and node.parent.closest(f"{_VERBATIM}, p.formulaDsp"))
    ]


def _formula(source: str, is_displayed: bool, macros: dict[str, tuple[int, str]]) -> Element:
    """Return a formula's element. The macros that it defines are added to `macros`."""
    source = _undelimited(source.replace(JOINER, ""))
    while found := _DEFINITION.search(source):
        (body,), end = _arguments(source, found.end(), 1)
        macros[found[1]] = int(found[2] or 0), body
        source = source[: found.start()] + source[end:]
    source = _expanded(source, macros) if macros else source
    # On one line it can stand in a list or a table, but a TeX comment must keep its line's end.
    lines = filter(None, map(str.strip, source.splitlines()))
    source = "\n".join(lines) if "%" in source else squeeze(source)
    # Markdown would end the formula at the `$` of `\text{for $x$}`, so that gets TeX's other marks.
    source = _IN_A_FORMULA.sub(
        lambda found: found[1] or (f"\\({found[2]}\\)" if found[2] else "\\$"), source
    )
    fence = "$$" if is_displayed else "$"
    return Element(FORMULA, None, [Text(f"{fence}{source}{fence}" if source else "")])


def _undelimited(source: str) -> str:
    found = _DELIMITED.fullmatch(source := source.strip())
    return found[found.lastindex or 0] if found else source


@lru_cache(maxsize=16)
def _configured(script: str) -> tuple[tuple[str, tuple[int, str]], ...]:
    """Return the macros of MathJax's configuration, which is read as text and never run."""
    start = re.search(r"""\b[Mm]acros["']?\s*:\s*(?=\{)""", script)
    table = script[start.end() : _group_end(script, start.end())] if start else ""
    return tuple(
        (name, (int(count or 0), _undelimited(re.sub(r"""\\([\\"'])""", r"\1", body))))
        for name, _, body, count in _IN_A_SCRIPT.findall(table)
    )


def _expanded(source: str, macros: _Macros) -> str:
    """Return a formula with its macros expanded; as it is, if that does not come to an end."""
    text, start = source, 0
    for _ in range(_MOST_EXPANSIONS):
        found = next((one for one in _COMMAND.finditer(text, start) if one[1] in macros), None)
        if found is None:
            return text
        count, body = macros[found[1]]
        arguments, end = _arguments(text, found.end(), count)
        if len(text) + len(body) + body.count("#") * (end - found.end()) > _LONGEST_EXPANDED:
            break
        parts = re.split("#([1-9])", body)
        parts[1::2] = (" " + "".join(arguments[int(n) - 1 : int(n)]) for n in parts[1::2])
        start = found.start()
        text = f"{text[:start]}{{{''.join(parts).replace('{ ', '{')}}}{text[end:]}"
    return source


def _arguments(text: str, end: int, count: int) -> tuple[list[str], int]:
    """Return the groups or tokens that follow a place, and where they end."""
    arguments: list[str] = []
    while len(arguments) < count and (token := _TOKEN.search(text, end)):
        is_group = token[0] == "{"
        end = _group_end(text, token.start()) if is_group else token.end()
        arguments.append(text[token.end() : end - 1] if is_group else token[0])
    return arguments, end


def _group_end(text: str, start: int) -> int:
    depth = 0
    for token in _TOKEN.finditer(text, start):
        depth += (token[0] == "{") - (token[0] == "}")
        if not depth:
            return token.end()
    return len(text)
