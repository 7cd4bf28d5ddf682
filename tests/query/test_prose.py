"""Text stays text in Markdown, and moving its links changes nothing else."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doxydb.core import prose

PARSER = prose.parser()
PIECES = [*"ab1 _*`[]()<>&;#!|~-+.\\:", "&lt;", "<b>", "1. ", "---", "http://x"]
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1).map("".join).filter(str.strip)


def inline(markdown):
    opening, content, _ = PARSER.parse(markdown)
    assert opening.type == "paragraph_open"
    return [(token.type, token.content) for token in content.children]


@given(TEXTS)
def test_plain_text_reads_back_as_itself(text):
    assert inline(prose.from_text(text)) == [("text", text.strip())]


@given(TEXTS)
def test_a_code_span_reads_back_as_itself(text):
    assert inline("a " + prose.code_span(text.strip()))[1:] == [("code_inline", text.strip())]


def test_a_formula_in_plain_text_stays_one_and_holds_no_tag():
    assert prose.from_text(r"The $\alpha_i$ of snake_case.") == r"The $\alpha_i$ of snake_case."
    assert prose.from_text("$a<b>[c](d)$") == "$a< b>[c] (d)$"
    assert prose.from_text("From $5 to $6") == r"From \$5 to \$6"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("See [a](a.html#x).", "See [a](/a.html#x)."),
        ('[`v[0]`](<a b(c).html> "title")', "[`v[0]`](/a%20b%28c%29.html)"),
        ("[![alt](i.png)](big.png)", "[![alt](/i.png)](/big.png)"),
        ("[text](gone) and ![alt](gone)", "text and alt"),
        ("### A\n\n#### B", "## A\n\n### B"),
        ("`a[i](x)` \\[b\\](y)", None),
        ("```c\n# a\nf[0](x);\n```", None),
        ("- item\n\n  ````\n  ```\n  f[0](x)\n  ````", None),
        ("> ```\n> f[0](x)\n> ```", None),
    ],
)
def test_rewriting_moves_links_and_headings_alone(before, after):
    moved = prose.rewritten(before, lambda path: None if path == "gone" else f"/{path}", 2)
    assert moved == (after or before)
