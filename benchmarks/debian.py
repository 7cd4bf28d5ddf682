"""Real sites, from Debian's packages."""

import shutil
import subprocess
from pathlib import Path

_SITES = {  # the package, and its HTML folder under usr/share/doc
    "opencv": ("opencv-doc", "opencv-doc/opencv4/html"),
    "sfml": ("libsfml-doc", "libsfml-dev/html"),
    "glfw": ("libglfw3-doc", "libglfw3-dev/html"),
}
_DOXYFILE = """
    INPUT = usr/include
    RECURSIVE = YES
    STRIP_FROM_PATH = usr/include
    STRIP_FROM_INC_PATH = usr/include
    GENERATE_LATEX = NO
    HAVE_DOT = NO
"""


def fetch(work: Path, site: str) -> Path:
    """Return the HTML folder of a site that Debian ships."""
    package, folder = _SITES[site]
    return _unpacked(package, work / site) / "usr/share/doc" / folder


def geos(work: Path) -> Path:
    """Return the HTML that Doxygen makes of GEOS's headers. Unlike OpenCV's, it has listings."""
    folder = _unpacked("libgeos++-dev", work / "geos")
    if not (folder / "html/index.html").exists():
        if not shutil.which("doxygen"):
            raise SystemExit("Install Doxygen, which makes the site with listings.")
        doxyfile = _DOXYFILE.encode()
        subprocess.run(
            ["doxygen", "-"], input=doxyfile, cwd=folder, check=True, capture_output=True
        )
    return folder / "html"


def _unpacked(package: str, folder: Path) -> Path:
    if not (folder / "usr").is_dir():
        if not shutil.which("apt-get"):
            raise SystemExit(f"Unpack Debian's {package} into {folder}.")
        subprocess.run(["apt-get", "download", package], cwd=folder.parent, check=True)
        for archive in folder.parent.glob(f"{package}_*.deb"):
            subprocess.run(["dpkg", "-x", archive, folder], check=True)
            archive.unlink()
    return folder
