"""Asks the build machine about its programs and packages."""

import os
import subprocess
from collections.abc import Iterable
from pathlib import Path


def output(*command: str | Path, cwd: Path | None = None) -> str:
    environment = os.environ | {"LC_ALL": "C"}
    return subprocess.check_output(command, text=True, cwd=cwd, env=environment).strip()


def owners(files: Iterable[Path]) -> set[str]:
    """The Debian packages that installed these files."""
    # dpkg knows some files of /usr/lib by their names in /lib.
    patterns = {"*" + str(file.resolve()).removeprefix("/usr") for file in files}
    lines = output("dpkg-query", "--search", *patterns).splitlines()
    return {line.split(": ")[0] for line in lines}


def shared_libraries(programs: Iterable[Path]) -> set[Path]:
    """All that the programs load, apart from glibc."""
    found = set()
    for line in output("ldd", *programs).splitlines():
        if "not found" in line:
            raise LookupError(line.strip())
        if " => " in line:
            found.add(Path(line.split()[2]))
    glibc = {Path(path).name for path in output("dpkg-query", "--listfiles", "libc6").splitlines()}
    return {library for library in found if library.name not in glibc}
