"""The relocatable tarball, which needs only glibc."""

from pathlib import Path

import notices
import tree
from system import MACHINE, output, shared_libraries

LIBRARIES = "lib/frameproof"


def make(out: Path, scratch: Path, fast: bool) -> Path:
    name = f"frameproof-{tree.version()}-linux-{MACHINE}"
    prefix = scratch / name
    tree.stage(prefix)
    bundled = shared_libraries(tree.PROGRAMS)
    for library in bundled:
        tree.copy(library, prefix / LIBRARIES / library.name)
    for library in shared_libraries([tree.CLI]):
        tree.link(prefix / tree.MACRO / LIBRARIES / library.name, prefix / LIBRARIES / library.name)
    for program in tree.programs(prefix):
        # RPATH, unlike RUNPATH, serves the libraries' own needs too, so they stay unmodified.
        output("patchelf", "--force-rpath", "--set-rpath", f"$ORIGIN/../{LIBRARIES}", program)
    tree.write(prefix / notices.PATH, notices.text(notices.compiled_in() | bundled))

    tree.link(prefix / "manual", prefix / tree.SHARE / "docs")

    archive = out / f"{name}.tar.gz"
    compress = f"--use-compress-program=gzip -{1 if fast else 9}"
    anonymous = ["--owner=0", "--group=0", "--numeric-owner", "--sort=name"]
    output("tar", "--create", "--file", archive, compress, *anonymous, name, cwd=scratch)
    return archive
