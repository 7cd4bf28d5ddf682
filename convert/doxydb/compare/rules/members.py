"""What the rules for functions and for data share."""

from collections.abc import Iterator

from doxydb.compare.declared.refs import ComparedRef
from doxydb.compare.declared.snapshot import ApiSymbol
from doxydb.compare.facts import Fact, Phrase
from doxydb.compare.rules.conversions import Fit
from doxydb.compare.rules.reasons import Reason, reason


def compare_access(
    old: ComparedRef, new: ComparedRef, parent: ApiSymbol | None
) -> Iterator[Reason]:
    if not (old.access and new.access):
        return
    if new.openness > old.openness:
        yield reason("relaxed", what=new.access)
    elif new.openness < old.openness and is_open(old, parent):
        yield reason("access-reduced", old=old.access, new=new.access)


def is_open(member: ComparedRef, parent: ApiSymbol | None) -> bool:
    """Return whether outside code can use it. What is protected in a final class, it cannot."""
    return member.openness > (1 if parent and parent.is_final else 0)


def type_reason(what: str, fit: Fit, old: object, new: object, **parameter: Fact) -> Reason:
    """Return the reason for a changed type. `what` is parameter-type, return-type or type."""
    if fit == Fit.UNKNOWN:
        subject = (
            parameter.get("parameter")
            or (Phrase.ITS_TYPE if what == "type" else Phrase.ITS_RETURN_TYPE)()
        )
        return reason("type-not-shown", what=subject, old=old, new=new)
    outcome = "changed" if fit == Fit.NONE else "converts"
    return reason(f"{what}-{outcome}", **parameter, old=old, new=new)
