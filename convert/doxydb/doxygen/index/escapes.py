"""The layers of escaping on the text of a search index."""

import html
import re

from doxydb.doxygen.declarations import squeeze

_TOOL_ESCAPE = re.compile(
    r"""\\(?:\\|(")|x([89a-fA-F][0-9a-fA-F])|u(?!00[0-7])([0-9a-fA-F]{4}))""",
)
_JS_ESCAPE = re.compile(r"\\([\\'])")
# The last case is the C literal '\\', which a Doxygen that escapes would write with four.
_BACKSLASH = re.compile(r"(&apos;\\\\&apos;(?!&apos;))|\\(?:[\\']|u\{)|(\\)")
_KEY_ESCAPES = re.compile(r"(?:_[0-9a-f]{2})+")
_ENTITY = re.compile(r"&#?\w+;")
_MARKUP = re.compile(
    r"</?(?:a|b|i|u|s|em|strong|code|tt|kbd|span|su[bp]|small|del|ins|strike|img|br)\b[^<>]*>"
    r"|(?<![\w\\])[\\@](?:[abcep]|em|ref) "
    r"|(?<![\w\\])%(?=[^\W\d])"
)
_ESCAPED_CHARACTER = re.compile(r'\\([\\@&$#<>%"])')


def undo_xml(text: str) -> str:
    """Decode entities once. A raw bracket shows that someone has done so already."""
    if "&" not in text or "<" in text or ">" in text:
        return text
    return (
        text.replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&#160;", "\xa0")
        .replace("&nbsp;", "\xa0")
        .replace("&quot;", '"')
        .replace("&apos;", "'")
        .replace("&#39;", "'")
        .replace("&amp;", "&")
    )


def undo_reformatting(text: str) -> str:
    """Undo the escapes that a formatter or minifier adds to a double-quoted string."""

    def character(match: re.Match[str]) -> str:
        code = match[2] or match[3]
        return chr(int(code, 16)) if code else match[1] or match[0]

    paired = _TOOL_ESCAPE.sub(character, text).encode("utf-16", "surrogatepass")
    return paired.decode("utf-16", "replace")


def has_bare_backslash(shard: str) -> bool:
    """Whether a shard proves that its Doxygen (before 1.15) did not escape JavaScript strings."""
    return any(match.lastindex for match in _BACKSLASH.finditer(shard))


def undo_js(text: str) -> str:
    """Undo the only two JavaScript escapes that Doxygen writes."""
    return _JS_ESCAPE.sub(r"\1", text)


def key_terms(key: str) -> list[str]:
    """The lower-case terms that a key may stand for: its last `_digits` may be a counter."""

    def decode(match: re.Match[str]) -> str:
        return bytes.fromhex(match[0].replace("_", "")).decode(errors="replace")

    stem, _, counter = key.rpartition("_")
    readings = [stem, key] if counter.isdigit() else [key]
    return [_KEY_ESCAPES.sub(decode, reading) for reading in readings]


def plain_title(title: str) -> str:
    """The text of a title, be it the author's markup or the HTML made from that."""
    text = _ESCAPED_CHARACTER.sub(r"\1", _MARKUP.sub("", title))
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return squeeze(text) or title
