"""The page of a symbol or a scope."""

from difflib import get_close_matches
from typing import Any, NamedTuple
from urllib.parse import quote

from datasette import Response
from markupsafe import Markup

from doxydb.compare.history import HistoryEntry, read_history
from doxydb.core.kinds import TITLE_KINDS
from doxydb.doxygen.links.urls import split_anchor
from doxydb.query import browse, entry_loader, headers, sites, spelling, symbols
from doxydb.query.entries import Entry, Overload
from doxydb.query.site_lookup import look_up
from doxydb.web.code import highlighted_code, marked_difference
from doxydb.web.pages.missing import not_found
from doxydb.web.pages.scope import member_list, named_scope
from doxydb.web.prose import EntryHtml, with_formulas
from doxydb.web.requests import PageRequest, TemplateResponse

_MOST_COMPARED = 10


class Shown(NamedTuple):
    """A declaration on the page."""

    ref: Overload
    anchor: str
    text: Markup
    after_params: Markup


def symbol_page(request: PageRequest) -> TemplateResponse | Response:
    """Show a symbol, a scope, or both at once, as a class is."""
    db = request.db
    found = look_up(
        db, request.path["name"], request.text("site"), request.text("kind"), whole=True
    )
    if found:
        # A long list of members comes in pages, but an enum's values are read at one go.
        whole = entry_loader.load(db, found[0], with_members=found[0].symbol.kind == "enum")
        entry = min(whole.apart, key=lambda one: one.overloads[0].path != request.text("at"))
        path = entry.overloads[0].path
        if entry.kind == "section" and (guide := entry.parents.get(path)):
            url = request.links.name(entry.site, guide)
            return Response.redirect(f"{url}#{quote(split_anchor(path)[1])}")
        scope = browse.scope_of_symbol(db, entry.id, path)
        around = (
            browse.lineage(db, scope.parent_id)
            if scope and scope.page
            else browse.enclosing_scopes(db, entry.id)
        )
        context = {"subject": entry, "entry": entry, **_entry_context(request, entry)}
        context["same_title"] = [one for one in whole.apart if one is not entry]
    elif scope := named_scope(request):
        entry, around = None, browse.lineage(db, scope.parent_id)
        context = {"subject": scope, "entry": None}
    else:
        return not_found(request)
    listing = member_list(request, scope) if scope and not (entry and entry.members) else None
    return TemplateResponse(
        "symbol.html", context | {"scope": scope, "around": around, "listing": listing}
    )


def _entry_context(request: PageRequest, entry: Entry) -> dict[str, Any]:
    html, is_title = EntryHtml(entry, request.links), entry.kind in TITLE_KINDS
    top_heading = 2 if len(entry.overloads) == 1 else 3

    def shown(ref: Overload) -> Shown:
        has_params = ref.described_params or ref.returns or ref.since
        parts = ref.text_around_params if has_params else (ref.text, "")
        before, after = (html.prose(part, top_heading) for part in parts)
        return Shown(ref, split_anchor(ref.path)[1], before, after)

    return {
        "html": html,
        "is_title": is_title,
        "shown": list(map(shown, entry.overloads)),
        "namesakes": symbols.named(request.db, entry.qualified_name),
        "history": [] if is_title else _history(request, entry),
        "oldest": sites.oldest_release(request.db, entry.site),
        "listed_headers": headers.headers_of(request.db, entry.id),
        "reach": browse.reach(request.db, entry.site),
        "spelling": spelling,
        "highlighted_code": highlighted_code,
        "with_formulas": with_formulas,
    }


def _history(
    request: PageRequest, entry: Entry
) -> list[tuple[HistoryEntry, list[tuple[str, Markup]]]]:
    """Return what each release did, newest first, with the lines that went and came."""
    projects = sites.site_projects(request.db)
    project = projects[entry.site]
    if list(projects.values()).count(project) < 2 or entry.declarations[0].external:
        return []
    releases = read_history(request.db, entry.qualified_name, project)
    return [(one, _changed_lines(one)) for one in reversed(releases) if one.status != "absent"]


def _changed_lines(release: HistoryEntry) -> list[tuple[str, Markup]]:
    def nearest(code: str, others: tuple[str, ...]) -> str | None:
        return next(iter(get_close_matches(code, others[:_MOST_COMPARED], n=1, cutoff=0.4)), None)

    sides = (("del", release.old, release.new), ("ins", release.new, release.old))
    return [
        (tag, marked_difference(code, nearest(code, others)))
        for tag, codes, others in sides
        for code in codes
    ]
