"""`doxydb.history`: follow a symbol through the releases of its project."""

from doxydb.api.show import show
from doxydb.compare.history import HistoryEntry, read_history
from doxydb.core.errors import DoxydbError
from doxydb.query.sites import matching_sites, site_names, site_projects
from doxydb.store.database import DatabasePath, open_readonly


def history(db: DatabasePath, name: str, *, site: str | None = None) -> list[HistoryEntry]:
    """Return what each release did to this name, oldest first; empty if no release has it.

    `name` is found as `show` finds it. `site` names the project, where several have the name.
    """
    with open_readonly(db) as handle:
        projects, names = site_projects(handle), site_names(handle)
        wanted = {projects[names[site_id]] for site_id in matching_sites(handle, site)}
        # A symbol's own name may be another project's too, or be missing from the site named.
        namesakes = [*show(db, name), *(show(db, name, site=site) if site else ())]
        found = {
            projects[symbol.site]: symbol.qualified_name
            for symbol in namesakes
            if projects[symbol.site] in wanted and not symbol.declarations[0].external
        }
        if len(found) > 1:
            raise DoxydbError(
                f"{len(found)} projects have {name}; with --site, choose one of {', '.join(found)}"
            )
        if not found:
            return []
        project, qualified_name = found.popitem()
        return read_history(handle, qualified_name, project)
