"""Find direct base classes in the hierarchy page and in the pages of classes."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from doxydb.core import names
from doxydb.core.model import CLASS_KINDS, Base, Ref
from doxydb.doxygen.declarations import squeeze
from doxydb.doxygen.links import urls

_ROW_HEIGHT = 56  # pixels, in the diagrams that Doxygen draws without Graphviz
_MOST_BOXES_IN_A_ROW = 8  # past this, it lists the classes one under another


class StatedBase(NamedTuple):
    name: str
    stem: str | None = None  # of its page


class Ancestry(NamedTuple):
    """What a class's own page shows."""

    sentence: list[StatedBase]  # "Inherits A, and B."
    boxes: list[tuple[int, StatedBase]]  # the diagram's linked boxes, with their rows
    inherits_from: set[str]  # the stems in "... inherited from ..." headings


def read_ancestry(contents: LexborNode) -> Ancestry:
    ancestry = Ancestry([], [], set())
    for block in contents.iter():
        if block.tag == "table":
            break
        if block.tag == "p" and block.text().startswith("Inherits "):
            ancestry.sentence.extend(_sentence(block))
    for area in contents.css('div.dyncontent map[id$="_map"]:not([id$="__map"]) > area[href]'):
        top = (area.attrs.get("coords") or "").split(",")[1:2]
        if top and re.fullmatch("[0-9]{1,9}", top[0]) and area.attrs.get("alt"):
            ancestry.boxes.append((int(top[0]) // _ROW_HEIGHT, _linked(area, area.attrs["alt"])))
    if ancestry.boxes:
        links = contents.css("tr.inherit_header a[href]")
        ancestry.inherits_from.update(urls.stem_of(link.attrs["href"] or "") for link in links)
    return ancestry


def read_hierarchy(data: bytes, titles: Mapping[str, str]) -> dict[str, list[StatedBase]]:
    """The bases of each class by its page's stem. A row's id extends the id of its base's row."""
    rows: dict[str, StatedBase] = {}
    bases: dict[str, list[StatedBase]] = {}
    for row in LexborHTMLParser(data).css('tr[id^="row_"]'):
        entry = row.css_first("td.entry > a[class], td.entry > b")
        if entry is None:
            continue
        row_id = row.id or ""
        shown = rows[row_id] = _linked(entry, entry.text())
        base = rows.get(row_id[: row_id.rfind("_", 0, -1) + 1])
        # The instances of a template link to its page too, but have bases of their own.
        is_instance = "<" in shown.name and shown.name not in titles.get(shown.stem or "", "")
        if base and shown.stem and not is_instance:
            bases.setdefault(shown.stem, []).append(base)
    return bases


def bases_in_diagram(stem: str, ancestries: Mapping[str, Ancestry]) -> list[StatedBase]:
    """The boxes just above a class's own, which is not linked and so is not among them.

    The nearest bases come first, then the rows above them, then the derived classes.
    """
    _, boxes, inherits_from = ancestries[stem]
    if not boxes:
        return []
    row = boxes[0][0]
    nearest = [box for box_row, box in boxes if box_row == row]
    is_above = (
        row == 0
        or any(box_row < row for box_row, _ in boxes)
        or any(box.stem in inherits_from for box in nearest)
    )
    if not is_above:
        return []
    return [box for box in nearest if not _skips_a_class(stem, row, ancestries.get(box.stem or ""))]


def link_bases(refs: Iterable[Ref], *sources: Mapping[str, list[StatedBase]]) -> list[Base]:
    """Join bases to the site's classes. Each source, by page stem, adds what earlier ones lack."""
    classes = [ref for ref in refs if ref.kind in CLASS_KINDS] if any(sources) else []
    by_stem = {ref.anchor or ref.page.stem: ref for ref in classes}
    by_name = {ref.qualified_name: ref for ref in classes}

    def linked(derived: Ref, name: str, stem: str | None) -> Base:
        name = names.with_colons(name)
        target = by_stem.get(stem) if stem else _look_up(name, derived, by_name)
        if target is None:
            return Base(derived, name, None)
        # The shown name may lack its namespace, and the target's lacks the instance's arguments.
        _, found, arguments = names.split(name)[-1].partition(f"{target.name}<")
        return Base(derived, target.qualified_name + (f"<{arguments}" if found else ""), target)

    bases: dict[tuple[str, str], Base] = {}
    for stem, derived in by_stem.items():
        known: set[str] = set()
        for source in sources:
            stated = [linked(derived, *base) for base in source.get(stem, ())]
            for base in stated:
                if names.without_arguments(base.name) not in known:
                    bases.setdefault((derived.qualified_name, base.name), base)
            known.update(names.without_arguments(base.name) for base in stated)
    return list(bases.values())


def _look_up(name: str, derived: Ref, classes: Mapping[str, Ref]) -> Ref | None:
    if name in classes or "<" not in name:
        return classes.get(name)
    # Doxygen leaves many template instances unlinked and unqualified.
    primary, scope = names.without_arguments(name), derived.scope
    while scope and names.join(scope.qualified_name, primary) not in classes:
        scope = scope.parent
    return classes.get(names.join(scope.qualified_name if scope else "", primary))


def _linked(node: LexborNode, text: str | None) -> StatedBase:
    file, anchor = urls.split_anchor(node.attrs.get("href") or "")
    return StatedBase(squeeze(text or ""), anchor or urls.stem_of(file) or None)


def _sentence(paragraph: LexborNode) -> Iterator[StatedBase]:
    links = {link.name: link for a in paragraph.css("a[href]") if (link := _linked(a, a.text()))}
    listing = squeeze(paragraph.text()).removeprefix("Inherits ").removesuffix(".")
    words: list[str] = []
    for word in names.split(f"{listing},", (" ",)):
        if word != "and":
            words.append(word)
        if word.endswith(","):
            name, words = " ".join(words)[:-1], []
            yield links.get(name, StatedBase(name))


def _skips_a_class(stem: str, base_row: int, base: Ancestry | None) -> bool:
    """Whether the base's own diagram has an undocumented class between the two."""
    if base is None or len(base.boxes) > _MOST_BOXES_IN_A_ROW:
        return False
    rows = [row for row, box in base.boxes if box.stem == stem]
    return bool(rows) and min(rows) > base_row + 1
