"""Describe what the installed doxydb promises to programs, using only its public names.

    python -m tests.support.interface > tests/recorded/interface-VERSION.json

Run that at each release. Every later version is then tested against the record.
"""

import dataclasses
import inspect
import json
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import httpx

import doxydb
from tests.support.commands import COMMANDS, run, served
from tests.support.needs import ROOT

FORMAT_1, FORMAT_2, FORMAT_3 = (ROOT / f"tests/recorded/format-{n}.db" for n in (1, 2, 3))
_RELEASES = "--old-site Kettle@1.0 --new-site Kettle@2.0"
_COMMANDS = [
    "sites DB --json",
    "search DB kettle::Kettle::fill --json --limit 1",
    "search DB whistling --text --json --limit 1",
    "search DB Urn --kind class --site Kettle@1.0 --json",
    "search DB qqqqq --json",
    "show DB kettle::Kettle::fill --json",
    "show DB kettle::TimedKettle --json",
    "show DB KETTLE_MAX_FILL --site Kettle@2.0 --json",
    f"diff DB DB {_RELEASES} --format json",
    f"diff DB DB {_RELEASES} --format json --fail-on removed",
    f"diff DB DB {_RELEASES} --format json --fail-on removed --exclude *::whistle",
    f"diff DB DB {_RELEASES} --format json --fail-on changed --exclude *::whistle",
]
_NEEDING_FORMAT_3 = [
    "search DB add some water --site Kettle@2.0 --json --limit 1",
    "search DB --takes Brew --site Kettle@2.0 --json --limit 1",
    "show DB kettle::Kettle::boil --site Kettle@2.0 --json",
    "history DB kettle::Kettle::whistle --json",
    "coverage DB --site Kettle@2.0 --json --fail-under 100",
    "sql DB subclasses -p base kettle::Kettle --json",
    f"diff DB DB {_RELEASES} --format json --fail-on breaking",
    f"diff DB DB {_RELEASES} --format json --fail-on version",
]
_ROUTES = [
    "search?q=boil&site=Kettle@2.0&kind=function&limit=5",
    "search?q=whistling&text=1",
    "search.json?q=kettle::Urn::pour&site=Kettle@1.0&limit=1",
    "go/kettle::Urn",
    "go/kettle::Kettle::whistle",
    "go/kettle::Urn?site=Kettle@1.0&kind=class",
    "go/qqqqq",
    "symbol/kettle::Kettle::fill",
    "scope/kettle::Kettle",
    "site/Kettle@2.0",
    "diff?old=Kettle@1.0&new=Kettle@2.0",
]
_ROUTES_NEEDING_FORMAT_3 = [
    "header/kettle.h?site=Kettle@2.0",
    "search.json?q=boil&text=0&site=Kettle@2.0&limit=1",
    "search.json?takes=Brew&site=Kettle@2.0&limit=1",
]


def functions():
    """How each argument is passed and its default, with the place of a positional one."""
    return {
        name: {
            each.name: [
                each.kind.name,
                None if each.kind == each.KEYWORD_ONLY else place,
                "required" if each.default is each.empty else repr(each.default),
            ]
            for place, each in enumerate(inspect.signature(value).parameters.values())
        }
        for name, value in _public(inspect.isfunction)
    }


def classes():
    """The attributes of each result, and the ancestors of each error."""

    def names(class_):
        if issubclass(class_, Exception):
            return [base.__name__ for base in class_.__mro__]
        return [field.name for field in dataclasses.fields(class_)] + dir(class_)

    return {
        name: dict.fromkeys(sorted(each for each in names(value) if each[0] != "_"), True)
        for name, value in _public(inspect.isclass)
    }


def flags():
    """The arguments of each command by place, and its options by each of their spellings."""

    def described(command):
        for place, each in enumerate(command.params):
            is_option = each.param_type_name == "option"
            for name in each.opts + each.secondary_opts if is_option else [f"argument {place}"]:
                choices = dict.fromkeys(getattr(each.type, "choices", ()), True)
                repeats = each.multiple or each.nargs < 0
                yield name, {"choices": choices, "flag": is_option and each.is_flag, "*": repeats}

    return {name: dict(described(command)) for name, command in COMMANDS.items()}


def columns(db):
    """The place and type of each column that is for outside use."""
    sql = """
        SELECT m.name, c.name, c.cid, c.type FROM sqlite_master AS m, pragma_table_info(m.name) AS c
        WHERE m.name NOT GLOB 'search_*' AND m.name NOT GLOB '*_fts_*'
    """
    with closing(sqlite3.connect(db)) as connection:
        return {f"{table}.{name}": rest for table, name, *rest in connection.execute(sql)}


def answers(db, lines=_COMMANDS):
    """The exit status and the JSON of commands, for the example's two releases."""
    results = {
        line: run(*(db if word == "DB" else word for word in line.split())) for line in lines
    }
    return {line: [each.exit_code, json.loads(each.stdout)] for line, each in results.items()}


def routes(db, paths=_ROUTES):
    """The status of each route, where it leads, and its JSON."""
    with served(db) as address, httpx.Client(base_url=f"{address}/-/doxydb/{db.stem}") as client:
        replies = {route: client.get(route) for route in paths}
    return {
        route: [reply.status_code, reply.headers.get("location"), ".json" in route and reply.json()]
        for route, reply in replies.items()
    }


def on_format_3(db):
    """The same for what takes listings and prose, and the columns of each recipe."""
    listed = json.loads(run("sql", db, "--json").stdout)
    recipes = {
        each["recipe"]: doxydb.sql(
            db, each["recipe"], param=dict.fromkeys(each["parameters"].split(), "Kettle@2.0")
        ).columns
        for each in listed
    }
    return {
        "answers": answers(db, _NEEDING_FORMAT_3),
        "routes": routes(db, _ROUTES_NEEDING_FORMAT_3),
        "recipes": {
            name: {c: place for place, c in enumerate(own)} for name, own in recipes.items()
        },
    }


def _public(is_wanted):
    values = {name: getattr(doxydb, name) for name in doxydb.__all__}
    return [(name, value) for name, value in values.items() if is_wanted(value)]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        old, new = Path(shutil.copy(FORMAT_1, scratch)), Path(scratch, "new.db")
        doxydb.convert(new, ROOT / "examples/kettle/2.0/html")
        parts = {part.__name__: part() for part in (functions, classes, flags)}
        parts |= {"columns": columns(new), "answers": answers(old), "routes": routes(old)}
        parts["on_format_3"] = on_format_3(Path(shutil.copy(FORMAT_3, scratch)))
    json.dump(parts, sys.stdout, indent=1)
    print()
