"""The tokens of a declaration and its brackets: as nested nodes, or as places in its text."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

WORD = re.compile(r"[^\W\d]\w*")
_RAW_STRING = r'R"(?P<fence>[^()\s"]{0,16})\((?s:.*?)(?:\)(?P=fence)"|\Z)'
# An apostrophe after a letter is a title's, unless that letter is a prefix such as L.
_LITERAL = (
    rf'{_RAW_STRING}|"(?:\\.|[^"\\])*+"'
    r"|(?:(?<!\w)|(?<=\b[LuUbfr])|(?<=\bu8))'(?:\\.|[^'\\])*+'"
)
_TOKEN = re.compile(rf"{_LITERAL}|\.?\d(?:[\w.]|'\w)*|[\w$]+|::|\.\.\.|->|&&|\|\||<<|[<=!]=|\S")
_LITERAL_OR_SPACE = re.compile(rf"(?P<literal>{_LITERAL})|\s+")
# In a whole file, a stray quote must not reach past its line.
_LITERAL_OR_COMMENT = re.compile(
    r"""(?=[R"'/])(?:"""  # which passes over the rest of the code at a fraction of the cost
    rf'''{_RAW_STRING}|"(?:\\(?s:.)|[^"\\\n])*+"'''
    r"|(?<![\da-fA-F])'(?:\\.|[^'\\\n]){1,12}'|(?P<comment>//(?:\\\n|.)*|/\*(?s:.*?)(?:\*/|\Z)))"
)
_BRACKET = re.compile(r"[][(){}]")
_BRACKET_OR_QUOTE = re.compile(r"""[<({["']|[=!]=""")
_CLOSING = {"(": ")", "[": "]", "{": "}", "<": ">"}
_DEEPEST = 40


class Group(NamedTuple):
    """What stands between a pair of brackets."""

    bracket: str
    nodes: "Nodes"


Node = str | Group
Nodes = tuple[Node, ...]


class Span(NamedTuple):
    """The place of a token, or of a pair of brackets with all that they hold."""

    token: str  # for a pair, both brackets
    start: int
    end: int


def parse(text: str) -> Nodes:
    """Return the nodes of a text. A bracket with no partner, or too deep, stays a plain token."""
    tokens = [match[0] for match in _TOKEN.finditer(text) if match[0] != "\\"]
    partners = _partners(tokens)

    def nested(start: int, end: int) -> Iterator[Node]:
        while start < end:
            last = partners.get(start, start)
            inner = tuple(nested(start + 1, last)) if last > start else None
            yield tokens[start] if inner is None else Group(tokens[start], inner)
            start = last + 1

    return tuple(nested(0, len(tokens)))


def scan(text: str, start: int = 0) -> Iterator[re.Match[str]]:
    """Yield each token from a place on, with no regard for brackets."""
    return _TOKEN.finditer(text, start)


def without_comments(source: str, *, or_literals: bool = False) -> str:
    """Return a file's text with spaces for its comments, so that all else keeps its place."""

    def kept(match: re.Match[str]) -> str:
        if match["comment"]:
            return blanked(match[0])
        return f'"{blanked(match[0][1:-1])}"' if or_literals else match[0]

    return _LITERAL_OR_COMMENT.sub(kept, source)


def blanked(text: str) -> str:
    return "\n".join(" " * len(line) for line in text.split("\n"))


def closers(source: str) -> dict[int, int]:
    """Return the place of each `)`, `]` and `}` by that of its opener, in code with no literals."""
    found, opened = {}, list[re.Match[str]]()
    for bracket in _BRACKET.finditer(source):
        if bracket[0] in _CLOSING:
            opened.append(bracket)
        elif opened and _CLOSING[opened[-1][0]] == bracket[0]:
            found[opened.pop().start()] = bracket.start()
    return found


def spans(text: str) -> Iterator[Span]:
    """Yield the places of the nodes that `parse` gives."""
    matches = list(_TOKEN.finditer(text))
    partners, index = _partners([match[0] for match in matches]), 0
    while index < len(matches):
        first, last = matches[index], matches[end := partners.get(index, index)]
        yield Span(first[0] + last[0] * (end > index), first.start(), last.end())
        index = end + 1


def split_text(text: str, separators: Collection[str] = (",",)) -> list[str]:
    """Split a text at the separators, tokens or " ", that lie outside all brackets and literals."""
    if len(separators) == 1 and not _BRACKET_OR_QUOTE.search(text):
        return text.split(min(separators))
    edges, passed = [0], 0
    for token, start, end in (*spans(text), Span("", len(text), len(text))):
        for space in range(passed, start) if " " in separators else ():
            edges += space, space + 1
        if token in separators:
            edges += start, end
        passed = end
    return [text[start:end] for start, end in zip(edges[::2], [*edges[1::2], None], strict=True)]


def squeezed(code: str, gap: str = " ") -> str:
    """Return code with `gap` for each run of white space, except inside its literals."""
    if '"' not in code and "'" not in code:
        return gap.join(code.split())

    def kept(match: re.Match[str]) -> str:
        # A line break in a literal is the work of something that formatted the page.
        return re.sub(r"\s*\n\s*|\xa0", " ", match["literal"]) if match["literal"] else gap

    return _LITERAL_OR_SPACE.sub(kept, code.strip())


def without_spaces(code: str) -> str:
    return squeezed(code, "")


def _partners(tokens: list[str]) -> dict[int, int]:
    """Return the index of each closing bracket, by that of its opening one."""
    partners = {}
    opened: list[int] = []
    for index, token in enumerate(tokens):
        while token in ")]}=" and opened and tokens[opened[-1]] == "<":
            if token == "=" and tokens[opened[-1] - 1] == "template":
                break
            opened.pop()  # it was a comparison
        if opened and token == _CLOSING[tokens[opened[-1]]]:
            partners[opened.pop()] = index
        elif token in _CLOSING and len(opened) < _DEEPEST:
            before = tokens[max(index - 3, 0) : index]
            if token != "<" or (before and is_word(before[-1])) or "operator" in before:
                opened.append(index)
    return partners


def is_word(node: Node) -> bool:
    return isinstance(node, str) and node.replace("$", "_").isidentifier()


def inside(node: Node, bracket: str) -> Nodes | None:
    """Return the content of a group, if it has this bracket."""
    return node.nodes if isinstance(node, Group) and node.bracket == bracket else None


def split(nodes: Nodes, separator: str = ",") -> list[Nodes]:
    cuts = [place for place, node in enumerate(nodes) if node == separator]
    spans = zip([-1, *cuts], [*cuts, len(nodes)], strict=True)
    return [nodes[start + 1 : end] for start, end in spans] if nodes else []


def partition(nodes: Nodes, separator: str) -> tuple[Nodes, Nodes | None]:
    if separator not in nodes:
        return nodes, None
    place = nodes.index(separator)
    return nodes[:place], nodes[place + 1 :]


def flattened(nodes: Sequence[Node]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, Group):
            yield from (node.bracket, *flattened(node.nodes), _CLOSING[node.bracket])
        else:
            yield node


def spelt(nodes: Sequence[Node], renamed: Mapping[str, str] | None = None) -> str:
    """Return the text of some nodes, which is one for all ways to space them."""
    text = ""
    for token in flattened(nodes):
        token = (renamed or {}).get(token, token)
        is_apart = text[-1:] == "," or (is_word(f"_{text[-1:] or ' '}") and is_word(f"_{token[0]}"))
        text += f" {token}" if is_apart else token
    return text


def spaced(nodes: Sequence[Node]) -> str:
    """Return the text of a type or a signature, spaced as Doxygen does: `const List< T > &all`."""
    text = ""
    for node in nodes:
        part = node if isinstance(node, str) else spaced(node.nodes)
        if isinstance(node, Group):
            gap = " " * (node.bracket == "<" and bool(part))
            part = f"{node.bracket}{gap}{part}{gap}{_CLOSING[node.bracket]}"
        ends_a_word = is_word(f"_{text[-1:] or ' '}") or text.endswith((" >", ")"))
        starts_a_word = is_word(f"_{part[0]}") or part in ("*", "&", "&&", "->")
        is_apart = text.endswith((",", " ->")) or (ends_a_word and starts_a_word)
        text += f" {part}" if is_apart else part
    return text
