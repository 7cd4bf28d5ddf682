"""What the search in a browser knows. `static/catalogue.js` reads it.

The index has just what ranking needs, and is loaded whole. Links and summaries are far larger, so
they come in chunks, of which a search loads the few that hold its results.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from sqlite3 import Connection

from doxydb.core import words
from doxydb.core.kinds import KINDS
from doxydb.ranking.candidates import all_parents, candidates
from doxydb.ranking.rules import Candidate
from doxydb.ranking.selection import Selection

_LONGEST_LINE = 200
_REFS = """
    SELECT iif(link_type IN ('relative', 'absolute'), coalesce(href, path), ''), signature,
        coalesce(first_sentence, brief), access, deprecated, external
    FROM refs WHERE symbol_id = ? ORDER BY id
"""


class SearchData:
    """A row is a candidate. Releases that have the same one share it, so each adds little."""

    def __init__(self, db: Connection, site_ids: list[int]) -> None:
        self._db = db
        ids: dict[Candidate, dict[int, int]] = defaultdict(dict)  # of symbols, by site's number
        self._parents: dict[tuple[str, str], list[int]] = defaultdict(list)
        for number, site_id in enumerate(site_ids):
            for symbol_id, candidate in candidates(db, Selection([site_id])):
                ids[candidate][number] = symbol_id
            for scope, parents in all_parents(db, Selection([site_id])).items():
                for parent in parents:
                    self._parents[scope, parent].append(number)
        self._rows = sorted(ids.items(), key=lambda row: (words.fold(row[0].name), row[0]))

    @property
    def kinds(self) -> list[str]:
        used = {candidate.kind for candidate, _ in self._rows}
        return [kind for kind in KINDS if kind in used]

    def index(self) -> dict[str, object]:
        """Return the index: rows in the order of `names`, each with a setting that many share."""
        settings = [_setting(candidate, tuple(ids)) for candidate, ids in self._rows]
        numbers = {one: number for number, (one, _) in enumerate(Counter(settings).most_common())}
        counts = Counter(candidate.name for candidate, _ in self._rows)
        return {
            "names": list(counts),
            "rowCounts": list(counts.values()),
            "settings": list(numbers),
            "rowSettings": [numbers[setting] for setting in settings],
            "rowWeights": [candidate.weight for candidate, _ in self._rows],
            "parents": [(*pair, sites) for pair, sites in sorted(self._parents.items())],
        }

    def details(self, rows_in_a_chunk: int) -> Iterator[list[list[object]]]:
        """Yield what a list of results shows, for each row and each of its sites in turn."""
        for start in range(0, len(self._rows), rows_in_a_chunk):
            rows = [ids.values() for _, ids in self._rows[start : start + rows_in_a_chunk]]
            yield [list(map(self._detail, ids)) for ids in rows]

    def _detail(self, symbol_id: int) -> object:
        """Return a link, a signature, a summary, the number of declarations, and then labels."""
        refs = self._db.execute(_REFS, [symbol_id]).fetchall()
        links, signatures, summaries, access, deprecated, external = zip(*refs, strict=True)
        summary = next(filter(None, summaries), "")
        lines = ((text or "")[:_LONGEST_LINE] for text in (signatures[0], summary))
        labels = {
            access[0]: access[0] in ("private", "protected"),
            "deprecated": all(deprecated),
            "external": external[0],
        }
        return links[0], *lines, len(refs), *filter(labels.get, labels)


def _setting(candidate: Candidate, sites: tuple[int, ...]) -> Hashable:
    """Return what rows share. The last part gives a qualified name that is not `scope::name`."""
    name, qualified_name, kind, scope, external, uncommented, _ = candidate
    usual = (scope, KINDS.index(kind), int(external), int(uncommented), sites)
    if qualified_name == (f"{scope}::{name}" if scope else name):
        return usual
    return *usual, qualified_name.removesuffix(name), int(qualified_name.endswith(name))
