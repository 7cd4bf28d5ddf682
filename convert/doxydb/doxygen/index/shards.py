"""Scan one shard of the search index into entries.

    entry = [key, [name, link, link...]]        link = [url, flag, label]

Doxygen often writes this as invalid JavaScript, with bare quotes, backslashes and newlines in its
strings. So a single-quoted string ends at the first quote that is followed by what the grammar
expects next, and a backslash means nothing. No string may hold the start of an entry, which keeps
damage to one entry and the time linear.
"""

import re
from collections.abc import Container
from typing import NamedTuple

import turbohtml

from doxydb.core.errors import Problem
from doxydb.core.kinds import CATEGORY_KINDS
from doxydb.doxygen.index.escapes import key_terms, undo_ascii_only, undo_requoting


class ShardEntry(NamedTuple):
    """A search term and its links. The text still has Doxygen's own escapes."""

    line: int
    key: str
    name: str | None
    urls: list[str]
    labels: list[str]
    flagged_external: Container[str] = ()  # those of the URLs whose flag is 0


class Shard(NamedTuple):
    entries: list[ShardEntry]
    problems: list[Problem]
    heading: str = ""  # what stands above the data, such as the path of a pasted file

    def has_initial(self, initial: str) -> bool:
        """Return whether this is the shard of the terms that begin so."""
        terms = (term for entry in self.entries for term in (*key_terms(entry.key), entry.name))
        return any(term and term.lower().startswith(initial) for term in terms)


# Only a formatter or a minifier writes these, so they are valid JavaScript.
_REQUOTED = r"""\"(?:[^"\\\n]++|\\.)*+"|`(?:[^`\\]++|\\.)*+`"""


def _string(ends_before: str) -> str:
    plain = r"""[^'"]*+"""
    inner_quote = rf"""(?:'(?!{ends_before})|")(?!\s*+,\s*+(?:\[|[01]\s*+,))"""
    return rf"""('{plain}(?:{inner_quote}{plain})*+'|{_REQUOTED})"""


_GAP = r"\s*+(?://[^\n]{0,500}+\n\s*+)*+"
_KEY = r"""\[\s*+['"`]([^'"`\n]*+)['"`]\s*+,\s*+"""
_NAME = _string(r"\s*+,\s*+\[")
_URL = _string(r"\s*+,\s*+[01]\s*+[,\]]")
_LABEL = _string(r"\s*+,?\s*+\]\s*+[,\]]")
_CLOSE = rf",?{_GAP}\]"

_START = re.compile(r"searchData\s*+=\s*+\[")
_ENTRY_START = re.compile(rf"{_KEY}\[\s*+(?:{_NAME}\s*+,{_GAP})?\[")
# Nearly every entry is a line just as Doxygen wrote it, which its quotes split three times faster.
_PLAIN_ENTRY = re.compile(r"\['[^']*+',\['[^']++'(?:,\['[^']*+',1,'[^']*+'\])++\]\],?\n *+")
# In 1.14.0 a heading may hold anything, so only the end of such a line shows where its entry ends.
_LINK_START = r"\['([^'\n]*+)',([01]),'"
_ANY_LINK = rf"{_LINK_START}|'\],\[[^\]\n]{{0,500}}?(?:\.\./|://|\.x?htm)"  # or a damaged one
_RAW_LINK = rf"{_LINK_START}(?:(?!{_ANY_LINK}).)*?'\]"
_RAW_ENTRY = re.compile(
    rf"\['([^'\n]*+)',\['([^'\n]++)',"
    rf"((?>{_RAW_LINK},(?={_LINK_START}))++(?>{_RAW_LINK}\]\](?=,?[ \t]*+\n)))"
)
# A link whose name is empty, such as the class `lib::` of a tag file, is written with no entry.
_NAMELESS = re.compile(r"""\s*+(?:\[?'[^'\n]*+',[01],'[^'\n]*+'\],?)++;""")
_REWRITTEN = re.compile(r"searchData(?:=\[| = \[)")
_HEAD = re.compile(rf"{_KEY}(?:\[\s*+(?:{_NAME}\s*+,{_GAP})?(?=\[)|(?=(\[)))")
_LINK = re.compile(
    rf"\[\s*+{_URL}\s*+,\s*+([01])\s*+(?:,\s*+{_LABEL}?\s*+,?\s*+)?\]\s*+"
    rf"(?:,{_GAP}(?=\[)|({_CLOSE}))"
)
_ENTRY_END = re.compile(rf"\s*+{_CLOSE}")
_BETWEEN_ENTRIES = re.compile(r"(?:[\s,]++|//[^\n]*+|/\*.*?(?:\*/|\Z))*+", re.DOTALL)
_END = re.compile(r"\](?!\s*+[,\]])")

