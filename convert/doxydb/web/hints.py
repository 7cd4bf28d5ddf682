"""A line of advice at the top of Datasette's own pages."""

from markupsafe import Markup

from doxydb.web.links import Links

_SHORTEST_WORD = 3  # that a trigram index can find


def on_database_page(links: Links) -> Markup:
    return Markup(
        'Start with the <a href="{}">api</a> view, which joins the tables into a row for each'
        ' declaration, or with the <a href="{}">search page</a>.'
    ).format(links.table("api"), links.page("search"))


def on_table_search(links: Links, table: str | None, typed: str) -> Markup | None:
    """Return what a table's search box cannot do, as it finds nothing and does not say why."""
    if table == "refs":
        reason = "This box matches whole words in briefs only."
    elif table not in ("api", "symbols"):
        return None
    elif "::" in typed:
        reason = "This box matches a name without its scope, so leave out all up to the last ::."
    elif any(len(word) < _SHORTEST_WORD for word in typed.split()):
        reason = "This box cannot match a word of under three characters."
    else:
        reason = "This box matches any part of a name, exactly as typed."
    return Markup('{} The <a href="{}">search page</a> takes any query, and ranks it.').format(
        reason, links.page("search", q=typed)
    )
