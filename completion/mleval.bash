# Bash completion for the mleval commands. Each command's --list-options prints its own table of
# options, so nothing here names one.

# _mleval_offer PREFIX WORD CANDIDATES: the candidates are separated by commas.
_mleval_offer() {
    local candidate candidates
    IFS=, read -ra candidates <<<"$3"
    for candidate in "${candidates[@]}"; do
        [[ $candidate != "$2"* ]] || COMPREPLY+=("$1$candidate")
    done
}

_mleval_files() {
    compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(compgen "$1" -- "$2")
}

# _mleval_argument ARGUMENT VALUES WORD
_mleval_argument() {
    local last=${3##*,}
    case $1 in
    FILE*) _mleval_files -f "$3" ;;
    DIR*) _mleval_files -d "$3" ;;
    *) [ "$2" = - ] || _mleval_offer "${3%"$last"}" "$last" "$2" ;;
    esac
}

_mleval() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} joined=
    local name letter argument values names=
    COMPREPLY=()
    # Bash splits --format=tsv into three words.
    if [ "$word" = = ]; then
        word='' joined=yes
    elif [ "$before" = = ]; then
        before=${COMP_WORDS[COMP_CWORD - 2]} joined=yes
    fi
    while IFS=$'\t' read -r name letter argument values _; do
        names+=--$name,
        [[ $before == "--$name" || $before == "-$letter" && $letter != - ]] || continue
        if [[ $argument != - && ($argument != \[* || -n $joined) ]]; then
            _mleval_argument "$argument" "$values" "$word"
            return 0
        fi
    done < <("${1/#\~\//$HOME/}" --list-options 2>/dev/null)
    if [[ $word == -* ]]; then
        _mleval_offer '' "$word" "$names"
    else
        _mleval_files -f "$word"
    fi
}

complete -F _mleval mleval-{compare,confusion,cv,kfold,merge,regress,score,split}
