"""What a visitor sees when a request cannot be answered."""

from collections.abc import Sequence

from datasette import Response

from doxydb.core.errors import DoxydbError, UnknownSiteError
from doxydb.query.symbols import Symbol
from doxydb.ranking import ranking
from doxydb.web.visit import Rendering, Visit


def refusal(error: DoxydbError, as_json: bool) -> Rendering | Response:
    status = 404 if isinstance(error, UnknownSiteError) else 400
    if as_json:
        return Response.json({"error": str(error)}, status=status)
    return missing(f"Sorry, {error}.", status=status)


def not_found(visit: Visit) -> Rendering:
    name = visit.path["name"]
    return missing(f"No symbol has the whole name {name}.", ranking.suggestions(visit.db, name))


def missing(message: str, suggestions: Sequence[Symbol] = (), status: int = 404) -> Rendering:
    return Rendering("missing.html", {"message": message, "found": suggestions}, status)
