"""Python, where an argument may be passed by its name, and types are not checked."""

from collections.abc import Iterator
from typing import NamedTuple

from doxydb.compare.declared.comparison import Comparison
from doxydb.compare.declared.snapshot import ApiSymbol
from doxydb.compare.facts import Phrase
from doxydb.compare.rules.reasons import Reason, reason
from doxydb.syntax import tokens
from doxydb.syntax.parameters import split_list


class _Parameter(NamedTuple):
    name: str
    default: str | None
    position: int | None  # None if it must be named


class _Signature(NamedTuple):
    parameters: list[_Parameter]
    rest: set[str]  # `*` if it takes more by position, and `**` if by name
    has_self: bool


def is_private(name: str) -> bool:
    return name.startswith("_") and not name.endswith("__")


def compare_functions(old: ApiSymbol, new: ApiSymbol) -> Iterator[Reason]:
    if old.first.signature is None or new.first.signature is None:
        return
    if old.first.signature.replace("*, ", "*") == new.first.signature.replace("*, ", "*"):
        return
    before, after = _read(old.first.signature), _read(new.first.signature)
    by_name = {one.name: one for one in after.parameters}
    by_position = {one.position: one for one in after.parameters if one.position is not None}
    old_names = {one.name for one in before.parameters}
    successors = set()
    for was in before.parameters:
        successor = None if was.position is None else by_position.get(was.position)
        now = by_name.get(was.name)
        if now is None and successor and successor.name not in old_names:
            now = successor
        if now:
            successors.add(now.name)
            yield from _compare_parameters(was, now)
        elif not after.rest >= ({"**"} if was.position is None else {"*", "**"}):
            yield reason("parameter-removed", parameter=Phrase.PARAMETER(was.name))
    for now in after.parameters:
        if now.name not in successors and now.default is None:
            yield reason("parameter-added", parameter=Phrase.PARAMETER(now.name))
        elif now.name not in successors:
            yield reason("relaxed", what=Phrase.TAKES(now.name))
    for stars in sorted(before.rest - after.rest):
        yield reason("parameter-removed", parameter=Phrase.STARRED_PARAMETER(stars))
    if before.has_self != after.has_self:
        yield reason("static-removed") if after.has_self else reason("relaxed", what="static")


def compare_variables(sides: Comparison, old: ApiSymbol, new: ApiSymbol) -> Iterator[Reason]:
    """Compare two literals. Any other value of an attribute is just what was first assigned."""
    before, after = sides.old.values.of(old), sides.new.values.of(new)
    are_literals = all(one and (one.is_number or one.is_text) for one in (before, after))
    if are_literals and before != after and sides.both_show_all:
        yield reason("value-changed", old=before, new=after)


def _compare_parameters(was: _Parameter, now: _Parameter) -> Iterator[Reason]:
    parameter = Phrase.PARAMETER(was.name)
    if was.name != now.name:
        yield reason("keyword-changed", parameter=parameter, how=Phrase.BY_NAME())
    if was.position is not None and was.position != now.position:
        yield reason("keyword-changed", parameter=parameter, how=Phrase.BY_POSITION())
    if was.default is not None and now.default is None:
        yield reason("default-removed", parameter=parameter)
    elif was.default is None and now.default is not None:
        yield reason("default-added", parameter=parameter)
    elif was.default != now.default:
        yield reason("default-changed", parameter=parameter, old=was.default, new=now.default)


def _read(signature: str) -> _Signature:
    """Read a signature, in which `n: int = 1` is `int n=1`, and a bare `*` may join a name."""
    listed = split_list(signature)
    parts = list(map(tokens.parse, listed.items if listed else ()))
    has_self = bool(parts) and parts[0][-1:] in (("self",), ("cls",))
    is_bound = has_self and parts[0][-1] == "self"
    parameters: list[_Parameter] = []
    rest, is_positional = set(), True
    for part in parts[has_self:]:
        declared, default = tokens.partition(part, "=")
        stars = "*" * declared.count("*")
        is_positional = is_positional and not stars
        if stars and len(declared) > len(stars) and default is None:
            rest.add(stars)
        elif declared and declared not in (("*",), ("/",)):
            written = None if default is None else tokens.spelt(default).replace("'", '"')
            position = len(parameters) if is_positional else None
            parameters.append(_Parameter(tokens.spelt(declared[-1:]), written, position))
    return _Signature(parameters, rest, is_bound)
