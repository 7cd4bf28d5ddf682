"""Run a real Doxygen on the sources in tests/specimen, in each of many set-ups."""

import subprocess
from pathlib import Path

SPECIMEN = Path(__file__).parents[1] / "specimen"

_COMMON = [
    "PROJECT_NAME=Pond",
    "PROJECT_NUMBER=2.5",
    "RECURSIVE=YES",
    "QUIET=YES",
    "HAVE_DOT=NO",
    "GENERATE_LATEX=NO",
    "GENERATE_XML=YES",
    "XML_PROGRAMLISTING=NO",
    "VERBATIM_HEADERS=NO",
    "CASE_SENSE_NAMES=YES",
    "EXTRACT_STATIC=YES",
    "FILE_PATTERNS=*.h *.c *.cpp *.cppm *.dox *.md *.java *.py *.cs *.php *.f90 *.ice",
]
_WEIR = ("STRIP_FROM_INC_PATH=.", "USE_MATHJAX=YES")
_RIVER = "TAGFILES={dep}"

# Each set-up's source folder and settings. "dep" precedes those that use its tag file.
SETUPS = {
    "cpp": ("cpp", "GENERATE_TREEVIEW=YES"),
    "briefs": ("cpp", "JAVADOC_AUTOBRIEF=YES"),
    "extractall": ("cpp", "EXTRACT_ALL=YES", "EXTRACT_PRIVATE=YES", "EXTRACT_ANON_NSPACES=YES"),
    "subdirs": ("cpp", "CREATE_SUBDIRS=YES"),
    "shortnames": ("cpp", "SHORT_NAMES=YES"),
    "nocase": ("cpp", "CASE_SENSE_NAMES=NO"),
    "xhtml": ("cpp", "HTML_FILE_EXTENSION=.xhtml"),
    "hidescope": ("cpp", "HIDE_SCOPE_NAMES=YES"),
    "german": ("cpp", "OUTPUT_LANGUAGE=German"),
    "unicode": ("cpp", "ALLOW_UNICODE_NAMES=YES"),
    "separate": ("cpp", "SEPARATE_MEMBER_PAGES=YES"),
    "inherited": ("cpp", "INLINE_INHERITED_MEMB=YES"),
    "inlined": ("cpp", "INLINE_SIMPLE_STRUCTS=YES", "INLINE_GROUPED_CLASSES=YES"),
    "hidefriends": ("cpp", "HIDE_FRIEND_COMPOUNDS=YES"),
    "server": ("c", "SERVER_BASED_SEARCH=YES"),
    "external": ("c", "SERVER_BASED_SEARCH=YES", "EXTERNAL_SEARCH=YES"),
    "nosearch": ("c", "SEARCHENGINE=NO"),
    "mill": ("mill", "EXTRACT_PRIVATE=YES"),
    "milltext": ("mill", "EXTRACT_PRIVATE=YES", "CLASS_GRAPH=TEXT", "CLASS_DIAGRAMS=NO"),
    "weir": ("weir", *_WEIR),
    "weirall": ("weir", *_WEIR, "EXTRACT_ALL=YES", "SOURCE_BROWSER=YES"),
    "weirphp": ("weir", *_WEIR, "HTML_FILE_EXTENSION=.php", "REPEAT_BRIEF=NO"),
    "weirdot": ("weir", *_WEIR, "HAVE_DOT=YES"),
    "weirgerman": ("weir", *_WEIR, "OUTPUT_LANGUAGE=German", "SEARCHENGINE=NO"),
    "weirinlined": (
        "weir",
        *_WEIR,
        "INLINE_SIMPLE_STRUCTS=YES",
        "INLINE_GROUPED_CLASSES=YES",
        "INLINE_INHERITED_MEMB=YES",
    ),
    "lock": ("lock", "FILE_PATTERNS=*.vhd *.cs *.py"),
    "titles": ("titles",),
    "edge": ("edge", "EXAMPLE_PATH=."),
    "c": ("c", "OPTIMIZE_OUTPUT_FOR_C=YES"),
    "java": ("java", "OPTIMIZE_OUTPUT_JAVA=YES", "EXTRACT_ALL=YES"),
    "python": ("python", "EXTRACT_ALL=YES"),
    "csharp": ("csharp", "EXTRACT_ALL=YES"),
    "php": ("php", "EXTRACT_ALL=YES"),
    "fortran": ("fortran", "OPTIMIZE_FOR_FORTRAN=YES"),
    "objc": ("objc",),
    "slice": ("slice", "OPTIMIZE_OUTPUT_SLICE=YES"),
    "dep": ("dep",),
    "tagged": ("user", f"{_RIVER}=https://example.org/river"),
    "allexternals": (
        "user",
        f"{_RIVER}=https://example.org/river",
        "ALLEXTERNALS=YES",
        "EXT_LINKS_IN_WINDOW=YES",
    ),
    "tagrelative": ("user", f"{_RIVER}=../../dep/html"),
    "tagnowhere": ("user", _RIVER),
}
WITHOUT_INDEX = ("server", "external", "nosearch", "weirgerman")
WITH_XML = ("briefs", "mill", "milltext", "c", "java", "python", "csharp", "php")


def run(sources, out, *settings, binary="doxygen"):
    """Document the folder `sources` into `out`, and return the HTML folder."""
    out.mkdir(parents=True, exist_ok=True)
    places = [f'OUTPUT_DIRECTORY="{out}"', f'GENERATE_TAGFILE="{out}/tags.xml"']
    config = "\n".join([*_COMMON, *places, *settings])
    subprocess.run(
        [binary, "-"], input=config, text=True, cwd=sources, check=True, capture_output=True
    )
    return out / "html"


def build_all(out, binary="doxygen"):
    for name, (folder, *settings) in SETUPS.items():
        settings = [setting.format(dep=out / "dep/tags.xml") for setting in settings]
        run(SPECIMEN / folder, out / name, *settings, binary=binary)
