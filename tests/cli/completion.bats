#!/usr/bin/env bats
# Shell completion.

load helpers
load commands

# offered WORD...: what bash offers for the last word, on one line.
offered() {
    # shellcheck source=completion/mleval.bash
    . "$ROOT/completion/mleval.bash"
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
    _mleval "$1" || true
    printf '%s\n' "${COMPREPLY[@]}" | LC_ALL=C sort -u | paste -s -d ' '
}

# completed_by_zsh LINE: the line after a press of the tab key, in a real line editor.
completed_by_zsh() {
    mkdir -p functions && cp -f "$ROOT/completion/_mleval" functions
    zsh -f -s -- "$1" <<'END'
        zmodload zsh/zpty
        zpty shell zsh -f -i
        zpty -w shell 'fpath=($PWD/functions $fpath); autoload compinit; compinit -u -D'
        zpty -w shell 'bindkey -e; save() { print -r -- $BUFFER >line; exit }; zle -N save; bindkey ^T save; print RE""ADY'
        zpty -r shell seen '*READY*'
        zpty -w -n shell "$1"$'\t\C-t'
        zpty -r shell >/dev/null
END
    cat line
}

@test "both shells know every command" {
    . "$ROOT/completion/mleval.bash"
    for command in $(all_commands); do
        complete -p "$command"
        head -n 1 "$ROOT/completion/_mleval" | grep -qw "$command"
    done
}

@test "bash completes options" {
    [ "$(offered mleval-regress --fo)" = '--fold --format' ]
    [ "$(offered mleval-kfold --strat)" = --stratify ]
}

@test "bash completes an option's choices" {
    [ "$(offered mleval-regress -f t)" = 'text tsv' ]
    [ "$(offered mleval-regress --format = j)" = json ]
    [ "$(offered mleval-regress --format =)" = 'json prometheus text tsv' ]
}

@test "bash completes metrics, within a list too" {
    [ "$(offered mleval-confusion --get f1_m)" = 'f1_macro f1_micro' ]
    [ "$(offered mleval-regress -m mae,rms)" = 'mae,rmse mae,rmsle' ]
    [ "$(offered mleval-regress --require wa)" = wape ]
}

@test "bash completes files, but not for a number" {
    touch 'a b.csv'
    [ "$(offered mleval-regress -q a)" = 'a b.csv' ]
    [ "$(offered mleval-regress -o a)" = 'a b.csv' ]
    [ -z "$(offered mleval-regress --digits a)" ]
}

@test "zsh completes options, choices and metrics" {
    command -v zsh >/dev/null || skip "zsh is not installed"
    [ "$(completed_by_zsh 'mleval-regress --skip-m')" = 'mleval-regress --skip-missing ' ]
    [ "$(completed_by_zsh 'mleval-regress -f pro')" = 'mleval-regress -f prometheus ' ]
    [[ $(completed_by_zsh 'mleval-regress -m mae,wa') == 'mleval-regress -m mae,wape'* ]]
}
