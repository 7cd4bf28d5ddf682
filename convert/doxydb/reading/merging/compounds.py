"""Give each class, namespace, file, group, guide and example its ref."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from doxydb.core.kinds import CLASS_LIKE_KINDS, CODE_KINDS
from doxydb.core.model import Facts, Ref, Scope, Target
from doxydb.doxygen.index.compounds import compound_ref, file_ref
from doxydb.doxygen.index.naming import has_unsure_kind
from doxydb.doxygen.records import Compound, Listed, Member
from doxydb.reading.merging.builders import RefBuilder, RefBuilders
from doxydb.syntax import names

_NAMED_IN_SCOPES = (*CODE_KINDS, "concept")


@dataclass(slots=True, eq=False)
class Parent:
    """A compound as one source has it, and the builders that it and its members became."""

    compound: Compound
    builder: RefBuilder
    placed: list[tuple[Member, RefBuilder]] = field(default_factory=list)

    @property
    def kind(self) -> str:
        return self.builder.ref.kind

    @property
    def name(self) -> str:
        return self.builder.ref.qualified_name

    @property
    def is_class(self) -> bool:
        return self.builder.ref.kind in CLASS_LIKE_KINDS


def declare(builders: RefBuilders, compounds: list[Compound], lists: list[Listed]) -> list[Parent]:
    """Find or make the builder of each compound. `lists` name those whose own page does not."""
    listed = _by_target(compounds, lists)
    inlined_at = {anchor: stem for stem, anchor in listed if anchor}
    named = [
        _named(compound, listed.get(compound.target))
        for compound in compounds
        if not _is_repeat(compound, inlined_at)
    ]
    breadcrumbs = {compound.page.stem: compound.parent for compound in named if compound.parent}
    named.sort(key=lambda compound: _outer_first(compound, breadcrumbs))
    first_names: dict[Target, str | None] = {}  # a tag file may have several on one page
    parents = []
    for compound in named:
        first_name = first_names.setdefault(compound.target, compound.name)
        is_first = compound.name == first_name or compound.facts is None
        key = compound.target if is_first else (compound.target, compound.name)
        builder = next(iter(builders.at(key)), None)
        if (
            builder is None
            and builders.is_open(compound.page)
            and (ref := _ref(compound, builders))
        ):
            builder = builders.add(key, ref)
        if builder:
            if has_unsure_kind(builder.ref) and compound.kind in CLASS_LIKE_KINDS:
                builder.ref = builder.ref._replace(kind=compound.kind)
            builders.merge(builder, compound.facts)
            parents.append(Parent(compound, builder))
            if builder.ref.kind == "page" and builder.ref.scope is None:
                _put_under(builder, _scope_at(builders, compound.parent))
    return parents


def add_listed(builders: RefBuilders, parents: list[Parent]) -> None:
    """Add what each page says of the compounds that it lists, and where each class is defined."""
    namespaces = {
        parent.builder.ref.opens: parent.builder for parent in parents if parent.kind == "namespace"
    }
    for parent in sorted(parents, key=lambda parent: parent.kind not in CODE_KINDS):
        for item in parent.compound.listed:
            for builder in builders.at(item.target):
                if builder.facts:  # or else its page is lost, and what it lacks is not known
                    builders.merge(builder, item.facts)
                _belong(builder, parent)
                if parent.kind == "namespace" and builder.ref.scope in namespaces:
                    mark_if_inline(namespaces[builder.ref.scope], parent.builder)
    for parent in parents:
        ref, mention = parent.builder.ref, parent.compound.file
        if mention and ref.kind != "file" and ref.kind != "namespace":
            linked = _scope_at(builders, mention.stem)
            file = linked or ref.file or builders.scopes.file_named(mention.name)
            parent.builder.ref = ref._replace(file=file)


def mark_if_inline(inner: RefBuilder, outer: RefBuilder) -> None:
    """Mark a namespace inline if its parent lists the same member, which is the only sign."""
    if inner.ref.scope is outer.ref.opens:
        inner.update(specifiers="inline")


def _put_under(guide: RefBuilder, parent: Scope | None) -> None:
    """Give a guide its parent, which from 1.9.8 the index omits if another has the same title."""
    own, above = guide.ref.opens, parent
    while above and above is not own:
        above = above.parent
    if own and parent and parent.kind == "page" and above is None:
        own.parent, guide.ref = parent, guide.ref._replace(scope=parent)


def _is_repeat(compound: Compound, inlined_at: dict[str, str]) -> bool:
    """Return whether a file only repeats an inlined struct, whose links lead to its namespace."""
    return inlined_at.get(compound.anchor, compound.page.stem) != compound.page.stem


def _by_target(compounds: list[Compound], lists: list[Listed]) -> dict[Target, Listed]:
    """Return what is listed, with the lists' whole names and the kinds that pages state."""
    found = {item.target: item for item in reversed(lists)}
    for compound in compounds:
        for item in compound.listed:
            if item.kind:
                known = found.get(item.target) or _qualified(item, compound)
                found[item.target] = known._replace(kind=item.kind)
    return found


def _qualified(item: Listed, parent: Compound) -> Listed:
    is_inside = parent.kind in CODE_KINDS and item.kind in _NAMED_IN_SCOPES
    return item._replace(name=names.join(parent.name or "", item.name)) if is_inside else item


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


def _ref(compound: Compound, builders: RefBuilders) -> Ref | None:
    page, kind, scopes = compound.page, compound.kind, builders.scopes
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
    parent = _scope_at(builders, compound.parent) if kind == "page" else None
    own = scopes.declare(page, name, kind, parent if parent and parent.kind == "page" else None)
    return Ref(name, kind, name, page, "", own.parent, opens=own)


def _has_text(facts: Facts | None) -> bool:
    """Return whether a main page has text. Every site has the page, but a tag file only then."""
    return facts is not None and facts.documented is not False


def _scope_at(builders: RefBuilders, stem: str | None) -> Scope | None:
    return next((builder.ref.opens for builder in builders.at((stem, ""))), None)


def _belong(builder: RefBuilder, parent: Parent) -> None:
    ref, scope = builder.ref, parent.builder.ref.opens
    if parent.kind == "group" and ref.topic is None:
        builder.ref = ref._replace(topic=scope)
    elif parent.kind == "file" and ref.file is None and ref.kind != "namespace":
        builder.ref = ref._replace(file=scope)
