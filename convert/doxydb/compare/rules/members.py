"""What the rules for functions and for data share."""

from collections.abc import Iterator

from doxydb.compare.conversions import Fit
from doxydb.compare.reasons import Reason, reason
from doxydb.compare.surface import ApiSymbol, Overload


def compare_access(old: Overload, new: Overload, holder: ApiSymbol | None) -> Iterator[Reason]:
    if not (old.access and new.access):
        return
    if new.openness > old.openness:
        yield reason("relaxed", what=new.access)
    elif new.openness < old.openness and is_open(old, holder):
        yield reason("access-reduced", old=old.access, new=new.access)


def is_open(member: Overload, holder: ApiSymbol | None) -> bool:
    """Whether outside code can use it. What is protected in a final class, it cannot."""
    return member.openness > (1 if holder and holder.is_final else 0)


def type_reason(what: str, fit: Fit, old: object, new: object, **parameter: str) -> Reason:
    """`what` starts the code: parameter-type, return-type or type."""
    if fit == Fit.UNKNOWN:
        subject = parameter.get("parameter", f"its {what.replace('-', ' ')}")
        return reason("type-not-shown", what=subject, old=old, new=new)
    outcome = "changed" if fit == Fit.NONE else "converts"
    return reason(f"{what}-{outcome}", **parameter, old=old, new=new)
