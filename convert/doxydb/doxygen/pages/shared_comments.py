"""Keep the comments that belong to no one symbol: those of member groups and of unnamed enums."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from doxydb.core import prose
from doxydb.core.model import Facts
from doxydb.doxygen.pages.comments import read_comment
from doxydb.doxygen.pages.markup import Place
from doxydb.doxygen.pages.member_rows import Row
from doxydb.doxygen.records import Member


def of_groups(rows: list[tuple[Row, Member]], place: Place) -> Iterator[Facts]:
    for group, held in groupby(rows, lambda pair: pair[0].group):
        if group:
            members = [member for _, member in held]
            yield _about(group.title, members, read_comment(group.text, place))


def add_groups(parent: Facts, comments: Sequence[Facts]) -> None:
    parent.member_groups = "\n\n".join(one.text for one in comments if one.text) or None
    parent.links += tuple(link for one in comments if one.text for link in one.links)


def keep_unnamed_enums(members: list[Member]) -> None:
    """Move the comment of each enum that has no name, and so no row, to its first value."""
    for enum in members:
        if not enum.name and enum.values and enum.facts and (first := enum.values[0].facts):
            comment = _about("", enum.values, enum.facts)
            if comment.text:
                first.add_text(comment.text)
                first.links += comment.links


def _about(title: str, members: Sequence[Member], comment: Facts) -> Facts:
    """Return a comment under a line that names the members which it is about."""
    named = {one.name: one for one in members if one.name}.values()
    names = ", ".join(
        prose.link(prose.code_span(one.name), one.anchor and f"{one.page.path}#{one.anchor}")
        for one in named
    )
    head = f"**{prose.from_text(title)}** ({names}):" if title else f"In the enum of {names}:"
    brief = comment.brief if comment.brief != comment.opening else None
    parts = brief and prose.from_text(brief), comment.text, comment.returns, comment.deprecation
    said = "\n\n".join(filter(None, parts))
    links = comment.links + tuple(((one.page.stem, one.anchor), "text") for one in named)
    return Facts(text=said and f"{head}\n\n{said}", links=links)
