"""Name the things that have a page of their own: classes, namespaces, files and modules."""

from doxydb.core.kinds import CLASS_KINDS
from doxydb.core.model import Page, Ref
from doxydb.doxygen.index.hits import IndexHit
from doxydb.doxygen.links import page_names
from doxydb.doxygen.scopes import Scopes
from doxydb.syntax import names

COMPOUND_KINDS = frozenset((*CLASS_KINDS, "enum", "namespace", "concept"))


def kind_of(page: Page, anchor: str, hits: tuple[IndexHit, ...]) -> str:
    """Return the kind of a target that is not a member.

    The category is trusted before the page name.
    """
    stated = next((hit.term.kind for hit in hits if hit.term.kind), None)
    name = hits[0].term.name.lower()
    compound = page_names.compound(anchor or page.stem)  # an inlined class has only an anchor
    if stated in COMPOUND_KINDS:
        return compound.kind if compound else str(stated)
    if stated is None and compound and _names_agree(compound.qualified_name, name):
        return compound.kind
    if anchor:
        return "section"
    if stated:
        return stated
    if "." in name and page_names.decode(page.stem).lower().rpartition("/")[2] == name:
        return "file"
    if page.stem.startswith(("group__", "module__")):
        return page.stem.partition("__")[0]
    return "member" if page_names.is_short(page.stem) else "page"


def file_ref(page: Page, name: str, scopes: Scopes) -> Ref:
    """Make a file's ref. Its page's name has as many directories as tell it from its namesakes."""
    path = page_names.decode(page.stem)
    is_whole = f"/{path}".lower().endswith(f"/{name}".lower())
    file = scopes.declare(page, path if is_whole else name, "file")
    return Ref(file.qualified_name, "file", file.name, page, "", opens=file)


def module_ref(page: Page, hits: tuple[IndexHit, ...]) -> Ref:
    name = hits[0].term.name
    return Ref(name, "module", name, page, "")


def stated_name(page: Page, anchor: str, kind: str, hits: tuple[IndexHit, ...]) -> tuple[str, bool]:
    """Return a compound's qualified name, and whether it may still hold template parameters."""
    compound = page_names.compound(anchor or page.stem)
    name = hits[0].term.name
    on_page = compound and compound.qualified_name
    # The index may list aliases of a class with the link to its page.
    if on_page and any(_names_agree(on_page, hit.term.name.lower()) for hit in hits):
        return on_page, False
    for term, label, *_ in hits:
        if not term.labels_target or kind == "concept":
            return names.join(label, term.name), False
    *outer, last = names.split(names.with_colons(hits[0].label))
    if "<" not in name:
        last = names.without_arguments(last)
    if last.lower() != name.lower():
        last = name
    return "::".join([*outer, last]), True


def compound_ref(
    page: Page, anchor: str, kind: str, qualified_name: str, has_parameters: bool, scopes: Scopes
) -> Ref:
    """Declare a compound. Outer ones must come first."""
    if has_parameters:
        qualified_name = _without_parameters(qualified_name, scopes)
    owner = scopes.owner(page) if anchor else None
    topic = owner if owner and owner.kind == "group" else None
    if kind in ("concept", "member"):
        *outer, name = names.split(qualified_name)
        scope = scopes.code("::".join(outer)) if outer else None
        return Ref(qualified_name, kind, name, page, anchor, scope)
    own = scopes.code(qualified_name, kind)
    if not anchor:
        scopes.set_owner(page, own)
    return Ref(qualified_name, kind, own.name, page, anchor, own.parent, opens=own, topic=topic)


def _names_agree(qualified_name: str | None, lower_case_name: str) -> bool:
    return qualified_name is None or f"::{qualified_name}".lower().endswith(f"::{lower_case_name}")


def _without_parameters(qualified_name: str, scopes: Scopes) -> str:
    """Turn `Box< T >::Lid` into `Box::Lid`, unless the site has the specialisation `Box< T >`."""
    *outer, last = names.split(qualified_name)
    prefix = ""
    for part in outer:
        prefix = names.join(prefix, part)
        primary = names.without_arguments(prefix)
        if not scopes.find_code(prefix) and scopes.find_code(primary):
            prefix = primary
    return names.join(prefix, last)
