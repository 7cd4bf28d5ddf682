"""Every URL that the plugin's pages link to."""

from __future__ import annotations

from typing import TYPE_CHECKING
from urllib.parse import quote, urlencode

from datasette.utils import tilde_encode

from doxydb.core.kinds import TITLE_KINDS
from doxydb.doxygen.links.urls import has_scheme, is_web, split_anchor
from doxydb.query.browse import ScopeInfo
from doxydb.query.members import MemberSummary
from doxydb.query.symbols import Declaration, Name, Symbol
from doxydb.web.instance import instance_of

if TYPE_CHECKING:
    from datasette.app import Datasette


class Links:
    def __init__(self, datasette: Datasette, database: str) -> None:
        self._urls = datasette.urls
        self._database = database
        self._docs = instance_of(datasette).docs
        self._prefix = f"/-/doxydb/{tilde_encode(datasette.get_database(database).route)}"

    def page(self, route: str, name: str | None = None, /, **query: object) -> str:
        last = "" if name is None else "/" + quote(name, safe=":@")
        return _with_query(self._urls.path(f"{self._prefix}/{route}{last}"), query)

    def symbol(self, symbol: Symbol) -> str:
        return self.page("symbol", symbol.qualified_name, site=symbol.site, kind=symbol.kind)

    def name(self, site: str, target: Name | MemberSummary) -> str:
        """Return our page for what an entry links to; of guides with one title, the one meant."""
        at = target.path if target.kind in TITLE_KINDS else None
        return self.page("symbol", target.qualified_name, site=site, kind=target.kind, at=at)

    def scope(self, scope: ScopeInfo, **query: object) -> str:
        query = {"site": scope.site, "kind": scope.kind, "at": scope.page} | query
        return self.page("scope", scope.qualified_name, **query)

    def docs(self, site: str, declaration: Declaration) -> str | None:
        """Return where a browser can read a declaration's docs.

        Never a `javascript:` or other scheme.
        """
        if declaration.url is None:
            return None
        if not declaration.external and (served := self.served(site, declaration.path)):
            return served
        if is_web(declaration.url):
            return quote(declaration.url, safe="%/:?#[]@!$&()*+,;=")  # anyone may edit base_url
        return None

    def served(self, site: str, path: str) -> str | None:
        """Return the address of one of a site's own files, if this server has them."""
        file, anchor = split_anchor(path)
        is_inside = not has_scheme(file) and {"", ".."}.isdisjoint(file.split("/"))
        if not is_inside or (self._database, site) not in self._docs:
            return None
        return f"{self.page('docs', site)}/{quote(file)}" + (f"#{quote(anchor)}" if anchor else "")

    def best(self, symbol: Symbol, declaration: Declaration | None = None) -> str:
        """Return the symbol's docs where they can be reached, else our own page for it."""
        return self.docs(symbol.site, declaration or symbol.declarations[0]) or self.symbol(symbol)

    def database(self) -> str:
        return str(self._urls.database(self._database))

    def table(self, table: str, /, **query: object) -> str:
        return _with_query(self._urls.table(self._database, table), query)

    def recipe(self, slug: str, /, **query: object) -> str:
        return _with_query(self._urls.query(self._database, slug), query)

    def static(self, file: str) -> str:
        return str(self._urls.static_plugins("doxydb", file))


def _with_query(path: str, query: dict[str, object]) -> str:
    given = urlencode({key: value for key, value in query.items() if value}, safe=":@")
    return f"{path}?{given}" if given else str(path)
