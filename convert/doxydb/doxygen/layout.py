"""What the names of files tell about the folder that they lie in."""

import re

from doxydb.doxygen.index import shards

PAGE_EXTENSIONS = (".html", ".xhtml", ".htm", ".php")
SEARCH_SCRIPTS = ("search.js", "searchdata.js")

_HALLMARK = re.compile(r"doxygen\.css|(?:doxygen_crawl|annotated|globals)\.(?:x?html?|php)")
_BY_PRODUCT = re.compile(
    r".*(?:[^_]_source|-source|-members)|dir_[0-9a-f_]+|classes|inherits|graph_legend"
    r"|(?:functions|globals|namespacemembers)(?:_\w+)?"
)
_SUBDIRECTORY = re.compile(r"(?:^|/)d[0-9a-f]/d[0-9a-f]{2}/[^/]+$")


def may_be_by_product(stem: str) -> bool:
    """Return whether Doxygen gives this name to a listing, or to a page that only lists others.

    A class `AudioSource` or a guide `functions_guide` may have such a name too.
    """
    return _BY_PRODUCT.fullmatch(stem) is not None


def is_hallmark(name: str) -> bool:
    """Return whether only Doxygen would write a file of this name. It does so in a site's root."""
    return _HALLMARK.fullmatch(name) is not None


def belongs_to_search(name: str) -> bool:
    """Return whether this is one of the files that Doxygen writes into `search/`."""
    return shards.is_file_name(name) or name in (*SEARCH_SCRIPTS, "nomatches.html")


def way_to_root(page_path: str) -> str:
    """Return the link from a page to its site's root.

    CREATE_SUBDIRS puts pages two folders down.
    """
    return "../../" if _SUBDIRECTORY.search(page_path) else "./"
