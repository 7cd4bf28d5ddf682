"""The symbols of one release, indexed so that names are found as a compiler finds them."""

from collections import Counter, defaultdict
from functools import cache, cached_property
from posixpath import basename

from doxydb.compare.declared.headers import IncludeGraph
from doxydb.compare.declared.refs import ListedRef
from doxydb.compare.declared.snapshot import ApiSnapshot, ApiSymbol, File
from doxydb.doxygen.links import anchors
from doxydb.query.lookup import TYPE_KINDS, NameLookup, type_among
from doxydb.query.symbols import BaseClass
from doxydb.syntax import languages, names
from doxydb.syntax.languages import Language
from doxydb.syntax.types import Type

_PARENT_KINDS = (*TYPE_KINDS, "namespace")
_FUNCTIONS_OF_A_C_LIBRARY = 20  # fewer plain ones may as well be C++


class ApiIndex(NameLookup[ApiSymbol]):
    """A snapshot, with the indexes that the rules need."""

    def __init__(self, snapshot: ApiSnapshot) -> None:
        super().__init__(is_strict=True)
        self.site, self.symbols, self.files, self.losses, self.headers, self.used_namespaces = (
            snapshot
        )
        self._by_qualified_name: dict[str, list[ApiSymbol]] = defaultdict(list)
        self._by_name: dict[str, list[ApiSymbol]] = defaultdict(list)
        self._by_scope: dict[str, list[ApiSymbol]] = defaultdict(list)
        self._inline_namespaces: dict[str, list[str]] = defaultdict(list)
        self.type_named = cache(self._find_type)
        self._parents = cache(self._find_parents)
        self._digests: dict[tuple[str, str], set[str | None]] = {}
        for symbol in self.symbols.values():
            self._by_qualified_name[symbol.qualified_name].append(symbol)
            self._by_name[symbol.name].append(symbol)
            self._by_scope[symbol.scope or ""].append(symbol)
            if symbol.kind == "namespace" and symbol.first.has("inline"):
                self._inline_namespaces[symbol.scope or ""].append(symbol.qualified_name)

    def at(self, qualified_name: str | None) -> list[ApiSymbol]:
        return self._by_qualified_name.get(qualified_name or "", [])

    def bases_of(self, derived: ApiSymbol) -> tuple[BaseClass, ...]:
        return derived.bases

    def inline_namespaces(self, scope: str) -> list[str]:
        return [*self._inline_namespaces.get(scope, ()), *self.used_namespaces.get(scope, ())]

    def type_of(self, alias: ApiSymbol) -> Type:
        return alias.declared_type

    def called(self, name: str) -> list[ApiSymbol]:
        return self._by_name.get(name, [])

    def members(self, parent: ApiSymbol) -> list[ApiSymbol]:
        return self._by_scope.get(parent.qualified_name, [])

    def class_of(self, member: ApiSymbol) -> ApiSymbol | None:
        return self.class_at(member.scope)

    def class_at(self, qualified_name: str | None) -> ApiSymbol | None:
        return next((one for one in self.at(qualified_name) if one.is_class), None)

    def around(self, symbol: ApiSymbol) -> list[ApiSymbol]:
        """Return the classes and namespaces that a symbol is in, innermost first."""
        return self._parents(symbol.scope or "")

    def _find_parents(self, scope: str) -> list[ApiSymbol]:
        return [
            one
            for outer in names.outwards(scope)
            for one in self.at(outer)
            if one.kind in _PARENT_KINDS
        ]

    def language(self, symbol: ApiSymbol) -> Language:
        files = (one.first.file for one in (symbol, *self.around(symbol)))
        stated = next(filter(None, map(languages.of_file, filter(None, files))), None)
        return stated or self._main_language

    @cached_property
    def _main_language(self) -> Language:
        return languages.of_most(file.name for file in self.files)

    @cached_property
    def is_c(self) -> bool:
        """Whether the library has many functions, and nothing that C lacks."""
        symbols = self.symbols.values()
        functions = [one for one in symbols if one.kind == "function"]
        return (
            len(functions) >= _FUNCTIONS_OF_A_C_LIBRARY
            and not any(one.kind in ("namespace", "class") or one.bases for one in symbols)
            and not any(
                one.scope or one.first.template or "&" in (one.first.signature or "")
                for one in functions
            )
        )

    @cached_property
    def files_by_base_name(self) -> dict[str, list[File]]:
        """The files that were read, by base name, since settings decide what else a path has."""
        files = defaultdict(list)
        for file in filter(lambda one: one.is_read, self.files):
            files[basename(file.name)].append(file)
        return dict(files)

    @cached_property
    def files_without_page(self) -> set[str]:
        """The base names of the files that the site mentions, and has no page for."""
        holding = {one.first.file for one in self.symbols.values()}
        return {basename(name) for name in holding if name} - self.files_by_base_name.keys()

    def has_page(self, parent: ApiSymbol) -> bool:
        """Return whether a class has a page. One that has none links to the page that lists it."""
        return bool(self.members(parent)) or self._links[parent.first.path] == 1

    @cached_property
    def _links(self) -> Counter[str]:
        paths = (one.first.path for one in self.symbols.values() if one.kind != "file")
        return Counter([*paths, *(file.path for file in self.files)])

    @cached_property
    def included_files(self) -> set[str]:
        return {basename(name) for file in self.files for name in file.includes}

    def enum_of(self, value: ApiSymbol) -> ApiSymbol | None:
        """Return a value's enum; None if that has no name."""
        return self._enums.get(enum_mark(value))

    def values_of(self, symbol: ApiSymbol) -> list[ApiSymbol]:
        """Return all values of this enum, or of this value's enum, in their order."""
        return self._values.get(enum_mark(symbol), [])

    @cached_property
    def _enums(self) -> dict[str, ApiSymbol]:
        return {enum_mark(one): one for one in self.symbols.values() if one.kind == "enum"}

    @cached_property
    def _values(self) -> dict[str, list[ApiSymbol]]:
        values = defaultdict(list)
        listed = (one for one in self.symbols.values() if one.kind == "enumvalue")
        for value in sorted(listed, key=lambda one: one.first.position or 0):
            values[enum_mark(value)].append(value)
        return values

    @cached_property
    def specialisations(self) -> dict[tuple[str | None, str], list[ApiSymbol]]:
        """The specialisations, by the scope and the name of their template."""
        found = defaultdict(list)
        for one in self.symbols.values():
            if one.is_class and "<" in one.name:
                found[one.scope, one.bare_name].append(one)
        return dict(found)

    def digests(self, symbol: ApiSymbol) -> set[str | None]:
        if symbol.key not in self._digests:
            self._digests[symbol.key] = {one.digest for one in symbol.overloads}
        return self._digests[symbol.key]

    @cached_property
    def includes(self) -> IncludeGraph:
        return IncludeGraph(self.headers)

    @cached_property
    def opaque_types(self) -> set[str]:
        """The names of the types that a header declares, though it may not define them."""
        listed = (one for header in self.headers for one in header.declarations)
        return {one.name for one in listed if one.kind == "incomplete"}

    def template_of(self, parent: ApiSymbol) -> str | None:
        return parent.first.template

    def flat_name(self, symbol: ApiSymbol) -> str:
        """Return a symbol's name without the unnamed structs and unions that it lies in."""
        parts = names.split(symbol.scope or "")
        scope = "::".join(part.partition(".")[0] for part in parts if not part.startswith("["))
        return names.join(scope, symbol.name)

    def usual_name(self, symbol: ApiSymbol) -> str:
        """Return a qualified name without its inline namespaces."""
        inline = {one.qualified_name for one in self.around(symbol) if one.first.has("inline")}
        parts = names.split(symbol.qualified_name)
        return "::".join(p for n, p in enumerate(parts, 1) if "::".join(parts[:n]) not in inline)

    def inherited(self, derived: ApiSymbol, name: str) -> list[ApiSymbol]:
        found = (self.at(names.join(base.qualified_name, name)) for base in self.ancestors(derived))
        return next(filter(None, found), [])

    def reach(self, qualified_name: str) -> list[ApiSymbol]:
        """Return what code finds under a name, also through bases, aliases and namespaces."""
        return self.at(qualified_name) or list(self.visible(qualified_name, ""))

    def _find_type(self, name: str, scope: str) -> ApiSymbol | None:
        if found := type_among(list(self.visible(name, scope))):
            return found
        # Pages show no imports and no using-directives, so the only type of that name is meant.
        namesakes = [
            one
            for one in self.called(name.rpartition("::")[2])
            if one.kind in TYPE_KINDS and one.qualified_name.endswith(f"::{name}")
            if not self.class_of(one)
        ]
        return namesakes[0] if len(namesakes) == 1 else None

    def type_at(self, qualified_name: str) -> ApiSymbol | None:
        return type_among(self.reach(qualified_name))


def enum_mark(symbol: ApiSymbol) -> str:
    """Return what an enum and its values have in common: the link to the enum."""
    if isinstance(symbol.first, ListedRef):
        return str(symbol.first.enum_id)
    page, _, anchor = symbol.first.path.partition("#")
    return f"{page}#{anchors.enum_of(anchor) or anchor}"
