"""Generate a search index of any size: python -m benchmarks.generated FOLDER REFS VOCABULARY_DB.

Names are made of the words of a real site, and repeat as real ones do: a few very often.
"""

import hashlib
import html
import random
import re
import sqlite3
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, groupby
from pathlib import Path
from typing import NamedTuple

_REFS_PER_NAME = 4
_REFS_PER_NAMESPACE = 2000
_MEAN_CLASS_SIZE = 22
_CATEGORIES = ("functions",) * 7 + ("variables",) * 2 + ("typedefs",)


class Link(NamedTuple):
    name: str
    category: str
    scope: str
    url: str
    arguments: str


def generate(folder: Path, size: int, vocabulary: Path) -> None:
    shards: dict[tuple[str, str], list[Link]] = defaultdict(list)
    for link in _links(size, vocabulary):
        for category in ("all", link.category):
            shards[category, link.name[0].lower()].append(link)
    (folder / "search").mkdir(parents=True, exist_ok=True)
    listing: dict[str, str] = defaultdict(str)
    for (category, initial), links in sorted(shards.items()):
        (folder / f"search/{category}_{len(listing[category]):x}.js").write_text(_shard(links))
        listing[category] += initial
    tables = {"indexSectionsWithContent": [*listing.values()], "indexSectionNames": [*listing]}
    script = ""
    for variable, values in tables.items():
        rows = ",\n".join(f'  {number}: "{value}"' for number, value in enumerate(values))
        script += f"var {variable} =\n{{\n{rows}\n}};\n"
    (folder / "search/searchdata.js").write_text(script)


def _links(size: int, vocabulary: Path) -> Iterator[Link]:
    rng = random.Random(size)
    real = sqlite3.connect(vocabulary)
    names = real.execute("SELECT DISTINCT name FROM symbols WHERE kind = 'function' ORDER BY 1")
    words = [word.lower() for (name,) in names for word in re.findall("[A-Z]?[a-z]{2,}", name)]
    rows = real.execute("SELECT signature FROM refs WHERE signature LIKE '(%' ORDER BY id")
    signatures = [signature for (signature,) in rows if "\\" not in signature]

    def camel(count: int) -> str:
        return "".join(word.title() for word in rng.choices(words, k=count))

    def member_name(count: int) -> str:
        first = rng.choice(words)
        return (
            first + camel(count)
            if rng.random() < 0.7
            else "_".join([first, *rng.choices(words, k=count)])
        )

    pool = [member_name(rng.choice((0, 1, 1, 2, 2, 3))) for _ in range(size // _REFS_PER_NAME)]
    weights = list(accumulate(1 / (rank + 10) for rank in range(len(pool))))
    namespaces = ["lib"]
    while len(namespaces) < size // _REFS_PER_NAMESPACE:
        namespaces.append(f"{rng.choice(namespaces[:30])}::{rng.choice(words)}")
    seen: set[str] = set()

    def compound(kind: str, category: str, qualified_name: str) -> Iterator[Link]:
        scope, _, name = qualified_name.rpartition("::")
        yield Link(name, category, scope, f"../{kind}{qualified_name.replace(':', '_1')}.html", "")

    def everything() -> Iterator[Link]:
        for namespace in namespaces:
            yield from compound("namespace", "namespaces", namespace)
        while True:
            scope = rng.choice(namespaces)
            kind = "namespace" if rng.random() < 0.1 else "class"
            if kind == "class":
                scope += f"::{camel(rng.choice((2, 2, 3)))}"
                yield from compound(kind, "classes", scope)
            count = int(rng.expovariate(1 / _MEAN_CLASS_SIZE))
            for name in rng.choices(pool, cum_weights=weights, k=count):
                category = _CATEGORIES[len(name) % len(_CATEGORIES)]
                overloads = rng.choice((1, 1, 1, 2, 3)) if category == "functions" else 0
                for arguments in rng.choices(signatures, k=overloads) or [""]:
                    anchor = hashlib.md5(f"{scope}{name}{arguments}".encode()).hexdigest()
                    url = f"../{kind}{scope.replace(':', '_1')}.html#a{anchor}"
                    yield Link(name, category, scope, url, arguments)

    for link in everything():
        if len(seen) == size:
            return
        if link.url not in seen:
            seen.add(link.url)
            yield link


def _shard(links: list[Link]) -> str:
    entries = []
    links.sort(key=lambda link: (link.name.lower(), link.name, link.scope))
    for number, (name, group) in enumerate(groupby(links, lambda link: link.name)):
        hits = list(group)
        targets = ",".join(f"['{hit.url}',1,'{_label(hits, i)}']" for i, hit in enumerate(hits))
        entries.append(f"  ['{name.lower().replace('_', '_5f')}_{number}',['{name}',{targets}]]")
    return "var searchData=\n[\n" + ",\n".join(entries) + "\n];\n"


def _label(hits: list[Link], index: int) -> str:
    hit = hits[index]
    if len(hits) == 1:
        return hit.scope
    is_overloaded = sum(h.scope == hit.scope for h in hits[max(index - 1, 0) : index + 2]) > 1
    arguments = hit.arguments if is_overloaded else hit.arguments and "()"
    label = f"{hit.scope}::{hit.name}{arguments}".removeprefix("::")
    return html.escape(label).replace("&#x27;", "&apos;")


if __name__ == "__main__":
    generate(Path(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3]))
