"""The large real site: OpenCV's docs, from Debian's package."""

import gzip
import shutil
import subprocess
from pathlib import Path

_HTML = "usr/share/doc/opencv-doc/opencv4/html"


def fetch(work: Path) -> Path:
    """Unpack the package under `work`, unless that is done, and return its HTML folder."""
    html = work / "opencv" / _HTML
    if not html.is_dir():
        if not shutil.which("apt-get"):
            raise SystemExit("Unpack Debian's opencv-doc, and name its HTML folder with --opencv.")
        subprocess.run(["apt-get", "download", "opencv-doc"], cwd=work, check=True)
        for package in work.glob("opencv-doc*.deb"):
            subprocess.run(["dpkg", "-x", package, work / "opencv"], check=True)
            package.unlink()
    return html


def tagfile(html: Path, work: Path) -> Path:
    plain = work / "opencv.tag"
    plain.write_bytes(gzip.decompress((html / "opencv.tag.gz").read_bytes()))
    return plain
