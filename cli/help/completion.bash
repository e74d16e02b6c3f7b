# shellcheck shell=bash
# Completion of mpisim for bash-completion. The command itself knows what may come next.
_mpisim() {
  # shellcheck disable=SC2034  # _init_completion sets them all.
  local cur prev words cword
  _init_completion -n =: || return

  local answer line word
  mapfile -t answer < <("${words[0]/#\~/$HOME}" --complete "${words[@]:1:cword-1}" "$cur" 2>/dev/null)
  [[ $cur == --*=* ]] && cur=${cur#*=}
  case ${answer[0]-} in
    files) _filedir ;;
    folders) _filedir -d ;;
    programs)
      _filedir
      [[ -z $cur || $cur == */* ]] || mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -c -- "$cur")
      ;;
  esac

  # Readline replaces only what follows the last '='.
  local settled=${cur%"${cur##*=}"}
  for line in "${answer[@]:1}"; do
    word=${line%%$'\t'*}
    COMPREPLY+=("${word#"$settled"}")
  done
  if [[ ${COMPREPLY[0]-} == *= ]]; then compopt -o nospace; fi
} && complete -F _mpisim mpisim
