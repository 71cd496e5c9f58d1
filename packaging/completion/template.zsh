#compdef PROGRAM
# Generated from `PROGRAM --help`.

_PROGRAM_after() {
  case $1 in
    # TABLE
    *) return 1 ;;
  esac
}

local command=PROGRAM word
local -a offers
for word in ${words[2,CURRENT-1]}; do
  _PROGRAM_after "$command $word -" >/dev/null && command+=" $word"
done
if [[ $PREFIX == -* ]]; then
  offers=($(_PROGRAM_after "$command -"))
else
  offers=($(_PROGRAM_after "$command ${words[CURRENT-1]}" || _PROGRAM_after "$command"))
fi
compadd -a offers || _files
