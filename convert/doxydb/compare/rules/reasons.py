"""Why a change has its impact. `reasons.toml` has each reason's code, impact and words."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from importlib.resources import files
from typing import Literal, NamedTuple, get_args

from doxydb.syntax.types import VOID

Impact = Literal["breaking", "binary", "unknown", "compatible"]
IMPACTS: tuple[Impact, ...] = get_args(Impact)  # worst first


class ReasonType(NamedTuple):
    impact: Impact
    message: str
    when: str
    from_void: str = ""


_BY_IMPACT = tomllib.loads((files(__package__) / "reasons.toml").read_text(encoding="utf-8"))
REASON_TYPES = {
    code: ReasonType(impact, **words)
    for impact in IMPACTS
    for code, words in _BY_IMPACT[impact].items()
}


@dataclass(frozen=True, slots=True)
class Reason:
    """Why a change has its impact. `code` is for programs, and `message` for people."""

    code: str
    message: str
    impact: Impact
    # Names, types, values and `Fact`s, in the order that the mark of an accept line has them.
    facts: tuple[object, ...] = field(default=(), repr=False)

    def about(self, declaration: str) -> "Reason":
        """Return the same reason, said of one overload among several."""
        return replace(self, message=f"{declaration}: {self.message}")


def reason(code: str, **facts: object) -> Reason:
    impact, message, _, from_void = REASON_TYPES[code]
    message = from_void if from_void and facts["old"] == VOID else message
    return Reason(code, message.format(**facts), impact, tuple(facts.values()))


def worst(reasons: Iterable[Reason]) -> Impact:
    return min((one.impact for one in reasons), key=IMPACTS.index, default="compatible")
