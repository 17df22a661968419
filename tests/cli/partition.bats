#!/usr/bin/env bats
# Which rows mleval-split and mleval-kfold put where.

load helpers
load partition

@test "sizes are fractions, percentages or counts, and round up" {
    visits 100 >in.csv
    assert_equal "$(mleval-split in.csv | tally 6)" "test=34 train=66"
    assert_equal "$(mleval-split --test 0.07 --valid 10.1% in.csv | tally 6)" \
        "test=7 train=82 valid=11"
    assert_equal "$(mleval-split --test 1 --valid 0 in.csv | tally 6)" "test=1 train=99"
    assert_equal "$(mleval-kfold -k 4 --stratify class in.csv | tally 6)" "1=25 2=25 3=25 4=25"
}

# People rely on these across releases. A change here is a bug in the change, not in the test.
@test "the assignments for a seed never change" {
    visits 3000 >in.csv
    while read -r sum command; do
        # shellcheck disable=SC2086 # The command has several words.
        assert_equal "$($command in.csv | cksum | cut -d ' ' -f 1) $command" "$sum $command"
    done <<'END'
1754387537 mleval-split
3474458935 mleval-split --seed 42 --test 0.2
4105591219 mleval-split --valid 15% --stratify class
4220245591 mleval-split --valid 100 --stratify patient
2351398171 mleval-split --stratify cost --bins 7
1721222833 mleval-split --stratify class --contiguous
3351233593 mleval-split --valid 0.1 --group patient
3300931766 mleval-split --group day --stratify class
300654513 mleval-split --valid 0.1 --hash patient
2555604263 mleval-split --hash cost --repeats 2 --seed 0
2754909091 mleval-split --valid 0.2 --time day --gap 50
3046712143 mleval-split --shuffle --only test
539286329 mleval-kfold
2196618490 mleval-kfold -k 200 --repeats 2
3498760672 mleval-kfold -k 7 --stratify class --sample 1000
4092403429 mleval-kfold --group patient
1943515557 mleval-kfold -k 10 --group patient --stratify class
3121385445 mleval-kfold --group day --stratify class --sample 80%
646618173 mleval-kfold --hash id
4263728775 mleval-kfold --time day
2376170503 mleval-kfold --leave-one-out --group patient --shuffle
END
}

@test "unshuffled and time folds are scikit-learn's" {
    while IFS='|' read -r options classes fold train test; do
        tr ' ' '\n' <<<"$classes" | awk 'BEGIN { print "row,class" } { print NR - 1 "," $0 }' >in.csv
        read -ra words <<<"$options --fold $fold --only"
        assert_equal "$(mleval-kfold "${words[@]}" train in.csv | column 1)" "$train"
        assert_equal "$(mleval-kfold "${words[@]}" test in.csv | column 1)" "$test"
    done <"$ROOT/tests/oracle/folds.txt"
}

@test "threads, pipes and compression do not show" {
    visits 30000 >in.csv
    for options in '--stratify patient --shuffle' '--group patient --stratify class' \
        '--hash patient --repeats 2' '--time day' '--stratify cost --bins 4 --sample 50%'; do
        read -ra words <<<"$options"
        mleval-kfold -j 1 "${words[@]}" in.csv >wanted
        mleval-kfold -j 7 "${words[@]}" in.csv | cmp - wanted
        gzip -1 <in.csv | TZ=Asia/Kolkata mleval-kfold -j 3 "${words[@]}" | cmp - wanted
    done
}

@test "the column, --only and -o agree" {
    visits 200 >in.csv
    mleval-kfold -k 3 --group patient in.csv >folds.csv
    mleval-kfold -k 3 --group patient -o out in.csv
    assert_equal "$(column 1 <out/fold-2/test.csv)" "$(grep -E ',(2|fold)$' folds.csv | column 1)"
    assert_equal "$(column 1 <out/fold-2/train.csv)" "$(grep -v ',2$' folds.csv | column 1)"
    mleval-kfold -k 3 --group patient --fold 2 --only train in.csv | cmp - out/fold-2/train.csv

    mleval-split --valid 20 --shuffle -o parts in.csv
    mleval-split --valid 20 --shuffle --only valid in.csv | cmp - parts/valid.csv
    mleval-split --valid 20 --only valid in.csv | cmp - <(sort -n parts/valid.csv)
}

@test "no group or key is divided" {
    visits 2000 >in.csv
    for option in --group --hash; do
        assert_equal "$(mleval-split --valid 0.2 "$option" patient in.csv | divided 3)" 0
        assert_equal "$(mleval-kfold "$option" patient in.csv | divided 3)" 0
    done
    assert_equal "$(mleval-kfold --group patient in.csv | tally 6)" "1=400 2=400 3=400 4=400 5=400"
}

