"""The facts of a reason that are more than a name, a type or a value."""

from collections.abc import Sequence
from enum import Enum
from functools import reduce
from typing import NamedTuple


class Phrase(Enum):
    """Something that a reason says, with a `{}` for each value.

    The first text goes into the marks of accept lines, which users have in their files, so it never
    changes. To reword a phrase, give the new words after it.
    """

    def __init__(self, mark: str, words: str = "") -> None:
        self.mark, self.words = mark, words or mark

    def __call__(self, *values: object) -> "Fact":
        return Fact(self, values)

    def between(self, values: Sequence[object]) -> object:
        return reduce(self, values)

    # What a fact is called
    PARAMETER = "parameter {}"
    STARRED_PARAMETER = "the {} parameter"
    ITS_TYPE = "its type"
    ITS_RETURN_TYPE = "its return type"
    ITS_NOEXCEPT = "its noexcept"
    ITS_CONSTRAINT = "its constraint"
    ITS_EXCEPTIONS = "what it throws"
    A = "a {}"
    AN = "an {}"
    A_STRING = "a string"
    A_NUMBER = "a number"
    ONE_ARGUMENT = "1 argument"
    ARGUMENTS = "{} arguments"
    IT = "it"
    ALL = "all"
    NONE = "none"
    NOTHING = "nothing"
    AND = "{} and {}"
    COMMA_AND = "{}, and {}"
    # What a declaration now allows
    IN_THE_API = "part of the API"
    CALLABLE = "open to callers"
    NOT = "not {}"
    NOEXCEPT_IF = "noexcept if {}"
    DERIVED = "derived from {}"
    TAKES = "able to take {}"
    LESS_CONSTRAINED = "less constrained"
    # How a call is made
    BY_NAME = "by that name"
    BY_POSITION = "in that place"
    CONST_OBJECT = "a const object"
    LVALUE = "a named object"
    RVALUE = "a temporary", "a temporary object"
    # How a layout or a virtual table changes
    FIELD_ADDED = "{} is a new field"
    FIELD_REMOVED = "{} is gone"
    FIELD_CHANGED = "{} differs", "its private field {} is declared differently"
    FIELD_MADE_STATIC = "{} is now static"
    FIELDS_REORDERED = "its fields are in another order"
    BIT_WIDTH = "{} had {} bits and now has {}"
    UNDERLYING_TYPE = "its values were of type {} and are now of {}"
    BASE_ADDED = "{} is a new base"
    BASE_INDIRECT = "{} is no longer a direct base"
    BASE_MADE_VIRTUAL = "{} is now a virtual base"
    BASE_NOT_VIRTUAL = "{} is no longer a virtual base"
    BASES_REORDERED = "its bases are in another order"
    VIRTUAL_ADDED = "gains this function"
    VIRTUAL_REMOVED = "loses this function"
    VIRTUALS_REORDERED = "has its functions in another order"
    # Why a site may hide something
    UNCOMMENTED_UNREAD = "its uncommented members were not read"
    SHOWS_NONE = "it shows no {} member"
    NO_COMMENT = "{} has no comment"
    BASE_HAS_NO_PAGE = "its base {} has no page"
    # Why no rule decides
    OTHER_LANGUAGE = "the rules are for C, C++, Java, C# and Python"
    OTHER_KIND = "it was {} and is now {}"
    NO_FUNCTION = "its declaration is not that of a function"
    TOO_MANY_OVERLOADS = "it has over {} overloads"
    FROM_TEMPLATE = "it now comes from the template {}"
    ALIAS_NOT_SHOWN = "{} is now an alias of a type not shown"
    BASE_MAY_HAVE_IT = "its base {} is not shown, and may have it"
    BASE_MAY_DERIVE = "a base that the site lacks may derive from {}"
    BASE_MAY_BE_VIRTUAL = "a base that the site lacks may keep it virtual"
    UNKNOWN_WORD = "it is not known what {} stands for"
    NO_RULE = "its text differs in a way that none knows"
    # What listings show
    HIDDEN_FIELDS_DIFFER = "its private fields differ"
    ALIGNMENT = "the alignment of {} was {} and is now {}"
    USUAL = "the usual one"
    NOT_TRIVIAL = "it is no longer trivial to copy, so it is passed in another way"
    NOT_PARSED = "a part of its headers could not be parsed"


class Fact(NamedTuple):
    """A phrase with its values."""

    phrase: Phrase
    values: tuple[object, ...]

    def __str__(self) -> str:
        return self.phrase.words.format(*self.values)


def mark_of(fact: object) -> str:
    """Return what stands for a fact in an accept mark. For code, that is its text."""
    if isinstance(fact, Fact):
        return fact.phrase.mark.format(*map(mark_of, fact.values))
    return str(fact)
