"""Lays out what every kind of installation holds. Paths to sources are Bazel's runfiles."""

import os
import shutil
from pathlib import Path

import completion
from system import EMULATOR, TOOL_PREFIX, output

CLI = Path("clients/cli/frameproof")
PROGRAMS = [CLI, Path("server/frameproofd")]
SHARE = "share/frameproof"
MACRO = f"{SHARE}/clients/bazel"


def version() -> str:
    return output(*EMULATOR, CLI, "--version")


def programs(prefix: Path) -> list[Path]:
    return [prefix / "bin" / program.name for program in PROGRAMS]


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def copy(source: Path, target: Path, mode: int = 0o644) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
    target.chmod(mode)


def link(path: Path, target: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(os.path.relpath(target, path.parent))


def stage(prefix: Path, zsh_folder: str = "site-functions") -> None:
    for source, program in zip(PROGRAMS, programs(prefix), strict=True):
        copy(source, program, 0o755)
        output(f"{TOOL_PREFIX}strip", program)
        name, commands = program.name, completion.read_commands(program)
        write(prefix / "share/bash-completion/completions" / name, completion.bash(name, commands))
        write(prefix / "share/zsh" / zsh_folder / f"_{name}", completion.zsh(name, commands))
        write(
            prefix / f"share/fish/vendor_completions.d/{name}.fish", completion.fish(name, commands)
        )

    shared = map(Path, Path("packaging/shared_files.txt").read_text().splitlines())
    for file in [*shared, *sorted(Path("docs").rglob("*.md"))]:
        copy(file, prefix / SHARE / file, 0o755 if os.access(file, os.X_OK) else 0o644)
    link(prefix / "share/doc/frameproof/manual", prefix / SHARE / "docs")

    # These make share/frameproof a Bazel repository.
    write(prefix / SHARE / "WORKSPACE", 'workspace(name = "frameproof")\n')
    write(
        prefix / SHARE / "MODULE.bazel", f'module(name = "frameproof", version = "{version()}")\n'
    )
    copy(Path("packaging/bazel/installed.BUILD"), prefix / MACRO / "BUILD")
    link(prefix / MACRO / "bin/frameproof", prefix / "bin/frameproof")
