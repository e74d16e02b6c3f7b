#compdef mpisim
# The command itself knows what may come next.
local -a answer finished unfinished
local line word entry result=1

answer=("${(@f)$(${~words[1]} --complete "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)}")
[[ $PREFIX == --*=* ]] && compset -P 1 '*='

for line in "${(@)answer[2,-1]}"; do
  word=${line%%$'\t'*}
  entry=${word//:/\\:}${${line#*$'\t'}:+:${line#*$'\t'}}
  if [[ $word == *= ]]; then unfinished+=("$entry"); else finished+=("$entry"); fi
done
_describe -t values mpisim finished -- unfinished -S '' && result=0

case $answer[1] in
  files) _files && result=0 ;;
  folders) _files -/ && result=0 ;;
  programs)
    _files -g '*(-*)' && result=0
    [[ -n $PREFIX && $PREFIX != */* ]] && _command_names -e && result=0
    ;;
esac
return result
