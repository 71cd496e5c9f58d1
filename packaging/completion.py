"""Derives shell completion from a program's --help."""

import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path

from system import EMULATOR, output

TEMPLATES = Path("packaging/completion")


@dataclass
class Command:
    subcommands: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    # The flags that take one of a few words.
    choices: dict[str, list[str]] = field(default_factory=dict)


def read_commands(program: Path, *words: str) -> dict[str, Command]:
    """Every command at or below `words`, by its whole name, such as "frameproof font info"."""
    command = Command()
    heading = ""
    for line in output(*EMULATOR, program, *words, "--help").splitlines():
        if not line.startswith(" "):
            heading = line
        elif option := re.match(r"  (-[-\w,]+)(?: \S*\{(\S+)\})?", line):
            for flag in option[1].split(","):
                command.flags.append(flag)
                if option[2]:
                    command.choices[flag] = option[2].split(",")
        elif heading == "Subcommands:" and (subcommand := re.match(r"  (\w[-\w]*)", line)):
            command.subcommands.append(subcommand[1])
    name = " ".join([program.name, *words])
    if "--help" not in command.flags:
        raise LookupError(f"can't find the flags in `{name} --help`")
    commands = {name: command}
    for word in command.subcommands:
        commands |= read_commands(program, *words, word)
    return commands


def _script(shell: str, name: str, commands: dict[str, Command], row: str) -> str:
    """Fills a shell's template with a table: what may follow each command, dash or flag."""
    table = {}
    for path, command in commands.items():
        table[path] = command.subcommands
        table[f"{path} -"] = command.flags
        table |= {f"{path} {flag}": words for flag, words in command.choices.items()}
    rows = [
        row.format(shlex.quote(key), shlex.join(words)) for key, words in table.items() if words
    ]
    template = (TEMPLATES / f"template.{shell}").read_text()
    return template.replace("PROGRAM", name).replace("    # TABLE", "\n".join(rows))


def bash(name: str, commands: dict[str, Command]) -> str:
    return _script("bash", name, commands, "    {}) printf '%s\\n' {} ;;")


def zsh(name: str, commands: dict[str, Command]) -> str:
    return _script("zsh", name, commands, "    {}) print -l -- {} ;;")


def fish(name: str, commands: dict[str, Command]) -> str:
    return _script("fish", name, commands, "    case {}; printf '%s\\n' {}")
