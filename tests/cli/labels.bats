#!/usr/bin/env bats
# Which labels are one class, what it is called, and which class is positive.

load helpers

# pairs ACTUAL,PREDICTED...: writes in.csv.
pairs() {
    printf '%s\n' actual,predicted "$@" >in.csv
}

classes() {
    mleval-confusion -f tsv -m 'support:*' "$@" in.csv | sed -n 's/^support:\([^\t]*\).*/\1/p' |
        paste -sd ' '
}

@test "numbers match by exact value" {
    pairs 1,1.0 +1,1e0 10,1e1 0,-0.0 0.5,.50
    capture mleval-confusion --get accuracy in.csv
    assert_output 1
}

@test "19-digit ids that round to one double stay apart, and in order" {
    pairs 9007199254740993001,9007199254740993000 9007199254740993000,9007199254740993000 \
        -9007199254740993000,-9007199254740993001
    [ "$(classes)" = '-9007199254740993001 -9007199254740993000 9007199254740993000 9007199254740993001' ]
}

@test "true and false match 1 and 0, and keep the actual column's spelling" {
    pairs True,1 False,0.0 TRUE,true False,1
    [ "$(classes)" = 'False TRUE' ]
    capture mleval-confusion -f tsv in.csv
    assert_value accuracy 0.75
    assert_value precision 0.666666666666667
}

@test "a whole number is shown without fraction or exponent" {
    pairs 1.000000000000000000e+00,1 2.0,2 1e2,100
    [ "$(classes)" = '1 2 100' ]
}

@test "classes are sorted with numbers first, by value" {
    pairs b,b 10,10 9,9 -1,-1 a,a 'a longer name than fifteen bytes 2',b 'a longer name than fifteen bytes 1',b
    [ "$(classes)" = '-1 9 10 a a longer name than fifteen bytes 1 a longer name than fifteen bytes 2 b' ]
}

@test "labels match after trimming, unquoting and NFC" {
    pairs $'caf\xc3\xa9,cafe\xcc\x81' '" dog ", dog' $'\xc2\xa0cat,cat' '"say ""hi""",say "hi"'
    capture mleval-confusion --get accuracy in.csv
    assert_output 1
}

@test "labels that differ only in case are ambiguous, unless they are one letter" {
    pairs cat,Cat dog,dog
    capture mleval-confusion in.csv
    assert_error '"Cat" and "cat"' '--match loose' '--match exact'
    [ "$(mleval-confusion --match loose --get accuracy in.csv)" = 1 ]
    [ "$(mleval-confusion --match exact --get accuracy in.csv)" = 0.5 ]
    pairs a,A A,A
    [ "$(classes)" = 'A a' ]
}

@test "actual codes that are equal only as numbers are ambiguous" {
    for codes in '1.1 1.10' '7 007' '10E4 1E5'; do
        pairs "${codes% *},${codes% *}" "${codes#* },${codes#* }"
        capture mleval-confusion in.csv
        assert_error 'equal only as numbers' --match
        [ "$(classes --match exact | wc -w)" = 2 ]
        [ "$(classes --match loose | wc -w)" = 1 ]
    done
}

@test "a padded code still matches a prediction that lost its zeros" {
    pairs 007,7 010,10
    [ "$(classes)" = '007 010' ]
}

@test "a decimal comma in a label is a decimal mark" {
    printf 'actual;predicted\n1;1,0\n0;0,0\n' >in.csv
    [ "$(mleval-confusion --get accuracy in.csv)" = 1 ]
}

@test "sides that share no label are an error" {
    pairs cat,0 dog,1
    capture mleval-confusion in.csv
    assert_error 'none in common'
}

@test "predicted fractions get a message that names --score" {
    pairs 1,0.9 0,0.2 1,1
    capture mleval-confusion in.csv
    assert_error '"0.2"' --score
}

