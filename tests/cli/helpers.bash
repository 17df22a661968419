# Shared by the bats files, which start with `load helpers`. Run a command with `capture`, then
# look at what it did with the assertions.

# shellcheck disable=SC2154 # bats sets status, output and stderr.
bats_require_minimum_version 1.5.0

ROOT=$(cd "$BATS_TEST_DIRNAME/../.." && pwd)
# shellcheck disable=SC2034 # The tests use it.
DATA=$ROOT/data

# Each test starts in an empty folder of its own.
setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

# capture COMMAND...: sets $status, $output and $stderr. Feed it with `<`; a pipe would lose them.
capture() {
    run --separate-stderr "$@"
}

complain() {
    printf '%s\n' "$@" >&2
    return 1
}

assert_status() {
    [ "$status" -eq "$1" ] || complain "exit status $status, not $1"
}

# Exit status 0 and nothing on standard error.
assert_success() {
    assert_status 0 || return
    [ -z "$stderr" ] || complain "standard error is not empty"
}

assert_output() {
    [ "$output" = "$1" ] || complain "standard output is not:" "$1"
}

assert_no_output() {
    [ -z "$output" ] || complain "standard output is not empty"
}

# contains NAME TEXT WORDS...
contains() {
    local words
    for words in "${@:3}"; do
        [[ $2 == *"$words"* ]] || complain "$1 lacks: $words" || return
    done
}

assert_output_has() {
    contains "standard output" "$output" "$@"
}

assert_stderr_has() {
    contains "standard error" "$stderr" "$@"
}

# assert_error WORDS...: exit status 2, no report, and a message with all the words.
assert_error() {
    assert_status 2 && assert_no_output && assert_stderr_has "$@"
}

# assert_close GOT WANTED [RELATIVE_TOLERANCE]: words such as nan must be equal.
assert_close() {
    [ "$1" = "$2" ] || LC_ALL=C awk -v got="$1" -v wanted="$2" -v tolerance="${3:-1e-12}" 'BEGIN {
        number = "^-?[0-9.]+(e[-+]?[0-9]+)?$"
        limit = tolerance * (wanted < 0 ? -wanted : wanted)
        exit !(got ~ number && wanted ~ number && got - wanted <= limit && wanted - got <= limit)
    }' || complain "got '$1', not $2"
}

# tsv_value KEY: the cell that follows the leading cells KEY in the TSV in $output. Slashes
# separate the cells of a key, as in `accuracy` or `(all)/f1:cat`.
tsv_value() {
    KEY=$1 awk -F '\t' '{
        key = $1
        for (i = 2; i <= NF; key = key "/" $(i++))
            if (key == ENVIRON["KEY"])
                print $i
    }' <<<"$output"
}

# assert_value KEY WANTED [RELATIVE_TOLERANCE]
assert_value() {
    assert_close "$(tsv_value "$1")" "${@:2}" || complain "for $1"
}

# The sanitizers reserve terabytes of addresses, so they cannot start under `ulimit -v`.
skip_if_sanitized() {
    if grep -qE '__[at]san_init' "$(command -v mleval-confusion)"; then
        skip "the build has a sanitizer"
    fi
}
