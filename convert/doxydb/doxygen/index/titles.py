"""Name groups, pages and sections. From 1.9.8 a title has one entry for each of its words."""

from collections.abc import Container, Iterator

from doxydb.core.model import Page, Ref, Scope
from doxydb.doxygen.index.escapes import plain_title
from doxydb.doxygen.index.hits import IndexHit
from doxydb.doxygen.links import page_names
from doxydb.doxygen.scopes import Scopes
from doxydb.syntax import names


def group_ref(page: Page, hits: tuple[IndexHit, ...], scopes: Scopes) -> Ref:
    group = scopes.declare(page, _title(hits), "group")
    return Ref(group.name, "group", group.name, page, "", opens=group)


def page_refs(pages: dict[Page, tuple[IndexHit, ...]], scopes: Scopes) -> Iterator[Ref]:
    """Declare all pages, each subpage under the page that its label identifies."""
    by_identifier = {
        identifier: page
        for page in pages
        if not page.external
        for identifier in (page_names.decode(page.stem), page.stem)
    }

    def parent_of(page: Page) -> Page | None:
        labels = (hit.label for hit in pages[page] if hit.label != hit.term.name)
        return next(filter(None, map(by_identifier.get, labels)), None)

    declared: dict[Page, Scope] = {}
    for start in pages:
        lineage: dict[Page, None] = {}
        ancestor: Page | None = start
        while ancestor and ancestor not in lineage and ancestor not in declared:
            lineage[ancestor] = None
            ancestor = parent_of(ancestor)
        parent = declared.get(ancestor) if ancestor else None
        for page in reversed(lineage):
            own = scopes.declare(page, _title(pages[page], by_identifier), "page", parent)
            declared[page] = parent = own
            yield Ref(own.name, "page", own.name, page, "", own.parent, opens=own)


def section_ref(page: Page, anchor: str, hits: tuple[IndexHit, ...], scopes: Scopes) -> Ref:
    title = _title(hits)
    # A page with no entry has no known title, so its file stands for it.
    scope = scopes.owner(page) or scopes.titled(page.path.rpartition("/")[2], "page")
    topic = scope if scope.kind == "group" else None
    qualified_name = names.join(scope.qualified_name, title)
    return Ref(qualified_name, "section", title, page, anchor, scope, topic=topic)


def _title(hits: tuple[IndexHit, ...], page_identifiers: Container[str] = ()) -> str:
    for term, *_ in hits:
        if not term.labels_target:
            return plain_title(term.name)
    for _, label, *_ in hits:
        # Up to 1.9.7 the label is "(Global Namespace)", translated, or a subpage's parent.
        is_placeholder = label.startswith("(") and label.find(")") == len(label) - 1
        if label and not is_placeholder and label not in page_identifiers:
            return plain_title(label)
    return plain_title(max((hit.term.name for hit in hits), key=len))
