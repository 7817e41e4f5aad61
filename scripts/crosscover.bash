# Bash completion for crosscover. The words come from the program's own help, so they keep up.

_crosscover_section() {
    local title=$1
    shift
    "${COMP_WORDS[0]}" "$@" 2>/dev/null | sed -n "/^$title/,/^\$/s/^  \([^ ][^ ]*\).*/\1/p"
}

_crosscover() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
    local command=${COMP_WORDS[1]} problem=${COMP_WORDS[2]-} words=
    COMPREPLY=()
    [[ " ${COMP_WORDS[*]:0:COMP_CWORD} " == *" -- "* ]] && return
    case $COMP_CWORD:$command:$before:$word in
    1:*) words="$(_crosscover_section Commands help) help --help --version" ;;
    2:help:*) words="$(_crosscover_section Commands help) $(_crosscover_section Problems help)" ;;
    *:--problem:*) words=$(_crosscover_section Problems help) ;;
    *:--solver:* | *:--solvers:*) words="book dfs dlx algorithm-x" ;;
    *:--goal:*) words="solve count" ;;
    *:--family:*) words=$(_crosscover_section Families help "$problem") ;;
    *:--without:*) words=$(_crosscover_section Rules help "$problem") ;;
    *:solve:--format:*) words="text jsonl" ;;
    *:study:--format:*) words="text jsonl html dot" ;;
    *:reduce:--format:*) words="dlx cnf lp" ;;
    *:--format:*) words="text jsonl csv markdown tap junit html grades" ;;
    *:*:*:-*) words=$(_crosscover_section Flags "$command" --help) ;;
    2:run:* | 2:report:*) ;;
    2:*) words=$(_crosscover_section Problems help) ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _crosscover crosscover
