"""Find the direct bases of each class, and join them to the site's classes."""

from collections.abc import Iterator, Mapping, Sequence

from doxydb.core.kinds import CLASS_KINDS
from doxydb.core.model import Base, Ref
from doxydb.doxygen.pages.lists import TreeRow
from doxydb.doxygen.records import Compound, StatedBase
from doxydb.doxygen.scopes import name_in
from doxydb.reading.merging.builders import RefBuilder, RefBuilders
from doxydb.reading.merging.compounds import Parent
from doxydb.syntax import names

Stated = Mapping[RefBuilder, Sequence[StatedBase]]

_MOST_BOXES_IN_A_ROW = 8  # past this, a diagram lists the classes one under another


def on_pages(parents: list[Parent], hierarchy: list[TreeRow]) -> Stated:
    """Return each class's bases: by its sentence, or else the hierarchy, or its diagram."""
    classes = {
        parent.compound.key: parent
        for parent in parents
        if parent.is_class and parent.compound.facts
    }
    compounds = {key: parent.compound for key, parent in classes.items()}
    in_hierarchy = _in_hierarchy(hierarchy, compounds)
    shows_inherited = any(parent.compound.ancestry.shows_inherited for parent in parents)
    stated = {}
    for key, compound in compounds.items():
        found = (
            compound.ancestry.stated
            or _in_declared_order(in_hierarchy.get(key, []), compound)
            or _in_diagram(compound, compounds)
            or [StatedBase(classes[base].name, base) for base in _nearest(compound, compounds)]
        )
        stated[classes[key].builder] = [
            base._replace(access=_access(compound, base.key, compounds, shows_inherited))
            for base in found
        ]
    return stated


class Classes:
    """The classes of a site, by link and by name."""

    def __init__(self, builders: RefBuilders) -> None:
        classes = [builder for builder in builders if builder.ref.kind in CLASS_KINDS]
        self._by_name = {builder.ref.qualified_name: builder for builder in classes}
        self._by_key = {builder.ref.anchor or builder.ref.page.stem: builder for builder in classes}

    def ancestors(self, stated: Stated) -> dict[RefBuilder, set[RefBuilder]]:
        direct = {
            derived: [found for base in bases if (found := self._find(derived.ref, base))]
            for derived, bases in stated.items()
        }
        ancestors = {}
        for derived, bases in direct.items():
            found_so_far, waiting = set(), list(bases)
            while waiting:
                if (base := waiting.pop()) not in found_so_far:
                    found_so_far.add(base)
                    waiting += direct.get(base, ())
            ancestors[derived] = found_so_far - {derived}
        return ancestors

    def link(self, tagged: Stated, shown: Stated) -> list[Base]:
        """Join the pages' bases, with fuller names, to the tag file's, with access and order."""
        bases: list[Base] = []
        for derived in {**shown, **tagged}:
            in_tags = [self._linked(derived.ref, base) for base in tagged.get(derived, ())]
            seen = [self._linked(derived.ref, base) for base in shown.get(derived, ())]
            for n, base in enumerate(in_tags):
                primary = names.without_arguments(base.name)
                same = (other for other in seen if names.without_arguments(other.name) == primary)
                if twin := next(same, None):
                    seen.remove(twin)
                    in_tags[n] = base._replace(name=twin.name, target=twin.target or base.target)
            bases += {base.name: base for base in (*in_tags, *seen)}.values()
        return bases

    def _linked(self, derived: Ref, base: StatedBase) -> Base:
        name, found = names.with_colons(base.name), self._find(derived, base)
        if found:
            # The shown name may lack its namespace, and the target's the instance's arguments.
            _, bracket, arguments = names.split(name)[-1].partition(f"{found.ref.name}<")
            name = found.ref.qualified_name + (f"<{arguments}" if bracket else "")
        return Base(derived, name, found.ref if found else None, base.access, base.is_virtual)

    def _find(self, derived: Ref, base: StatedBase) -> RefBuilder | None:
        if base.key:
            return self._by_key.get(base.key)
        name = names.with_colons(base.name)
        if name in self._by_name or "<" not in name:
            return self._by_name.get(name)
        # Doxygen leaves many template instances unlinked and unqualified.
        primary, scope = names.without_arguments(name), derived.scope
        while scope and names.join(scope.qualified_name, primary) not in self._by_name:
            scope = scope.parent
        return self._by_name.get(name_in(scope, primary))


