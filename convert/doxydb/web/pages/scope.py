"""The list of what a scope holds, which `members.html` shows as `listing`."""

from functools import partial
from typing import NamedTuple

from doxydb.query import browse, sites
from doxydb.query.browse import Reach, ScopeInfo
from doxydb.web.pages.listing import PagedList, listing
from doxydb.web.requests import PageRequest


class MemberList(NamedTuple):
    listing: PagedList
    children: list[ScopeInfo]  # the inner scopes that have no symbol
    reach: Reach


def named_scope(request: PageRequest) -> ScopeInfo | None:
    name, kind = request.path["name"], request.text("kind")
    site_ids = sites.matching_sites(request.db, request.text("site"))
    return next(
        filter(None, (browse.scope_named(request.db, id_, name, kind) for id_ in site_ids)), None
    )


def member_list(request: PageRequest, scope: ScopeInfo) -> MemberList:
    db = request.db
    return MemberList(
        listing(request, browse.members(db, scope), partial(request.links.scope, scope)),
        browse.undocumented_children(db, scope.id),
        browse.reach(db, scope.site),
    )
