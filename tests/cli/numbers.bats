#!/usr/bin/env bats
# Columns of numbers, missing values, weights, and sums that stay accurate.

load helpers

@test "a value that is not a number is refused with its file, line and column" {
    for value in '12 kg' inf -Infinity 1e999 0x10 1_000 5%; do
        printf 'actual,predicted\n1,2\n3,%s\n' "$value" >in.csv
        capture mleval-regress in.csv
        assert_error "in.csv:3: column \"predicted\": \"$value\""
    done
}

@test "of several errors, the first in the file is reported" {
    awk 'BEGIN {
        print "actual,predicted"
        for (i = 2; i < 99999; i++) print (i == 60001 || i == 90000 ? "x" : i) "," (i == 60000 ? "y" : i)
    }' >in.csv
    capture mleval-regress -j 4 in.csv
    assert_error 'in.csv:60000: column "predicted"'
}

@test "quotes, padding and CRLF around numbers change nothing" {
    printf 'actual,predicted\r\n"1.5", 2 \r\n 3,"4e0"\r\n' >in.csv
    [ "$(mleval-regress --get mae in.csv)" = 0.75 ]
}

@test "with semicolons either decimal mark will do, but not both" {
    printf 'actual;predicted\n1,5;2\n3;4,0\n' >in.csv
    [ "$(mleval-regress --get mae in.csv)" = 0.75 ]
    tr , . <in.csv >points.csv
    [ "$(mleval-regress --get mae points.csv)" = 0.75 ]
    { cat in.csv && yes '1;2' | head -n 100000 && echo '1.234;2'; } >mixed.csv
    capture mleval-regress mixed.csv
    assert_error mixed.csv:100004: 'decimal marks'
}

@test "a quoted decimal comma gets a message that names the option" {
    printf 'actual,predicted\n"1,5",2\n' >in.csv
    capture mleval-regress in.csv
    assert_error --decimal-comma
    [ "$(mleval-regress --decimal-comma --get mae in.csv)" = 0.5 ]
}

@test "missing values stop the run, or are skipped and counted in their groups" {
    printf 'g,actual,predicted\na,1,2\na,,2\nb,3,na\n,1,NULL\nNA,2,5\nb,\\N,1\n' >in.csv
    capture mleval-regress in.csv
    assert_error in.csv:3: --skip-missing
    capture mleval-regress --skip-missing --by g -f tsv in.csv
    assert_value '(all)/skipped' 4
    assert_value '(all)/mae' 2
    assert_value a/skipped 1
    assert_value NA/mae 3
    assert_value b/n 0
    assert_value b/mae nan
    assert_value '(missing)/skipped' 1
}

@test "--na may list a number" {
    printf 'actual,predicted\n1,2\n-999.0,2\n' >in.csv
    [ "$(mleval-regress --na -999 --skip-missing --get mae in.csv)" = 1 ]
    capture mleval-regress --na -999 in.csv
    assert_error in.csv:3: --skip-missing
}

@test "skipping every row is an error" {
    capture mleval-regress --skip-missing <<<$'actual,predicted\n1,NA'
    assert_error 'none is left'
}

@test "a fold whose rows are all skipped is no fold" {
    printf 'fold,actual,predicted\n0,1,\n1,1,2\n2,1,4\n,1,9\n' >in.csv
    capture mleval-regress --skip-missing --fold fold -f tsv in.csv
    assert_value '(mean)/mae' 2
    assert_value '(all)/skipped' 2
    [ -z "$(tsv_value 0/n)" ]
}

@test "a negative weight is refused, and a row of no weight counts only in n" {
    capture mleval-regress -w w <<<$'actual,predicted,w\n1,2,1\n1,2,-1'
    assert_error :3: negative
    capture mleval-regress -w w -m all -f tsv <<<$'actual,predicted,w\n0,-500,0\n1,2,1\n3,3,1'
    assert_value n 3
    assert_value max_error 1
    assert_value mape 0.5
    assert_value r2 0.5
}

@test "numbers too large to square give nan, not a wrong value" {
    capture mleval-regress -f tsv <<<$'actual,predicted\n1e200,-1e200\n2e200,1'
    assert_value mse nan
    assert_value r2 nan
    assert_value mae 2e200
}

@test "a large offset with a tiny spread costs no digits, in groups or not" {
    awk 'BEGIN {
        print "g,actual,predicted"
        for (i = 0; i < 120000; i++) printf "%d,1700000000000.%s,1700000000000.%s\n", i % 3, i % 2 ? 25 : 75, i % 2 ? 375 : 625
    }' >in.csv
    capture mleval-regress -m r2,pearson,explained_variance -f tsv in.csv
    assert_value r2 0.75 1e-14
    assert_value pearson 1 1e-14
    capture mleval-regress --by g -m r2,explained_variance -f tsv in.csv
    assert_value 1/r2 0.75 1e-13
    assert_value '(all)/explained_variance' 0.75 1e-13
}

@test "millions of equal terms add up to the last digit" {
    { echo actual,predicted && yes 0,0.1 | head -n 3000000; } >in.csv
    capture mleval-regress -m sae,bias -f tsv in.csv
    assert_value sae 300000 1e-15
    assert_value bias 0.1 1e-15
}

@test "the median of many rows is exact, with ties too" {
    awk 'BEGIN { print "actual,predicted,few"; for (i = 1; i <= 200000; i++) print "0," i * 7919 % 200003 "," i % 2 }' >in.csv
    wanted=$(cut -d , -f 2 in.csv | sed 1d | sort -n | sed -n '100000,100001p' | awk '{ sum += $1 } END { printf "%.1f", sum / 2 }')
    assert_close "$(mleval-regress --get medae in.csv)" "$wanted"
    assert_close "$(mleval-regress -p few --get medae in.csv)" 0.5
}

@test "between semicolons, points that may separate thousands are not guessed at" {
    printf 'actual;predicted\n987;950\n12.250;-1.250\n' >in.csv
    capture mleval-regress in.csv
    assert_error in.csv:3: thousands --decimal-point
    [ "$(mleval-regress --decimal-point --get sae in.csv)" = 50.5 ]
    echo '0.125;0.625' >>in.csv
    [ "$(mleval-regress --get sae in.csv)" = 51 ]
}
