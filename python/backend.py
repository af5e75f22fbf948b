"""How pip builds the module (PEP 517): make builds the C library, and a wheel is a zip of that and
python/xqtb. It needs no other package, so it works offline, and with or without build isolation.

Run as a program from the root, it packs a library that is already built:

    python3 python/backend.py LIBRARY PLATFORM_TAG FOLDER [LICENCE...]
"""

import base64
import hashlib
import io
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import zipfile
from collections.abc import Sequence
from pathlib import Path

VERSION = re.findall(r'#define XQTB_VERSION "(.*)"', Path("probe/xqtb.h").read_text("utf-8"))[0]
NAME = f"xqtb-{VERSION}"
METADATA = f"""\
Metadata-Version: 2.2
Name: xqtb
Version: {VERSION}
Summary: Probes xiangqi endgame tablebases
License: MIT
Requires-Python: >=3.9
Classifier: Typing :: Typed
Description-Content-Type: text/markdown

{Path("docs/python.md").read_text("utf-8")}""".encode()
PLATFORM = re.sub(r"\W", "_", sysconfig.get_platform())
SOURCES = """LICENSE Makefile pyproject.toml docs/python.md packaging python
    platform board index probe""".split()


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
    return f"{name},sha256={digest.decode()},{len(content)}\n"


def is_source(name: str) -> bool:
    """An editable install leaves its library among the module's files."""
    return "__pycache__" not in name and not name.endswith(".so")


def module_files(library: str) -> dict[str, bytes]:
    module = [path for path in sorted(Path("python/xqtb").iterdir()) if is_source(path.name)]
    return {f"xqtb/{path.name}": path.read_bytes() for path in [*module, Path(library)]}


def write_wheel(
    files: dict[str, bytes], platform: str, folder: str, licences: Sequence[str] = ()
) -> str:
    """The module calls the library through ctypes, so one wheel serves every Python."""
    tag, info = f"py3-none-{platform}", f"{NAME}.dist-info"
    for path in map(Path, ["LICENSE", *licences]):
        files[f"{info}/{path.name}"] = path.read_bytes()
    files[f"{info}/METADATA"] = METADATA
    files[f"{info}/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: xqtb\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    )
    record = "".join(record_line(*file) for file in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()
    with zipfile.ZipFile(Path(folder, f"{NAME}-{tag}.whl"), "w") as wheel:
        for name, content in files.items():
            wheel.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return f"{NAME}-{tag}.whl"


def build_library() -> str:
    if sys.platform != "linux":
        sys.exit("xqtb builds on Linux. For Windows, install the wheel that is in its zip.")
    shutil.rmtree("build/python", ignore_errors=True)  # make would keep what other CFLAGS built
    make = ["make", "-s", f"-j{os.cpu_count() or 1}", "BUILD=build/python", "library"]
    try:
        subprocess.run(make, env={"CFLAGS": "-O2", **os.environ}, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"{error}\nThe build needs gcc, make, libzstd-dev and libxxhash-dev.")
    return "build/python/libxqtb.so"


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    return write_wheel(module_files(build_library()), PLATFORM, wheel_directory)


def build_editable(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    """PEP 660. The library goes beside the module's source, which a folder of its own links to,
    so that this file does not become importable too."""
    library = Path(shutil.copy(build_library(), "python/xqtb/libxqtb.so.new"))
    library.replace(library.with_suffix(""))  # a running Python keeps the one that it has loaded
    folder = Path("build/editable").resolve()
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    (folder / "xqtb").symlink_to(Path("python/xqtb").resolve())
    return write_wheel({"xqtb.pth": os.fsencode(folder) + b"\n"}, PLATFORM, wheel_directory)


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    with tarfile.open(Path(sdist_directory, f"{NAME}.tar.gz"), "w:gz") as archive:
        for source in SOURCES:
            archive.add(
                source,
                f"{NAME}/{source}",
                filter=lambda entry: entry if is_source(entry.name) else None,
            )
        description = tarfile.TarInfo(f"{NAME}/PKG-INFO")
        description.size = len(METADATA)
        archive.addfile(description, io.BytesIO(METADATA))
    return f"{NAME}.tar.gz"


if __name__ == "__main__":
    write_wheel(module_files(sys.argv[1]), sys.argv[2], sys.argv[3], sys.argv[4:])
