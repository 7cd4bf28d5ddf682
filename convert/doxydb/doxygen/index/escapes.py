"""The layers of escaping on the text of a search index."""

import html
import re

from doxydb.syntax.declarations import squeeze

# After `&apos;` it is a character literal of the documented source.
_NON_ASCII_ESCAPE = re.compile(
    r"\\(?:\\|(?<!&apos;\\)(?:x([89a-f][0-9a-f])|u(?!00[0-7])([0-9a-f]{4})|u\{([0-9a-f]{5})\}))",
    re.IGNORECASE,
)
_QUOTE_ESCAPE = re.compile(r"""\\(?:\\|(["`$]))""")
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


def undo_ascii_only(text: str) -> str:
    """Restore the characters that a minifier has written as escapes."""

    def character(match: re.Match[str]) -> str:
        return chr(int(match[match.lastindex], 16)) if match.lastindex else match[0]

    paired = _NON_ASCII_ESCAPE.sub(character, text).encode("utf-16", "surrogatepass")
    return paired.decode("utf-16", "replace")


def undo_requoting(text: str) -> str:
    """Undo what a tool does to a string when it changes the quotes. Doxygen's own escapes stay."""
    if "\\" in text:
        text = _QUOTE_ESCAPE.sub(lambda match: match[1] or match[0], undo_ascii_only(text))
    return text.replace("\n", "\\n").replace("\t", "\\t")


def has_bare_backslash(text: str) -> bool:
    """Return whether a string proves that its Doxygen, before 1.15, did not escape strings."""
    return any(match.lastindex for match in _BACKSLASH.finditer(text))


def undo_js(text: str) -> str:
    """Undo the only two JavaScript escapes that Doxygen writes."""
    return _JS_ESCAPE.sub(r"\1", text)


def key_terms(key: str) -> list[str]:
    """Return the lower-case terms that a key may stand for: its last `_digits` may be a counter."""

    def decode(match: re.Match[str]) -> str:
        return bytes.fromhex(match[0].replace("_", "")).decode(errors="replace")

    stem, _, counter = key.rpartition("_")
    readings = [stem, key] if counter.isdigit() else [key]
    return [_KEY_ESCAPES.sub(decode, reading) for reading in readings]


def plain_title(title: str) -> str:
    """Return the text of a title, be it the author's markup or the HTML made from that."""
    text = _ESCAPED_CHARACTER.sub(r"\1", _MARKUP.sub("", title))
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return squeeze(text) or title
