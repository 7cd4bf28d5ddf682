"""The problems that doxydb notes, and the errors that it raises.

An error's message is one line: the cause, then the next step.
"""

from dataclasses import dataclass
from typing import Literal

Severity = Literal["error", "warning"]


@dataclass(frozen=True, slots=True)
class Problem:
    """Something skipped, repaired or missing. The severity is "error" where rows were lost."""

    file: str | None
    line: int | None
    code: str
    severity: Severity
    message: str

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        return f"{place}: {self.message}" if place else self.message


class DoxydbError(Exception):
    """A job could not be done. Nothing was created or changed."""


class UnknownSiteError(DoxydbError):
    """The database has no site of the name given."""


class RowsLostError(DoxydbError):
    """A strict conversion could not read everything, so it wrote nothing."""

    def __init__(self, message: str, problems: tuple[Problem, ...] = ()) -> None:
        super().__init__(message)
        self.problems = problems
