# Bash completion for occ-remarks. The commands, flags and formats come from the
# command's own help.
# shellcheck shell=bash

_occ_remarks() {
  local program=${COMP_WORDS[0]/#\~/$HOME} command=${COMP_WORDS[1]}
  local word=${COMP_WORDS[COMP_CWORD]} flag=${COMP_WORDS[COMP_CWORD - 1]} choices i
  COMPREPLY=()

  # What follows `run --` is the compiler's.
  for ((i = 2; i < COMP_CWORD; i++)); do
    if [[ ${COMP_WORDS[i]} == -- ]]; then
      if [[ $command == run || $command == keep ]] && ((i + 1 == COMP_CWORD)); then
        mapfile -t COMPREPLY < <(compgen -c -- "$word")
      fi
      return 0
    fi
  done

  # Bash makes three words of --flag=value.
  if [[ $word == = ]]; then
    word=
  elif [[ $flag == = ]]; then
    flag=${COMP_WORDS[COMP_CWORD - 2]}
  fi

  if ((COMP_CWORD == 1)); then
    choices="--help --version $("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')"
  elif [[ $word == -* ]]; then
    choices="--help $("$program" "$command" --help 2>/dev/null |
      sed -nE 's/^  (-[-a-z]+(, -[-a-z]+)*).*/\1/p' | tr -d ,)"
  elif [[ $flag == --format ]]; then
    choices=$("$program" "$command" --help 2>/dev/null | sed -n 's/^  --format=FORMAT *//p' | tr -d ,)
  elif [[ $flag == --arch || $flag == -mcpu ]]; then
    choices=$("$program" calc --list-chips)
  elif [[ $flag == --fail-on || $flag == --ignore ]]; then
    choices=$("$program" diff --help | sed -n '/^CHECKS is a list of /,/[.]$/{s/^CHECKS is a list of //;p}' | tr -d ,.)
  else
    return 0
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _occ_remarks occ-remarks
