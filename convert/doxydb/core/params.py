"""A parameter, as `syntax/` reads it and the table `params` holds it."""

from typing import NamedTuple


class Param(NamedTuple):
    """A parameter of a function or macro."""

    name: str | None
    type: str | None
    default_value: str | None = None
    direction: str | None = None
    description: str | None = None
