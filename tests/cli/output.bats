#!/usr/bin/env bats
# A report is written whole, or the run says that it was not.

load helpers

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    printf 'actual,predicted\n1,2\n3,5\n' >small.csv
    mkdir out
}

many_groups() {
    awk 'BEGIN { print "g,actual,predicted"; for (i = 0; i < 9000; i++) print i "," i "," i % 7 }' >groups.csv
}

assert_folder_holds() {
    [ "$(ls -A out)" = "$1" ] || complain "the folder holds:" "$(ls -A out)"
}

@test "-o writes the report and nothing else" {
    capture mleval-regress -o out/report small.csv
    assert_success
    assert_no_output
    mleval-regress small.csv | cmp - out/report
    assert_folder_holds report
}

@test "-o replaces the file, so that a reader of the old one keeps it whole" {
    echo old >out/report
    ln out/report reader
    mleval-regress -g mae -o out/report small.csv
    [ "$(cat reader out/report)" = $'old\n1.5' ]
}

@test "a new file follows the umask, and an old one keeps its mode" {
    (umask 027 && mleval-regress -o out/report small.csv)
    [ "$(stat -c %a out/report)" = 640 ]
    chmod 604 out/report
    mleval-regress -o out/report small.csv
    [ "$(stat -c %a out/report)" = 604 ]
}

@test "-o follows a link, even to a file that is not there yet" {
    ln -s ../real out/link
    mleval-regress -g mae -o out/link small.csv
    [ -L out/link ]
    [ "$(cat real)" = 1.5 ]
    ln -s loop loop
    capture mleval-regress -o loop small.csv
    assert_error "cannot write loop"
}

@test "-o writes into a pipe or an open descriptor" {
    mkfifo out/pipe
    cat out/pipe >got &
    mleval-regress -g mae -o out/pipe small.csv
    wait $!
    [ -p out/pipe ]
    mleval-regress -g sae -o /dev/stdout small.csv >>got
    mleval-regress -g n -o /dev/fd/5 small.csv 5>>got
    [ "$(cat got)" = $'1.5\n3\n2' ]
}

@test "-q silences standard output but not -o" {
    capture mleval-regress -q -g mae -o out/report small.csv
    assert_no_output
    [ "$(cat out/report)" = 1.5 ]
}

@test "bad input leaves the old report" {
    echo old >out/report
    echo 4,five >>small.csv
    capture mleval-regress -o out/report small.csv
    assert_error five
    [ "$(cat out/report)" = old ]
    assert_folder_holds report
}

# shellcheck disable=SC2094 # That is the mistake under test.
@test "an input is never replaced" {
    cp small.csv copy.csv
    capture mleval-regress -o ./small.csv small.csv
    assert_error "is also the input"
    capture mleval-regress --plot small.csv <small.csv
    assert_error "is also the input"
    capture mleval-regress -o both --plot both small.csv
    assert_error "name the same file"
    cmp small.csv copy.csv
}

@test "a report cannot become part of a folder that is read" {
    mkdir parts parts2
    cp small.csv parts
    for name in parts/small.csv ./parts/report; do
        capture mleval-regress -o $name parts/
        assert_error "part of the input"
    done
    cmp small.csv parts/small.csv
    mleval-regress -o parts/_report parts
    mleval-regress -o parts2/report parts
    cmp parts/_report parts2/report
}

@test "a place that cannot be written is exit 2, before the input is read" {
    capture mleval-regress -o nowhere/report absent.csv
    assert_error "cannot write nowhere/report: No such file"
    capture mleval-regress -o out small.csv
    assert_error "cannot write out: Is a directory"
    capture mleval-regress --plot nowhere/plot.svg small.csv
    assert_error "cannot write nowhere/plot.svg"
}

@test "a full disk is exit 2 in every format, even if a gate fails" {
    many_groups
    for format in text tsv json prometheus; do
        capture sh -c "mleval-regress -f $format --by g --require 'n<0' groups.csv >/dev/full"
        assert_error "cannot write standard output: No space left"
    done
}

@test "a write that fails half way leaves the old report" {
    many_groups
    echo old >out/report
    capture sh -c 'ulimit -f 8; exec mleval-regress --by g -o out/report groups.csv'
    assert_error "cannot write out/report: File too large"
    [ "$(cat out/report)" = old ]
    assert_folder_holds report
}

@test "a reader that leaves early ends the run quietly, and not with 0" {
    many_groups
    capture env --default-signal=PIPE bash -o pipefail -c 'mleval-regress --by g groups.csv | head -n 1'
    assert_status 141
    [ -z "$stderr" ]
}

@test "--get goes with TSV, and no other format" {
    [ "$(mleval-regress -f tsv --get mae small.csv)" = "$(mleval-regress --get mae small.csv)" ]
    capture mleval-regress -f json --get mae small.csv
    assert_error --get --format
}
