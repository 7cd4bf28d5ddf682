"""`llms.txt`, and a Markdown file for each class, namespace, file, group and guide."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from functools import cache, partial
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple
from urllib.parse import unquote

from doxydb.core import prose
from doxydb.core.kinds import CLASS_KINDS, TITLE_KINDS
from doxydb.core.parallel import map_in_processes
from doxydb.doxygen.links.urls import has_scheme
from doxydb.exports.markdown import entry_markdown
from doxydb.exports.web.docs_copy import DocsCopy
from doxydb.exports.web.places import AROUND, SiteLocation, file_stem
from doxydb.query.entries import Destination
from doxydb.query.entry_loader import EntryLoader
from doxydb.query.members import plural
from doxydb.store import database

# In the order of `llms.txt`, where what gives an overview comes first.
_KINDS_WITH_A_FILE = ("page", "group", "namespace", "module", *CLASS_KINDS, "file", "example")
_OTHERS = "others.md"
_FILES_WORTH_A_PROCESS = 300
_OPEN_IN_A_WORKER = ExitStack()  # until the process ends
# Each member, whether there is more to say of it than a list does, and what could hold it: its
# class, or else its group, namespace or file, as on Doxygen's own pages.
_MEMBERS = f"""
    SELECT symbols.id, symbols.qualified_name, symbols.kind,
        symbols.kind = 'enum' OR refs.id IN (SELECT ref_id FROM docs)
            OR EXISTS (SELECT 1 FROM params WHERE ref_id = refs.id AND description NOT NULL),
        iif(scope.kind IN {CLASS_KINDS}, scope.symbol_id, NULL),
        topic.symbol_id, scope.symbol_id, file.symbol_id
    FROM symbols JOIN refs ON refs.symbol_id = symbols.id
    LEFT JOIN scopes AS scope ON scope.id = scope_id
    LEFT JOIN scopes AS topic ON topic.id = topic_id
    LEFT JOIN scopes AS file ON file.id = file_id
    WHERE symbols.site_id = ? AND NOT symbols.external AND scope.kind IS NOT 'enum'
        AND symbols.kind NOT IN {(*_KINDS_WITH_A_FILE, "section")}
    ORDER BY symbols.qualified_name, symbols.kind, refs.id
