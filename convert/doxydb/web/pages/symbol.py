"""The page of a symbol or a scope."""

from doxydb.core import names
from doxydb.query import browse, symbols
from doxydb.web.pages.missing import not_found
from doxydb.web.pages.scope import member_list, named_scope
from doxydb.web.visit import Rendering, Visit


def symbol_page(visit: Visit) -> Rendering:
    """A symbol, a scope, or both at once, as a class is."""
    db, name = visit.db, visit.path["name"]
    symbol = next(iter(symbols.named(db, name, visit.text("site"), visit.text("kind"))), None)
    scope = browse.scope_of_symbol(db, symbol.id) if symbol else named_scope(visit)
    if symbol:
        context = {
            "subject": symbol,
            "symbol": symbol,
            "around": browse.enclosing_scopes(db, symbol.id),
            "namesakes": symbols.named(db, symbol.qualified_name),
            "bases": browse.bases(db, symbol),
            "subclasses": browse.subclasses(db, symbol),
            "declaration": names.declaration,
        }
    elif scope:
        context = {"subject": scope, "symbol": None, "around": browse.lineage(db, scope.parent_id)}
    else:
        return not_found(visit)
    listing = member_list(visit, scope) if scope else None
    return Rendering("symbol.html", context | {"scope": scope, "listing": listing})
