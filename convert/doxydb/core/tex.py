"""TeX as MathML, and as plain text where that says the same."""

import html
import re
from functools import lru_cache
from xml.etree.ElementTree import Element

_LONGEST = 5000
_DEFINES_A_MACRO = re.compile(r"\\(?:(?:re)?new(?:command|environment)|def|DeclareMathOperator)")
_NUMBERING = re.compile(r"\\(?:label|tag\*?)\{[^{}]*\}|\\no(?:number|tag)\b")
# The converter does not know these environments, which lay a formula out as `align*` does.
_ALIGNING = re.compile(r"(\\(?:begin|end))\{(?:eqnarray|aligned|align|gather|equation)\*?\}")
# Nor does it know this name, or a formula inside `\text`.
_OPERATOR = re.compile(r"\\(arg)(?![A-Za-z])")
_MATH_IN_TEXT = re.compile(r"(?<!\\)\\\((.*?)\\\)")
_UNKNOWN_COMMAND = re.compile(r"\\[A-Za-z]")

_SCRIPTS = {
    "^": dict(zip("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", strict=True)),
    "_": dict(zip("0123456789+-", "₀₁₂₃₄₅₆₇₈₉₊₋", strict=True)),
}
_MARKS = {
    "msub": "_",
    "msup": "^",
    "msubsup": "_^",
    "munder": "_",
    "mover": "^",
    "munderover": "_^",
}
_IN_A_ROW = ("math", "mrow", "mstyle", "mpadded", "mtd", "mi", "mn", "mo", "mtext")
_SPACED = "=<>≤≥≠≈≡∈→←↔⇒±∧\u2228"
_AS_TYPED = str.maketrans("\u2212\u2217\xa0", "-* ")
_ONE_TERM = re.compile(r"[\w.∂∞]+|.|\w*\([^()]*\)")


def mathml(tex: str, is_block: bool) -> Element | None:
    """Return a formula's tree; None if it is bad TeX, or has a command that is not known."""
    from latex2mathml.converter import convert_to_element  # on first use: it reads a large table

    if len(tex) > _LONGEST or _DEFINES_A_MACRO.search(tex):  # a macro can expand without end
        return None
    tex = _ALIGNING.sub(r"\1{align*}", _NUMBERING.sub("", tex))
    tex = _MATH_IN_TEXT.sub(r"}{\1}\\text{", _OPERATOR.sub(r"\\operatorname{\1}", tex))
    try:
        math = convert_to_element(tex, display="block" if is_block else "inline")
        for element in math.iter():
            element.text = html.unescape(element.text or "")  # it spells symbols as references
        return None if any(map(_UNKNOWN_COMMAND.search, math.itertext())) else math
    except Exception:  # its errors have no common base, and bad TeX also raises built-in ones
        return None


@lru_cache(maxsize=4096)
def plain(tex: str) -> str | None:
    """Return a formula as a line of text; None if it needs drawing, as a matrix does."""
    if "\\" not in tex and "^" not in tex and "_" not in tex and "{" not in tex:
        return tex
    math = mathml(tex, is_block=False)
    try:
        return None if math is None else " ".join(_text(math).split())
    except (ValueError, RecursionError):
        return None


def script(mark: str, text: str) -> str:
    """Return a superscript, whose mark is `^`, or a subscript, whose mark is `_`, as text."""
    text = text.strip().translate(_AS_TYPED)
    if set(text) <= _SCRIPTS[mark].keys():
        return "".join(map(_SCRIPTS[mark].__getitem__, text))
    return text if text in "\u2032\u2033" else mark + _term(text)  # a prime is raised already


def _text(element: Element) -> str:
    """Return MathML as text. Raises ValueError for what a line cannot show."""
    tag, own = element.tag, (element.text or "").translate(_AS_TYPED)
    parts = [_text(child) for child in element]
    if tag == "mspace":
        return " ; " if element.get("linebreak") else " "
    if tag == "mo" and own and own in _SPACED:
        return f" {own} "
    if tag == "mo" and (own == "," or (own.isalpha() and len(own) > 1)):
        return f"{own} "
    if tag in _IN_A_ROW:
        # A fraction or a script does not show where it ends.
        ends = (child.tag == "mfrac" or child.tag in _MARKS for child in element)
        spaced = (part + "\0" * is_open for part, is_open in zip(parts, ends, strict=True))
        return own + re.sub(r"\0(?=\w)", " ", "".join(spaced)).replace("\0", "")
    if tag in _MARKS and (tag != "mover" or element[1].tag != "mo"):  # which is an accent
        base, *scripts = parts
        base = _term(base) if element[0].tag == "mfrac" else base.rstrip()
        return base + "".join(script(*pair) for pair in zip(_MARKS[tag], scripts, strict=True))
    if tag == "mfrac" and element.get("linethickness") != "0":
        return "/".join(map(_term, parts))
    if tag == "msqrt":
        return f"√({''.join(parts).strip()})"
    raise ValueError(tag)


def _term(text: str) -> str:
    text = text.strip()
    return text if _ONE_TERM.fullmatch(text) else f"({text})"
