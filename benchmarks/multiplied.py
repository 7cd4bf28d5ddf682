"""Make one site of several copies of OpenCV's, so that it has real pages at any size.

Each copy has a letter in the names of its namespace, files, macros, groups and tutorials. The
few global classes stay single.
"""

import re
from pathlib import Path
from string import ascii_lowercase

_LETTER = b"\0"  # stands where a copy has its letter
_BEFORE_THE_LETTER = re.compile(
    rb"""
    (?:\b|class|struct|union|namespace)cv(?=::|_1_1|\.html|\ Namespace|</a>|')
    | CV(?=_) | group__ | tutorial_
    | \w(?=_8(?:hpp|h|cpp|markdown)\b|\.(?:hpp|h|cpp|markdown)\b)
    """,
    re.VERBOSE,
)
_TITLED_PAGE = re.compile(r"(?:group__|tutorial_)(?!.*_8)")
_TITLE = re.compile(rb'class="title">')
_TITLE_IN_A_SHARD = re.compile(rb"\['(?=[^']*',\['[^'#]*(?:group__|tutorial_)(?![^']*_8)[^'#]*')")
_ENTRY = re.compile(rb"^  \[.*\]", re.MULTILINE)


def write(html: Path, folder: Path, copies: int) -> None:
    letters = [b"", *(letter.encode() for letter in ascii_lowercase[: copies - 1])]
    (folder / "search").mkdir(parents=True, exist_ok=True)
    (folder / "search/searchdata.js").write_bytes((html / "search/searchdata.js").read_bytes())
    for shard in html.glob("search/*_*.js"):
        marked = _marked(_TITLE_IN_A_SHARD.sub(rb"\g<0>" + _LETTER, shard.read_bytes()))
        entries = [_copy(entry, letters) for entry in _ENTRY.findall(marked)]
        script = b",\n".join(copy for each in entries for copy in each)
        (folder / "search" / shard.name).write_bytes(b"var searchData=\n[\n%s\n];\n" % script)
    for page in html.rglob("*.html"):
        if page.parent.name == "search" or page.name.endswith("_source.html"):
            continue
        text = page.read_bytes()
        if _TITLED_PAGE.match(page.name):
            text = _TITLE.sub(rb"\g<0>" + _LETTER, text)
        paths = _copy(_marked(bytes(page.relative_to(html))), letters)
        for path, copy in zip(paths, _copy(_marked(text), letters), strict=False):
            (folder / path.decode()).parent.mkdir(parents=True, exist_ok=True)
            (folder / path.decode()).write_bytes(copy)


def _marked(text: bytes) -> bytes:
    return _BEFORE_THE_LETTER.sub(rb"\g<0>" + _LETTER, text)


def _copy(marked: bytes, letters: list[bytes]) -> list[bytes]:
    return (
        [marked.replace(_LETTER, letter) for letter in letters] if _LETTER in marked else [marked]
    )
