#!/usr/bin/env bats
# Input past a limit is refused quickly and in little memory, even if it never ends.

load helpers
load codecs

# limited PIPELINE: runs it with mleval-confusion at its end, in 400 MB of addresses.
limited() {
    skip_if_sanitized
    capture timeout 60 bash -c "{ $1; } 2>/dev/null | (ulimit -v 400000 && mleval-confusion -j 2)"
}

head='printf "actual,predicted\na,a\nb,b\na,b\nb,a\n"'

@test "an endless row is refused" {
    limited "$head; tr '\0' x </dev/zero"
    assert_error :6: "64 MiB"
}

@test "an endless header is refused" {
    limited "tr '\0' x </dev/zero"
    assert_error :1: "64 MiB"
}

@test "a quote left open is refused" {
    limited "$head; echo 'a,\"b'; yes a,b"
    assert_error :6: "64 MiB" quote
}

@test "an oversized row is refused when it comes compressed" {
    for compress in 'gzip -1' zstd; do
        skip_unless_read "${compress% *}"
        limited "($head; tr '\0' x </dev/zero) | $compress"
        assert_error :6: "64 MiB"
    done
}

@test "a row just under the limit is read" {
    limited "printf 'actual,predicted,note\na,a,'; head -c 67108000 /dev/zero | tr '\0' x; printf '\nb,b,c\n'"
    assert_success
}

@test "endless columns are refused" {
    limited "$head; yes a | tr '\n' ,"
    assert_error :6: "100,000 columns"
}

@test "100,000 columns are read, and one more is not" {
    wide() { echo "actual,predicted,$(seq -s, -f 'x%g' "$1")" && echo "1,3,$(seq -s, "$1")"; }
    capture mleval-regress -g mae < <(wide 99998)
    assert_output 2
    capture mleval-regress < <(wide 99999)
    assert_error "100,000 columns"
}

@test "a long label and too many classes are refused" {
    limited "$head; printf 'a,%05000dx\n' 1"
    assert_error :6: "4 KiB"
    limited "$head; seq -f 'a,c%.0f' 1 inf"
    assert_error "1,000,000"
}

@test "a binary stream is refused at once" {
    limited "cat /dev/zero"
    assert_error NUL
}
