#!/usr/bin/env bats
# --by and --fold, and output that no number of threads changes.

load helpers

setup_file() {
    awk 'BEGIN {
        srand(7)
        print "site,day,fold,w,actual,predicted,score,amount,guess"
        for (i = 0; i < 60000; i++) {
            y = rand() < 0.3; s = (y + 2 * rand()) / 3; a = 100 * rand() ^ 3
            printf "s%d,%d,%d,%.17g,%d,%d,%.9f,%.17g,%.17g\n", 40 * rand(), 12 * rand(), 1 + 3 * rand(), rand(), y, (s > 0.5), s, a, a + rand()
        }
    }' >"$BATS_FILE_TMPDIR/rows.csv"
    export ROWS=$BATS_FILE_TMPDIR/rows.csv
}

# each_command CHECK OPTION...
each_command() {
    "$1" mleval-confusion "${@:2}"
    "$1" mleval-regress -a amount -p guess "${@:2}"
    "$1" mleval-score "${@:2}"
}

assert_same_bytes() {
    set -- "$@" -m all -f tsv --digits 17
    "$@" -j 1 "$ROWS" >one
    "$@" -j 5 "$ROWS" | cmp - one
    # shellcheck disable=SC2002 # The pipe is the point.
    cat "$ROWS" | "$@" -j 3 | cmp - one
}

@test "the output is the same for any number of jobs, and from a pipe" {
    each_command assert_same_bytes
    each_command assert_same_bytes -w w
    each_command assert_same_bytes -w w --by site,day --fold fold
}

assert_group_equals_subset() {
    awk -F , 'NR == 1 || $1 == "s7" && $2 == 10' "$ROWS" | "$@" -w w -m all -f tsv >wanted
    "$@" -w w -m all -f tsv --by site --by day "$ROWS" |
        sed -n '1s/^site\tday\t//p; s/^s7\t10\t//p' >got
    LC_ALL=C awk -f "$ROOT/tests/cli/agree.awk" wanted got
}

@test "a group's results are those of its rows alone" {
    each_command assert_group_equals_subset
}

@test "groups are sorted, numbers by value, with the whole input last" {
    [ "$(mleval-confusion --by day -m n -f tsv "$ROWS" | cut -f 1 | xargs)" = \
        'day 0 1 2 3 4 5 6 7 8 9 10 11 (all)' ]
}

@test "each group has its folds, their mean and deviation, and its pooled rows" {
    printf 'g,k,actual,predicted\nb,2,0,3\na,1,0,1\nb,1,0,1\nb,1,0,1\n' >in.csv
    capture mleval-regress --by g --fold k -m mae -f tsv in.csv
    [ "$(cut -f 1,2 <<<"$output" | tr '\t' / | xargs)" = \
        'g/k a/1 a/(mean) a/(sd) a/(all) b/1 b/2 b/(mean) b/(sd) b/(all) (all)/1 (all)/2 (all)/(mean) (all)/(sd) (all)/(all)' ]
    assert_value 'a/(sd)/mae' nan
    assert_value 'b/(mean)/mae' 2
    assert_value 'b/(all)/mae' 1.66666666666667
}

@test "a class that a fold lacks has no support there, and no rates" {
    capture mleval-confusion --fold k -f tsv <<<$'k,actual,predicted\n1,a,a\n1,b,b\n2,a,a'
    assert_value '(mean)/support:b' 0.5
    assert_value '(mean)/recall:b' nan
    assert_value '(mean)/recall:a' 1
}

@test "--get gives the whole input's value, and with folds their mean" {
    printf 'k,actual,predicted\n1,0,1\n2,0,4\n2,0,4\n' >in.csv
    [ "$(mleval-regress --by k --get mae in.csv)" = 3 ]
    [ "$(mleval-regress --fold k --get mae in.csv)" = 2.5 ]
}

@test "one column cannot divide the rows twice" {
    capture mleval-confusion --by fold --fold fold "$ROWS"
    assert_error 'already divided by "fold"'
}

@test "a column whose name holds a comma is found whole" {
    capture mleval-regress --by 'city, state' -m mae -f tsv <<<$'"city, state",actual,predicted\nx,1,3'
    assert_value x/mae 2
}
