#!/usr/bin/env bats
# --plot.

load helpers

# Well-formed, with nothing to fetch or run, and no coordinate that is not a number.
assert_sound() {
    if command -v xmllint >/dev/null; then xmllint --noout --nonet "$1" || return; fi
    ! grep -E "<script|href|url\(|='[^']*(nan|inf)[^']*'" "$1" || complain "in $1"
}

# assert_texts FILE TEXT...
assert_texts() {
    local text
    assert_sound "$1" || return
    for text in "${@:2}"; do
        grep -qF ">$text<" "$1" || complain "$1 lacks the text: $text" || return
    done
}

panels() {
    grep -c '^<g transform' "$1"
}

@test "a plot does not change the report" {
    while read -r command table options; do
        # shellcheck disable=SC2086 # One word for each option.
        cmp <("mleval-$command" $options "$DATA/$table") <("mleval-$command" $options --plot p.svg "$DATA/$table")
        assert_sound p.svg
    done <<'END'
confusion iris_predictions.csv -m accuracy --by sepal
confusion iris_predictions.csv --matrix
regress diabetes_predictions.csv -f tsv --fold fold
score breast_cancer_predictions.csv -f tsv
score breast_cancer_predictions.csv --best f1
score breast_cancer_predictions.csv --curve roc --points 5
score iris_predictions.csv -s p_* -m log_loss --by sepal
END
}

@test "a heat map has the counts, row by row" {
    mleval-confusion -q --plot p.svg "$DATA/iris_predictions.csv"
    assert_texts p.svg setosa versicolor virginica actual predicted
    [ "$(sed -n 's|^<text.*>\([0-9]*\)</text>|\1|p' p.svg | paste -s -d ' ')" = '49 1 0 0 37 13 0 14 36' ]
}

@test "labels stay text" {
    printf '%s\n' actual,predicted,g '<script>,a&b,]]>' $'a&b,bell\a,\xef\xbf\xbf' "東京,it's,x" >in.csv
    mleval-confusion -q --by g --plot p.svg in.csv
    assert_texts p.svg '&lt;script&gt;' 'a&amp;b' 'bell\x07' 東京 "it's" 'g ]]&gt;'
}

@test "a long label keeps both ends, and is whole in a tooltip" {
    long=start$(printf 'é%.0s' {1..200})end
    mleval-confusion -q --plot p.svg < <(printf 'actual,predicted\n%s,%s\n' "$long" "$long")
    assert_texts p.svg "$long"
    grep -q '>start.*….*end<title>' p.svg
}

@test "a heat map keeps the 100 commonest classes" {
    awk 'BEGIN { print "actual,predicted"; for (i = 0; i < 400; i++) print "c" (i < 300 ? i : i - 100) ",c" i % 300 }' >in.csv
    mleval-confusion -q --plot p.svg in.csv
    assert_texts p.svg c200 c299
    [ "$(grep -c '>c[0-9]*<' p.svg)" -eq 200 ]
}

@test "segments stand side by side, while there is room" {
    mleval-regress -q --by age --fold fold --plot p.svg "$DATA/diabetes_predictions.csv"
    assert_texts p.svg 'age 19-39' '(all)'
    [ "$(panels p.svg)" -eq 8 ]
    mleval-regress -q --by id --plot p.svg "$DATA/diabetes_predictions.csv"
    [ "$(panels p.svg)" -eq 2 ]
    grep -q 'there are 442 segments' p.svg
}

@test "curves are overlaid, with the report's values in the legend" {
    mleval-score -q --by texture --plot p.svg "$DATA/breast_cancer_predictions.csv"
    assert_texts p.svg 'texture even: AUC 0.9793' '(all): AP 0.9788' '(all): ECE 0.0155'
    mleval-score -q -s 'p_*' --plot p.svg "$DATA/iris_predictions.csv"
    assert_texts p.svg 'versicolor: AUC 0.8689' 'the likeliest class: ECE 0.0696'
}

@test "scores that are no probabilities get no calibration" {
    mleval-score -q --plot p.svg < <(printf 'actual,score\n1,3\n0,-2\n')
    [ "$(panels p.svg)" -eq 2 ]
    mleval-score -q -s 's_*' -m roc_auc_ovr --plot p.svg < <(printf 'actual,s_a,s_b,s_c\na,3,1,0\nb,-2,4,1\nc,0,0,1\n')
    [ "$(panels p.svg)" -eq 2 ]
}

@test "many rows make a small file, the same for any number of jobs" {
    awk 'BEGIN { print "y,score,actual,predicted"; for (i = 0; i < 100000; i++) print (sin(i) > sin(i * i)) "," (1 + sin(i)) / 2 "," sin(i) "," sin(i) + sin(i * i) }' >in.csv
    for command in mleval-regress 'mleval-score -a y'; do
        $command -q -j 1 --plot one.svg in.csv
        $command -q -j 4 --plot four.svg <in.csv
        cmp one.svg four.svg
        [ "$(wc -c <one.svg)" -lt 600000 ]
    done
}

@test "a wild row is counted, and does not squeeze the rest" {
    { cat "$DATA/diabetes_predictions.csv" && echo 443,1,x,1e12,100,1; } | mleval-regress -q --plot p.svg
    assert_texts p.svg 'Rows too far out to be shown: 1.' 200
}

@test "degenerate input still gives a sound picture" {
    for rows in 0,0 5,5 '1e308,-1e308 -1e308,1e308' '1e-320,0' '1000000000.1,1000000000.2'; do
        tr ' ' '\n' <<<"actual,predicted $rows" | mleval-regress -q --plot p.svg
        assert_sound p.svg
    done
    mleval-score -q --plot p.svg < <(printf 'actual,score\n0,0.5\n')
    assert_texts p.svg 'AUC nan'
    mleval-confusion -q -w w --plot p.svg < <(printf 'actual,predicted,w\na,a,0\nb,a,1\n')
    assert_sound p.svg
}
