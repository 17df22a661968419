# Checks that run over a command's whole table of metrics.

# shellcheck disable=SC2154 # helpers.bash sets ROOT.
ANSWERS=$ROOT/tests/oracle/answers
TABLES=$ROOT/tests/oracle/tables

# assert_same_report WANTED GOT
assert_same_report() {
    LC_ALL=C awk -f "$ROOT/tests/cli/agree.awk" "$1" "$2"
}

# assert_answers TOPIC: each command in the file of answers prints the rows that follow it.
assert_answers() {
    local wanted command wrong=0
    awk '/^\$ / { close(file); file = "case-" ++n; print substr($0, 3) >(file ".sh"); close(file ".sh"); next }
        { print >file }' "$ANSWERS/$1.txt"
    for command in case-*.sh; do
        wanted=${command%.sh}
        if ! (cd "$TABLES" && sh "$BATS_TEST_TMPDIR/$command") >got || ! assert_same_report "$wanted" got; then
            echo "from $(cat "$command")"
            wrong=1
        fi
    done
    return "$wrong"
}

# assert_every_metric_has_answers COMMAND
assert_every_metric_has_answers() {
    cat "$ANSWERS/${1#mleval-}"*.txt | cut -f 1 | cut -d : -f 1 | sort -u >answered
    "$1" --list-metrics -f tsv | sed 1d | cut -f 1 | grep -vxE 'skipped|(medae|gini|ks|average_precision|roc_auc.*)_error.*' |
        sort -u >listed
    [ -s listed ]
    comm -23 listed answered | diff /dev/null -
}

# The functions below take a table's name and then a command, to which they add `-m all`.
all_metrics() {
    "$@" -m all -f tsv
}

assert_row_order_is_ignored() {
    local table=$TABLES/$1.csv
    all_metrics "${@:2}" -w w "$table" >wanted
    { head -n 1 "$table" && sed 1d "$table" | sort -t , -k 5; } | all_metrics "${@:2}" -w w >got
    assert_same_report wanted got
}

# The new names sort the other way round, which only the ordinal kappas could notice, and do not.
assert_class_names_are_ignored() {
    local table=$TABLES/$1.csv rename='s/bird/zebra/g; s/cat/yak/g; s/dog/mole/g; s/fox/ant/g'
    all_metrics "${@:2}" "$table" | sed "$rename" >wanted
    sed "$rename" "$table" | all_metrics "${@:2}" >got
    assert_same_report wanted got
}

assert_weight_equals_repetition() {
    awk -F , -v OFS=, 'NR > 1 { $3 = NR % 4 } 1' "$TABLES/$1.csv" >weighted.csv
    awk -F , '{ for (i = NR == 1 ? 1 : $3; i > 0; i--) print }' weighted.csv >repeated.csv
    all_metrics "${@:2}" repeated.csv | grep -vE '^(n|weight)\s' >wanted
    all_metrics "${@:2}" -w w weighted.csv >got
    assert_same_report wanted got
}

# against_table COMMAND PROGRAM FILE...: runs an awk program on reports, with each row's `value`
# and its metric's `direction`, `low` and `high`. The program calls reject() on a bad row.
against_table() {
    "$1" --list-metrics -f tsv | LC_ALL=C awk -F '\t' '
        function number(text) { return text == "inf" ? 2 ^ 1023 : text == "-inf" ? -2 ^ 1023 : text + 0 }
        function reject(reason) { print $0 ": " reason; wrong = 1 }
        NR == FNR { table[$1] = $0; next }
        FNR == 1 || $2 == "nan" { next }
        {
            split($1, name, ":")
            if (!split(table[name[1]], row)) reject("not in --list-metrics")
            direction = row[2]; low = number(row[3]); high = number(row[4]); value = number($2)
            checked++
        }
        END { if (wrong || !checked) exit 1 }'"
        $2" - "${@:3}"
}

# shellcheck disable=SC2016 # The dollars are awk's.
assert_values_are_in_range() {
    all_metrics "${@:2}" "$TABLES/$1.csv" >plain
    all_metrics "${@:2}" -w w "$TABLES/$1.csv" >weighted
    against_table "$2" 'value < low || value > high { reject("outside " low " to " high) }' plain weighted
}

# Also takes, before the others, the awk statement that makes a row's prediction perfect.
# shellcheck disable=SC2016
assert_perfect_is_best() {
    all_metrics "${@:3}" "$TABLES/$2.csv" >real
    awk -F , -v OFS=, "NR == 1 { split(\$0, header) } NR > 1 { $1 } 1" "$TABLES/$2.csv" |
        all_metrics "${@:3}" >perfect
    against_table "$3" '
        FILENAME == "real" { real[$1] = value; next }
        direction == "higher" && value <= real[$1] || direction == "lower" && value >= real[$1] {
            reject("no " direction " than " real[$1])
        }' real perfect
}
