"""Every reason that a change can have, with its impact and its words. The codes are promises."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

Impact = Literal["breaking", "binary", "unknown", "compatible"]
IMPACTS: tuple[Impact, ...] = ("breaking", "binary", "unknown", "compatible")  # worst first

MESSAGES: dict[Impact, dict[str, str]] = {
    "breaking": {
        "removed": "it is gone, or no longer public",
        "kind-changed": "it was {old} and is now {new}",
        "access-reduced": "it was {old} and is now {new}",
        "header-changed": "it moved to {new}, which {old} does not include",
        "overload-removed": "no overload takes these arguments any more",
        "call-ambiguous": "a call with {count} now fits two overloads",
        "calls-deleted": "{declaration} now refuses calls that compiled",
        "function-deleted": "it is now deleted",
        "name-hidden": "it hides {name}, which takes other arguments",
        "parameter-added": "{parameter} is new and has no default",
        "parameter-removed": "{parameter} is gone",
        "parameter-type-changed": "{parameter} was {old} and is now {new}",
        "keyword-changed": "{parameter} can no longer be passed {how}",
        "default-removed": "{parameter} lost its default",
        "return-type-changed": "it returned {old} and now returns {new}",
        "receiver-narrowed": "it can no longer be called on {receiver}",
        "static-removed": "it is no longer static",
        "static-added": "it is now static, and cannot be reached through an object",
        "explicit-added": "it is now explicit",
        "constexpr-removed": "it is no longer constexpr",
        "consteval-added": "it can now be called at compile time only",
        "noexcept-removed": "it is no longer noexcept",
        "throws-changed": "callers must handle {new} in place of {old}",
        "override-broken": "an override written for the old declaration no longer fits",
        "virtual-removed": "it is no longer virtual, so nothing can override it",
        "abstract-added": "it is now abstract, so subclasses must implement it",
        "final-added": "it is now final",
        "class-made-abstract": "it is now abstract, so no object of it can be made",
        "implicit-member-lost": "the compiler no longer supplies its {member}",
        "base-removed": "it no longer derives from {base}",
        "base-access-reduced": "its base {base} was {old} and is now {new}",
        "template-changed": "its template parameters were {old} and are now {new}",
        "template-default-removed": "template {parameter} lost its default",
        "constraint-added": "it now requires {constraint}",
        "type-changed": "its type was {old} and is now {new}",
        "read-only": "it can no longer be assigned to",
        "accessor-removed": "its {accessor} accessor is gone",
        "enum-made-scoped": "its values now need its name, and no longer convert to integers",
        "enum-changed": "it was a value of {old} and is now one of {new}",
        "inline-removed": "it is no longer inline, so {name} needs its name",
        "macro-parameters-changed": "it took {old} and now takes {new}",
    },
    "binary": {
        "still-reachable": "the name still works, and leads to {name}",
        "now-implicit": "the compiler now supplies the {member}, unless it was made private",
        "kind-replaced": "it was {old} and is now {new}, which is used alike",
        "calls-rerouted": "its calls now go to {declaration}",
        "optional-parameter-added": "{parameter} is new, and calls need not pass it",
        "parameter-type-converts": "{parameter} was {old} and is now {new}; arguments convert",
        "return-type-converts": "it returned {old} and now returns {new}, which is used alike",
        "receiver-widened": "its const, & or static changed, and the same calls compile",
        "default-changed": "the default of {parameter} was {old} and is now {new}",
        "template-extended": "its template parameters were {old} and are now {new}",
        "virtual-table-changed": "the virtual table {how}",
        "layout-changed": "the layout of {name} changes: {how}",
        "type-converts": "its type was {old} and is now {new}, which is used alike",
        "value-changed": "its value was {old} and is now {new}",
    },
    "unknown": {
        "not-read": "its declaration was not read; read both sides with --pages",
        "may-be-hidden": "the {side} site may hide it, since {cause}; build both sides alike",
        "type-not-shown": "{what} was {old} and is now {new}; see if one converts to the other",
        "condition-changed": "{what} was {old} and is now {new}; see if it still holds",
        "includes-not-shown": "it moved to {new}; see if {old} includes that",
        "not-judged": "no rule decides this, since {cause}; compare the declarations",
    },
    "compatible": {
        "added": "it is new",
        "overload-added": "{declaration} is a new overload",
        "deprecated": "it is now deprecated",
        "undeprecated": "it is no longer deprecated",
        "parameter-renamed": "{old} is now called {new}",
        "default-added": "{parameter} now has a default",
        "relaxed": "it is now {what}",
        "header-included": "it moved to {new}, and the same #include still finds it",
        "not-api": "it was no part of the API",
        "respelt": "it is written differently, and is used as before",
    },
}
_IMPACT_OF = {code: impact for impact, messages in MESSAGES.items() for code in messages}


@dataclass(frozen=True, slots=True)
class Reason:
    """Why a change has its impact. `code` is for programs, and `message` for people."""

    code: str
    message: str
    impact: Impact
    facts: tuple[str, ...] = field(default=(), repr=False)  # what the message was filled in with

    def about(self, declaration: str) -> "Reason":
        """The same reason, said of one overload among several."""
        return Reason(self.code, f"{declaration}: {self.message}", self.impact, self.facts)


def reason(code: str, **facts: object) -> Reason:
    impact = _IMPACT_OF[code]
    message = MESSAGES[impact][code].format(**facts)
    return Reason(code, message, impact, tuple(map(str, facts.values())))


def worst(reasons: Iterable[Reason]) -> Impact:
    return min((one.impact for one in reasons), key=IMPACTS.index, default="compatible")
