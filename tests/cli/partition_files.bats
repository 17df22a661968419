#!/usr/bin/env bats
# -o writes all of its files or none.

load helpers
load partition

# A folder from an earlier run, a copy of it, and an input that is worth several blocks.
earlier_run() {
    visits 40000 >in.csv
    mkdir work
    mleval-split --valid 10 -o work/out in.csv
    cp -R work before
}

# Starts a split whose input stays open on descriptor 7, and waits until it has written something.
start_and_stall() {
    mkfifo pipe
    mleval-split --hash id --force -o "$1" <pipe 3>&- &
    exec 7>pipe
    visits 60000 >&7
    until [ -n "$(find work -path '*/.mleval-*' -type f)" ]; do sleep 0.01; done
}

@test "files are named for their parts, and keep the input's extension" {
    visits 30 | tr , '\t' | gzip >in.tsv.gz
    mleval-split --valid 5 -o new/deep/ in.tsv.gz
    assert_tree new deep/test.tsv deep/train.tsv deep/valid.tsv
    visits 30 | mleval-kfold -k 2 --repeats 2 -o folds
    assert_tree folds repeat-{1,2}/fold-{1,2}/{test,train}.csv
    assert_equal "$(head -q -n 1 folds/*/*/* | uniq)" id,class,patient,day,cost
}

@test "nothing is replaced without --force" {
    earlier_run
    capture mleval-split --seed 2 -o work/out in.csv
    assert_error work/out/train.csv --force
    diff -r before work

    mkdir -p sparse/fold-3
    echo mine >sparse/fold-3/test.csv
    capture mleval-kfold -o sparse in.csv
    assert_error sparse/fold-3/test.csv --force
    assert_tree sparse fold-3/test.csv
}

@test "--force replaces an earlier run as a whole, and nothing else" {
    earlier_run
    touch work/out/notes.txt
    chmod 600 work/out/test.csv
    mleval-split --test 5 --force -o work/out in.csv
    assert_tree work/out notes.txt test.csv train.csv
    assert_equal "$(wc -l <work/out/test.csv) $(stat -c %a work/out/test.csv)" "6 600"

    mleval-kfold -k 4 -o folds in.csv
    touch folds/fold-4/model
    mleval-kfold -k 2 --force -o folds in.csv
    assert_tree folds fold-{1,2}/{test,train}.csv fold-4/model
    [ ! -e folds/fold-3 ]
}

@test "an output that is also an input is refused" {
    earlier_run
    ln -s work/out/valid.csv link.csv
    for input in work/out/train.csv work/out link.csv -; do
        capture mleval-split --force -o work/out "$input" <work/out/test.csv
        assert_error 'is an input'
    done
    capture sh -c 'mleval-split work/out/test.csv >>work/out/test.csv'
    assert_error 'both an input and the output'
    diff -r before work
}

@test "a bad row harms nothing" {
    earlier_run
    echo 1,2 >>in.csv
    for option in --stratify --hash; do
        for folder in work/out work/new/deep; do
            capture mleval-split "$option" patient --force -o "$folder" in.csv
            assert_error in.csv:40002:
        done
    done
    diff -r before work
}

@test "a full disk harms nothing" {
    earlier_run
    capture sh -c 'ulimit -f 100 && mleval-split --force -o work/out in.csv'
    assert_error 'cannot write work/out/t'
    capture sh -c 'ulimit -f 100 && cat in.csv | mleval-split --force -o work/out'
    assert_error TMPDIR
    diff -r before work
    capture sh -c 'mleval-kfold in.csv >/dev/full'
    assert_error 'No space left'
}

@test "a file that cannot be put in place takes the others back" {
    visits 30 >in.csv
    mleval-kfold -k 2 -o work in.csv
    touch work/fold-4
    cp -R work before
    capture mleval-kfold --force -o work in.csv
    assert_error work/fold-4/train.csv
    diff -r before work

    mkdir -p odd/test.csv
    capture mleval-split --force -o odd in.csv
    assert_error 'not a regular file'
    capture mleval-split -o in.csv in.csv
    assert_error 'not a folder'
}

@test "a signal harms nothing" {
    earlier_run
    for folder in work/out work/new; do
        start_and_stall "$folder"
        kill -TERM $!
        # ThreadSanitizer holds a signal back until a blocked read returns.
        exec 7>&-
        status=0
        wait $! || status=$?
        assert_status 143
        rm pipe
        diff -r before work
    done
}

@test "a file that changes between the passes is an error" {
    visits 50 >in.csv
    mkfifo pipe
    mleval-split -o out in.csv pipe 2>err 3>&- &
    {
        visits 200000
        sed -i s/p1/p2/ in.csv
    } >pipe
    wait $! || status=$?
    assert_status 2
    grep -q 'in.csv: the file changed' err
    [ ! -e out ]
}

@test "a thousand folds need few open files" {
    visits 1000 >in.csv
    (ulimit -n 32 && mleval-kfold -k 1000 -o out in.csv)
    assert_equal "$(tail -q -n +2 out/*/test.csv | sort -n)" "$(tail -n +2 in.csv)"
    assert_equal "$(cat out/*/train.csv | wc -l)" 1000000
    visits 1000 | mleval-kfold -k 20 --hash id -o hashed
    assert_equal "$(tail -q -n +2 hashed/*/test.csv | sort -n)" "$(tail -n +2 in.csv)"
}
