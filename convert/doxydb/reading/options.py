"""How a site is to be read."""

from dataclasses import dataclass

from doxydb.reading.locate import Source
from doxydb.reading.progress import Progress
from doxydb.sources.limits import TIMEOUT_SECONDS


@dataclass(frozen=True, kw_only=True)
class Options:
    """As the arguments of `doxydb.convert`."""

    project: str | None = None
    release: str | None = None
    base_url: str | None = None
    category: str | None = None
    tagfile: Source | None = None
    pages: bool | None = None
    strict: bool = False
    timeout: float = TIMEOUT_SECONDS
    jobs: int = 1
    progress: Progress | None = None
