"""Give each class, namespace, file, group, guide and example its ref."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from doxydb.core.model import CLASS_LIKE_KINDS, CODE_KINDS, Facts, Ref, Scope, Target
from doxydb.doxygen.index.compounds import compound_ref, file_ref
from doxydb.doxygen.index.naming import has_unsure_kind
from doxydb.doxygen.testimony import Compound, Listed, Member
from doxydb.reading.merging.drafts import Draft, Drafts
from doxydb.syntax import names

_NAMED_IN_SCOPES = (*CODE_KINDS, "concept")


@dataclass(slots=True, eq=False)
class Holder:
    """A compound as one witness has it, and the drafts that it and its members became."""

    compound: Compound
    draft: Draft
    placed: list[tuple[Member, Draft]] = field(default_factory=list)

    @property
    def kind(self) -> str:
        return self.draft.ref.kind

    @property
    def name(self) -> str:
        return self.draft.ref.qualified_name

    @property
    def is_class(self) -> bool:
        return self.draft.ref.kind in CLASS_LIKE_KINDS


def declare(drafts: Drafts, compounds: list[Compound], lists: list[Listed]) -> list[Holder]:
    """Find or make the draft of each compound. `lists` name those whose own page does not."""
    listed = _by_target(compounds, lists)
    inlined_at = {anchor: stem for stem, anchor in listed if anchor}
    named = [
        _named(compound, listed.get(compound.target))
        for compound in compounds
        if not _is_repeat(compound, inlined_at)
    ]
    parents = {compound.page.stem: compound.parent for compound in named if compound.parent}
    named.sort(key=lambda compound: _outer_first(compound, parents))
    first_names: dict[Target, str | None] = {}  # a tag file may have several on one page
    holders = []
    for compound in named:
        first_name = first_names.setdefault(compound.target, compound.name)
        is_first = compound.name == first_name or compound.facts is None
        key = compound.target if is_first else (compound.target, compound.name)
        draft = next(iter(drafts.at(key)), None)
        if draft is None and drafts.is_open(compound.page) and (ref := _ref(compound, drafts)):
            draft = drafts.add(key, ref)
        if draft:
            if has_unsure_kind(draft.ref) and compound.kind in CLASS_LIKE_KINDS:
                draft.ref = draft.ref._replace(kind=compound.kind)
            drafts.tell(draft, compound.facts)
            holders.append(Holder(compound, draft))
    return holders


def add_listed(drafts: Drafts, holders: list[Holder]) -> None:
    """Add what each page says of the compounds that it lists, and where each class is defined."""
    namespaces = {h.draft.ref.opens: h.draft for h in holders if h.kind == "namespace"}
    for holder in sorted(holders, key=lambda holder: holder.kind not in CODE_KINDS):
        for item in holder.compound.listed:
            for draft in drafts.at(item.target):
                if draft.facts:  # or else its page is lost, and what it lacks is not known
                    drafts.tell(draft, item.facts)
                _belong(draft, holder)
                if holder.kind == "namespace" and draft.ref.scope in namespaces:
                    mark_if_inline(namespaces[draft.ref.scope], holder.draft)
    for holder in holders:
        ref, mention = holder.draft.ref, holder.compound.file
        if mention and ref.kind != "file" and ref.kind != "namespace":
            linked = _scope_at(drafts, mention.stem)
            file = linked or ref.file or drafts.scopes.file_named(mention.name)
            holder.draft.ref = ref._replace(file=file)


def mark_if_inline(inner: Draft, outer: Draft) -> None:
    """Both namespaces list one member, which is the only sign of an inline namespace."""
    if inner.ref.scope is outer.ref.opens:
        inner.amend(specifiers="inline")


def _is_repeat(compound: Compound, inlined_at: dict[str, str]) -> bool:
    """A file shows an inlined struct in full, though all links lead to its namespace's copy."""
    return inlined_at.get(compound.anchor, compound.page.stem) != compound.page.stem


def _by_target(compounds: list[Compound], lists: list[Listed]) -> dict[Target, Listed]:
    """The site's lists have whole names; the pages of holders tell a struct from a class."""
    found = {item.target: item for item in reversed(lists)}
    for compound in compounds:
        for item in compound.listed:
            if item.kind:
                known = found.get(item.target) or _qualified(item, compound)
                found[item.target] = known._replace(kind=item.kind)
    return found


def _qualified(item: Listed, holder: Compound) -> Listed:
    is_inside = holder.kind in CODE_KINDS and item.kind in _NAMED_IN_SCOPES
    return item._replace(name=names.join(holder.name or "", item.name)) if is_inside else item


def _named(compound: Compound, listed: Listed | None) -> Compound:
    if listed is None or compound.kind in ("group", "module", "example"):
        return compound
    if listed.kind == "page":
        compound = compound._replace(parent=compound.parent or listed.parent)
    elif compound.kind in (None, "page"):
        compound = compound._replace(kind=listed.kind)
    if compound.name is None and not (compound.kind == "page" and compound.title):
        name = names.with_colons(listed.name) if listed.kind in _NAMED_IN_SCOPES else listed.name
        return compound._replace(name=name)
    return compound


def _outer_first(compound: Compound, parents: dict[str, str]) -> tuple[bool, int, str]:
    name = compound.name or ""
    depth = name.count("::") if compound.kind in _NAMED_IN_SCOPES else 0
    if compound.kind == "page":
        depth = sum(1 for _ in _lineage(compound.page.stem, parents))
    return compound.facts is None, depth, compound.page.path


def _lineage(stem: str, parents: dict[str, str]) -> Iterator[str]:
    seen = {stem}
    while (stem := parents.get(stem, stem)) not in seen:
        seen.add(stem)
        yield stem


def _ref(compound: Compound, drafts: Drafts) -> Ref | None:
    page, kind, scopes = compound.page, compound.kind, drafts.scopes
    name = compound.name or (compound.title if kind in ("page", "group", "example") else None)
    is_blank = kind == "page" and page.stem == "index" and not _has_text(compound.facts)
    if not (kind and name) or is_blank or compound.facts is None:
        return None
    if kind in _NAMED_IN_SCOPES:
        return compound_ref(page, compound.anchor, kind, name, "<" in name, scopes)
    if kind == "file":
        return file_ref(page, name.rpartition("/")[2], scopes)
    if kind == "module":
        return Ref(name, kind, name, page, "")
    parent = _scope_at(drafts, compound.parent) if kind == "page" else None
    own = scopes.declare(page, name, kind, parent if parent and parent.kind == "page" else None)
    return Ref(name, kind, name, page, "", own.parent, opens=own)


def _has_text(facts: Facts | None) -> bool:
    """Every site has a main page, with or without. A tag file has it only with."""
    return facts is not None and facts.documented is not False


def _scope_at(drafts: Drafts, stem: str | None) -> Scope | None:
    return next((draft.ref.opens for draft in drafts.at((stem, ""))), None)


def _belong(draft: Draft, holder: Holder) -> None:
    ref, scope = draft.ref, holder.draft.ref.opens
    if holder.kind == "group" and ref.topic is None:
        draft.ref = ref._replace(topic=scope)
    elif holder.kind == "file" and ref.file is None and ref.kind != "namespace":
        draft.ref = ref._replace(file=scope)
