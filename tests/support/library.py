"""Store a made-up site, for tests that need rows of a certain shape or in great number."""

from doxydb.api.convert import store_site
from doxydb.core.model import Base, Facts, Page, Ref, Scope, Site
from doxydb.core.params import Param
from doxydb.syntax import names

_OPEN_SCOPES = ("namespace", "class", "page")


class Library:
    def __init__(self):
        self.refs, self.bases, self._scopes = {}, [], {"": None}

    def add(self, qualified_name, kind="function", *, text=None, takes=(), links=(), **details):
        """Scopes come before their members. `links` has pairs of an earlier name and a role."""
        *outer, name = names.split(qualified_name)
        scope, stem = self._scopes["::".join(outer)], f"p{len(self.refs)}"
        if kind in _OPEN_SCOPES:
            self._scopes.setdefault(qualified_name, Scope(name, qualified_name, kind, scope))
        external = details.pop("external", False)
        details |= details.pop("prose", {})
        params = [(None, type_) for type_ in takes] + details.pop("params", [])
        signature = f"({', '.join(takes)})" if kind == "function" else None
        facts = Facts(text=text, params=tuple(Param(*param) for param in params), **details)
        facts.links = tuple((self._ref(other).target, role) for other, role in links)
        self.refs.setdefault(
            (qualified_name, kind),
            Ref(
                qualified_name,
                kind,
                name.rpartition("/")[2] if kind == "file" else name,
                Page(f"{stem}.html", f"{stem}.html", "relative", external, f"{stem}.html", stem),
                "",
                scope=scope,
                opens=self._scopes[qualified_name] if kind in _OPEN_SCOPES else None,
                signature=signature,
                facts=facts,
            ),
        )

    def derive(self, derived, base):
        self.bases.append(Base(self._ref(derived), base, self._ref(base)))

    def store(self, path, project="Lib", release="1"):
        refs = list(self.refs.values())
        read = {"has_index": True, "has_pages": True, "has_docs": True}
        site = Site(project=project, release=release, refs=refs, bases=self.bases, **read)
        store_site(path, site)
        return path

    def _ref(self, qualified_name):
        return next(ref for (name, _), ref in self.refs.items() if name == qualified_name)
