"""The kinds of symbols."""

CLASS_KINDS = ("class", "struct", "union", "interface", "protocol", "category", "exception")
CLASS_LIKE_KINDS = (*CLASS_KINDS, "enum")  # a Java enum has a page, as a class does
CODE_KINDS = (*CLASS_LIKE_KINDS, "namespace")  # the scopes of code that have a page
TITLE_KINDS = ("group", "page", "section", "example")
# In the order that listings use. "member" stands for a kind that the input does not state.
KINDS = (
    "namespace",
    "module",
    *CLASS_KINDS,
    "concept",
    "enum",
    "enumvalue",
    "typedef",
    "sequence",
    "dictionary",
    "function",
    "variable",
    "property",
    "event",
    "friend",
    "macro",
    "member",
    "file",
    *TITLE_KINDS,
)

# Doxygen's search categories, and the kind that each one states.
CATEGORY_KINDS = {
    "all": None,
    "classes": "class",
    "interfaces": "interface",
    "structs": "struct",
    "exceptions": "exception",
    "namespaces": "namespace",
    "concepts": "concept",
    "modules": "module",
    "files": "file",
    "functions": "function",
    "variables": "variable",
    "typedefs": "typedef",
    "sequences": "sequence",
    "dictionaries": "dictionary",
    "enums": "enum",
    "enumvalues": "enumvalue",
    "properties": "property",
    "events": "event",
    "related": "friend",
    "defines": "macro",
    "groups": "group",
    "pages": "page",
}