@test "a key is the same however it is spelled" {
    {
        echo id,key
        for i in $(seq 40); do
            printf '%s\n' "$i,$i" "$i,$i.0" "$i,\"$i\"" "$i, 0$i " "$i,${i}0e-1"
            printf 'w%s,%b\n' "$i" "caf\xc3\xa9$i" "$i" "\" cafe\xcc\x81$i\""
        done
    } >in.csv
    assert_equal "$(mleval-kfold --group key in.csv | divided 1)" 0
    assert_equal "$(mleval-kfold --hash key in.csv | divided 1)" 0
    assert_equal "$(mleval-kfold --group key --leave-one-out in.csv | tail -n 1 | cut -d , -f 3)" 80
}

@test "1 and 1.0 are one class" {
    visits 90 | sed 's/,a,/,1,/; s/,[bc],/,0,/' >plain.csv
    awk -F , -v OFS=, 'NR > 1 && NR % 2 { $2 = $2 ".0" } 1' plain.csv >mixed.csv
    assert_equal "$(mleval-kfold --stratify class mixed.csv | column 6)" \
        "$(mleval-kfold --stratify class plain.csv | column 6)"
}

@test "hashed rows stay put as the file or the test part grows" {
    visits 3000 >in.csv
    head -n 500 in.csv | mleval-split --hash id | cmp - <(mleval-split --hash id in.csv | head -n 500)
    mleval-split --hash id --test 10% --only test in.csv >small.csv
    mleval-split --hash id --test 20% --only test in.csv | grep -Fxf small.csv | cmp - small.csv
    rows=$(wc -l <small.csv)
    ((rows > 240 && rows < 360))
}

