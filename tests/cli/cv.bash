# Tables and models for the tests of mleval-cv.

# shellcheck disable=SC2016,SC2034,SC2154 # The models' variables are for their own shells.
MODELS=$ROOT/examples/models

# Each test has a temporary folder of its own, to see that it is left empty.
setup() {
    cd "$BATS_TEST_TMPDIR" || return
    mkdir scratch
    export TMPDIR=$PWD/scratch
    # A sloping line, and pets whose hint is right in all but every fifth row.
    seq 40 | awk 'BEGIN { print "x,y" } { print $1 "," 2 * $1 + 0.5 }' >line.csv
    seq 60 | awk 'BEGIN { print "id,pet,hint" } {
        pet = $1 <= 30 ? "cat" : $1 <= 50 ? "dog" : "eel"
        print $1 "," pet "," ($1 % 5 ? pet : "cat")
    }' >pets.csv
    seq 40 | awk 'BEGIN { print "p,y" } { print $1 / 41 "," (($1 > 20) != ($1 % 7 == 0)) }' >risks.csv
}

# each_row EXPRESSION: a model that prints an awk expression for each test row.
each_row() {
    echo "awk -F, 'NR > 1 { print $1 }' \"\$MLEVAL_TEST\""
}

EXACT=$(each_row '2 * $1 + 0.5')
HINT=$(each_row '$2')

race() {
    capture mleval-cv -f tsv "$@"
}

# cell MODEL METRIC COLUMN, of the ranking in $output.
cell() {
    MODEL=$1 awk -F '\t' -v metric="$2" -v name="$3" '
        NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i }
        $1 == ENVIRON["MODEL"] && $2 == metric { print $column[name] }' <<<"$output"
}

# assert_cell MODEL METRIC COLUMN WANTED [RELATIVE_TOLERANCE]
assert_cell() {
    assert_close "$(cell "$1" "$2" "$3")" "${@:4}" || complain "for $1, $2, $3"
}

assert_tidy() {
    [ -z "$(ls -A "$TMPDIR")" ] || complain "files are left:" "$(find "$TMPDIR")"
}

# assert_model_failed WORDS...: of the model named bad.
assert_model_failed() {
    assert_status 2 && assert_stderr_has 'model "bad"' "$@" && assert_output_has "(baseline)" &&
        assert_tidy || return
    [[ $output != *bad* ]] || complain "the model is ranked"
}
