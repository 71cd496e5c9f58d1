"""The Debian package, which uses the system's shared libraries."""

import hashlib
from pathlib import Path

import notices
import tree
from system import IS_CROSS, architecture, library_folders, output

SOURCES = Path("packaging/debian")
SETTINGS = "etc/default/frameproofd"


def depends(programs: list[Path], scratch: Path) -> str:
    # dpkg-shlibdeps runs only in a source package.
    tree.write(scratch / "debian/control", "")
    folders = [f"-l{folder}" for folder in library_folders() if IS_CROSS]
    found = output("dpkg-shlibdeps", "-O", "--warnings=1", *folders, *programs, cwd=scratch)
    return found.removeprefix("shlibs:Depends=")


def make(out: Path, scratch: Path, fast: bool) -> Path:
    root = scratch / "root"
    (root / "DEBIAN").mkdir(parents=True)
    tree.stage(root / "usr", zsh_folder="vendor-completions")
    tree.write(root / "usr" / notices.PATH, notices.text(notices.compiled_in()))
    tree.copy(SOURCES / "frameproofd.service", root / "lib/systemd/system/frameproofd.service")
    files = sorted(path for path in root.rglob("*") if path.is_file() and not path.is_symlink())
    # It may hold tokens.
    tree.copy(SOURCES / "frameproofd.default", root / SETTINGS, 0o600)

    version = tree.version()
    control = (
        (SOURCES / "control")
        .read_text()
        .format(
            version=version,
            architecture=architecture(),
            kibibytes=sum(file.stat().st_size // 1024 + 1 for file in files),
            depends=depends(tree.programs(root / "usr"), scratch),
        )
    )
    sums = [f"{hashlib.md5(f.read_bytes()).hexdigest()}  {f.relative_to(root)}\n" for f in files]
    tree.write(root / "DEBIAN/control", control)
    tree.write(root / "DEBIAN/md5sums", "".join(sums))
    tree.write(root / "DEBIAN/conffiles", f"/{SETTINGS}\n")
    for script in ("postinst", "prerm", "postrm"):
        tree.copy(SOURCES / f"{script}.sh", root / "DEBIAN" / script, 0o755)

    package = out / f"frameproof_{version}_{architecture()}.deb"
    output("dpkg-deb", "--root-owner-group", "-Znone" if fast else "-Zxz", "--build", root, package)
    return package
