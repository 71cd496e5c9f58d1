"""Makes the tarball or the .deb in a folder, or installs under a prefix."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import deb
import tarball
import tree


def install(prefix: Path, scratch: Path) -> None:
    tree.stage(scratch)
    for source in sorted(scratch.rglob("*")):
        target = prefix / source.relative_to(scratch)
        if source.is_dir() and not source.is_symlink():
            target.mkdir(parents=True, exist_ok=True)
        else:
            # A running program can't be overwritten, but it can be replaced.
            target.unlink(missing_ok=True)
            shutil.copy(source, target, follow_symlinks=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="an absolute path")
    parser.add_argument("products", nargs="+", choices=["tarball", "deb", "install"])
    parser.add_argument("--fast", action="store_true", help="compress lightly")
    flags = parser.parse_args()
    os.umask(0o022)
    flags.folder.mkdir(parents=True, exist_ok=True)
    for product in flags.products:
        with tempfile.TemporaryDirectory() as scratch:
            if product == "install":
                install(flags.folder, Path(scratch))
                print(f"installed {flags.folder}/bin/frameproof and frameproofd")
            else:
                make = tarball.make if product == "tarball" else deb.make
                print("wrote", make(flags.folder, Path(scratch), flags.fast))


if __name__ == "__main__":
    try:
        main()
    except (OSError, LookupError, subprocess.CalledProcessError) as error:
        print("package:", error, file=sys.stderr)
        sys.exit(2)
