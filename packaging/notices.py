"""Gathers the licence notices of others' code in a package, from the build machine."""

import json
import re
from pathlib import Path

from system import ROOT, archive, output, owners

PATH = "share/doc/frameproof/copyright"
COMMON_LICENCES = Path("/usr/share/common-licenses")

# A header of each library that has nothing to link.
HEADERS = {"cli11": "CLI/CLI.hpp", "hwy": "hwy/highway.h", "json": "nlohmann/json.hpp"}

PREFACE = """\
Third-party notices

Frameproof has no licence of its own yet. These notices cover the code of others that is compiled
into its programs or carried beside them. `apt-get source NAME=VERSION` gets the source of each
Debian package named here.

This software is based in part on the work of the FreeType Team.
"""


def compiled_in() -> set[Path]:
    """A system file of each library whose code is inside the programs."""
    libraries = json.loads(Path("packaging/linked_libraries.json").read_text())
    files = set()
    # The C++ library is shared, but its templates are compiled in.
    archives = {"libstdc++.a"}
    for name, options in libraries.items():
        archives |= {option.removeprefix("-l:") for option in options if option.startswith("-l:")}
        if not any(option.startswith("-l") for option in options):
            if name not in HEADERS:
                raise LookupError(f"{name} links nothing; add it to HEADERS in {__file__}")
            files.add(ROOT / "usr/include" / HEADERS[name])
    return files | set(map(archive, archives))


def debian_notices(files: set[Path]) -> dict[str, str]:
    fields = "${Package} ${source:Package}=${source:Version}\n"
    notices = {}
    for line in output("dpkg-query", "--show", "--showformat", fields, *owners(files)).splitlines():
        package, source = line.split()
        folder = ROOT / "usr/share/doc" / package
        texts = [folder / "copyright", *folder.glob("NOTICE")]
        notices[f"Debian: {source}"] = "\n".join(text.read_text("utf-8") for text in texts)
    return notices


def npm_notices() -> dict[str, str]:
    """The dashboard's `dependencies`, and theirs, are bundled into the programs."""
    modules = Path("external/node/in_package").resolve().with_name("node_modules")
    notices = {}
    for path, package in json.loads((modules / ".package-lock.json").read_text())[
        "packages"
    ].items():
        if package.get("dev"):
            continue
        name = path.removeprefix("node_modules/")
        texts = [
            file.read_text("utf-8")
            for file in sorted((modules / name).iterdir())
            if re.match("licen[cs]e|copying|notice", file.name, re.IGNORECASE)
        ]
        if not texts:
            raise LookupError(f"the npm package {name} has no licence file to copy")
        notices[f"npm: {name}@{package['version']}"] = "\n".join(texts)
    return notices


def text(files: set[Path]) -> str:
    notices = dict(sorted((debian_notices(files) | npm_notices()).items()))
    # Debian's notices only point to the commonest licences, which another system may lack.
    cited = "".join(notices.values())
    for licence in sorted(COMMON_LICENCES.iterdir()):
        if re.search(rf"common-licenses/{re.escape(licence.name)}(?![-\w]|\.\d)", cited):
            notices[str(licence)] = licence.read_text("utf-8")
    return PREFACE + "".join(f"\n\n======== {title}\n\n{body}" for title, body in notices.items())
