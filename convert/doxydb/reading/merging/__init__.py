"""Join what the three witnesses say: the search index, the pages and the tag file."""

from typing import NamedTuple

from doxydb.core.model import Base, Problem, Ref
from doxydb.doxygen.links import anchors
from doxydb.doxygen.scopes import Scopes
from doxydb.doxygen.testimony import Compound
from doxydb.reading.crawl import Pages
from doxydb.reading.merging import bases, compounds, headers, links, members, order
from doxydb.reading.merging.drafts import Drafts
from doxydb.reading.merging.labels import with_labels


class Merged(NamedTuple):
    refs: list[Ref]
    bases: list[Base]
    problems: list[Problem]


def merge(indexed: list[Ref], scopes: Scopes, pages: Pages, tagged: list[Compound]) -> Merged:
    """`scopes` are those of the `indexed` refs. More are added as the others name them."""
    drafts = Drafts(indexed, scopes)
    shown = compounds.declare(drafts, with_labels(pages.compounds, pages.labelled), pages.listed)
    compounds.add_listed(drafts, shown)
    stated = bases.on_pages(shown, pages.hierarchy)
    classes = bases.Classes(drafts)
    members.add(drafts, shown, classes.ancestors(stated))
    order.number(shown)
    problems = _unshown(drafts, pages)

    if tagged and _is_foreign(drafts, tagged):
        message = "the tag file describes none of the site's members; is it from another build?"
        problems.append(Problem(None, None, "foreign-tagfile", "warning", message))
        tagged = []
    drafts.turn_to_tagfile({compound.page.stem for compound in pages.compounds})
    told = compounds.declare(drafts, tagged, [])
    in_tagfile = {holder.draft: holder.compound.ancestry.stated for holder in told}
    classes = bases.Classes(drafts)
    members.add(drafts, told, classes.ancestors(in_tagfile))

    headers.assign(drafts, shown)
    linked = classes.link(in_tagfile, stated)
    refs = [draft.finished() for draft in drafts]
    links.lead_to_types(refs)
    return Merged(refs, linked, problems)


def _is_foreign(drafts: Drafts, tagged: list[Compound]) -> bool:
    own = {draft.ref.target for draft in drafts if draft.ref.anchor and not draft.ref.page.external}
    theirs = ((m.page.stem, m.anchor) for compound in tagged for m in compound.members)
    return bool(own) and own.isdisjoint(theirs)


def _unshown(drafts: Drafts, pages: Pages) -> list[Problem]:
    """Warn of each page that was read, but lacks members that the index finds on it."""
    read = {compound.page.path for compound in pages.compounds}
    lacking: dict[str, list[str]] = {}
    for ref in (draft.ref for draft in drafts if draft.facts is None):
        may_be_hidden = ref.kind in ("enumvalue", "friend")  # by a setting
        if ref.page.path in read and anchors.is_member(ref.anchor) and not may_be_hidden:
            lacking.setdefault(ref.page.path, []).append(ref.name)
    message = "the page does not show {} member(s) that the index lists, such as {}"
    return [
        Problem(path, None, "incomplete-page", "warning", message.format(len(lost), min(lost)))
        for path, lost in sorted(lacking.items())
    ]
