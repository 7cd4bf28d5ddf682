"""What each route answers. A view runs in a database thread, and leaves the HTML to a template."""

import mimetypes
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from datasette import Response
from sqlite_utils import Database

from doxydb.compare import outline
from doxydb.compare.changes import compare
from doxydb.compare.surface import read_surface
from doxydb.core import names
from doxydb.core.errors import DoxydbError, UnknownSiteError
from doxydb.doxygen.pages.home import HOME_PAGES
from doxydb.query import browse, sites, symbols
from doxydb.query.browse import ScopeInfo
from doxydb.query.symbols import Symbol
from doxydb.ranking import ranking
from doxydb.sources.tree import Tree, is_hidden
from doxydb.web.links import Links

_RESULTS = 50
_MOST_RESULTS = 1000
_MEMBERS_ON_A_PAGE = 200
_LINES_OF_A_DIFF_SECTION = 1000


class Visit(NamedTuple):
    db: Database
    links: Links
    path: Mapping[str, str]
    query: Mapping[str, str]
    docs: Mapping[str, Tree]  # by site

    def text(self, key: str) -> str | None:
        return self.query.get(key) or None

    def flag(self, key: str) -> bool:
        return self.text(key) not in (None, "0", "false", "off")

    def number(self, key: str, default: int, most: int) -> int:
        text = self.query.get(key) or ""
        return min(max(int(text), 1), most) if text.isdecimal() and len(text) < 10 else default


class Rendering(NamedTuple):
    template: str
    context: dict[str, Any]
    status: int = 200


View = Callable[[Visit], Rendering | Response]


def refusal(error: DoxydbError, as_json: bool) -> Rendering | Response:
    status = 404 if isinstance(error, UnknownSiteError) else 400
    if as_json:
        return Response.json({"error": str(error)}, status=status)
    return _missing(f"Sorry, {error}.", status=status)


def search_page(visit: Visit) -> Rendering:
    limit = visit.number("limit", _RESULTS, _MOST_RESULTS)
    context = {
        "q": visit.text("q") or "",
        "site": visit.text("site"),
        "kind": visit.text("kind"),
        "text": visit.flag("text"),
        "found": _search(visit, limit),
        "limit": limit,
        "more": min(limit * 4, _MOST_RESULTS),
        "sites": list(sites.site_names(visit.db).values()),
    }
    if visit.text("fragment"):
        return Rendering("results.html", context)
    return Rendering("search.html", context | {"kinds": browse.kinds_in_use(visit.db)})


def search_json(visit: Visit) -> Response:
    found = _search(visit, visit.number("limit", ranking.DEFAULT_LIMIT, _MOST_RESULTS))
    return Response.json([symbol.as_json() for symbol in found])


def go(visit: Visit) -> Rendering | Response:
    name, site, kind = visit.path["name"], visit.text("site"), visit.text("kind")
    found = symbols.named(visit.db, name, site, kind)
    if meant := symbols.unambiguous(visit.db, found):
        return Response.redirect(visit.links.best(meant))
    if found or _scope(visit):
        return Response.redirect(visit.links.page("symbol", name, site=site, kind=kind))
    return _not_found(visit)


def ref(visit: Visit) -> Rendering | Response:
    found = symbols.by_ref(visit.db, int(visit.path["name"]))
    # Ids are used again once a site is replaced, so the link also says where it led.
    if found is None or visit.text("to") not in (found[1].path, found[1].url):
        return _missing("That row is gone. Reload the table.")
    return Response.redirect(visit.links.best(*found))


def symbol_page(visit: Visit) -> Rendering:
    """A symbol, a scope, or both at once, as a class is."""
    db, name = visit.db, visit.path["name"]
    symbol = next(iter(symbols.named(db, name, visit.text("site"), visit.text("kind"))), None)
    scope = browse.scope_of_symbol(db, symbol.id) if symbol else _scope(visit)
    if symbol:
        context = {
            "subject": symbol,
            "symbol": symbol,
            "around": browse.enclosing_scopes(db, symbol.id),
            "namesakes": symbols.named(db, symbol.qualified_name),
            "bases": browse.bases(db, symbol),
            "subclasses": browse.subclasses(db, symbol),
            "declaration": names.declaration,
        }
    elif scope:
        context = {"subject": scope, "symbol": None, "around": browse.lineage(db, scope.parent_id)}
    else:
        return _not_found(visit)
    return Rendering(
        "symbol.html", context | {"scope": scope} | (_members(visit, scope) if scope else {})
    )