def _in_hierarchy(
    rows: list[TreeRow], compounds: Mapping[str, Compound]
) -> dict[str, list[StatedBase]]:
    keys = [(row.anchor or row.page.stem) if row.page else None for row in rows]
    bases: dict[str, list[StatedBase]] = {}
    for row, key in zip(rows, keys, strict=True):
        if row.parent is None or key not in compounds or key is None:
            continue
        # The instances of a template link to its page too, but have bases of their own.
        if "<" not in row.name or row.name in compounds[key].title:
            bases.setdefault(key, []).append(StatedBase(rows[row.parent].name, keys[row.parent]))
    return bases


def _in_declared_order(bases: list[StatedBase], derived: Compound) -> list[StatedBase]:
    """Sort bases as a diagram has them, from left to right. The hierarchy is alphabetical."""
    drawn = [box.key for _, box in derived.ancestry.boxes]
    drawn += (key for key, _, _ in derived.ancestry.inherits)
    return sorted(
        bases, key=lambda base: drawn.index(base.key) if base.key in drawn else len(drawn)
    )


def _in_diagram(derived: Compound, compounds: Mapping[str, Compound]) -> list[StatedBase]:
    """Return the boxes just above a class's own, which is not linked and so is not among them.

    The nearest bases come first, then the rows above them, then the derived classes.
    """
    boxes = derived.ancestry.boxes
    if not boxes:
        return []
    row = boxes[0][0]
    nearest = [box for box_row, box in boxes if box_row == row]
    inherits_from = {key for key, _, _ in derived.ancestry.inherits}
    is_above = (
        row == 0
        or any(box_row < row for box_row, _ in boxes)
        or any(box.key in inherits_from for box in nearest)
    )
    if not is_above:
        return []
    return [b for b in nearest if not _skips_a_class(derived, row, compounds.get(b.key or ""))]


def _skips_a_class(derived: Compound, base_row: int, base: Compound | None) -> bool:
    """Return whether the base's own diagram has an undocumented class between the two."""
    if base is None or len(base.ancestry.boxes) > _MOST_BOXES_IN_A_ROW:
        return False
    rows = [row for row, box in base.ancestry.boxes if box.key == derived.key]
    return bool(rows) and min(rows) > base_row + 1


def _nearest(derived: Compound, compounds: Mapping[str, Compound]) -> Iterator[str]:
    """Yield those classes above one in a Graphviz diagram that are above none of the others."""
    above = [key for key in _above(derived) if key in compounds and key != derived.key]
    farther = {key for base in above for key in _above(compounds[base]) if key != base}
    return (key for key in above if key not in farther and not derived.ancestry.boxes)


def _above(compound: Compound) -> list[str]:
    inherited = (key for key, _, _ in compound.ancestry.inherits)
    return list(dict.fromkeys((*inherited, *compound.ancestry.ancestors)))


def _access(
    derived: Compound, key: str | None, compounds: Mapping[str, Compound], shows_inherited: bool
) -> str | None:
    """Return the access that a base's public members have in the derived class."""
    inherits, base = derived.ancestry.inherits, compounds.get(key or "")
    shown = {anchor: access for other, access, anchor in inherits if other == key}
    if "public" in shown.values():
        return "public"
    public = [m for m in base.members if m.part.startswith("pub-")] if base else []
    if stated := next((shown[m.anchor] for m in public if m.anchor in shown), None):
        return stated
    hidden = {member.name for member in derived.members} | {"operator="}
    is_left_out = any(
        member.facts and member.facts.type and member.name not in hidden for member in public
    )
    return "private" if is_left_out and not shown and shows_inherited else None
