# Generated from `PROGRAM --help`.

function __PROGRAM_after
  switch $argv[1]
    # TABLE
    case '*'; return 1
  end
end

function __PROGRAM_offers
  set -l command PROGRAM
  set -l words (commandline -opc)
  for word in $words[2..]
    __PROGRAM_after "$command $word -" >/dev/null; and set command "$command $word"
  end
  if string match -q -- '-*' (commandline -ct)
    __PROGRAM_after "$command -"
  else
    __PROGRAM_after "$command $words[-1]"; or __PROGRAM_after $command
  end
end

complete -c PROGRAM -n '__PROGRAM_offers >/dev/null' -f -a '(__PROGRAM_offers)'
