"""Turn the hits of a whole search index into refs."""

from collections.abc import Callable, Iterable
from functools import cache

from doxydb.core.errors import Problem
from doxydb.core.kinds import TITLE_KINDS
from doxydb.core.model import Page, Ref
from doxydb.doxygen.index import compounds, titles
from doxydb.doxygen.index.hits import IndexHit
from doxydb.doxygen.index.members import MemberNamer
from doxydb.doxygen.links import anchors, page_names, urls
from doxydb.doxygen.scopes import Scopes

_Target = tuple[Page, str, tuple[IndexHit, ...]]
_NOT_MEMBERS = {None, "file", "module", *TITLE_KINDS, *compounds.COMPOUND_KINDS} - {"enum"}


def resolve(
    hits_by_url: Iterable[tuple[str, tuple[IndexHit, ...]]],
    categories_cover: Callable[[str], bool],
    scopes: Scopes,
) -> tuple[list[Ref], list[Problem]]:
    """Make the refs of a site.

    `categories_cover` says whether every category shard that could hold a name was read whole.
    """
    page_at = cache(urls.page_at)
    by_kind: dict[str, list[_Target]] = {}
    members: list[_Target] = []
    enum_values: list[_Target] = []
    for url, hits in hits_by_url:
        file, anchor = urls.split_anchor(url)
        target = (page_at(file, hits[0].flagged_external), anchor, hits)
        if anchor and (hits[0].term.kind not in _NOT_MEMBERS or anchors.is_member(anchor)):
            (enum_values if len(anchor) > 64 else members).append(target)
        else:
            by_kind.setdefault(compounds.kind_of(*target), []).append(target)

    sections = by_kind.pop("section", [])
    refs = _declare(by_kind, scopes)
    enum_anchors = {anchors.enum_of(anchor) for _, anchor, _ in enum_values}
    namer = MemberNamer(scopes, enum_anchors, categories_cover)
    for targets in (members, enum_values):
        targets.reverse()
        while targets:  # popped, so that a large site is not held twice
            refs += namer.refs(*targets.pop())
    refs += (titles.section_ref(*target, scopes) for target in sections)
    return refs, namer.problems + _unusable_links(refs)


def has_unsure_kind(ref: Ref) -> bool:
    """Return whether a "class" may be a struct or a union, as with SHORT_NAMES."""
    return ref.kind == "class" and page_names.is_short(ref.anchor or ref.page.stem)


def _declare(by_kind: dict[str, list[_Target]], scopes: Scopes) -> list[Ref]:
    """Make the refs of everything that is neither a member nor a section."""
    files = by_kind.pop("file", [])
    refs = [compounds.file_ref(page, hits[0].term.name, scopes) for page, _, hits in files]
    refs += (titles.group_ref(page, hits, scopes) for page, _, hits in by_kind.pop("group", []))
    refs += (compounds.module_ref(page, hits) for page, _, hits in by_kind.pop("module", []))
    refs += titles.page_refs({page: hits for page, _, hits in by_kind.pop("page", [])}, scopes)
    named = [
        (page, anchor, kind, *compounds.stated_name(page, anchor, kind, hits))
        for kind, targets in by_kind.items()
        for page, anchor, hits in targets
    ]
    named.sort(key=lambda compound: (compound[3].count("::"), len(compound[3])))
    return refs + [compounds.compound_ref(*compound, scopes) for compound in named]


def _unusable_links(refs: list[Ref]) -> list[Problem]:
    unusable = [ref.page.path for ref in refs if ref.page.link_type == "unusable"]
    if not unusable:
        return []
    message = (
        f"{len(unusable)} link(s) lead to no web page, such as a path on the machine that built "
        f"the docs ({unusable[0]}); they are kept, with no url"
    )
    return [Problem(None, None, "unusable-link", "warning", message)]
