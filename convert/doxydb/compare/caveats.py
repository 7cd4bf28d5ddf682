"""What a comparison could see, and what it could not, in words."""

from collections.abc import Iterator

from doxydb.compare.sides import Sides
from doxydb.core.printable import counted


def basis(sides: Sides, *, has_removals: bool) -> str:
    old, new = sides.old.site, sides.new.site
    old_is_read, new_is_read = (site.has_pages or site.has_tagfile for site in (old, new))
    if not (old_is_read and new_is_read):
        side = "old" if old_is_read else "new"
        how = (
            f"with pages on the {side} side only" if old_is_read or new_is_read else "without pages"
        )
        return f"Read {how}, so types and most signatures are not compared."
    source = "pages" if old.has_pages and new.has_pages else "pages or a tag file"
    read = f"Read with {source} on both sides, so signatures and types are compared."
    may_hide = sides.old.sight.may_hide_uncommented and sides.new.sight.may_hide_uncommented
    if may_hide and not has_removals:  # or else it is a warning
        read += " Neither site shows an uncommented member, so any that they hide are not compared."
    return read


def warnings(sides: Sides, *, has_removals: bool) -> Iterator[str]:
    for side, verb in (sides.old, "added"), (sides.new, "removed"):
        name, site = side.sight.side, side.site
        if site.errors:
            yield (
                f"part of the {name} site's index could not be read "
                f"({counted(site.errors, 'error')}), so symbols may wrongly appear {verb}"
            )
        if site.unread_pages:
            yield (
                f"{counted(site.unread_pages, 'page')} of the {name} site could not be read, "
                'so a change there shows at most as "possibly changed"'
            )
    unlike = [*sides.old.sight.warnings(), *sides.new.sight.warnings()]
    yield from unlike
    if has_removals and not unlike and sides.new.sight.may_hide_uncommented:
        yield (
            "the new site shows no uncommented member; if it hides them (HIDE_UNDOC_MEMBERS), "
            "a deleted comment looks like a removal"
        )
