"""A declaration as tokens, nested by their brackets."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

_TOKEN = re.compile(
    r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\.?\d(?:[\w.]|'\w)*|[\w$]+"""
    r"|::|\.\.\.|->|&&|\|\||<<|[<=!]=|[^\s\\]"
)
_CLOSING = {"(": ")", "[": "]", "{": "}", "<": ">"}
_DEEPEST = 40


class Group(NamedTuple):
    """What stands between a pair of brackets."""

    bracket: str
    nodes: "Nodes"


Node = str | Group
Nodes = tuple[Node, ...]


def parse(text: str) -> Nodes:
    """Never fails: a bracket with no partner, or one nested too deep, stays a plain token."""
    nodes: list[Node] = []
    opened: list[int] = []
    for token in _TOKEN.findall(text):
        if token in ")]}":
            while opened and nodes[opened[-1]] == "<":
                opened.pop()  # it was a comparison
        if opened and token == _CLOSING[str(nodes[opened[-1]])]:
            start = opened.pop()
            nodes[start:] = [Group(str(nodes[start]), tuple(nodes[start + 1 :]))]
            continue
        is_template = token == "<" and nodes and is_word(nodes[-1])
        if (token in "([{" or is_template) and len(opened) < _DEEPEST:
            opened.append(len(nodes))
        nodes.append(token)
    return tuple(nodes)


def is_word(node: Node) -> bool:
    return isinstance(node, str) and node.replace("$", "_").isidentifier()


def inside(node: Node, bracket: str) -> Nodes | None:
    """The content of a group, if it has this bracket."""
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


def tokens(nodes: Sequence[Node]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, Group):
            yield from (node.bracket, *tokens(node.nodes), _CLOSING[node.bracket])
        else:
            yield node


def spelt(nodes: Sequence[Node], renamed: Mapping[str, str] | None = None) -> str:
    """One spelling for any spacing."""
    text = ""
    for token in tokens(nodes):
        token = (renamed or {}).get(token, token)
        is_apart = text[-1:] == "," or (is_word(f"_{text[-1:] or ' '}") and is_word(f"_{token[0]}"))
        text += f" {token}" if is_apart else token
    return text
