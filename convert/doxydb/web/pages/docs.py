"""Doxygen's own files, where `doxydb serve` was given them."""

import mimetypes

from datasette import Response

from doxydb.core.errors import DoxydbError
from doxydb.doxygen.pages.home import HOME_PAGES
from doxydb.sources.tree import is_hidden
from doxydb.web.pages.missing import missing
from doxydb.web.visit import Rendering, Visit


def docs_file(visit: Visit) -> Rendering | Response:
    tree, file = visit.docs.get(visit.path["name"]), visit.path["file"]
    if tree and not is_hidden(file):
        for name in [file] if file else HOME_PAGES:
            try:
                content = tree.read(name)
            except DoxydbError:
                continue
            media_type = mimetypes.guess_type(name)[0] or "application/octet-stream"
            return Response(content, content_type=media_type)
    return missing("These docs have no such file.")
