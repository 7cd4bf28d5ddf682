"""The words of a name, as search sees them: `getHTTPCode2` is get, HTTP, Code, 2."""

import re
import unicodedata

# Chinese and Japanese have no spaces, and Korean joins particles to its words.
UNSPACED = re.compile(
    "([\u3005\u3041-\u3096\u30a1-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7a3\uff66-\uff9f"
    "\U00020000-\U000323af]+)"
)
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+|[^\s]")
_BETWEEN_WORDS = re.compile(
    r"_|(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[0-9])|(?<=[A-Z0-9])(?=[A-Z][a-z])"
)


def fold(text: str) -> str:
    """Return the form in which names and queries are compared: no case and no spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text)
    return "".join(text.casefold().split())


def split(name: str) -> list[str]:
    """Return the folded words and punctuation of a name. Joined, they are `fold(name)`."""
    if name.isascii():
        return " ".join(_WORD.findall(name)).lower().split()
    name = unicodedata.normalize("NFC", name)
    # `re` has no classes for the case of letters beyond ASCII, so a stand-in is cut instead.
    shape = "".join("A" if c.isupper() else "a" if c.islower() else c for c in name)
    return [name[word.start() : word.end()].casefold() for word in _WORD.finditer(shape)]


def marked_and_initials(name: str) -> tuple[str, str]:
    """Return a name's words marked, and their initials: `Check_AndAlloc` and `caa`."""
    if name.isascii():  # the same result, sooner: this runs for every name of a site
        words = _WORD.findall(name)
        marked = "".join(map(str.capitalize, words))
        return marked, "".join([word[0] for word in words if word.isalnum()]).lower()
    words = split(name)
    return "".join(map(capitalised, words)), "".join([w[0] for w in words if w[0].isalnum()])


def capitalised(word: str) -> str:
    capital = word[0].upper()
    return capital + word[1:] if len(capital) == 1 else word


def spaced(name: str) -> str:
    """Return a name or a title as prose would have it: `getHTTPCode2D` is get HTTP Code 2D."""
    return with_pairs(_BETWEEN_WORDS.sub(" ", name))


def with_pairs(text: str) -> str:
    """Make a word of each character of an unspaced script and the next, so any part is found."""
    if text.isascii():
        return text
    return UNSPACED.sub(lambda run: f" {' '.join(pairs(run[0]))} {run[0][-1]} ", text)


def pairs(run: str) -> list[str]:
    return [run[at : at + 2] for at in range(len(run) - 1)]