@test "the positive class is the evident one" {
    for pair in '0 1' '-1 1' 'false true' 'F T' 'No Yes' 'n y' 'neg pos' 'NEGATIVE POSITIVE'; do
        no=${pair% *} yes=${pair#* }
        pairs "$yes,$yes" "$yes,$no" "$no,$no"
        [ "$(mleval-confusion --get recall in.csv)" = 0.5 ]
    done
}

@test "the positive class is evident even when the rows lack it" {
    pairs no,no no,no
    capture mleval-confusion -f tsv -m recall,tn,f1_macro in.csv
    assert_value recall nan
    assert_value tn 2
    assert_value f1_macro 1
}

@test "without a positive class, a default report leaves out what needs one" {
    pairs cat,cat dog,cat
    capture mleval-confusion -f tsv in.csv
    assert_success
    [ -z "$(tsv_value f1)" ]
    capture mleval-confusion --get f1 in.csv
    assert_error --positive f1_macro '"cat", "dog"'
    [ "$(mleval-confusion --positive cat --get precision in.csv)" = 0.5 ]
}

@test "a mistyped class is an error, not a gate that passes" {
    pairs cat,cat dog,cat
    capture mleval-confusion --positive cta in.csv
    assert_error 'no class "cta"'
    capture mleval-confusion --require 'fp:cta<=0' in.csv
    assert_error 'no class "cta"' --labels
}

@test "--labels orders the classes, adds absent ones and must be complete" {
    pairs cat,cat dog,dog
    [ "$(classes --labels dog,fox,cat)" = 'dog fox cat' ]
    assert_close "$(mleval-confusion --labels dog,fox,cat --get f1_macro in.csv)" 0.666666666666667
    capture mleval-confusion --labels dog in.csv
    assert_error '"cat"' --labels
    capture mleval-confusion --labels dog,cat,dog in.csv
    assert_error twice
}

@test "a label that occurs only in skipped rows is no class" {
    pairs cat,cat fox,NA dog,dog
    [ "$(classes --skip-missing)" = 'cat dog' ]
}

@test "a label that is not UTF-8, holds a NUL or is too long is refused with its line" {
    pairs a,a $'caf\xe9,a'
    capture mleval-confusion in.csv
    assert_error in.csv:3: iconv
    pairs a,a "a,$(printf '%4097s' '' | tr ' ' x)"
    capture mleval-confusion in.csv
    assert_error in.csv:3: '4 KiB'
}

@test "a second header with other names is not taken for classes" {
    pairs a,a y_true,y_pred b,b
    capture mleval-confusion in.csv
    assert_error 'second header'
}

@test "thousands of classes are counted as awk counts them, on any number of threads" {
    awk 'BEGIN {
        print "actual,predicted"
        for (i = 0; i < 200000; i++) print "class-" i % 5003 "," "class-" (i % 7 ? i : 3 * i) % 5003
    }' >in.csv
    awk -F , 'NR > 1 { n[$1 "\t" $2]++ } END { for (cell in n) print cell "\t" n[cell] }' in.csv |
        LC_ALL=C sort >wanted
    for jobs in 1 4; do
        mleval-confusion -j "$jobs" --matrix -f tsv in.csv | sed 1d | cmp - wanted
    done
}

@test "the missing values of spreadsheets, pandas and printf are no classes" {
    printf 'actual,predicted\n1,1\n#N/A,0\n0,<NA>\n1,-nan\n' >in.csv
    capture mleval-confusion in.csv
    assert_error in.csv:3: --skip-missing
    [ "$(mleval-confusion --skip-missing --get skipped in.csv)" = 3 ]
}

@test "--labels takes a class with commas in quotes" {
    printf '%s\n' y,pred,score '"a, b",c,[0.1 0.9]' 'c,c,[0.8 0.2]' >in.csv
    capture mleval-confusion --labels '"a, b",c' --matrix -f tsv in.csv
    assert_value 'a, b/c' 1
    [ "$(mleval-score --labels 'c,"a, b"' --get accuracy in.csv)" = 1 ]
}
