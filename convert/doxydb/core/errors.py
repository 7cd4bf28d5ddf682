"""The errors that doxydb raises. Each message is one line: the cause, then the next step."""

from doxydb.core.model import Problem


class DoxydbError(Exception):
    """A job could not be done. Nothing was created or changed."""


class UnknownSiteError(DoxydbError):
    """The database has no site of the name given."""


class RowsLostError(DoxydbError):
    """A strict conversion could not read everything, so it wrote nothing."""

    def __init__(self, message: str, problems: tuple[Problem, ...] = ()) -> None:
        super().__init__(message)
        self.problems = problems
