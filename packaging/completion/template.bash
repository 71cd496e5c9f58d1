# shellcheck shell=bash
# Generated from `PROGRAM --help`.

_PROGRAM_after() {
  case $1 in
    # TABLE
    *) return 1 ;;
  esac
}

_PROGRAM() {
  local command=PROGRAM word offers current=${COMP_WORDS[COMP_CWORD]}
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    _PROGRAM_after "$command $word -" >/dev/null && command+=" $word"
  done
  if [[ $current == -* ]]; then
    offers=$(_PROGRAM_after "$command -")
  else
    offers=$(_PROGRAM_after "$command ${COMP_WORDS[COMP_CWORD - 1]}" || _PROGRAM_after "$command")
  fi
  mapfile -t COMPREPLY < <(compgen -W "$offers" -- "$current")
}

complete -o default -F _PROGRAM PROGRAM
