"""Join what the four sources say: the search index, the pages, the tag file and the listings."""

from collections.abc import Sequence
from typing import NamedTuple

from doxydb.core.errors import Problem
from doxydb.core.model import Base, Listing, Ref
from doxydb.doxygen.links import anchors
from doxydb.doxygen.records import Compound
from doxydb.doxygen.scopes import Scopes
from doxydb.reading.crawl import Pages
from doxydb.reading.merging import bases, compounds, headers, links, members, order
from doxydb.reading.merging.builders import RefBuilders
from doxydb.reading.merging.labels import with_labels
from doxydb.reading.merging.listed import link_listed, with_listings


class Merged(NamedTuple):
    refs: list[Ref]
    bases: list[Base]
    problems: list[Problem]


def merge(
    indexed: Sequence[Ref],
    scopes: Scopes,
    pages: Pages,
    tagged: list[Compound],
    listings: list[Listing],
) -> Merged:
    """Merge the sources. `scopes` are those of the `indexed` refs, and gain those of the others."""
    builders = RefBuilders(indexed, scopes)
    shown = compounds.declare(builders, with_labels(pages.compounds, pages.labelled), pages.listed)
    compounds.add_listed(builders, shown)
    stated = bases.on_pages(shown, pages.hierarchy)
    classes = bases.Classes(builders)
    ancestors = classes.ancestors(stated)
    members.add(builders, shown, ancestors)
    order.number(shown)
    problems = _unshown(builders, pages)

    if tagged and _is_foreign(builders, tagged):
        message = "the tag file describes none of the site's members; is it from another build?"
        problems.append(Problem(None, None, "foreign-tagfile", "warning", message))
        tagged = []
    builders.turn_to_tagfile({compound.page.stem for compound in pages.compounds})
    in_tags = compounds.declare(builders, tagged, [])
    in_tagfile = {parent.builder: parent.compound.ancestry.stated for parent in in_tags}
    classes = bases.Classes(builders)
    members.add(builders, in_tags, classes.ancestors(in_tagfile))

    spellings = headers.assign(builders, shown)
    linked = classes.link(in_tagfile, stated)
    refs = [builder.finished() for builder in builders]
    links.lead_to_types(refs)
    links.keep_overriders(refs, ancestors)
    if listings:
        refs = with_listings(refs, listings, pages, scopes, spellings)
        link_listed(refs, linked, listings)
    return Merged(refs, linked, problems)


def _is_foreign(builders: RefBuilders, tagged: list[Compound]) -> bool:
    own = {
        builder.ref.target
        for builder in builders
        if builder.ref.anchor and not builder.ref.page.external
    }
    theirs = ((m.page.stem, m.anchor) for compound in tagged for m in compound.members)
    return bool(own) and own.isdisjoint(theirs)


def _unshown(builders: RefBuilders, pages: Pages) -> list[Problem]:
    """Warn of each page that was read, but lacks members that the index finds on it."""
    read = {compound.page.path for compound in pages.compounds}
    lacking: dict[str, list[str]] = {}
    for ref in (builder.ref for builder in builders if builder.facts is None):
        may_be_hidden = ref.kind in ("enumvalue", "friend")  # by a setting
        if ref.page.path in read and anchors.is_member(ref.anchor) and not may_be_hidden:
            lacking.setdefault(ref.page.path, []).append(ref.name)
    message = "the page does not show {} member(s) that the index lists, such as {}"
    return [
        Problem(path, None, "incomplete-page", "warning", message.format(len(lost), min(lost)))
        for path, lost in sorted(lacking.items())
    ]
