"""Doxygen's own files, where `doxydb serve` was given them."""

import mimetypes
import re
from importlib.resources import files

from datasette import Response

from doxydb.core.errors import DoxydbError
from doxydb.doxygen.pages.home import HOME_PAGES
from doxydb.sources.tree import is_hidden
from doxydb.web.pages.missing import missing
from doxydb.web.requests import PageRequest, TemplateResponse

# Without allow-same-origin, the docs' scripts have an origin of their own, and read no database.
_SANDBOX = (
    "sandbox allow-scripts allow-forms allow-modals allow-downloads allow-top-navigation"
    " allow-popups allow-popups-to-escape-sandbox"
)
_SHIM = b"<script>%s</script>" % (files("doxydb.web") / "static/sandbox.js").read_bytes()
_FIRST_SCRIPT = re.compile(rb"(?s:<!--.*?(?:-->|\Z))|(<script\b)", re.IGNORECASE)
_FONTS = (".woff", ".woff2", ".ttf", ".otf")


def docs_file(request: PageRequest) -> TemplateResponse | Response:
    tree, file = request.docs.get(request.path["name"]), request.path["file"]
    if tree and not is_hidden(file):
        for name in [file] if file else HOME_PAGES:
            try:
                content = tree.read(name)
            except DoxydbError:
                continue
            return _sandboxed(name, content)
    return missing("These docs have no such file.")


def _sandboxed(name: str, content: bytes) -> Response:
    media_type = mimetypes.guess_type(name)[0] or "application/octet-stream"
    headers = {"Content-Security-Policy": _SANDBOX}
    if name.endswith(_FONTS):  # which a browser loads across origins only with this leave
        headers["Access-Control-Allow-Origin"] = "*"
    scripts = (found.start() for found in _FIRST_SCRIPT.finditer(content) if found[1])
    if "html" in media_type and (at := next(scripts, None)) is not None:
        content = content[:at] + _SHIM + content[at:]
    return Response(content, headers=headers, content_type=media_type)
