"""The list of what a scope holds, which `members.html` shows as `listing`."""

from functools import partial
from typing import NamedTuple

from doxydb.query import browse, sites
from doxydb.query.browse import Reach, ScopeInfo
from doxydb.web.pages.listing import Listing, listing
from doxydb.web.visit import Visit


class Members(NamedTuple):
    listing: Listing
    children: list[ScopeInfo]  # the inner scopes that have no symbol
    reach: Reach


def named_scope(visit: Visit) -> ScopeInfo | None:
    name, kind = visit.path["name"], visit.text("kind")
    site_ids = sites.matching_sites(visit.db, visit.text("site"))
    return next(
        filter(None, (browse.scope_named(visit.db, id_, name, kind) for id_ in site_ids)), None
    )


def member_list(visit: Visit, scope: ScopeInfo) -> Members:
    db = visit.db
    return Members(
        listing(visit, browse.members(db, scope), partial(visit.links.scope, scope)),
        browse.undocumented_children(db, scope.id),
        browse.reach(db, scope.site),
    )
