"""Names as HTML."""

from itertools import groupby

from markupsafe import Markup

from doxydb.ranking.matching import matched_positions


def highlighted(name: str, query: str) -> Markup:
    matched = matched_positions(query, name)
    runs = groupby(enumerate(name), lambda pair: pair[0] in matched)
    return Markup().join(
        Markup("<mark>{}</mark>" if is_match else "{}").format("".join(letter for _, letter in run))
        for is_match, run in runs
    )


def breakable(name: str) -> Markup:
    """Let a long qualified name wrap after its separators."""
    return Markup("::<wbr>").join(name.split("::"))
