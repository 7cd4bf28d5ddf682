"""Put input into Markdown so that it stays text: no markup, mention or link."""

import re

from doxydb.core import prose
from doxydb.core.printable import printable

_LONGEST = 400
# A run of words that Markdown or GitHub might read something into.
_ACTIVE_WORD = r"[^ ]*(?:[\\`*_\[\]<>&@#~|$]|://|www\.|:\w+:)[^ ]*?"
_ACTIVE = re.compile(rf"(?<![^ ])({_ACTIVE_WORD}(?: {_ACTIVE_WORD})*)(?=[,.;:]?(?: |$))")
_LINKABLE = re.compile(r"https?://.*|[^:]*", re.IGNORECASE)


def code(text: str) -> str:
    return prose.code_span(_shortened(text))


def words(text: str) -> str:
    """Return a sentence, with whatever is not plain words set as code."""
    return _ACTIVE.sub(lambda match: prose.code_span(match[0]), printable(_shortened(text)))


def link(label: str, url: str | None) -> str:
    return prose.link(label, url if url and _LINKABLE.fullmatch(url) else None)


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}..."
