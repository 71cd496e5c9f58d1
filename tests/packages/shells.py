"""Asks each shell what it would offer at the end of a line, with a prefix's completion."""

import os
import subprocess

BASH = """
read -ra COMP_WORDS <<<"$2"
[[ $2 != *' ' ]] || COMP_WORDS+=('')
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
source "$1/bash-completion/completions/${COMP_WORDS[0]}"
[[ $(complete -p "${COMP_WORDS[0]}") =~ -F\\ ([^ ]+) ]] && "${BASH_REMATCH[1]}"
printf '%s\\n' "${COMPREPLY[@]}"
"""

# zsh completes only at a terminal. It is told to put every match on the line, and to print it.
ZSH = """
zmodload zsh/zpty
zpty shell zsh -fi
zpty -w shell "fpath=(${(q)1}/zsh/* \\${(M)fpath:#*/Completion(|/Base|/Unix)}); autoload compinit; compinit -uD"
zpty -w shell 'all() { _main_complete; compstate[insert]=all }; zle -C all complete-word all; bindkey ^I all'
zpty -w shell "$2"$'\\t\\C-aprint -r -- BEG""IN \\C-e E""ND'
zpty -r shell line '*BEGIN*END*'
zpty -d shell
typed=(${=:-${2}x}) completed=(${=${${line##*BEGIN}%END*}})
print -l -- ${completed[$#typed,-1]}
"""

FISH = 'set fish_complete_path $argv[1]/fish/vendor_completions.d; complete -C "$argv[2]"'

COMMANDS = {
    "bash": ["bash", "-c", BASH, "bash"],
    "zsh": ["zsh", "-fc", ZSH, "zsh"],
    "fish": ["fish", "--no-config", "-c", FISH],
}


def offers(shell, prefix, line):
    environment = os.environ | {"PATH": f"{prefix}/bin:{os.environ['PATH']}", "TERM": "dumb"}
    printed = subprocess.check_output(
        [*COMMANDS[shell], prefix / "share", line], text=True, env=environment, timeout=60
    )
    return set(printed.split())
