"""The `show` command."""

import shutil
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from sqlite3 import Connection

import click

import doxydb
from doxydb.api.show import suggest
from doxydb.cli import options, prose, terminal
from doxydb.cli.prose import indented, paragraphs, wrapped
from doxydb.core.errors import DoxydbError
from doxydb.core.kinds import KINDS
from doxydb.core.printable import printable
from doxydb.core.prose import from_text
from doxydb.exports.markdown import entry_markdown
from doxydb.query import sites, spelling
from doxydb.query.entries import Entry, Overload
from doxydb.query.members import MemberSummary, plural
from doxydb.query.usage import MOST_LISTED
from doxydb.store.database import open_readonly

_WIDEST = 100


@click.command(short_help="Print all that the docs say of a symbol.")
@click.argument("db")
@click.argument("name")
@options.site
@click.option(
    "--kind", type=click.Choice(KINDS), metavar="KIND", help="One kind: class, function, macro..."
)
@click.option("--markdown", is_flag=True, help="Print Markdown.")
@options.as_json
def show(
    db: str, name: str, site: str | None, kind: str | None, markdown: bool, as_json: bool
) -> None:
    """Print the entry of NAME: its header, declarations, parameters, prose and members.

    NAME is a qualified name or the end of one, or the title of a guide or a group. A member may be
    named through a subclass or an alias. Of a project's releases, the newest that has it is shown.

    \b
    Examples:
      doxydb show api.db cv::Mat::create
      doxydb show api.db cv::Rect::area --markdown
    """
    if markdown and as_json:
        raise DoxydbError("--markdown and --json are two formats; choose one")
    found = doxydb.show(db, name, site=site, kind=kind)
    if as_json:
        terminal.print_json([entry.as_json() for entry in found])
    elif found:
        newest, also = _newest(db, found)
        if markdown:
            blocks = [*map(entry_markdown, newest), from_text(also)]
            terminal.page("\n".join(blocks).rstrip("\n"))
        else:
            width = min(shutil.get_terminal_size((_WIDEST, 24)).columns, _WIDEST)
            shown = (_entry(one, width) for entry in newest for one in entry.apart)
            terminal.page("\n".join(paragraphs(*shown, wrapped(also, width))))
    if not found:
        near = suggest(db, name, site=site)
        what = kind or "symbol"
        terminal.note(f"No {what} has the whole name {name}.{' Did you mean:' if near else ''}")
        for symbol in near:
            terminal.note(f"  {symbol.qualified_name}")
        raise SystemExit(1)


def _newest(db: str, found: list[Entry]) -> tuple[list[Entry], str]:
    """Return the entries of each project's newest release, and what to say of the others."""
    having = {entry.site for entry in found}
    with open_readonly(db) as handle:
        releases = [site for site in sites.all_sites(handle) if site.name in having]
        newest = {site.name for site in sites.current(releases)}
        shown = [entry for entry in found if entry.site in newest]
        notes = [note for entry in shown for note in _removal(handle, entry)]
    if others := [site.name for site in releases if site.name not in newest]:
        notes.append(f"Also in {', '.join(others)}; choose one with --site.")
    return shown, " ".join(dict.fromkeys(notes))


def _removal(db: Connection, entry: Entry) -> Iterator[str]:
    if entry.site not in sites.previous_releases(db).values():
        return  # the newest, which spares most runs the import of the rules
    from doxydb.compare.history import removal_of

    if gone := removal_of(db, entry):
        yield f"It is gone in {gone.site}" + (f"; use {gone.successor}." if gone.successor else ".")


def _entry(entry: Entry, width: int) -> list[str]:
    kind, name, site = map(printable, (entry.kind, entry.qualified_name, entry.site))
    title = f"{click.style(kind, fg='cyan')} {_bold(name)}  ({site})"
    notes = " ".join(filter(None, (entry.reached, entry.caveat)))
    head = [*wrapped(notes, width - 2), *_line(entry.include_line)]
    overloads = (_overload(entry, overload, width - 2) for overload in entry.overloads)
    body = paragraphs(*overloads, *_lists(entry, width - 2))
    return [title, *indented(head, "  "), "", *indented(body, "  ")]