def site_page(visit: Visit) -> Rendering:
    db = visit.db
    site_id = sites.one_site(db, visit.path["name"])
    site = sites.site_info(db, site_id)
    context = {
        "site": site,
        "site_id": site_id,
        "kinds": browse.site_kinds(db, site_id),
        "largest": browse.largest_scopes(db, site_id, 12),
        "top": browse.top_scopes(db, site_id, 100),
        "problems": sites.site_problems(db, site_id, 20),
        "others": [name for name in sites.site_names(db).values() if name != site.name],
        "has_docs": site.name in visit.docs,
    }
    return Rendering("site.html", context)


def diff_page(visit: Visit) -> Rendering:
    db = visit.db
    known = list(sites.site_names(db).values())
    old, new, exclude = visit.text("old"), visit.text("new"), visit.text("exclude") or ""
    context: dict[str, Any] = {"sites": known, "exclude": exclude}
    if old and new:
        sides = (read_surface(db, sites.one_site(db, name)) for name in (old, new))
        diff = compare(next(sides), next(sides), exclude.split())
        context |= {
            "diff": diff,
            "summary": outline.summary(diff),
            "basis": outline.basis(diff),
            "sections": outline.outline(diff),
            "most_lines": _LINES_OF_A_DIFF_SECTION,
        }
    previous = sites.previous_releases(db)
    new = new or next(iter(previous), None)
    return Rendering("diff.html", context | {"new": new, "old": old or previous.get(new or "")})


def docs_file(visit: Visit) -> Rendering | Response:
    tree, file = visit.docs.get(visit.path["name"]), visit.path["file"]
    if tree and not is_hidden(file):
        for name in [file] if file else HOME_PAGES:
            try:
                content = tree.read(name)
            except DoxydbError:
                continue
            media_type = mimetypes.guess_type(name)[0] or "application/octet-stream"
            return Response(content, content_type=media_type)
    return _missing("These docs have no such file.")


def _search(visit: Visit, limit: int) -> list[Symbol]:
    query, site, kind = visit.text("q") or "", visit.text("site"), visit.text("kind")
    return ranking.search(visit.db, query, site, kind, visit.flag("text"), limit)


def _scope(visit: Visit) -> ScopeInfo | None:
    name, kind = visit.path["name"], visit.text("kind")
    site_ids = sites.matching_sites(visit.db, visit.text("site"))
    return next(
        filter(None, (browse.scope_named(visit.db, id_, name, kind) for id_ in site_ids)), None
    )


def _members(visit: Visit, scope: ScopeInfo) -> dict[str, Any]:
    by_kind = browse.members(visit.db, scope.id)
    only = visit.text("members")
    ids = [id_ for kind, group in by_kind.items() if only in (None, kind) for id_ in group]
    pages = max(-(-len(ids) // _MEMBERS_ON_A_PAGE), 1)
    page = visit.number("page", 1, pages)
    shown = symbols.load(visit.db, ids[(page - 1) * _MEMBERS_ON_A_PAGE : page * _MEMBERS_ON_A_PAGE])
    return {
        "counts": {kind: len(group) for kind, group in by_kind.items()},
        "only": only,
        "members": [(kind, list(group)) for kind, group in groupby(shown, lambda s: s.kind)],
        "children": browse.undocumented_children(visit.db, scope.id, _MEMBERS_ON_A_PAGE),
        "page": page,
        "pages": pages,
    }


def _not_found(visit: Visit) -> Rendering:
    name = visit.path["name"]
    return _missing(f"No symbol has the whole name {name}.", ranking.suggestions(visit.db, name))


def _missing(message: str, suggestions: Sequence[Symbol] = (), status: int = 404) -> Rendering:
    return Rendering("missing.html", {"message": message, "found": suggestions}, status)
