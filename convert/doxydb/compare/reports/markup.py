"""Put input into Markdown so that it stays text: no markup, mention or link."""

import re
from typing import TYPE_CHECKING

from doxydb.core import prose
from doxydb.core.printable import printable

if TYPE_CHECKING:
    from markdown_it.token import Token

_LONGEST = 400
# A run of words that Markdown or GitHub might read something into.
_ACTIVE_WORD = r"[^ ]*(?:[\\`*_\[\]<>&@#~|$]|://|www\.|:\w+:)[^ ]*?"
_ACTIVE = re.compile(rf"(?<![^ ])({_ACTIVE_WORD}(?: {_ACTIVE_WORD})*)(?=[,.;:]?(?: |$))")
_LINKABLE = re.compile(r"https?://.*|[^:]*", re.IGNORECASE)


def code(text: str) -> str:
    return prose.code_span(_shortened(text))


def words(text: str) -> str:
    """A sentence, with whatever is not plain words set as code."""
    return _ACTIVE.sub(lambda match: prose.code_span(match[0]), printable(_shortened(text)))


def plain(markdown: str) -> str:
    """The words of stored prose, whose links would lead nowhere in a report."""
    blocks = (block.children or () for block in prose.parser().parse(markdown))
    return " ".join("".join(map(_text, tokens)) for tokens in blocks if tokens)


def link(label: str, url: str | None) -> str:
    return prose.link(label, url if url and _LINKABLE.fullmatch(url) else None)


def _text(token: "Token") -> str:
    return " " if token.type.endswith("break") else token.content


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}..."
