"""Write small indexes in Doxygen's form, for cases that its real output does not have."""

from hashlib import md5
from html import escape


def anchor(text):
    return "a" + md5(text.encode()).hexdigest()


def entry(name, *links):
    """One line of a shard. Each link is a URL and a label."""
    key = "".join(c if c.isalnum() else f"_{ord(c):02x}" for c in name.lower())
    written = ",".join(f"['{url}',1,'{_escaped(label)}']" for url, label in links)
    return f"['{key}',['{_escaped(name)}',{written}]]"


def member(qualified_name):
    """The entry of a member, on the page of its class or of `lib.h`."""
    scope, _, name = qualified_name.rpartition("::")
    page = "class" + scope.replace("_", "__").replace(":", "_1") if scope else "lib_8h"
    return entry(name, (f"../{page}.html#{anchor(qualified_name)}", scope or "lib.h"))


def compound(qualified_name, kind="class"):
    scope, _, name = qualified_name.rpartition("::")
    page = kind + qualified_name.replace("_", "__").replace(":", "_1")
    return entry(name, (f"../{page}.html", scope))


def shard(*entries):
    return "var searchData=\n[\n  " + ",\n  ".join(entries) + "\n];\n"


def site(folder, **entries_by_category):
    (folder / "search").mkdir(parents=True)
    for category, entries in entries_by_category.items():
        (folder / f"search/{category}_0.js").write_text(shard(*entries), encoding="utf-8")
    return folder


def _escaped(text):
    return escape(text).replace("&#x27;", "&apos;").replace("\xa0", "&#160;")
