"""The build backend (PEP 517): make does the building, and this packs what it made.

It needs nothing but Python's own library, so pip can install crosscover without a package index."""

import base64
import hashlib
import io
import os
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path

VERSION = Path("core/version.h").read_text().split('"')[1]
NAME = f"crosscover-{VERSION}"
TAG = "cp310-abi3-" + sysconfig.get_platform().replace("-", "_").replace(".", "_")
WHEEL = f"Wheel-Version: 1.0\nGenerator: crosscover\nRoot-Is-Purelib: false\nTag: {TAG}\n".encode()
METADATA = f"""\
Metadata-Version: 2.1
Name: crosscover
Version: {VERSION}
Summary: Exact covers and puzzles, solved by depth-first search and by Dancing Links, and cross-checked
Requires-Python: >=3.10
Description-Content-Type: text/markdown

""".encode() + Path("README.md").read_bytes()


def run(*command: str) -> None:
    """A command that fails has said why, and a traceback would only bury that."""
    if subprocess.run(command).returncode != 0:
        sys.exit(f"crosscover could not be built: {command[0]} failed")


def build_files() -> dict[str, Path]:
    """Builds the package and the command, and returns each file by its place in the wheel."""
    run("scripts/install-packages", "--check", "build")
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        sys.exit("Please install this, or what your system calls it: python3-dev")
    build = Path(os.environ.get("BUILD", "build"))
    run("make", f"-j{os.cpu_count() or 1}", f"BUILD={build}", f"PYTHON={sys.executable}", "python")
    files = {f"crosscover/{path.name}": path for path in (build / "python/crosscover").iterdir()}
    files |= {f"{NAME}.data/data/share/crosscover/{path}": path for path in Path("cases").rglob("*")}
    files[f"{NAME}.data/scripts/crosscover"] = build / "crosscover"
    return {place: path for place, path in sorted(files.items()) if path.is_file()}


def record_line(place: str, content: bytes) -> str:
    """A file's line in a wheel's RECORD."""
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{place},sha256={digest},{len(content)}\n"


def build_wheel(wheel_directory: str, config_settings: object = None,
                metadata_directory: object = None) -> str:
    """Writes a wheel, and returns its name."""
    files, name, info = build_files(), f"{NAME}-{TAG}.whl", f"{NAME}.dist-info"
    with zipfile.ZipFile(Path(wheel_directory, name), "w", zipfile.ZIP_DEFLATED,
                         strict_timestamps=False) as wheel:
        for place, path in files.items():
            wheel.write(path, place)
        wheel.writestr(f"{info}/METADATA", METADATA)
        wheel.writestr(f"{info}/WHEEL", WHEEL)
        record = "".join(record_line(place, wheel.read(place)) for place in wheel.namelist())
        wheel.writestr(f"{info}/RECORD", f"{record}{info}/RECORD,,\n")
    return name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    """Writes the tarball of `make dist` with the metadata added, and returns its name."""
    name = f"{NAME}.tar.gz"
    with tempfile.TemporaryDirectory() as build:
        run("make", "-s", f"BUILD={build}", "dist")
        with (tarfile.open(Path(build, name)) as source,
              tarfile.open(Path(sdist_directory, name), "w:gz") as sdist):
            for member in source:
                sdist.addfile(member, source.extractfile(member))
            member = tarfile.TarInfo(f"{NAME}/PKG-INFO")
            member.size = len(METADATA)
            sdist.addfile(member, io.BytesIO(METADATA))
    return name
