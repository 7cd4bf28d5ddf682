"""A guide's tabs as HTML. They are radio buttons, and so work with no script."""

from collections.abc import Iterator, Sequence

from markdown_it.token import Token
from markupsafe import Markup

from doxydb.core import prose

_LANGUAGES = {"c#": "csharp", "java": "java", "javascript": "javascript", "python": "python"}
_LABEL = Markup(
    '<label><input type="radio" name="dx-tabs-{0}" value="{1}"{2}>{1}</label><div class="dx-tab">'
)


def with_tabs(tokens: Sequence[Token], numbers: Iterator[int]) -> Iterator[Token]:
    """Yield the tokens, with HTML in place of the lines that start tabs and end their sets."""
    sets: list[tuple[int, int]] = []  # the level and the number of each that is open
    skipped, language = 0, ""
    for i, token in enumerate(tokens):
        while sets and token.level < sets[-1][0]:  # what holds the set ends first
            sets.pop()
            yield _html("</div></div>")
        is_open = bool(sets) and sets[-1][0] == token.level
        if skipped:
            skipped -= 1
        elif token.type == "paragraph_open" and (title := _title(tokens[i + 1].content)):
            sets += [] if is_open else [(token.level, next(numbers))]
            yield _html("</div>" if is_open else '<div class="dx-tabs">')
            yield _html(_LABEL.format(sets[-1][1], title, "" if is_open else " checked"))
            skipped, language = 2, title.lower()
        elif is_open and token.type == "hr" and token.markup.startswith(prose.END_OF_TABS):
            sets.pop()
            yield _html("</div></div>")
        elif sets and token.type == "fence" and language in _LANGUAGES:
            yield token.copy(info=_LANGUAGES[language])
        else:
            yield token
    yield _html("</div></div>" * len(sets))


def _title(markdown: str) -> str | None:
    is_label = markdown.startswith(f"**{prose.TAB}") and markdown.endswith("**")
    return prose.plain(markdown).removeprefix(prose.TAB) if is_label else None


def _html(markup: str) -> Token:
    return Token("html_block", "", 0, content=str(markup))
