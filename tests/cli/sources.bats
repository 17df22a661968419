#!/usr/bin/env bats
# Several files, folders and compressed streams as one table.

load helpers
load codecs

# rows N: a table of N rows, of which the predictions are off by 2.
rows() {
    awk -v n="$1" 'BEGIN { print "actual,predicted"; while (n--) print n "," n + 2 }'
}

# assert_rows N OPERAND...
assert_rows() {
    capture mleval-regress -f tsv "${@:2}"
    assert_success
    assert_value n "$1"
    assert_value bias 2
}

@test "files are matched by column name, each in its own dialect" {
    rows 3 >a.csv
    printf 'Title\nnote;Predicted;actual\nx;3,5;1,5\n' >b.csv
    rows 0 >c.csv
    assert_rows 6 c.csv a.csv b.csv c.csv - < <(rows 2)
}

@test "a later file without a column in use is named" {
    rows 3 >a.csv
    printf 'actual,guess\n1,2\n' >b.csv
    capture mleval-regress a.csv b.csv
    assert_error b.csv '"predicted"' '"guess"'
}

@test "an empty operand is an error, but an empty part of a folder is not" {
    mkdir out
    touch out/part-0 out/part-2
    rows 3 >out/part-1
    assert_rows 3 out
    capture mleval-regress out/part-1 out/part-2
    assert_error out/part-2 empty
}

@test "the first error in file order wins for any number of jobs" {
    (rows 90000 && echo 1,x) >a.csv
    printf 'actual,predicted\n1\n' >b.csv
    for jobs in 1 2 7; do
        capture mleval-regress -j "$jobs" a.csv b.csv b.csv
        assert_error a.csv:90002:
    done
}

@test "gzip and zstd are read from files and pipes, in several frames" {
    for compress in gzip zstd; do
        skip_unless_read "$compress"
        (rows 90000 | "$compress" && rows 5 | "$compress") >packed
        assert_rows 90005 -j 1 packed
        assert_rows 90005 -j 3 < <(cat packed)
        assert_rows 270015 -j 3 packed packed packed
    done
}

@test "a cut or corrupt stream is an error" {
    for compress in gzip zstd; do
        skip_unless_read "$compress"
        rows 90000 | "$compress" >packed
        for cut in 1 9 5000; do
            capture mleval-regress < <(head -c "-$cut" packed)
            assert_error "$compress data is cut short"
        done
        capture mleval-regress < <(head -c -4 packed && echo oops)
        assert_error "$compress data is corrupt"
    done
}

@test "key=value folders are columns, and hidden files are left out" {
    mkdir -p 'out/shop=a%2Fb/day=1' out/shop=__HIVE_DEFAULT_PARTITION__/day=1
    rows 3 >'out/shop=a%2Fb/day=1/part-0'
    rows 4 >out/shop=__HIVE_DEFAULT_PARTITION__/day=1/part-0
    echo junk | tee out/_SUCCESS >out/.part-0.crc
    capture mleval-regress -f tsv --by shop out
    assert_value a/b/n 3
    assert_value '(missing)/n' 4
}

@test "an unfinished job and a folder without files are errors" {
    mkdir out
    capture mleval-regress out
    assert_error "no files"
    mkdir out/_temporary
    rows 3 >out/part-0
    capture mleval-regress out
    assert_error _temporary "not finished"
}

@test "a loop of symbolic links ends" {
    mkdir -p out/inner
    rows 3 >out/part-0
    ln -s .. out/inner/loop
    capture timeout 20 mleval-regress out
    assert_error out/inner/loop "symbolic link"
}

@test "many parts need few descriptors, and keep their order" {
    mkdir out
    awk 'BEGIN { for (i = 1000; i < 1400; i++) {
        print "id\n" i >("out/part-" i); close("out/part-" i) } }'
    capture bash -c 'ulimit -n 32 && mleval-kfold -j 4 out | cut -d, -f1'
    assert_success
    assert_output "$(echo id && seq 1000 1399)"
}

@test "standard input is read once" {
    capture mleval-regress - - < <(rows 3)
    assert_error "only once"
}

@test "a long zstd window is read" {
    skip_unless_read zstd
    assert_rows 3 < <(rows 3 | zstd --long=28)
}

@test "a folder's name can hold a number" {
    mkdir -p parts/w=1 parts/w=3
    printf 'actual,predicted\n1,2\n' >parts/w=1/a.csv
    printf 'actual,predicted\n1,6\n' >parts/w=3/a.csv
    capture mleval-regress -w w -g mae parts
    assert_output 4
}
