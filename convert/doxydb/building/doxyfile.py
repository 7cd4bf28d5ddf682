"""A project's settings for Doxygen, changed so that a build is whole, quick and writes no more."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from doxydb.building.programs import ProgramError, run
from doxydb.core.errors import DoxydbError
from doxydb.syntax import languages

_SETTING = re.compile(r"^(\w+)\s*=((?:.*\\\n)*.*)", re.MULTILINE)
_VALUE = re.compile(r'"((?:\\"|[^"])*)"|([^\s"]+)')
_PLACEHOLDER = re.compile(r"@\w+@|\$\{\w+}")
_PATHS = ("INPUT", "INCLUDE_PATH", "EXCLUDE", "STRIP_FROM_INC_PATH")
_ON = """GENERATE_HTML VERBATIM_HEADERS EXTRACT_ALL EXTRACT_STATIC SEARCHENGINE SHOW_FILES
    SHOW_NAMESPACES FULL_PATH_NAMES USE_MATHJAX QUIET"""
_OFF = """GENERATE_LATEX GENERATE_XML GENERATE_RTF GENERATE_MAN GENERATE_DOCBOOK GENERATE_PERLMOD
    GENERATE_AUTOGEN_DEF GENERATE_SQLITE3 GENERATE_HTMLHELP GENERATE_QHP GENERATE_DOCSET
    GENERATE_ECLIPSEHELP GENERATE_TREEVIEW HAVE_DOT CLASS_DIAGRAMS SOURCE_BROWSER INLINE_SOURCES
    REFERENCED_BY_RELATION REFERENCES_RELATION SOURCE_TOOLTIPS USE_HTAGS CLANG_ASSISTED_PARSING
    SERVER_BASED_SEARCH EXTERNAL_SEARCH HIDE_UNDOC_MEMBERS HIDE_UNDOC_CLASSES CREATE_SUBDIRS
    SHORT_NAMES SEPARATE_MEMBER_PAGES INLINE_INHERITED_MEMB WARNINGS WARN_AS_ERROR"""
_EMPTY = """GENERATE_TAGFILE TAGFILES WARN_LOGFILE HTML_HEADER HTML_FOOTER HTML_STYLESHEET
    HTML_EXTRA_STYLESHEET HTML_EXTRA_FILES LAYOUT_FILE PROJECT_LOGO PROJECT_ICON CITE_BIB_FILES
    EXAMPLE_PATH IMAGE_PATH USE_MDFILE_AS_MAINPAGE FILE_VERSION_FILTER PLANTUML_JAR_PATH
    MATHJAX_CODEFILE FORMULA_MACROFILE"""
_OVERRIDES = {
    **dict.fromkeys(_ON.split(), "YES"),
    **dict.fromkeys(_OFF.split(), "NO"),
    **dict.fromkeys(_EMPTY.split(), ""),
    "HTML_OUTPUT": "html",
    "HTML_FILE_EXTENSION": ".html",
    "CLASS_GRAPH": "TEXT",
    "OUTPUT_LANGUAGE": "English",
}


class Doxyfile(NamedTuple):
    settings: dict[str, str]  # those that differ from Doxygen's defaults, as written
    folder: Path  # that Doxygen runs in, and that relative paths start from

    def values(self, name: str) -> list[str]:
        text = self.settings.get(name, "").replace("\\\n", " ")
        return [quoted or bare for quoted, bare in _VALUE.findall(text)]

    def paths(self, name: str) -> list[Path]:
        stated = self.values(name) or ["."] * (name == "INPUT")
        return [(self.folder / value).resolve() for value in stated]

    def build(self, root: Path, copy: Path, out: Path, inputs: Sequence[Path]) -> Path:
        """Document the `copy` of the repository at `root`, and return the HTML folder."""

        def copied(paths: Sequence[Path]) -> str:
            moved = (
                copy / one.relative_to(root) if one.is_relative_to(root) else one for one in paths
            )
            return " ".join(map(_quoted, moved))

        settings = self.settings | _OVERRIDES | {name: copied(self.paths(name)) for name in _PATHS}
        # A pattern is held against a whole path, and must not match the copy's own.
        patterns = (
            copy.as_posix() * one.startswith(("*", f"{root.as_posix()}/"))
            + one.removeprefix(root.as_posix())
            for one in self.values("EXCLUDE_PATTERNS")
        )
        settings |= {
            "INPUT": copied(inputs),
            "EXCLUDE_PATTERNS": " ".join(map(_quoted, patterns)),
            "STRIP_FROM_PATH": _quoted(copy),
            "OUTPUT_DIRECTORY": _quoted(out),
        }
        text = "".join(f"{name} = {value}\n" for name, value in settings.items())
        run("doxygen", "-", cwd=self.folder, stdin=text)
        return out / "html"


def for_headers(folder: Path, project: str, files: Sequence[str]) -> Doxyfile:
    """Return settings for a folder that has no Doxyfile. Of C and C++, only headers are read."""
    headers = {name for file in files if languages.is_header(name := file.rpartition("/")[2])}
    extensions = sorted({name.rpartition(".")[2] for name in headers if "." in name})
    patterns = [*(f"*.{one}" for one in extensions), *(name for name in headers if "." not in name)]
    settings = {"PROJECT_NAME": _quoted(project), "RECURSIVE": "YES", "STRIP_FROM_INC_PATH": "."}
    if patterns:
        settings["FILE_PATTERNS"] = " ".join(map(_quoted, patterns))
        settings["EXTENSION_MAPPING"] = " ".join(f"{e}=C++" for e in (*extensions, "no_extension"))
    return Doxyfile(settings, folder)


def read_doxyfile(text: str, folders: Sequence[Path]) -> Doxyfile:
    """Have Doxygen read its settings, in whichever of some folders has most of their INPUT."""
    failure, candidates = None, []
    for folder in dict.fromkeys(folders):
        try:  # an @INCLUDE is relative to the folder too
            settings = _SETTING.findall(run("doxygen", "-x", "-", cwd=folder, stdin=text))
        except ProgramError as error:
            failure = error
            continue
        candidates.append(Doxyfile({name: value.strip() for name, value in settings}, folder))
    if not candidates:
        raise DoxydbError(f"the Doxyfile cannot be read: {failure}; give a folder of headers")
    doxyfile = max(candidates, key=lambda one: sum(map(Path.exists, one.paths("INPUT"))))
    if placeholder := _PLACEHOLDER.search(doxyfile.settings.get("INPUT", "")):
        raise DoxydbError(
            f"the Doxyfile is a template, whose {placeholder[0]} your build fills in; give the "
            "Doxyfile that it generates, or the folder of your headers"
        )
    return doxyfile


def _quoted(value: object) -> str:
    text = value.as_posix() if isinstance(value, Path) else str(value)
    if re.search(r'["\n]|\$\(', text):
        raise DoxydbError(f"Doxygen cannot be given the name {text!r}; rename it")
    return f'"{text}"'
