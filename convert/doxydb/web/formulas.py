"""TeX as MathML, which browsers draw by themselves: a page needs no script and no network."""

import re
from contextlib import suppress
from functools import lru_cache
from xml.etree.ElementTree import Element

from markupsafe import Markup

from doxydb.core import tex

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
def formula(source: str, is_block: bool) -> Markup:
    """Return a formula, or its TeX if it cannot be drawn."""
    drawn = Markup('<code class="dx-tex">{}</code>').format(source.strip())
    with suppress(RecursionError):
        if (math := tex.mathml(source, is_block)) is not None:
            drawn = _markup(math)
    return Markup('<span class="dx-formula">{}</span>').format(drawn) if is_block else drawn


def _markup(element: Element) -> Markup:
    tag = element.tag if _TAG.fullmatch(element.tag) else "mrow"
    attributes = Markup().join(
        Markup(' {}="{}"').format(name, value)
        for name, value in element.items()
        if _ATTRIBUTE.fullmatch(name) and _VALUE.fullmatch(value)
    )
    inner = Markup().join([element.text or "", *map(_markup, element)])
    return Markup("<{0}{1}>{2}</{0}>").format(tag, attributes, inner)
