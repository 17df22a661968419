#!/usr/bin/env bats
# Dialects from end to end. tests/unit/test_head.c has each rule's edges.

load helpers

# Prints the iris predictions in one of the ways that people save a table.
saved_as() {
    cut -d, -f"$(columns)" "$DATA/iris_predictions.csv" | case $1 in
    clean) cat ;;
    semicolons) tr , ';' ;;
    tabs) tr , '\t' ;;
    spaces) sed 's/,/   /; s/^/ /' ;;
    windows) printf '\357\273\277' && sed 's/$/\r/' ;;
    mac) tr '\n' '\r' ;;
    quoted) sed 's/^/"/; s/,/", "/; s/$/"/' ;;
    titled) printf 'Iris,\n,\n# run 5\n' && cat ;;
    excel) echo 'sep=|' && tr , '|' ;;
    capitals) sed '1y/aceiu/ACEIU/' ;;
    gaps) sed 's/$/\n\n,/' ;;
    trailing) sed 's/$/,/' ;;
    joined) sed '1h; 70G' ;;
    esac
}

columns() {
    head -n 1 "$DATA/iris_predictions.csv" | tr , '\n' | grep -nxE 'actual|predicted' |
        cut -d: -f1 | paste -sd,
}

ways=(semicolons tabs spaces windows mac quoted titled excel capitals gaps trailing joined)

@test "every way to save a table gives the clean report" {
    clean=$(saved_as clean | mleval-confusion -f tsv)
    for way in "${ways[@]}"; do
        capture mleval-confusion -f tsv < <(saved_as "$way")
        assert_output "$clean" || complain "when $way"
    done
}

@test "every way to save a table gives the clean folds" {
    folds() { mleval-kfold | tr '\r' '\n' | grep -oE '[1-5],?$' | tr -d ,; }
    clean=$(saved_as clean | folds)
    [ "$(wc -l <<<"$clean")" -eq 150 ]
    for way in "${ways[@]}"; do
        [ "$(saved_as "$way" | folds)" = "$clean" ] || complain "when $way"
    done
}

@test "with semicolons either decimal mark will do, but not both" {
    capture mleval-regress -g mae <<<$'actual;predicted\n1,5;2\n2;2,5'
    assert_output 0.5
    capture mleval-regress -g mae <<<$'actual;predicted\n1.5;2\n2;2.5'
    assert_output 0.5
    capture mleval-regress < <(echo 'actual;predicted' && yes '1,5;2' | head -n 60000 && echo '1.500;2')
    assert_error :60002: "decimal marks"
}

@test "--delimiter and --decimal-comma override what is found" {
    capture mleval-regress -d : --decimal-comma -g mae <<<$'actual:predicted\n1,5:2'
    assert_output 0.5
}

@test "a backslash escape after the head names the option" {
    (echo note,actual,predicted && yes a,1,2 | head -n 40000 && echo '"say \"hi\"",1,2') >late.csv
    capture mleval-regress late.csv
    assert_error late.csv:40002: "--escape backslash"
    capture mleval-regress --escape backslash -g n late.csv
    assert_output 40001
    mkdir out
    mv late.csv out/part-0.csv
    capture mleval-regress -g n out
    assert_output 40001
}

@test "a file without a header names the option" {
    capture mleval-regress <<<$'1,2\n3,5'
    assert_error :1: --no-header
    capture mleval-regress --no-header -g sae <<<$'1,2\n3,5'
    assert_output 3
}

@test "a row of totals stops every command" {
    printf 'shop,actual,predicted\na,1,2\nb,3,3\nTotal,4,5\n' >shops.csv
    for command in confusion regress split kfold; do
        capture "mleval-$command" shops.csv
        assert_error shops.csv:4: totals
    done
}

@test "UTF-16 names a conversion that works" {
    saved_as clean | iconv -t UTF-16 >wide.csv
    capture mleval-confusion wide.csv
    assert_error wide.csv "iconv -f UTF-16 -t UTF-8"
    capture mleval-confusion -g n < <(iconv -f UTF-16 -t UTF-8 wide.csv)
    assert_output 150
}

@test "rows above a second, wider header are not dropped as a title" {
    capture mleval-regress <<<$'actual,predicted\n1,2\nactual,predicted,note\n3,4,a\n5,6,b'
    assert_error :3:
}
