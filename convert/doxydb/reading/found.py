"""What a SOURCE can turn out to be."""

from typing import NamedTuple

from doxydb.sources.tree import Tree


class SiteFolder(NamedTuple):
    """The root of a site: the directory that has its home page and, if there is one, `search/`."""

    tree: Tree
    name: str
    base_url: str | None = None


class LooseFile(NamedTuple):
    label: str  # as the user gave it
    name: str  # without directories, fit to store
    folder_name: str
    data: bytes