_TABLE_MARGIN = re.compile(r"^[ \t]*+\|(?:[-:\d \t]*+\|)*+", re.MULTILINE)
_NO_BREAK_SPACE = re.compile("(?<!:)\xa0")  # after a colon it is Doxygen's own, before a file
_FILE_NAME = re.compile(rf"(?<![a-z])({'|'.join(CATEGORY_KINDS)})_[0-9a-f]+\.(?:js|x?html?)\b")


def category_in(text: str) -> str | None:
    """Return the category of the shard whose file name appears in `text`."""
    match = _FILE_NAME.search(text.lower())  # a copy through Windows may be in capitals
    return match[1] if match else None


def is_file_name(name: str) -> bool:
    return _FILE_NAME.fullmatch(name) is not None


def scan(text: str, file: str) -> Shard | None:
    """Read a shard of any generation. None if the text is no shard at all."""
    if 'class="SRResult"' in text and not _START.search(text):
        return _scan_html(text, file)
    text = _unpasted(text)
    start = _START.search(text)
    if start and "\0" not in text[: start.start()]:  # else it is an archive that holds a shard
        if nameless := _NAMELESS.match(text, start.end()):
            message = f"skipped a link that has no name: {nameless[0].strip()[:200]}"
            return Shard([], [Problem(file, 3, "bad-entry", "warning", message)])
        if "\\" in text and text.isascii() and _REWRITTEN.match(text, start.start()):
            text = undo_ascii_only(text)
        return _scan_entries(text, start.end(), file, text[: start.start()])
    return None


def _unpasted(text: str) -> str:
    """Undo what copying from a web page does: other line ends and spaces, and `| 12 | line |`."""
    if "\r" in text or "\xa0" in text:
        text = _NO_BREAK_SPACE.sub(" ", re.sub("\r\n?", "\n", text))
    first_line = text.rfind("\n", 0, text.find("searchData")) + 1
    if not _TABLE_MARGIN.match(text, first_line):
        return text
    lines = (line.rstrip("| \t") for line in _TABLE_MARGIN.sub("", text).split("\n"))
    return "\n".join(lines).replace("\\|", "|")


def _scan_entries(text: str, position: int, file: str, heading: str) -> Shard:
    shard = Shard([], [], heading)
    line, counted, damage = 1, 0, None
    while True:
        position = _skip(text, position)
        line += text.count("\n", counted, position)
        while (plain := _PLAIN_ENTRY.match(text, position)) and plain[0].count("\n") == 1:
            parts = plain[0].split("'")
            shard.entries.append(ShardEntry(line, parts[1], parts[3], parts[5::4], parts[7::4]))
            line, position = line + 1, plain.end()
        counted = position
        if _skip(text, position) > position:
            continue
        if found := _raw_entry_at(text, position, line) or _entry_at(text, position, line):
            entry, position = found
            shard.entries.append(entry)
            continue
        following = _ENTRY_START.search(text, position + 1)
        if _END.match(text, position):
            if following is None:
                return shard
            if joined := _START.search(text, position, following.start()):
                position = joined.end()  # several shards in one file
                continue
        if following is None and not text.rstrip().endswith("];"):
            shard.problems.append(_cut_off(file, line))
            return shard
        excerpt = text[position : position + 60].partition("\n")[0]
        message = f"skipped an entry that cannot be read: {excerpt}"
        if damage != (line, len(shard.entries)):  # else this is the rest of the same damage
            shard.problems.append(Problem(file, line, "bad-entry", "error", message))
        damage = line, len(shard.entries)
        if following is None:
            return shard
        position = following.start()


