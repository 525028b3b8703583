# shellcheck shell=bash
# SPDX-License-Identifier: LGPL-2.1-or-later
#
# Completion for gst-profile-1.0. The words come from its own --help.

_gst_profile_offer() {
  mapfile -t COMPREPLY < <(compgen -W "$1" -- "$cur")
  [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace
}

_gst_profile_offer_value() {
  case $prev in
    --format | --rows)
      _gst_profile_offer "$("$1" "${words[1]}" --help |
        sed -n -E "/ $prev=/{s/.*=[A-Z]+|\(.*\)|,//gp}")"
      ;;
    --cols)
      local earlier=${cur%"${cur##*,}"}
      cur=${cur##*,}
      _gst_profile_offer "$("$1" report --list-columns | grep -o -E '^ *[a-z][a-z0-9_]+  ')"
      COMPREPLY=("${COMPREPLY[@]/#/$earlier}")
      ;;
    --dot-dir) _filedir -d ;;
    --file | --logfiles) _filedir ;;
  esac
}

_gst_profile() {
  # shellcheck disable=SC2034
  local cur prev words cword split i
  _init_completion -s || return

  for ((i = 2; i < COMP_CWORD; i++)); do
    if [[ ${words[1]} == run && ${COMP_WORDS[i]} == -- ]]; then
      _command_offset $((i + 1))
      return
    fi
  done

  if ((cword == 1)); then
    _gst_profile_offer "--help --version $("$1" --help | grep -o -E '^  [a-z]+ ')"
  elif [[ $split == true || $prev == --@(format|rows|cols|dot-dir|file|logfiles) ]]; then
    _gst_profile_offer_value "$1"
  elif [[ $cur == -* || ${words[1]} == run ]]; then
    _gst_profile_offer "$("$1" "${words[1]}" --help 2>/dev/null |
      grep -E '^  +-' | grep -o -E -e '--[a-z][a-z-]*=?')"
  else
    _filedir
  fi
}

complete -F _gst_profile gst-profile-1.0
