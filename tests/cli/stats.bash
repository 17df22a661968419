# Shared by the tests of intervals and comparisons.

# shellcheck disable=SC2154 # bats sets output, and helpers sets ROOT.
# shellcheck disable=SC2034 # The tests use it.
STATS=$ROOT/tests/oracle/stats.csv

# cell KEY COLUMN: in the TSV in $output, the named column of the row whose leading cells are KEY.
cell() {
    KEY=$1 awk -F '\t' -v name="$2" '
        NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) column = i }
        NR > 1 {
            key = $1
            for (i = 2; i <= NF; key = key "/" $(i++))
                if (key == ENVIRON["KEY"])
                    print $column
        }' <<<"$output"
}

assert_cell() {
    assert_close "$(cell "$1" "$2")" "${@:3}" || complain "for $2 of $1"
}

# assert_between NUMBER LOW HIGH
assert_between() {
    LC_ALL=C awk -v x="$1" -v low="$2" -v high="$3" \
        'BEGIN { exit !(x ~ /^-?[0-9]/ && x + 0 >= low && x + 0 <= high) }' ||
        complain "'$1' is not from $2 to $3"
}

# draw HEADER ROWS EXPRESSIONS: a table whose rows print the awk expressions. They may use the row
# number i, and u() for a uniform number, from a generator that is the same in every awk.
draw() {
    LC_ALL=C awk -v OFS=, "
        function u() { return (state = (state * 48271) % 2147483647) / 2147483647 }
        BEGIN { state = 12345; print \"$1\"; for (i = 0; i < $2; i++) { $3 } }"
}

# assert_covered METRIC TRUTH: of the 1,000 trials in $output.
assert_covered() {
    assert_between "$(awk -F '\t' -v metric="$1" -v truth="$2" \
        '$1 != "(all)" && $2 == metric && $4 <= truth + 0 && truth + 0 <= $5 { n++ } END { print n }' \
        <<<"$output")" 930 975 || complain "for $1"
}
