"""What a visitor sees when a request cannot be answered."""

from collections.abc import Sequence

from datasette import Response

from doxydb.compare.history import removal_of
from doxydb.core.errors import DoxydbError, UnknownSiteError
from doxydb.query import browse, symbols
from doxydb.query.site_lookup import look_up
from doxydb.query.symbols import Symbol
from doxydb.ranking import ranking
from doxydb.web.requests import PageRequest, TemplateResponse


def refusal(error: DoxydbError, as_json: bool) -> TemplateResponse | Response:
    status = 404 if isinstance(error, UnknownSiteError) else 400
    if as_json:
        return Response.json({"error": str(error)}, status=status)
    return missing(f"Sorry, {error}.", status=status)


def not_found(request: PageRequest) -> TemplateResponse:
    db, name = request.db, request.path["name"]
    site, kind = request.text("site"), request.text("kind")
    for spelling in browse.spellings_in_prose(name) if site or kind else ():
        matches = look_up(db, spelling)
        if matches and not look_up(db, spelling, site, kind):
            message = f"{site or 'This database'} has no {kind or 'symbol'} {spelling}. It is in:"
            elsewhere = symbols.load(db, [match.symbol.id for match in matches])
            gone = removal_of(db, elsewhere[0])
            context = {"message": message, "elsewhere": elsewhere, "gone": gone}
            return TemplateResponse("missing.html", context, 404)
    message = f"No symbol{f' of {site}' if site else ''} has the whole name {name}."
    return missing(message, ranking.suggestions(db, name, site))


def missing(
    message: str, suggestions: Sequence[Symbol] = (), status: int = 404
) -> TemplateResponse:
    return TemplateResponse("missing.html", {"message": message, "found": suggestions}, status)
