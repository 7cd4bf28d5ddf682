"""What pages and tag files add to the index, and how it is laid over the refs."""

from collections.abc import Mapping
from typing import NamedTuple

from doxydb.core import names
from doxydb.core.model import CLASS_LIKE_KINDS, Details, Ref
from doxydb.doxygen.index.naming import has_unsure_kind

Target = tuple[str, str]  # a page's stem, and an anchor in it or ""


class Facts(NamedTuple):
    details: Details = Details()
    signature: str | None = None
    name: str | None = None  # given for operators, which the index may cut short
    kind: str | None = None

    def over(self, other: "Facts | None") -> "Facts":
        """These facts, with their gaps filled from `other`."""
        if other is None:
            return self
        return Facts(
            Details._make(map(_either, self.details, other.details)),
            self.signature or other.signature,
            self.name or other.name,
            self.kind or other.kind,
        )


def target_of(ref: Ref) -> Target:
    return ref.page.stem, ref.anchor


def enriched(ref: Ref, pages: Mapping[Target, Facts], tagfile: Mapping[Target, Facts]) -> Ref:
    """Add facts to a ref. The tag file wins over the index, and the index over the pages."""
    target = target_of(ref)
    tagged, shown = tagfile.get(target), pages.get(target)
    facts = tagged.over(shown) if tagged else shown
    if facts is None or ref.page.external:
        return ref
    # Unpacked, since `_replace` takes twice as long.
    qualified_name, kind, name, page, anchor, scope, opens, file, topic, signature, *_ = ref
    if facts.kind and (
        kind == "member" or (has_unsure_kind(ref) and facts.kind in CLASS_LIKE_KINDS)
    ):
        kind = facts.kind
    if facts.name and _is_cut_from(name, facts.name):
        name = facts.name
        qualified_name = names.join(scope.qualified_name if scope else "", name)
    signature = (tagged and tagged.signature) or signature or facts.signature
    details = facts.details
    if details.access and (scope is None or scope.kind == "namespace"):
        details = details._replace(access=None)  # a free function, listed under a related class
    return Ref(
        qualified_name, kind, name, page, anchor, scope, opens, file, topic, signature, details
    )


def _either(ours: object, theirs: object) -> object:
    """A flag is set if either source sets it: each misses some, such as silent overrides."""
    return ours if ours or theirs is None else theirs


def _is_cut_from(name: str, whole: str) -> bool:
    """Whether the index lost the start of a conversion operator, or the case of its qualifier."""
    if name.startswith("operator "):
        return name != whole and name.lower() == whole.lower()
    return "::" in whole and not name.startswith("operator")
