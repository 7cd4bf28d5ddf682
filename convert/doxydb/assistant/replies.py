"""Records as the compact Markdown that an assistant reads."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from doxydb.assistant.catalogue import StoredSite, listed
from doxydb.compare.history import HistoryEntry
from doxydb.compare.records import Change, Diff
from doxydb.compare.reports.formats import as_text
from doxydb.core.printable import printable
from doxydb.core.prose import code_span, from_text
from doxydb.exports.markdown import entry_markdown, to_the_docs
from doxydb.query import spelling
from doxydb.query.entries import Destination, Entry
from doxydb.query.symbols import Symbol
from doxydb.ranking.ranking import Hit

_LONGEST_PART_OF_A_LINE = 240
_MOST_SUGGESTIONS = 12


def results(found: Sequence[Hit], limit: int, most: int) -> str:
    """Return the first `limit` of `found`, which is longer if there are more."""
    sites = list(dict.fromkeys(hit.site for hit in found[:limit]))
    lines = [f"In {from_text(', '.join(sites))}:"]
    lines += [_hit(hit, with_site=len(sites) > 1) for hit in found[:limit]]
    if len(found) > limit:
        advice = "Raise `limit`, or narrow the query" if limit < most else "Narrow the query"
        lines.append(f"[There are more. {advice}.]")
    return "\n".join(lines)


def entry(found: Entry) -> str:
    return entry_markdown(found, _unless_a_symbol)


def history(qualified_name: str, releases: Sequence[HistoryEntry]) -> str:
    def lines(release: HistoryEntry) -> Iterator[str]:
        yield f"- {from_text(release.site)}: {release.status}"
        yield from (f"  - was {code_span(code)}" for code in release.old)
        new = release.declarations if release.status == "added" else release.new
        yield from (f"  - now {code_span(code)}" for code in new)
        yield from (f"  - {from_text(reason)}" for reason in release.reasons)

    return "\n".join([code_span(qualified_name), *(one for r in releases for one in lines(r))])


def changes(diff: Diff, part_of_a_name: str) -> str:
    """Return the text report, less what only a command line can use, and with the warnings."""
    wanted = part_of_a_name.strip().casefold()

    def asked(some: Sequence[Change]) -> tuple[Change, ...]:
        return tuple(replace(c, accept="") for c in some if wanted in c.qualified_name.casefold())

    narrowed = replace(
        diff, added=asked(diff.added), removed=asked(diff.removed), changed=asked(diff.changed)
    )
    head, _, rest = as_text(narrowed).partition("\n")
    warnings = (printable(f"Warning: {warning}.") for warning in diff.warnings)
    return "\n".join([head, *warnings, rest]).replace("with --pages", "with the pages")


def unknown(
    name: str,
    kind: str,
    sites: Sequence[StoredSite],
    near: Sequence[Symbol],
    having: Sequence[StoredSite] = (),
) -> str:
    lines = [printable(f"no single {kind or 'symbol'} is named {name} in {listed(sites)}.")]
    if having:
        lines.append(printable(f"It is in {listed(having)}; `history` tells what became of it."))
    if near:
        lines += ["Did you mean:", *map(_result, near[:_MOST_SUGGESTIONS])]
    elif not having:
        lines.append("Try `search`. The docs may also leave out what has no comment.")
    return "\n".join(lines)


def _hit(hit: Hit, with_site: bool) -> str:
    """Word a result, with the passage that matched where that says more than the summary."""
    passage = hit.passage.text if hit.passage else ""
    is_new = passage and not (hit.summary and hit.summary[:40] in passage)
    return _result(hit, with_site) + (f"\n  > {from_text(_short(passage))}" if is_new else "")


def _result(symbol: Symbol, with_site: bool = False) -> str:
    first = min(symbol.declarations, key=lambda declaration: bool(declaration.deprecated))
    others = len(symbol.declarations) - 1
    code = spelling.code(symbol.kind, symbol.name, first) if symbol.kind == "function" else None
    name = symbol.qualified_name
    head = _short(spelling.on_one_line(code, symbol.name, name)) if code else name
    remarks = [*spelling.remarks(first), *([f"{others} more"] if others else [])]
    line = f"- {symbol.kind} {code_span(head if name in head else name)}"
    line += f" ({', '.join(remarks)})" if remarks else ""
    line += f" in {from_text(symbol.site)}" if with_site else ""
    return f"{line}: {from_text(_short(symbol.summary))}" if symbol.summary else line


def _short(text: str) -> str:
    is_long = len(text) > _LONGEST_PART_OF_A_LINE
    return f"{text[:_LONGEST_PART_OF_A_LINE]}\N{HORIZONTAL ELLIPSIS}" if is_long else text


def _unless_a_symbol(destination: Destination) -> str | None:
    """Return a link's URL, unless it leads to a symbol, which an assistant follows with `show`."""
    return None if destination.symbol else to_the_docs(destination)
