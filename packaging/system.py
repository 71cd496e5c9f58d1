"""Asks the build machine about its programs and packages."""

import os
import platform
import subprocess
from collections.abc import Iterable
from pathlib import Path

# Where the arm64 packages are unpacked, if the programs were built for that on another machine.
ROOT = Path(os.environ.get("FRAMEPROOF_SYSROOT", "/"))
IS_CROSS = Path("/") != ROOT
MACHINE = "aarch64" if IS_CROSS else platform.machine()
EMULATOR = ["qemu-aarch64", "-L", str(ROOT)] if IS_CROSS else []
TOOL_PREFIX = "aarch64-linux-gnu-" if IS_CROSS else ""
CROSS_SETTINGS = {"DPKG_ADMINDIR": f"{ROOT}/var/lib/dpkg", "DEB_HOST_ARCH": "arm64"}


def output(*command: str | Path, cwd: Path | None = None) -> str:
    environment = os.environ | {"LC_ALL": "C"} | (CROSS_SETTINGS if IS_CROSS else {})
    return subprocess.check_output(command, text=True, cwd=cwd, env=environment).strip()


def architecture() -> str:
    return "arm64" if IS_CROSS else output("dpkg", "--print-architecture")


def library_folders() -> list[Path]:
    return [ROOT / top / f"{MACHINE}-linux-gnu" for top in ("lib", "usr/lib")]


def archive(name: str) -> Path:
    """Where a static library is."""
    folders = [*library_folders(), *ROOT.glob(f"usr/lib/gcc/{MACHINE}-linux-gnu/*")]
    return max(folder / name for folder in folders if (folder / name).exists())


def owners(files: Iterable[Path]) -> set[str]:
    """The Debian packages that installed these files."""
    # dpkg knows some files of /usr/lib by their names in /lib.
    patterns = {"*/" + str(file.resolve().relative_to(ROOT)).removeprefix("usr/") for file in files}
    lines = output("dpkg-query", "--search", *patterns).splitlines()
    return {line.split(": ")[0] for line in lines if not line.startswith("diversion ")}


def shared_libraries(programs: Iterable[Path]) -> set[Path]:
    """All that the programs load, apart from glibc."""
    found = set()
    lister = [*EMULATOR, str(ROOT / "lib/ld-linux-aarch64.so.1"), "--list"] if IS_CROSS else ["ldd"]
    for line in (line for program in programs for line in output(*lister, program).splitlines()):
        if "not found" in line:
            raise LookupError(line.strip())
        if " => " in line:
            found.add(ROOT / line.split()[2].removeprefix(str(ROOT)).lstrip("/"))
    glibc = {
        Path(path).name
        for path in output("dpkg-query", "--listfiles", f"libc6:{architecture()}").splitlines()
    }
    return {library for library in found if library.name not in glibc}
