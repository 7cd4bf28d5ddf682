"""A record for each table. Its fields are the table's columns, which `schema.sql` describes."""

from typing import NamedTuple


class SiteRow(NamedTuple):
    id: int
    name: str
    project: str
    release: str
    base_url: str | None
    doxygen_version: str | None
    has_index: bool
    has_pages: bool
    has_tagfile: bool
    has_docs: bool
    extract_all: bool | None


class ScopeRow(NamedTuple):
    id: int
    site_id: int
    parent_id: int | None
    name: str
    qualified_name: str
    kind: str | None
    symbol_id: int | None
    ref_id: int | None


class SymbolRow(NamedTuple):
    id: int
    site_id: int
    scope_id: int | None
    name: str
    qualified_name: str
    kind: str
    external: bool


class RefRow(NamedTuple):
    """The columns of `refs` that the index can fill. The others are the fields of `Details`."""

    id: int
    symbol_id: int
    file_id: int | None
    topic_id: int | None
    path: str
    external: bool
    link_type: str
    href: str | None
    has_details: bool
    signature: str | None


class DocRow(NamedTuple):
    ref_id: int
    text: str | None
    returns: str | None
    since: str | None
    deprecation: str | None


class ParamRow(NamedTuple):
    ref_id: int
    position: int
    name: str | None
    type: str | None
    default_value: str | None
    direction: str | None
    description: str | None


class LinkRow(NamedTuple):
    ref_id: int
    symbol_id: int
    role: str


class IncludeRow(NamedTuple):
    ref_id: int
    name: str


class BaseRow(NamedTuple):
    symbol_id: int
    base_name: str
    base_id: int | None
    access: str | None
    is_virtual: bool | None


class ProblemRow(NamedTuple):
    site_id: int
    file: str | None
    line: int | None
    code: str
    severity: str
    message: str