"""


class _Subject(NamedTuple):
    symbol_id: int
    qualified_name: str
    kind: str
    summary: str | None
    file: str


class Guide:
    def __init__(
        self, db: Connection, places: list[SiteLocation], checked: Mapping[int, DocsCopy]
    ) -> None:
        """No link leads to a page or an anchor that a copy in `checked` lacks."""
        taken: set[str] = set()
        folders = [f"{file_stem(place.name, taken)}/" for place in places] if places[1:] else [""]
        self._sites = [
            _Site(db, place, f"markdown/{folder}", checked.get(place.site_id))
            for place, folder in zip(places, folders, strict=True)
        ]

    def files(self, db: Connection, jobs: int) -> Iterator[tuple[str, str]]:
        yield "llms.txt", self.contents()
        most = max(len(site.subjects) for site in self._sites)
        if (processes := min(jobs, most // _FILES_WORTH_A_PROCESS)) < 2:
            yield from (file for site in self._sites for file in site.files(db))
            return
        with database.copied(db) as copy:  # the file itself may change before a worker opens it
            for site in self._sites:
                yield from site.files_in_workers(copy, processes)

    def contents(self, before_links: str = "") -> str:
        blocks = [
            f"# {', '.join(site.title for site in self._sites)}",
            "> The API documentation as Markdown. Each file has the declarations of its members,"
            " with their headers, parameters and descriptions.",
        ]
        for site in self._sites:
            of_site = f" of {site.title}" if self._sites[1:] else ""
            for heading, items in site.lists(before_links):
                blocks += [f"## {heading}{of_site}", "\n".join(items)]
        return "\n\n".join(blocks) + "\n"


class _Site:
    """The Markdown files of one site, and which of them describes each symbol."""

    def __init__(
        self, db: Connection, place: SiteLocation, folder: str, copy: DocsCopy | None
    ) -> None:
        self.title = prose.from_text(place.name)
        self._name, self._folder, self._copy = place.name, folder, copy
        self._root = "../" * folder.count("/") * place.root.startswith(AROUND) + place.root
        self._subjects = list(_subjects(db, place.site_id))
        self._homes = {(one.qualified_name, one.kind): one.file for one in self._subjects}
        self._held: dict[str, list[int]] = defaultdict(list)
        file_of = {subject.symbol_id: subject.file for subject in self._subjects}
        for symbol_id, name, kind, is_described, *owners in db.execute(_MEMBERS, [place.site_id]):
            home = next(filter(None, map(file_of.get, owners)), _OTHERS)
            if (is_described or home == _OTHERS) and (name, kind) not in self._homes:
                self._homes[name, kind] = home
                self._held[home].append(symbol_id)

    def lists(self, before_links: str) -> Iterator[tuple[str, list[str]]]:
        folder = before_links + self._folder
        for kind, subjects in groupby(self._subjects, attrgetter("kind")):
            yield plural(kind), [_item(subject, folder) for subject in subjects]
        if _OTHERS in self._held:
            yield "Others", [f"- {prose.link('What none of these holds', folder + _OTHERS)}"]

    @property
    def subjects(self) -> list[_Subject | None]:
        """What each file is about. None stands for the members that no other file holds."""
        return [*self._subjects, *([None] if _OTHERS in self._held else [])]

    def files(self, db: Connection) -> Iterator[tuple[str, str]]:
        return map(partial(self._file, EntryLoader(db, self._name)), self.subjects)

    def files_in_workers(self, db_path: Path, processes: int) -> Iterator[tuple[str, str]]:
        return map_in_processes(partial(self._file_in_worker, db_path), self.subjects, processes)

    def _file_in_worker(self, db_path: Path, subject: _Subject | None) -> tuple[str, str]:
        return self._file(_loader_of_worker(db_path, self._name), subject)

    def _file(self, loader: EntryLoader, subject: _Subject | None) -> tuple[str, str]:
        """Return the name and the text of a subject's file, or else of the file of the others."""
        file = subject.file if subject else _OTHERS
        link = partial(self._link, file)
        if subject:
            (entry,) = loader.load_all([subject.symbol_id])
            head = entry_markdown(entry, link)
        else:
            head = f"# Others of {self.title}\n"
        held = loader.load_all(self._held[file]) if file in self._held else ()
        members = (entry_markdown(member, link, 2) for member in held)
        return self._folder + file, "\n".join([head, *members])

    def _link(self, file: str, target: Destination) -> str | None:
        symbol = target.symbol
        if symbol and symbol.kind == "section":
            guide, _, title = symbol.qualified_name.rpartition("::")
            if home := self._homes.get((guide, "page")):
                # At the anchor that GitHub gives a heading.
                return f"{home}#" + re.sub(r"[^\w -]", "", title).lower().replace(" ", "-")
        if symbol and (home := self._homes.get((symbol.qualified_name, symbol.kind))):
            return None if home == file else home
        if has_scheme(target.path):
            return target.url
        if self._copy and not any(map(self._copy.has, (target.path, unquote(target.path)))):
            return None
        return self._root + target.path


@cache
def _loader_of_worker(db_path: Path, site: str) -> EntryLoader:
    return EntryLoader(_OPEN_IN_A_WORKER.enter_context(database.open_readonly(db_path)), site)


def _subjects(db: Connection, site_id: int) -> Iterator[_Subject]:
    rows = db.execute(
        f"""
        SELECT id, qualified_name, kind, (
            SELECT summary FROM api WHERE symbol_id = symbols.id AND summary NOT NULL
        ) FROM symbols WHERE site_id = ? AND kind IN {_KINDS_WITH_A_FILE} AND NOT external
        ORDER BY qualified_name
        """,
        [site_id],
    )
    taken: set[str] = set()
    by_kind = sorted(rows, key=lambda row: _KINDS_WITH_A_FILE.index(row[2]))
    for symbol_id, name, kind, summary in by_kind:
        yield _Subject(symbol_id, name, kind, summary, f"{file_stem(f'{kind}-{name}', taken)}.md")


def _item(subject: _Subject, folder: str) -> str:
    spelt = prose.from_text if subject.kind in TITLE_KINDS else prose.code_span
    item = f"- {prose.link(spelt(subject.qualified_name), folder + subject.file)}"
    return f"{item}: {prose.from_text(subject.summary)}" if subject.summary else item
