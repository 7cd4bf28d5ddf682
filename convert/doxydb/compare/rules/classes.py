"""Classes and namespaces: bases, abstractness, and the order of fields and virtual functions."""

from collections.abc import Iterator

from doxydb.compare.declared import standard
from doxydb.compare.declared.comparison import Comparison, Release
from doxydb.compare.declared.snapshot import ApiSymbol
from doxydb.compare.facts import Phrase
from doxydb.compare.rules import layout, special_members, virtuals
from doxydb.compare.rules.reasons import Reason, reason
from doxydb.query.symbols import BaseClass, openness_of
from doxydb.syntax import names, tokens
from doxydb.syntax.types import Type, read_type


def compare_classes(sides: Comparison, old: ApiSymbol, new: ApiSymbol) -> Iterator[Reason]:
    if sides.old.visibility.is_closed(old) or sides.new.visibility.is_closed(new):
        return
    if old.first.specifiers is not None and new.first.specifiers is not None:
        if new.is_final and not old.is_final:
            yield reason("final-added")
        elif old.is_final and not new.is_final:
            yield reason("relaxed", what=Phrase.NOT("final"))
        is_stated = sides.new.language(new) in ("Java", "C#") and old.kind != "interface"
        if is_stated and new.first.has("abstract") and not old.first.has("abstract"):
            yield reason("class-made-abstract")
    if old.bases != new.bases and sides.old.site.has_docs and sides.new.site.has_docs:
        yield from _bases(sides, old, new)
    if sides.both_show_all and _inside(sides.old, old) != _inside(sides.new, new):
        yield from special_members.lost_members(sides, old, new)
        if sides.new.language(new) == "C++":
            yield from _abstractness(sides, old, new)
            yield from _order(sides, old, new)
    yield from layout.compare_layouts(sides, old, new)


def compare_namespaces(sides: Comparison, old: ApiSymbol, new: ApiSymbol) -> Iterator[Reason]:
    if old.first.has("inline") and not new.first.has("inline") and sides.both_show_all:
        short_names = (names.join(new.scope or "", one.name) for one in sides.new.members(new))
        if lost := next((name for name in short_names if not sides.new.reach(name)), None):
            yield reason("inline-removed", name=names.split(lost)[-1])
    for used in sides.old.used_namespaces.get(old.qualified_name, ()):
        members = (m for one in sides.old.at(used) for m in sides.old.members(one) if m.is_reported)
        kept = (one.name for one in members if sides.new.reach(one.qualified_name))
        if lost := next(
            (n for n in kept if not sides.new.reach(names.join(new.qualified_name, n))), None
        ):
            yield reason("using-removed", name=lost)


def _inside(side: Release, parent: ApiSymbol) -> tuple[object, ...]:
    members = {
        (member.name, one.declaration, one.position)
        for member in side.members(parent)
        for one in member.overloads
    }
    return parent.bases, members


def _bases(sides: Comparison, old: ApiSymbol, new: ApiSymbol) -> Iterator[Reason]:
    before, after = _direct_bases(sides.old, old), _direct_bases(sides.new, new)
    # Without a diagram, Doxygen may leave out the template arguments of a base.
    bare = {one.name for one in (*before, *after) if not one.arguments}
    before, after = (
        {Type(type_.name) if type_.name in bare else type_: base for type_, base in side.items()}
        for side in (before, after)
    )
    distant = {
        found.qualified_name if found else read_type(tokens.parse(base.name)).name
        for base, found in sides.new.ancestry(new)
        if base not in new.bases
    }
    distant |= {name for type_ in after for name in standard.ancestors(type_.name)}
    how = []
    for type_, was in before.items():
        now = after.get(type_)
        if now is None and _only_gave_typedefs(sides.new, new, type_):
            continue
        if now is None and was.access != "private" and type_.name not in distant:
            yield _lost_base(sides, new, was)
        elif now is None:
            how.append(Phrase.BASE_INDIRECT(was.name))
        elif was.access and now.access and openness_of(now.access) < openness_of(was.access):
            yield reason("base-access-reduced", base=was.name, old=was.access, new=now.access)
        elif None not in (was.is_virtual, now.is_virtual) and was.is_virtual != now.is_virtual:
            how.append(
                (Phrase.BASE_MADE_VIRTUAL if now.is_virtual else Phrase.BASE_NOT_VIRTUAL)(was.name)
            )
    added = [
        now
        for type_, now in after.items()
        if type_ not in before and not _is_unseen(sides.old, sides.new, now)
    ]
    if sides.new.language(new) != "C++":
        yield from (reason("relaxed", what=Phrase.DERIVED(one.name)) for one in added)
        if added and (new.kind == "interface" or new.first.has("abstract")):
            was_abstract = virtuals.unimplemented(sides.old, old)
            if virtuals.unimplemented(sides.new, new).keys() - was_abstract:
                yield reason("abstract-added")
        return
    how += [Phrase.BASE_ADDED(one.name) for one in added]
    if [one for one in before if one in after] != [one for one in after if one in before]:
        how.append(Phrase.BASES_REORDERED())
    if how:
        yield reason("layout-changed", name=new.name, how=Phrase.COMMA_AND.between(how))