@test "a hashed training part can be folded by the same key" {
    visits 3000 | mleval-split --hash id --only train | mleval-kfold --hash id >folds.csv
    for count in $(tally 6 <folds.csv); do
        ((${count#*=} > 320 && ${count#*=} < 480))
    done
}

@test "--hash needs no temporary file" {
    visits 100 | TMPDIR=/nonexistent mleval-split --hash id >out.csv
    assert_equal "$(wc -l <out.csv)" 101
}

@test "time keeps days whole, honours offsets and leaves a gap" {
    printf '%s\n' id,at 1,2026-03-03 2,2026-03-01 3,2026-03-03 4,2026-03-02 5,2026-03-03 \
        6,2026-03-01 >days.csv
    assert_equal "$(mleval-split --time at --test 2 days.csv | column 3)" \
        "test train test train test train"
    assert_equal "$(mleval-split --time at --test 3 --gap 1 days.csv | column 3)" \
        "test train test gap test train"
    assert_equal "$(mleval-kfold --time at -k 2 days.csv | column 3)" "2 0 2 1 2 0"

    printf '%s\n' id,at 1,2026-03-01T23:30-05:00 2,2026-03-02T01:00Z 3,2026-03-02T10:00+09 >in.csv
    assert_equal "$(mleval-split --time at --test 1 in.csv | column 3)" "test train train"
    printf '%s\n' id,at 1,9 2,10 3,-1e3 >in.csv
    assert_equal "$(mleval-split --time at --test 1 in.csv | column 3)" "train test train"
}

@test "other spellings of time need a format" {
    printf '%s\n' id,at 1,02/01/2026 2,01/02/2026 3,31/12/2025 >in.csv
    capture mleval-split --time at in.csv
    assert_error 'in.csv:2: column "at": "02/01/2026"' --time-format
    assert_equal "$(mleval-split --time at --time-format %d/%m/%Y --test 1 in.csv | column 3)" \
        "train test train"
    capture mleval-split --time at --time-format %m/%d/%Y in.csv
    assert_error in.csv:4:
}

@test "dates and numbers do not mix, even across files" {
    printf '%s\n' id,at 1,2026-03-01 2,2026-03-02 >dates.csv
    printf '%s\n' id,at 3,20260303 >numbers.csv
    capture mleval-split --time at dates.csv numbers.csv
    assert_error numbers.csv:2: 'mixes dates and numbers'
    capture mleval-split --time at < <(cat dates.csv numbers.csv)
    assert_error 'mixes dates and numbers'
}

@test "bins give every fold its share of each range" {
    awk 'BEGIN { print "value"; for (i = 0; i < 100; i++) print i * 37 % 100 + 0.5 }' >in.csv
    mleval-kfold --stratify value --bins 10 in.csv | awk -F , '{ print int($1 / 10) "-" $2 }' >cells
    assert_equal "$(tally 1 <cells | grep -o '=2\b' | wc -l)" 50
    capture mleval-kfold --stratify value in.csv
    assert_error --bins
}

@test "repeats are numbered, differ, and start with the plain draw" {
    visits 60 >in.csv
    mleval-split --repeats 3 --group patient --column part in.csv >out.csv
    assert_equal "$(head -n 1 out.csv)" id,class,patient,day,cost,part_1,part_2,part_3
    assert_equal "$(column 6 <out.csv)" "$(mleval-split --group patient in.csv | column 6)"
    [ "$(column 7 <out.csv)" != "$(column 8 <out.csv)" ]
}

@test "--leave-one-out makes a fold of each row" {
    assert_equal "$(visits 300 | mleval-kfold --leave-one-out | column 6)" "$(seq 300 | xargs)"
}

@test "--sample keeps class shares and whole groups" {
    assert_equal "$(mleval-kfold --sample 30 --stratify species "$DATA/iris.csv" | tally 5)" \
        "setosa=10 versicolor=10 virginica=10"
    visits 600 >in.csv
    mleval-kfold --sample 25% --group patient in.csv >out.csv
    assert_equal "$(column 1 <out.csv)" \
        "$(awk -F , 'NR == FNR { kept[$3]; next } $3 in kept' out.csv in.csv | column 1)"
    assert_equal "$(tally 6 <out.csv)" "1=30 2=30 3=30 4=30 5=30"
}

@test "missing values are refused, or skipped as if the rows were not there" {
    visits 20000 >in.csv
    awk -F , -v OFS=, 'NR > 9000 && NR % 1000 == 7 { $2 = $4 = $5 = "NA"; $3 = "" } 1' in.csv >holes.csv
    grep -v NA holes.csv >whole.csv
    for options in '--stratify class' '--group patient' '--hash patient' '--time day' \
        '--stratify cost --bins 3 --sample 500'; do
        read -ra words <<<"$options"
        capture mleval-split "${words[@]}" holes.csv
        assert_error holes.csv:9007: --skip-missing
        mleval-split "${words[@]}" --skip-missing holes.csv 2>err >out.csv
        mleval-split "${words[@]}" whole.csv | cmp - out.csv
        grep -q 'skipped 11 rows' err
    done
}

@test "a class too small for every part gets a warning" {
    printf '%s\n' id,class 1,a 2,a 3,a 4,a 5,rare >in.csv
    capture mleval-kfold -k 2 --stratify class in.csv
    assert_status 0
    assert_stderr_has 'class "rare" (1 row)'
    capture mleval-split --stratify class --group id in.csv
    assert_stderr_has 'too few groups' '"rare"'
}

@test "an empty part is an error" {
    printf '%s\n' id,site,day 1,x,1 2,x,1 3,y,2 >in.csv
    for command in 'kfold' 'kfold -k 3 --group site' 'kfold -k 3 --hash site' \
        'kfold -k 2 --time day' 'split --test 3' 'split --test 2 --valid 1' 'split --test 0' \
        'split --test 1 --valid 1 --group site' 'split --hash site --test 0.0001%'; do
        read -ra words <<<"mleval-$command"
        capture "${words[@]}" in.csv
        assert_error empty
    done
}

@test "options that contradict each other are refused" {
    visits 30 >in.csv
    for command in 'kfold -k 1' 'kfold --time day --stratify class' 'kfold --hash id --group id' \
        'kfold --bins 3' 'kfold --gap 1' 'kfold --only test' 'kfold --fold 1' \
        'kfold --leave-one-out -k 3' 'kfold --contiguous --repeats 2' 'split --hash id --test 5' \
        'split --test 60% --valid 0.4' 'split --only valid' 'split --only test -o out' \
        'split --only test --repeats 2' 'split --column x -o out'; do
        read -ra words <<<"mleval-$command"
        capture "${words[@]}" in.csv
        assert_error --help
    done
    capture mleval-kfold --fold 6 --only test in.csv
    assert_error 'only 5 folds'
}

@test "a terminal gets a table of sizes and shares" {
    script -qec "mleval-split --test 20% --stratify species '$DATA/iris.csv' >out.csv" /dev/null |
        tr -d '\r' >table
    diff - table <<'END'
part   rows  share  setosa  versicolor  virginica
train   120  80.0%   33.3%       33.3%      33.3%
test     30  20.0%   33.3%       33.3%      33.3%
END
}
