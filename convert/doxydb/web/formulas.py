"""TeX as MathML, which browsers draw by themselves: a page needs no script and no network."""

import html
import re
from functools import lru_cache
from xml.etree.ElementTree import Element

from markupsafe import Markup

_LONGEST = 5000
_DEFINES_A_MACRO = re.compile(r"\\(?:(?:re)?new(?:command|environment)|def|DeclareMathOperator)")
_NUMBERING = re.compile(r"\\label\{[^{}]*\}|\\nonumber\b")
# The converter does not know these environments, which lay a formula out as `align*` does.
_ALIGNING = re.compile(r"(\\(?:begin|end))\{(?:eqnarray|aligned|align|gather|equation)\*?\}")
_UNKNOWN_COMMAND = re.compile(r"\\[A-Za-z]")

# The converter passes on what `\href`, `\style` and `\text` hold. Only these get through.
_TAG = re.compile(
    r"m(?:ath|row|i|n|o|text|space|style|padded|phantom|enclose|frac|sqrt|root"
    r"|sub|sup|subsup|under|over|underover|table|tr|td)"
)
_ATTRIBUTE = re.compile(
    r"display|displaystyle|scriptlevel|mathvariant|columnalign|accent(?:under)?"
    r"|stretchy|fence|form|largeop|movablelimits|linethickness|notation"
    r"|[lr]space|(?:min|max)size|width"
)
_VALUE = re.compile(r"[a-z-]+|\d(?:\.\d+)?(?:em|ex|pt|px)?")


@lru_cache(maxsize=4096)
def formula(tex: str, is_block: bool) -> Markup:
    """Return a formula, or its TeX if it cannot be drawn, as with a site's own macro."""
    drawn = _converted(tex, is_block)
    if drawn is None:
        drawn = Markup('<code class="dx-tex">{}</code>').format(tex.strip())
    return Markup('<span class="dx-formula">{}</span>').format(drawn) if is_block else drawn


def _converted(tex: str, is_block: bool) -> Markup | None:
    from latex2mathml.converter import convert_to_element  # on first use: it reads a large table

    if len(tex) > _LONGEST or _DEFINES_A_MACRO.search(tex):  # a macro can expand without end
        return None
    tex = _ALIGNING.sub(r"\1{align*}", _NUMBERING.sub("", tex))
    try:
        math = convert_to_element(tex, display="block" if is_block else "inline")
        is_whole = not any(map(_UNKNOWN_COMMAND.search, math.itertext()))
        return _markup(math) if is_whole else None
    except Exception:  # its errors have no common base, and bad TeX also raises built-in ones
        return None


def _markup(element: Element) -> Markup:
    tag = element.tag if _TAG.fullmatch(element.tag) else "mrow"
    attributes = Markup().join(
        Markup(' {}="{}"').format(name, value)
        for name, value in element.items()
        if _ATTRIBUTE.fullmatch(name) and _VALUE.fullmatch(value)
    )
    text = html.unescape(element.text or "")  # the converter spells symbols as references
    inner = Markup().join([text, *map(_markup, element)])
    return Markup("<{0}{1}>{2}</{0}>").format(tag, attributes, inner)
