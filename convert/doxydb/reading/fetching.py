"""Read the pages of a site in several processes, and turn whatever goes wrong into a record."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import repeat
from typing import NamedTuple, TypeVar

from doxydb.core.parallel import map_in_processes
from doxydb.doxygen.pages.page import NotAPageError
from doxydb.sources import limits
from doxydb.sources.tree import AbsentError, ForbiddenError, Tree, UnreadableError

_Record = TypeVar("_Record")


class Failure(NamedTuple):
    code: str
    cause: str
    may_not_exist: bool = False


def read_each(
    tree: Tree, paths: list[str], read: Callable[[bytes, str], _Record], processes: int
) -> Iterator[tuple[str, _Record | Failure]]:
    contents = zip(paths, repeat(tree)) if tree.is_portable else tree.read_many(paths)
    return map_in_processes(partial(_with_path, read), contents, processes)


def _with_path(
    read: Callable[[bytes, str], _Record], work: tuple[str, Tree | bytes | UnreadableError]
) -> tuple[str, _Record | Failure]:
    return work[0], read_one(*work, read)


def read_one(
    path: str, content: Tree | bytes | UnreadableError, read: Callable[[bytes, str], _Record]
) -> _Record | Failure:
    """Read a page from its bytes, or from its tree, which spares sending them to a worker."""
    if isinstance(content, Tree):
        content = content.attempt(path)
    if isinstance(content, UnreadableError):
        code = "missing-page" if isinstance(content, AbsentError) else "unreadable-page"
        return Failure(code, str(content), isinstance(content, AbsentError | ForbiddenError))
    if len(content) > limits.PAGE_BYTES:
        cause = f"it is larger than the limit of {limits.PAGE_BYTES // limits.MB} MB"
        return Failure("unreadable-page", cause)
    try:
        return read(content, path)
    except NotAPageError as error:
        return Failure("unreadable-page", str(error), not error.is_damaged)
    except MemoryError:
        raise
    except Exception as error:  # no page may sink a conversion
        return Failure("unreadable-page", f"doxydb failed on it ({type(error).__name__}: {error})")
