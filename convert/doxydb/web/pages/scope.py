"""The list of what a scope holds, which `members.html` shows as `listing`."""

from itertools import groupby
from typing import Any

from doxydb.query import browse, sites, symbols
from doxydb.query.browse import ScopeInfo
from doxydb.web.visit import Visit

_MEMBERS_ON_A_PAGE = 200


def named_scope(visit: Visit) -> ScopeInfo | None:
    name, kind = visit.path["name"], visit.text("kind")
    site_ids = sites.matching_sites(visit.db, visit.text("site"))
    return next(
        filter(None, (browse.scope_named(visit.db, id_, name, kind) for id_ in site_ids)), None
    )


def member_list(visit: Visit, scope: ScopeInfo) -> dict[str, Any]:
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
