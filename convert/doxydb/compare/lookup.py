"""Look names up in one side of a comparison, as a compiler would."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, cached_property

from doxydb.compare.overloads import digest
from doxydb.compare.surface import ApiSymbol, BaseClass, File, Surface, base_name
from doxydb.compare.values import Values
from doxydb.core.model import CLASS_KINDS
from doxydb.doxygen.links import anchors
from doxydb.syntax import languages, names, tokens
from doxydb.syntax.languages import Language
from doxydb.syntax.types import read_type

# A struct comes before its typedef of the same name.
_TYPE_KINDS = (*CLASS_KINDS, "enum", "concept", "typedef")
_HOLDERS = (*_TYPE_KINDS, "namespace")
_LONGEST_CHAIN = 8  # of aliases, or of inline namespaces
_FUNCTIONS_OF_A_C_LIBRARY = 20  # fewer plain ones may as well be C++


class Api:
    """A surface, with the indexes that the rules need."""

    def __init__(self, surface: Surface) -> None:
        self.site, self.symbols, self.files, self.losses = surface
        self._by_qualified_name: dict[str, list[ApiSymbol]] = defaultdict(list)
        self._by_name: dict[str, list[ApiSymbol]] = defaultdict(list)
        self._by_scope: dict[str, list[ApiSymbol]] = defaultdict(list)
        self._inline_namespaces: dict[str, list[str]] = defaultdict(list)
        self.values = Values(self)
        self.type_named = cache(self._find_type)
        self._holders = cache(self._find_holders)
        self._digests: dict[tuple[str, str], set[str | None]] = {}
        for symbol in self.symbols.values():
            self._by_qualified_name[symbol.qualified_name].append(symbol)
            self._by_name[symbol.name].append(symbol)
            self._by_scope[symbol.scope or ""].append(symbol)
            if symbol.kind == "namespace" and symbol.first.has("inline"):
                self._inline_namespaces[symbol.scope or ""].append(symbol.qualified_name)

    def at(self, qualified_name: str | None) -> list[ApiSymbol]:
        return self._by_qualified_name.get(qualified_name or "", [])

    def called(self, name: str) -> list[ApiSymbol]:
        return self._by_name.get(name, [])

    def members(self, holder: ApiSymbol) -> list[ApiSymbol]:
        return self._by_scope.get(holder.qualified_name, [])

    def class_of(self, member: ApiSymbol) -> ApiSymbol | None:
        return self.class_at(member.scope)

    def class_at(self, qualified_name: str | None) -> ApiSymbol | None:
        return next((one for one in self.at(qualified_name) if one.is_class), None)

    def around(self, symbol: ApiSymbol) -> list[ApiSymbol]:
        """The classes and namespaces that a symbol is in, innermost first."""
        return self._holders(symbol.scope or "")

    def _find_holders(self, scope: str) -> list[ApiSymbol]:
        return [one for outer in _outwards(scope) for one in self.at(outer) if one.kind in _HOLDERS]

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
        files = defaultdict(list)
        for file in filter(lambda one: one.is_read, self.files):
            files[base_name(file.name)].append(file)
        return dict(files)

    @cached_property
    def files_without_page(self) -> set[str]:
        """The base names of the files that the site mentions, and has no page for."""
        holding = {one.first.file for one in self.symbols.values()}
        return {base_name(name) for name in holding if name} - self.files_by_base_name.keys()

    def has_page(self, holder: ApiSymbol) -> bool:
        """A class that has none links to the page that lists it."""
        return bool(self.members(holder)) or self._links[holder.first.path] == 1

    @cached_property
    def _links(self) -> Counter[str]:
        paths = (one.first.path for one in self.symbols.values() if one.kind != "file")
        return Counter([*paths, *(file.path for file in self.files)])

    @cached_property
    def included_files(self) -> set[str]:
        return {base_name(name) for file in self.files for name in file.includes}

    def enum_of(self, value: ApiSymbol) -> ApiSymbol | None:
        """None for the value of an enum that has no name."""
        return self._enums.get(enum_mark(value))

    def values_beside(self, symbol: ApiSymbol) -> list[ApiSymbol]:
        """All values of this enum, or of this value's enum, in their order."""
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
        """By the scope and the name of their template."""
        found = defaultdict(list)
        for one in self.symbols.values():
            if one.is_class and "<" in one.name:
                found[one.scope, one.bare_name].append(one)
        return dict(found)

    def digests(self, symbol: ApiSymbol) -> set[str | None]:
        if symbol.key not in self._digests:
            self._digests[symbol.key] = set(map(digest, symbol.overloads))
        return self._digests[symbol.key]

    def template_of(self, holder: ApiSymbol) -> str | None:
        return holder.first.template

    def flat_name(self, symbol: ApiSymbol) -> str:
        """Its name without the unnamed structs and unions that it lies in."""
        parts = names.split(symbol.scope or "")
        scope = "::".join(part.partition(".")[0] for part in parts if not part.startswith("["))
        return names.join(scope, symbol.name)

    def base_class(self, derived: ApiSymbol, base: BaseClass) -> ApiSymbol | None:
        found = self.class_at(base.qualified_name)
        if found is None:
            named = _type_among(self._declared(derived.scope or "", base.name.partition("<")[0]))
            found = named and self.class_at(self.unaliased(named).qualified_name)
        return found

    def ancestry(self, derived: ApiSymbol) -> Iterator[tuple[BaseClass, ApiSymbol | None]]:
        """Each base that is not private, nearest first, with its class if the site has it."""
        family, seen = [derived], {derived.key}
        for one in family:
            for base in one.bases:
                if base.access == "private":
                    continue
                found = self.base_class(one, base)
                yield base, found
                if found and found.key not in seen:
                    seen.add(found.key)
                    family.append(found)

    def ancestors(self, derived: ApiSymbol) -> Iterator[ApiSymbol]:
        return (found for _, found in self.ancestry(derived) if found)

    def inherited(self, derived: ApiSymbol, name: str) -> list[ApiSymbol]:
        found = (self.at(names.join(base.qualified_name, name)) for base in self.ancestors(derived))
        return next(filter(None, found), [])

    def reach(self, qualified_name: str) -> list[ApiSymbol]:
        """What code finds under this name: also through bases, aliases and inline namespaces."""
        return self.at(qualified_name) or self._within("", qualified_name)

    def visible(self, name: str, scope: str) -> Iterator[ApiSymbol]:
        """What a name may mean inside a scope, nearest first."""
        for outer in [""] if name.startswith("::") else _outwards(scope):
            yield from self._within(outer, name.removeprefix("::"))

    def _find_type(self, name: str, scope: str) -> ApiSymbol | None:
        if found := _type_among(list(self.visible(name, scope))):
            return found
        # Pages show no imports and no using-directives, so the only type of that name is meant.
        namesakes = [
            one
            for one in self.called(name.rpartition("::")[2])
            if one.kind in _TYPE_KINDS and one.qualified_name.endswith(f"::{name}")
            if not self.class_of(one)
        ]
        return namesakes[0] if len(namesakes) == 1 else None

    def type_at(self, qualified_name: str) -> ApiSymbol | None:
        return _type_among(self.reach(qualified_name))

    def unaliased(self, symbol: ApiSymbol) -> ApiSymbol:
        """The class or enum that a typedef stands for; any other symbol as it is."""
        for _ in range(_LONGEST_CHAIN):
            if symbol.kind != "typedef":
                break
            target = read_type(tokens.parse(symbol.first.type or "")).unqualified()
            found = _type_among(self._declared(symbol.scope or "", target.name))
            if found is None or target.layers:
                break
            symbol = found
        return symbol

    def _declared(self, scope: str, name: str) -> list[ApiSymbol]:
        """Like `visible`, but through no base or alias, so that a circle of them ends."""
        spaces = (
            space
            for outer in _outwards(scope)
            for space in (outer, *self._inline_namespaces.get(outer, ()))
        )
        plain = name.strip().removeprefix("::")
        return next(filter(None, (self.at(names.join(space, plain)) for space in spaces)), [])

    def _within(self, scope: str, path: str) -> list[ApiSymbol]:
        *outer, name = names.split(path)
        for part in outer:
            holders = [one for one in self._member(scope, part) if one.kind in _HOLDERS]
            scope = (
                self.unaliased(holders[0]).qualified_name if holders else names.join(scope, part)
            )
        return self._member(scope, name)

    def _member(self, scope: str, name: str, depth: int = _LONGEST_CHAIN) -> list[ApiSymbol]:
        if found := self.at(names.join(scope, name)):
            return found
        for inner in self._inline_namespaces.get(scope, ()) if depth else ():
            found = found or self._member(inner, name, depth - 1)
        for holder in self.at(scope):
            if holder.kind == "enum":
                found = found or [one for one in self.values_beside(holder) if one.name == name]
            elif holder.is_class:
                found = found or self.inherited(holder, name)
        return found


def enum_mark(symbol: ApiSymbol) -> str:
    """What an enum and its values have in common: the link to the enum."""
    page, _, anchor = symbol.first.path.partition("#")
    return f"{page}#{anchors.enum_of(anchor) or anchor}"


def _outwards(scope: str) -> Iterator[str]:
    parts = names.split(scope) if scope else []
    return ("::".join(parts[:length]) for length in range(len(parts), -1, -1))


def _type_among(symbols: list[ApiSymbol]) -> ApiSymbol | None:
    types = [one for one in symbols if one.kind in _TYPE_KINDS]
    nearest = [one for one in types if one.qualified_name == types[0].qualified_name]
    return min(nearest, key=lambda one: _TYPE_KINDS.index(one.kind), default=None)