def _only_gave_typedefs(side: Release, derived: ApiSymbol, base: Type) -> bool:
    """Return whether a base was such as `std::iterator`, whose typedefs the class now has."""
    given = standard.TYPEDEFS_OF.get(base.name)
    return given is not None and all(
        side.reach(f"{derived.qualified_name}::{one}") for one in given
    )


def _direct_bases(side: Release, derived: ApiSymbol) -> dict[Type, BaseClass]:
    bases = {}
    for base in derived.bases:
        written = read_type(tokens.parse(base.name.replace(".", "::")))
        stated = f"::{base.qualified_name}" if base.qualified_name else written.name
        bases[side.resolved(derived, written._replace(name=stated))] = base
    return bases


def _lost_base(sides: Comparison, new: ApiSymbol, base: BaseClass) -> Reason:
    if _is_unseen(sides.new, sides.old, base):
        return reason("may-be-hidden", side="new", cause=Phrase.BASE_HAS_NO_PAGE(base.name))
    if any(found is None and one not in new.bases for one, found in sides.new.ancestry(new)):
        return reason("not-judged", cause=Phrase.BASE_MAY_DERIVE(base.name))
    return reason("base-removed", base=base.name)


def _is_unseen(side: Release, other: Release, base: BaseClass) -> bool:
    """Return whether `side` would hide this base of `other`: diagrams link only to pages."""
    theirs = other.class_at(base.qualified_name)  # which a listing's base does not have
    if theirs is None:
        return False
    if ours := side.class_at(base.qualified_name):
        return side.visibility.is_closed(ours)
    return bool(side.visibility.why_hidden(theirs, theirs.first))


def _abstractness(sides: Comparison, old: ApiSymbol, new: ApiSymbol) -> Iterator[Reason]:
    before = virtuals.unimplemented(sides.old, old)
    was_in_family = {one.qualified_name for one in (old, *sides.old.ancestors(old))}
    for key, function in virtuals.unimplemented(sides.new, new).items():
        if key in before:
            continue
        home = function.symbol.scope or ""
        was_declared = home in was_in_family and sides.old.class_at(home)
        # A function that became abstract is reported as such, in its own class.
        is_reported = was_declared and key not in virtuals.unimplemented(sides.old, was_declared)
        if not is_reported or function.is_destructor:
            if not before:
                yield reason("class-made-abstract")
            elif not function.is_destructor:
                yield reason("abstract-added").about(str(function))
            return


def _order(sides: Comparison, old: ApiSymbol, new: ApiSymbol) -> Iterator[Reason]:
    if _is_reordered(_fields(sides.old, old), _fields(sides.new, new)):
        yield reason("layout-changed", name=new.name, how=Phrase.FIELDS_REORDERED())
    if _is_reordered(_virtuals(sides.old, old), _virtuals(sides.new, new)):
        yield reason("virtual-table-changed", how=Phrase.VIRTUALS_REORDERED())


def _fields(side: Release, parent: ApiSymbol) -> dict[object, int]:
    fields = (one for one in side.members(parent) if one.is_field and parent.kind != "union")
    return {one.name: one.first.position for one in fields if one.first.position is not None}


def _virtuals(side: Release, parent: ApiSymbol) -> dict[object, int]:
    return {
        (one.symbol.name, one.shape): one.overload.position
        for one in virtuals.introduced(side, parent)
        if one.overload.position is not None
    }


def _is_reordered(before: dict[object, int], after: dict[object, int]) -> bool:
    kept = [one for one in before if one in after]
    return sorted(kept, key=before.__getitem__) != sorted(kept, key=after.__getitem__)
