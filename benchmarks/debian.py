"""Real sites, from Debian's packages of documentation."""

import shutil
import subprocess
from pathlib import Path

_SITES = {  # the package, and its HTML folder under usr/share/doc
    "opencv": ("opencv-doc", "opencv-doc/opencv4/html"),
    "sfml": ("libsfml-doc", "libsfml-dev/html"),
    "glfw": ("libglfw3-doc", "libglfw3-dev/html"),
}


def fetch(work: Path, site: str) -> Path:
    """Unpack a site's package under `work`, unless that is done, and return its HTML folder."""
    package, folder = _SITES[site]
    html = work / site / "usr/share/doc" / folder
    if not html.is_dir():
        if not shutil.which("apt-get"):
            raise SystemExit(f"Unpack Debian's {package} into {work / site}.")
        subprocess.run(["apt-get", "download", package], cwd=work, check=True)
        for archive in work.glob(f"{package}_*.deb"):
            subprocess.run(["dpkg", "-x", archive, work / site], check=True)
            archive.unlink()
    return html
