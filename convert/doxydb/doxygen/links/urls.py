"""Where a link of the index leads."""

import re
from urllib.parse import quote

from doxydb.core.model import LinkType, Page

_OWN = re.compile(r"\.\./(?:d[0-9a-f]/d[0-9a-f]{2}/)?[^/]+")
_BUILD_MACHINE = re.compile(r"\.\./(?:/|[A-Za-z]:[/\\])")
_WEB = re.compile(r"https?://", re.IGNORECASE)
_SCHEME = re.compile(r"[\x00- ]*[A-Za-z][\w+.\t\n\r-]*:")
_MEMBER_PAGE = re.compile(r"_g?a[0-9a-f]{32}(?=\.\w+$)")
_PAGE_EXTENSION = re.compile(r"\.x?html?$")
_STRAY_PERCENT = re.compile(r"%(?![0-9A-Fa-f]{2})")


def is_web(url: str) -> bool:
    return _WEB.match(url) is not None


def has_scheme(url: str) -> bool:
    return _SCHEME.match(url) is not None


def is_absolute(url: str) -> bool:
    return url.startswith("/") or has_scheme(url)


def split_anchor(url: str) -> tuple[str, str]:
    file, mark, anchor = url.rpartition("#")
    # Before 1.8.19 a page's name can hold a `#` itself.
    if not mark or (anchor.endswith("html") and not _PAGE_EXTENSION.search(file)):
        return url, ""
    return file, anchor


def page_at(url: str, flagged_external: bool = False) -> Page:
    """Describe the target of a link without an anchor, as written in a shard."""
    link_type: LinkType
    path, href, external = url, quote(url), True
    if _BUILD_MACHINE.match(url):
        path, link_type, external = url[3:], "unusable", flagged_external
    elif _OWN.fullmatch(url) and not flagged_external:
        path, href, link_type, external = url[3:], href[3:], "relative", False
    elif url.startswith("../"):
        href, link_type = href[3:], "relative"
    elif is_web(url):
        href, link_type = quote(_STRAY_PERCENT.sub("%25", url), safe="%/:?=&@+,;[]"), "absolute"
    else:
        link_type = "unusable" if has_scheme(url) else "unplaced"
    main_path = _MEMBER_PAGE.sub("", path)
    return Page(path, href, link_type, external, main_path, stem_of(main_path))


def stem_of(path: str) -> str:
    """Return a page's name without directories and extension, which is unique in its site."""
    name = path.rpartition("/")[2]
    return name.rpartition(".")[0] or name