def _overload(entry: Entry, ref: Overload, width: int) -> list[str]:
    include = None if entry.include_line else spelling.include_line(ref)
    code = [_bold(line) for line in spelling.lines(ref, ref.code or "", width)]
    width -= 2 * bool(code)
    params = (_beside(param.label, param.description, width - 2) for param in ref.described_params)
    before, after = ref.text_around_params
    said = paragraphs(
        _beside("Deprecated", ref.deprecation, width) if ref.deprecation else [],
        wrapped((ref.brief and ref.summary) or "", width),
        prose.lines(before, width),
        _under("Parameters", (line for param in params for line in param)),
        _beside("Returns", ref.returns, width) if ref.returns else [],
        _beside("Since", ref.since, width) if ref.since else [],
        prose.lines(after, width),
    )
    small_print = [*wrapped("; ".join(spelling.footnotes(ref)), width), ref.url or ref.path]
    gap = [""] if "" in said else []
    said += [*gap, *(click.style(printable(line), dim=True) for line in small_print)]
    return [*_line(include), *code, *indented(said, "  " * bool(code))]


def _lists(entry: Entry, width: int) -> Iterator[list[str]]:
    bases = (" ".join([*base.remarks, base.name]) for base in entry.base_classes)
    yield _listed("Alias of", [entry.alias_of.qualified_name] if entry.alias_of else [], width)
    yield _listed("Bases", bases, width)
    for heading, names in entry.related:
        yield _listed(heading, (name.qualified_name for name in names), width)
    yield _under("Member groups", prose.lines(entry.member_groups, width - 2))
    for enum in entry.enums:
        values = (line for one in enum.members for line in _member(one, one.name, width - 2))
        yield _under(f"Values of {enum.qualified_name}", values)
    for kind, members in groupby(entry.members, attrgetter("kind")):
        blocks = (_member(one, entry.name_in_list(one), width - 2) for one in members)
        yield _under(plural(kind), (line for block in blocks for line in block))
    for group in entry.inherited:
        heading = f"{entry.heading_of(group)} {group.qualified_name}"
        yield _listed(heading, (member.name for member in group.by_name), width)
    for heading, uses in (("Returned by", entry.returned_by), ("Taken by", entry.taken_by)):
        rest = [f"and {uses.total - len(uses.first):,} more"] * (uses.total > len(uses.first))
        yield _listed(heading, [*(name.qualified_name for name in uses.first), *rest], width)
    for one in entry.examples:
        yield _under(f"Used in {one.title}", prose.code(one.excerpt) if one.excerpt else [])
    titles = [one.title for one in entry.examples if not one.excerpt]
    rest = [f"and {len(titles) - MOST_LISTED:,} more"] * (len(titles) > MOST_LISTED)
    yield _listed("Used in", [*titles[:MOST_LISTED], *rest], width)


def _member(member: MemberSummary, name: str, width: int) -> list[str]:
    code = spelling.on_one_line(member.code, member.name, name) if member.code else name
    remarks = f"  ({', '.join(member.remarks)})" if member.remarks else ""
    said = prose.lines(member.description, width - 4) or wrapped(member.summary or "", width - 4)
    dimmed = [line and click.style(line, dim=True) for line in said]
    return [*wrapped(code + remarks, width, " " * 8), *indented(dimmed, "    ")]


def _beside(label: str, markdown: str | None, width: int) -> list[str]:
    """Return a label, and prose that starts on its line where the label is short."""
    label = f"{printable(label)}: "
    if len(label) > width // 3:
        return [_bold(label.rstrip()), *indented(prose.lines(markdown, width - 4), "    ")]
    lines = prose.lines(markdown, width - len(label)) or [""]
    return indented(lines, " " * len(label), _bold(label))


def _under(heading: str, lines: Iterable[str]) -> list[str]:
    body = indented(list(lines), "  ")
    return [_bold(f"{heading}:"), *body] if body else []


def _listed(heading: str, names: Iterable[str], width: int) -> list[str]:
    text = ", ".join(names)
    lines = wrapped(f"{heading}: {text}", width, "  ") if text else []
    label = printable(f"{heading}:")
    return [line.replace(label, _bold(label), 1) for line in lines[:1]] + lines[1:]


def _line(text: str | None) -> list[str]:
    return [printable(text)] if text else []


def _bold(text: str) -> str:
    return click.style(printable(text), bold=True)
