"""Read the shards of a site's live build, and any loose ones."""

from collections.abc import Callable, Iterable

from doxydb.core.errors import DoxydbError, Problem
from doxydb.doxygen.index import joined, shards
from doxydb.doxygen.index.hits import Hits
from doxydb.doxygen.index.shard_list import ListedShard, listed_shards, lists_nothing
from doxydb.doxygen.layout import SEARCH_SCRIPTS
from doxydb.doxygen.links.urls import stem_of
from doxydb.doxygen.pages.home import Home, looks_like_html
from doxydb.reading.found import LooseFile
from doxydb.reading.progress import Progress, tracked
from doxydb.sources import limits
from doxydb.sources.tree import AbsentError, Tree, UnreadableError, as_text, too_large

_MOST_UNLISTED_SHARDS = 3  # of one category
_OTHER_ARCHIVES = {
    b"\x28\xb5\x2f\xfd": "Zstandard",
    b"7z\xbc\xaf": "7-Zip",
    b"Rar!": "RAR",
    b"!<arch>": "Debian or ar",
}


class SearchIndex:
    def __init__(self, category: str | None, progress: Progress | None) -> None:
        self.hits = Hits()
        self.met_html = False  # a web page stood where a script should be
        self._category = category
        self._progress = progress
        self._shard_list: list[ListedShard] = []
        self._last_shards: dict[str, ListedShard] = {}  # of each category, by stem
        self._read_stems: set[str] = set()
        self._whole_stems: set[str] = set()
        self._gaps: set[str] | None = None
        self._total_bytes = 0

    def add_site(self, tree: Tree, home: Home) -> None:
        self._set_shard_list(self._live_shard_list(tree, home))
        present = tree.names_in("search")
        if present is None:
            extension = self._remote_extension(tree)
        else:
            present = [name for name in present if shards.is_file_name(name)]
            extensions = {name.rpartition(".")[2] for name in present}
            # From 1.7.6 to 1.9.4 each shard has an HTML twin, which is an empty shell.
            extension = "js" if "js" in extensions or not extensions else min(extensions)
            present = [name for name in present if name.endswith(f".{extension}")]
        files = [f"{shard.stem}.{extension}" for shard in self._shard_list] or present or []
        paths = [f"search/{name}" for name in _categories_first(files)]
        for path, data in tracked(tree.read_many(paths), "Reading shards", paths, self._progress):
            if isinstance(data, UnreadableError):
                code = "missing-shard" if isinstance(data, AbsentError) else "unreadable-shard"
                self._lose(path, code, f"the shard cannot be read: {data}")
            elif not self._add(path, data, tree.attempt):
                self.met_html |= looks_like_html(as_text(data))
                self._lose(path, "unreadable-shard", f"this is {_description(data)}")
        unlisted = set(present or ()) - set(files)
        self._note_stale(
            {name for name in unlisted if stem_of(name) not in self._read_stems}, "search/"
        )

    def add_loose(self, files: list[LooseFile]) -> None:
        """Add files of any name. What `search/*` matches beside the shards does no harm."""
        files = [
            file._replace(name=name, data=data)
            for file in files
            for name, data in joined.parts(file.data, file.name)
        ]
        by_name = {file.name: file.data for file in files}
        scripts = (as_text(by_name[name]) for name in SEARCH_SCRIPTS if name in by_name)
        shard_list = next(filter(None, map(listed_shards, scripts)), [])
        listed = {shard.stem for shard in shard_list}
        is_only_source = not self._shard_list
        if is_only_source:
            self._set_shard_list(shard_list)
        named = set(filter(shards.is_file_name, by_name))
        unlisted = {name for name in named if listed and stem_of(name) not in listed}
        for file in sorted(files, key=lambda file: (_is_all(file.name), file.name, file.data)):
            if file.name in unlisted or self._add(file.name, file.data, by_name.get):
                continue
            is_by_product = file.name in SEARCH_SCRIPTS or (
                file.name in named and "htm" in file.name
            )
            if not (is_by_product and len(files) > 1):
                raise DoxydbError(
                    f"{file.label} is {_description(file.data)}; "
                    "give Doxygen's HTML folder, or files from its search/ folder"
                )
        self._note_stale({name for name in unlisted if stem_of(name) not in self._read_stems}, "")
        if is_only_source:
            for stem in sorted(listed - self._read_stems):
                self._lose(f"{stem}.js", "missing-shard", "the shard is listed, but not given")

    def categories_cover(self, name: str) -> bool:
        """Return whether every category shard that could hold this name was read whole."""
        if self._gaps is None:
            self._gaps = {
                shard.initial
                for shard in self._shard_list
                if shard.category != "all" and shard.stem not in self._whole_stems
            }
        return bool(self._shard_list) and self._gaps.isdisjoint(("", name[:1].lower()))

    def _set_shard_list(self, shard_list: list[ListedShard]) -> None:
        self._shard_list = shard_list
        by_category = {shard.category: shard for shard in shard_list}
        self._last_shards = {shard.stem: shard for shard in by_category.values()}

    def _live_shard_list(self, tree: Tree, home: Home) -> list[ListedShard]:
        """Return the list of shards that the home page loads. A folder may hold two builds."""
        for name in reversed(SEARCH_SCRIPTS) if home.loads_searchdata else SEARCH_SCRIPTS:
            try:
                script = as_text(tree.read(f"search/{name}"))
            except UnreadableError as error:
                if isinstance(error, AbsentError) or tree.names_in("search"):
                    continue
                raise DoxydbError(
                    f"cannot read {tree.label}search/{name}: {error}; {error.remedy}"
                ) from None
            if shard_list := listed_shards(script):
                return shard_list
            self.met_html |= looks_like_html(script)
            if name == "searchdata.js" and not lists_nothing(script):
                message = "the list of shards cannot be read, so a missing shard would go unnoticed"
                self._note(Problem(f"search/{name}", None, "bad-listing", "warning", message))
        return []

    def _remote_extension(self, tree: Tree) -> str:
        """Return the shards' extension. Up to 1.7.5 they are HTML, numbered by character codes."""
        if not self._shard_list or self._shard_list[0].stem.endswith("_0"):
            return "js"
        data = tree.attempt(f"search/{self._shard_list[0].stem}.html")
        return "html" if isinstance(data, bytes) and b'class="SRResult"' in data else "js"

    def _add(self, file: str, data: bytes, fetch: Callable[[str], object]) -> bool:
        """Add a shard, or say that it is none."""
        self._total_bytes += len(data)
        if self._total_bytes > limits.INDEX_BYTES:
            raise too_large("the search index", limits.INDEX_BYTES)
        text = as_text(data)
        shard = shards.scan(text, file)
        if shard is None:
            return False
        category = shards.category_in(file) or shards.category_in(shard.heading) or self._category
        problems_before = len(self.hits.problems)
        self.hits.add_shard(shard, text, file, category)
        self._read_stems.add(stem_of(file))
        if all(problem.severity != "error" for problem in self.hits.problems[problems_before:]):
            self._whole_stems.add(stem_of(file))
        if (position := text.find("\ufffd")) >= 0:
            line = text.count("\n", 0, position) + 1
            message = "bytes that are not UTF-8 are stored as \ufffd"
            self._note(Problem(file, line, "bad-encoding", "warning", message))
        last = self._last_shards.get(stem_of(file))
        if last and not shard.has_initial(last.initial):
            self._add_unlisted(file, last, fetch)
        return True

    def _add_unlisted(self, file: str, last: ListedShard, fetch: Callable[[str], object]) -> None:
        """Read on to the shard that does hold the last initial of a category, if there is one.

        The list is short where an initial is empty, or is a backslash that a minifier dropped.
        """
        number = int(last.stem.rpartition("_")[2], 16)
        following: dict[str, bytes] = {}
        for step in range(1, _MOST_UNLISTED_SHARDS + 1):
            name = file.replace(last.stem, f"{last.category}_{number + step:x}")
            if not isinstance(data := fetch(name), bytes):
                return
            following[name] = data
            if (shard := shards.scan(as_text(data), name)) and shard.has_initial(last.initial):
                break
        else:
            return
        # Which shard holds which initial is no longer known.
        self._shard_list = [
            listed._replace(initial="") if listed.category == last.category else listed
            for listed in self._shard_list
        ] + [ListedShard(stem_of(name), last.category, "") for name in following]
        for name, data in following.items():
            self._add(name, data, fetch)

    def _note_stale(self, names: set[str], directory: str) -> None:
        if names:
            message = f"ignored {len(names)} shard(s) that the site does not list: another build's"
            self._note(Problem(directory + min(names), None, "stale-shards", "warning", message))

    def _lose(self, file: str, code: str, message: str) -> None:
        self._note(Problem(file, None, code, "error", message))

    def _note(self, problem: Problem) -> None:
        self.hits.problems.append(problem)


def _is_all(name: str) -> bool:
    return shards.category_in(name) in ("all", None)


def _categories_first(names: Iterable[str]) -> list[str]:
    return sorted(names, key=lambda name: (_is_all(name), name))


def _description(data: bytes) -> str:
    """Return what a file that is no shard is instead."""
    if not data.strip():
        return "an empty file, not a search shard"
    if data.startswith(b"SQLite format 3"):
        return "a SQLite database, not a search shard"
    for start, format_ in _OTHER_ARCHIVES.items():
        if data.startswith(start):
            return f"a {format_} archive, which must be unpacked first"
    if b"\0" in data[:100]:
        return "not UTF-8 text (is it UTF-16, or binary?), so not a search shard"
    if looks_like_html(as_text(data[:200])):
        return "an HTML page, not a search shard"
    if b"searchdata" in data[:200].lower():
        return "a search shard whose `var searchData=[` has been altered"
    return "not a search shard (it has no `var searchData=[`)"
