#!/usr/bin/env bats
# What only a terminal gets.

load helpers
load commands

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    command -v script >/dev/null || skip "script is not installed"
    unset NO_COLOR
    cp "$DATA/iris_predictions.csv" iris.csv
    cp "$DATA/diabetes_predictions.csv" diabetes.csv
}

@test "the matrix is shaded, and the words are those of a pipe" {
    on_terminal 200 'mleval-confusion iris.csv' >coloured
    grep -q $'\e\\[38;5;[0-9]*;48;5;' coloured
    sed $'s/\e\\[[0-9;]*m//g; s/ *$//' coloured | diff - <(mleval-confusion iris.csv)
}

@test "NO_COLOR, a dumb terminal, -o and the other formats get no colour" {
    {
        NO_COLOR=1 on_terminal 80 'mleval-confusion iris.csv'
        TERMINAL=dumb on_terminal 80 'mleval-confusion iris.csv'
        on_terminal 80 'mleval-confusion -o report iris.csv; cat report'
        on_terminal 80 'mleval-confusion -f tsv iris.csv'
    } >plain
    [ "$(grep -c '^accuracy' plain)" -eq 4 ]
    [[ $(cat plain) != *$'\e'* ]]
}

@test "a narrow terminal gets every value within its width" {
    NO_COLOR=1 on_terminal 50 'mleval-regress --by age diabetes.csv' >narrow
    awk 'length > 50 { print; exit 1 }' narrow
    diff <(grep -oE '[0-9]+\.[0-9]+' narrow | sort) \
        <(mleval-regress --by age diabetes.csv | grep -oE '[0-9]+\.[0-9]+' | sort)
}

@test "a long run shows progress, and wipes it before the report" {
    # The input stays open until the line has been seen.
    cat >feed <<'END'
echo actual,predicted
yes 1,2 | head -n 2000000
for _ in $(seq 300); do grep -q 'read [0-9]* MB' seen && break; sleep 0.1; done
END
    on_terminal 80 'sh feed | mleval-regress --get mae' >seen
    [[ $(cat seen) == *'mleval-regress: read '*$' s\r\e[K1' ]]
}
