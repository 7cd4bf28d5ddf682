"""Take apart a file in which several of `search/` were joined, as `tail -n +1` does."""

import re

from doxydb.core.kinds import CATEGORY_KINDS

_FILE_NAME = rf"(?:{'|'.join(CATEGORY_KINDS)})_[0-9a-f]+\.(?:js|x?html?)|search(?:data)?\.js"
# A line that names a file. It has no quotes, which every line of a shard's own has.
_HEADING = re.compile(
    rf"""^[^'"\n]{{0,500}}?(?<![a-z])({_FILE_NAME})\b[^'"\n]{{0,100}}$""".encode(), re.MULTILINE
)
_CONTENT = re.compile(rb"searchData|indexSectionNames|SRResult")


def parts(data: bytes, own_name: str) -> list[tuple[str, bytes]]:
    """Return the name and content of each file that a heading introduces."""
    starts = [(own_name, 0)]
    headings = list(_HEADING.finditer(data))
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        # Or else the line is a comment that merely mentions a file.
        if _CONTENT.search(data, heading.end(), following.start() if following else len(data)):
            starts.append((heading[1].decode(), heading.end() + 1))
    ends = [start for _, start in starts[1:]] + [len(data)]
    found = [(name, data[start:end]) for (name, start), end in zip(starts, ends, strict=True)]
    found = [(name, content) for name, content in found if _CONTENT.search(content)]
    return found if len(found) > 1 else [(own_name, data)]
