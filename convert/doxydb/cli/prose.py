"""Markdown as wrapped lines for a terminal. Code is never wrapped, so that it can be copied."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import click

from doxydb.core import prose, tex
from doxydb.core.printable import printable
from doxydb.doxygen.links.urls import is_web

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode as Node

_NARROWEST = 30


def wrapped(text: str, width: int, hanging: str = "") -> list[str]:
    return textwrap.wrap(
        printable(text),
        max(width, _NARROWEST),
        subsequent_indent=hanging,
        break_long_words=False,
        break_on_hyphens=False,
    )


def indented(lines: Sequence[str], prefix: str, first: str | None = None) -> list[str]:
    prefixes = [prefix if first is None else first, *[prefix] * len(lines)]
    return [(start + line).rstrip() for start, line in zip(prefixes, lines, strict=False)]


def paragraphs(*blocks: Sequence[str]) -> list[str]:
    """Join blocks of lines, with an empty line between those that have any."""
    return [line for block in blocks if block for line in ("", *block)][1:]


def lines(markdown: str | None, width: int) -> list[str]:
    if not markdown:
        return []
    from markdown_it.tree import SyntaxTreeNode  # on first use, as most commands have none

    return _blocks(SyntaxTreeNode(prose.parser().parse(markdown)), width)


def code(text: str) -> list[str]:
    code_lines = text.strip("\n").expandtabs(4).split("\n")
    return [line and click.style(printable(line), fg="green") for line in code_lines]


def _blocks(parent: "Node", width: int) -> list[str]:
    blocks = [_block(node, width) for node in parent.children]
    is_tight = any(node.hidden for node in parent.children)
    return [line for block in blocks for line in block] if is_tight else paragraphs(*blocks)


def _block(node: "Node", width: int) -> list[str]:
    match node.type:
        case "paragraph":
            return [line for part in _text(node).split("\n") for line in wrapped(part, width)]
        case "heading":
            return [click.style(printable(f"{node.markup} {_text(node)}"), bold=True)]
        case "math_block" if text := tex.plain(node.content):
            return indented(wrapped(text, width - 4), "    ")
        case "fence" | "code_block" | "math_block":
            return indented(code(node.content), "    ")
        case "bullet_list" | "ordered_list":
            return list(_items(node, width))
        case "blockquote":
            return indented(_blocks(node, width - 2), "| ")
        case "table":
            return _table(node, width)
        case _:
            return ["---"]


def _items(node: "Node", width: int) -> Iterator[str]:
    for item in node.children:
        marker = f"{item.info}. " if node.type == "ordered_list" else "- "
        yield from indented(_blocks(item, width - len(marker)) or [""], " " * len(marker), marker)


def _table(node: "Node", width: int) -> list[str]:
    """Return a table in columns where they fit, and else each row as a paragraph."""
    rows = [
        [printable(re.sub("<br */?>", " ", _text(cell))) for cell in row.children]
        for row in node.walk()
        if row.type == "tr"
    ]
    rows = [row for row in rows if any(row)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    if sum(widths) + 3 * len(widths) <= width:
        return [" | ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return [line for row in rows for line in wrapped(" | ".join(row), width, "    ")]


def _text(node: "Node") -> str:
    inner = "".join(map(_text, node.children))
    match node.type:
        case "softbreak":
            return " "
        case "hardbreak":
            return "\n"
        case "code_inline":
            return f"`{node.content}`"
        case "math_inline" | "math_inline_double":
            return tex.plain(node.content) or f"${' '.join(node.content.split())}$"
        case "image":
            return f"[image: {inner or node.attrs['src']}]"
        case "link" if is_web(url := str(node.attrs["href"])) and url != inner:
            return f"{inner} <{url}>"
        case "text":
            return node.content
        case _:
            return inner