def _cut_off(file: str, line: int) -> Problem:
    message = "the file is cut off here; the entries after this point are lost"
    return Problem(file, line, "cut-off", "error", message)


def _skip(text: str, position: int) -> int:
    gap = _BETWEEN_ENTRIES.match(text, position)
    return gap.end() if gap else position


def _raw_entry_at(text: str, position: int, line: int) -> tuple[ShardEntry, int] | None:
    match = _RAW_ENTRY.match(text, position)
    if match is None:
        return None
    _, *fields = re.split(_LINK_START, match[3])
    urls, flags, rests = fields[::3], fields[1::3], fields[2::3]
    labels = [rest[: rest.rindex("']")] for rest in rests]
    flagged = {url for url, flag in zip(urls, flags, strict=True) if flag == "0"}
    return ShardEntry(line, match[1], match[2], urls, labels, flagged), match.end()


def _entry_at(text: str, position: int, line: int) -> tuple[ShardEntry, int] | None:
    head = _HEAD.match(text, position)
    if head is None:
        return None
    key, name, unnested = head.groups()
    flagged: set[str] = set()
    entry = ShardEntry(line, key, name and _unquote(name), [], [], flagged)
    position, last = head.end(), None
    while not last:
        link = _LINK.match(text, position)
        if link is None:
            return None
        url, flag, label, last = link.groups()
        if "\n" in url or "'," in url:  # it has run on over a damaged link
            return None
        entry.urls.append(_unquote(url))
        entry.labels.append(_unquote(label) if label else "")
        if flag == "0":
            flagged.add(entry.urls[-1])
        position = link.end()
    end = _ENTRY_END.match(text, position)
    # An entry that was edited by hand may have its links right after the key, in no list.
    if (end is None) != bool(unnested):
        return None
    return entry, end.end() if end else position


def _unquote(string: str) -> str:
    return string[1:-1] if string[0] == "'" else undo_requoting(string[1:-1])


def _scan_html(text: str, file: str) -> Shard:
    """Scan a shard of Doxygen 1.7.5 or earlier, which is a page of results."""
    shard = Shard([], [])
    blocks = text.split('<div class="SRResult"')
    line = 1 + blocks[0].count("\n")
    for block in blocks[1:]:
        if entry := _html_entry(block, line):
            shard.entries.append(entry)
        else:
            message = "skipped an entry that cannot be read"
            shard.problems.append(Problem(file, line, "bad-entry", "error", message))
        line += block.count("\n")
    if "</html>" not in blocks[-1]:
        shard.problems.append(_cut_off(file, line))
    return shard


def _html_entry(block: str, line: int) -> ShardEntry | None:
    if block.count("</div>") <= block.count('<div class="SRChildren"') + 1:
        return None
    # Entities stay as they are written, like those of a JavaScript shard.
    result = turbohtml.parse("<div" + block.replace("&", "&amp;"))
    symbol = result.select_one("a.SRSymbol")
    if symbol is None:
        return None
    label = result.select_one("span.SRScope")
    children = result.select("a.SRScope")
    links = children or [symbol]
    urls = [link.attr("href") or "" for link in links]
    labels = [link.text for link in children] or [label.text if label is not None else ""]
    flagged = {link.attr("href") or "" for link in links if link.attr("target") == "_blank"}
    return ShardEntry(line, "", symbol.text, urls, labels, flagged)
