"""A symbol's entry as Markdown, for `show --markdown`, coding assistants and static files."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from operator import attrgetter

from doxydb.core import prose
from doxydb.core.kinds import TITLE_KINDS
from doxydb.core.printable import printable
from doxydb.core.prose import code_span, from_text
from doxydb.doxygen.links.urls import has_scheme
from doxydb.query import spelling
from doxydb.query.entries import Destination, Entry, Overload
from doxydb.query.members import MemberSummary, plural
from doxydb.query.symbols import Name
from doxydb.query.usage import MOST_LISTED

Linker = Callable[[Destination], str | None]


def to_the_docs(destination: Destination) -> str | None:
    """Lead to the published docs, or with no base URL to a path from their root."""
    return destination.url or (None if has_scheme(destination.path) else destination.path)


def entry_markdown(entry: Entry, link: Linker = to_the_docs, level: int = 1) -> str:
    """Return the whole entry, under a heading of `level`.

    Where `link` gives None, a link is only text.
    """
    blocks = (block for one in entry.apart for block in _Writer(one, link).blocks(level))
    text = "\n\n".join(filter(None, blocks))
    return "".join(f"{printable(line.expandtabs(4))}\n" for line in text.split("\n"))


class _Writer:
    def __init__(self, entry: Entry, link: Linker) -> None:
        self._entry = entry
        self._link = link

    def blocks(self, level: int) -> Iterator[str | None]:
        entry, below = self._entry, level + 1
        yield _heading(level, _name(entry.qualified_name, entry.kind))
        include = entry.include_line and f", {code_span(entry.include_line)}"
        yield from_text(f"{entry.kind} in {entry.site}") + (include or "")
        yield entry.reached and f"> {from_text(entry.reached)}"
        yield entry.caveat and f"> {entry.caveat}"
        count = len(entry.declarations)
        for number, overload in enumerate(entry.overloads, 1):
            if count > 1:
                yield _heading(below, f"{from_text(entry.name)} ({number} of {count})")
            yield from self._overload(overload, below + (count > 1))
        yield _labelled("Alias of", self._names(filter(None, [entry.alias_of])))
        yield _labelled("Bases", ", ".join(self._bases()))
        yield from (_labelled(heading, self._names(names)) for heading, names in entry.related)
        if entry.member_groups:
            yield _heading(below, "Member groups")
            yield self._prose(entry.member_groups, below + 1)
        for enum in entry.enums:
            yield _heading(below, f"Values of {code_span(enum.qualified_name)}")
            yield "\n".join(self._member(member, member.name) for member in enum.members)
        for kind, members in groupby(entry.members, attrgetter("kind")):
            yield _heading(below, from_text(plural(kind)))
            yield "\n".join(self._member(one, entry.name_in_list(one)) for one in members)
        for group in entry.inherited:
            yield _heading(below, f"{entry.heading_of(group)} {code_span(group.qualified_name)}")
            yield ", ".join(self._linked(code_span(one.name), one) for one in group.by_name)
        for heading, uses in (("Returned by", entry.returned_by), ("Taken by", entry.taken_by)):
            if uses.total:
                rest = uses.total - len(uses.first)
                yield _heading(below, heading)
                yield self._names(uses.first) + (f", and {rest:,} more" if rest else "")
        if entry.examples:
            yield _heading(below, "Examples")
            yield from self._examples()

    def _examples(self) -> Iterator[str]:
        examples, language = self._entry.examples, spelling.language(self._entry.declarations[0])
        for one in examples:
            if one.excerpt:
                yield f"In {self._names([one.page])}:"
                yield prose.code_block(one.excerpt, language)
        others = [one.page for one in examples if not one.excerpt]
        rest = f", and {len(others) - MOST_LISTED:,} more" if others[MOST_LISTED:] else ""
        if others:
            yield f"Used in {self._names(others[:MOST_LISTED])}{rest}."

    def _overload(self, ref: Overload, level: int) -> Iterator[str | None]:
        include = None if self._entry.include_line else spelling.include_line(ref)
        if ref.code:
            code = "\n".join(filter(None, (include, ref.code)))
            yield prose.code_block(code, spelling.language(ref))
        yield _labelled("Deprecated", self._prose(ref.deprecation, level))
        yield ref.brief and from_text(ref.brief)
        before, after = ref.text_around_params
        yield self._prose(before, level)
        if params := ref.described_params:
            yield "**Parameters:**"
            yield "\n".join(
                _item(code_span(param.label), self._prose(param.description, level))
                for param in params
            )
        yield _labelled("Returns", self._prose(ref.returns, level))
        yield _labelled("Since", self._prose(ref.since, level))
        yield self._prose(after, level)
        docs = self._link(self._entry.destination(ref.path)._replace(symbol=None))
        facts = [from_text(fact) for fact in spelling.footnotes(ref)]
        yield "; ".join([*facts, *([prose.link("documentation", docs)] if docs else [])])

    def _member(self, member: MemberSummary, name: str) -> str:
        if member.code:
            label = code_span(spelling.on_one_line(member.code, member.name, name))
        else:
            label = _name(name, member.kind)
        remarks = f" ({from_text(', '.join(member.remarks))})" if member.remarks else ""
        said = self._prose(member.description, 6) or from_text(member.summary or "")
        return _item(self._linked(label, member) + remarks, said)

    def _bases(self) -> Iterator[str]:
        for base in self._entry.base_classes:
            name = code_span(base.name)
            linked = self._linked(name, base.symbol) if base.symbol else name
            yield " ".join([*map(from_text, base.remarks), linked])

    def _names(self, names: Iterable[Name]) -> str:
        return ", ".join(
            self._linked(_name(name.qualified_name, name.kind), name) for name in names
        )

    def _linked(self, label: str, target: Name | MemberSummary) -> str:
        return prose.link(label, self._url(target))

    def _prose(self, markdown: str | None, level: int) -> str:
        return prose.rewritten(markdown, self._url, level) if markdown else ""

    def _url(self, target: str | Name | MemberSummary) -> str | None:
        return self._link(self._entry.destination(target))


def _name(name: str, kind: str) -> str:
    return from_text(name) if kind in TITLE_KINDS else code_span(name)


def _heading(level: int, markdown: str) -> str:
    return f"{'#' * min(level, 6)} {markdown}"


def _labelled(label: str, markdown: str | None) -> str | None:
    return markdown and _joined(f"**{label}:**", markdown)


def _item(head: str, markdown: str) -> str:
    first, *rest = (_joined(f"{head}:", markdown) if markdown else head).split("\n")
    return "\n".join([f"- {first}", *(line and f"  {line}" for line in rest)])


def _joined(head: str, markdown: str) -> str:
    """Join a label and Markdown: on one line, unless that starts with a block of its own."""
    return head + (" " if prose.begins_with_text(markdown) else "\n\n") + markdown
