#!/usr/bin/env bats
# mleval-compare. Its p-values are held to SciPy's in intervals.bats.

load helpers
load stats

# One file for each of the models a and c, and a long table of both.
setup() {
    cd "$BATS_TEST_TMPDIR" || return
    for model in a:3 c:7; do
        awk -F , -v OFS=, -v at="${model#*:}" 'NR == 1 { print "id,fold,actual,score,predicted"; next }
            { print "r" NR - 1, $1, $2, $at, $(at + 1) }' "$STATS" >"${model%:*}.csv"
    done
    { echo "model,$(head -n 1 a.csv)" && sed '1d; s/^/a,/' a.csv && sed '1d; s/^/c,/' c.csv; } >long.csv
}

figures() {
    mleval-compare -f tsv "$@" | cut -f 2-
}

reversed() {
    head -n 1 "$1"
    sed 1d "$1" | sort -r
}

@test "files, columns, a model column, ids and a truth file all give the same" {
    reversed c.csv >other-order.csv
    cut -d , -f 1-3 a.csv >truth.csv
    cut -d , -f 1,4,5 a.csv >a-alone.csv
    reversed c.csv | cut -d , -f 1,4,5 >c-alone.csv
    { head -n 401 long.csv && sed '1d; s/^/c,/' other-order.csv; } >mixed.csv
    for metric in accuracy f1_macro recall:0 mae spearman roc_auc brier ks; do
        for fold in --seed=1 --fold=fold; do
            set -- -m $metric --resamples 99 $fold
            prefix=(-p '')
            [[ $metric != @(roc_auc|brier|ks) ]] || prefix=(-s s_)
            figures "$@" a.csv c.csv >wanted
            figures "$@" "${prefix[0]}" "${prefix[1]}a" "${prefix[0]}" "${prefix[1]}c" "$STATS" | cmp - wanted
            figures "$@" --model model <long.csv | cmp - wanted
            figures "$@" --model model --id id mixed.csv | cmp - wanted
            figures "$@" --id id a.csv other-order.csv | cmp - wanted
            figures "$@" --id id -t truth.csv a-alone.csv c-alone.csv | cmp - wanted
        done
    done
}

@test "a truth file serves models in columns, and scores serve for classes" {
    cut -d , -f 1,2 "$STATS" >truth.csv
    cut -d , -f 3- "$STATS" >models.csv
    figures -m f1 a.csv c.csv >wanted
    figures -m f1 -t truth.csv -p a -p c models.csv | cmp - wanted
    figures -m f1 -t truth.csv -s s_a -s s_c models.csv | cmp - wanted
}

@test "every metric has the other commands' value, and a model does not differ from itself" {
    for case in confusion:breast_cancer regress:diabetes score:breast_cancer; do
        file=$DATA/${case#*:}_predictions.csv
        "mleval-${case%:*}" -m all -f tsv "$file" |
            grep -vE '^(metric|n|positives|support.*|baseline_accuracy|max_error)\s|:0' >values
        while read -r metric value; do
            for pairing in --seed=1 --unpaired; do
                capture mleval-compare -m "$metric" --fail-if-worse $pairing --resamples 40 -f tsv \
                    "$file" "$file"
                assert_success
                IFS=$'\t' read -r _ _ got diff _ _ p _ < <(tail -n 1 <<<"$output")
                assert_close "$got" "$value"
                [ "$diff $p" = "0 1" ]
            done
        done <values
    done
}

@test "the predictions of mleval-cv give its own p, with repeats too" {
    for repeats in 1 3; do
        capture mleval-cv -a species --repeats $repeats --predictions saved.csv -f tsv \
            -M "nearest=awk -f '$ROOT/examples/models/nearest.awk'" "$DATA/iris.csv"
        wanted=$(cell '(baseline)' p_adjusted)
        capture mleval-compare --model model --fold fold -f tsv saved.csv
        assert_success
        assert_close "$(tail -n 1 <<<"$output" | cut -f 8)" "$wanted" 1e-6
        rm saved.csv
    done
}

@test "the verdict follows the metric's direction" {
    for metric in accuracy error_rate f1 fnr mae roc_auc brier average_precision; do
        capture mleval-compare -m $metric --fail-if-worse a.csv c.csv
        assert_success
        assert_output_has '"c.csv" is better than "a.csv"'
        capture mleval-compare -m $metric --fail-if-worse -q --baseline c.csv a.csv c.csv
        assert_status 1
        assert_no_output
        assert_stderr_has '"a.csv" is worse than "c.csv"'
    done
    capture mleval-compare -p a -p b --fail-if-worse "$STATS"
    assert_success
    assert_output_has '"b" shows no clear difference from "a"'
}

@test "a bias is worse if it is further from 0" {
    draw actual,up,down,far 200 'print 0, u(), -u(), -1 - u()' >in.csv
    capture mleval-compare -m bias -p up -p down -p far in.csv
    assert_output_has '"down" errs the other way' '"far" is worse'
}

@test "what cannot be tested fails the gate" {
    printf '%s\n' actual,old,new 1,1,0 0,0,0 1,1,0 >in.csv
    for metric in precision max_error mape; do
        capture mleval-compare -q --fail-if-worse -m $metric -p old -p new in.csv
        assert_status 1
        assert_stderr_has '"new" cannot be compared with "old"'
    done
    head -n 100 c.csv >short.csv
    capture mleval-compare -q --fail-if-worse -m sse --unpaired a.csv short.csv
    assert_status 1
    assert_stderr_has "a total grows with the rows"
}

@test "a bootstrap's p is never 0, and a few rows prove nothing" {
    draw actual,old,new 500 'print i % 2, i % 2, 1 - i % 2' >in.csv
    capture mleval-compare -m f1 -p old -p new -f tsv in.csv
    assert_between "$(cell new p)" 0.0009 0.0011
    capture mleval-compare -m mae -p old -p new -f tsv in.csv
    assert_between "$(cell new p)" 0.0004 0.0006
    capture mleval-compare -m mae -p old -p new -f tsv <(head -n 4 in.csv)
    assert_cell new p 0.25
    capture mleval-compare -m mae -p old -p new --alpha 0.0001 --fail-if-worse in.csv
    assert_status 1
    capture mleval-compare -m mae -p old -p new --alpha 0.0001 --resamples 2000 in.csv
    assert_error "at least 20000"
}

@test "classes match across models" {
    sed '2,$s/,\([01]\),\(.*\),\([01]\)$/,\1.0,\2,\3.0/' c.csv >floats.csv
    [ "$(figures -m f1 a.csv floats.csv)" = "$(figures -m f1 a.csv c.csv)" ]
    sed 's/,1$/,cat/; s/,0$/,dog/' a.csv >words.csv
    capture mleval-compare words.csv c.csv
    assert_error 'model "words.csv"'
    sed '1s/p_virginica/p_other/' "$DATA/iris_predictions.csv" >other.csv
    capture mleval-compare -s 'p_*' "$DATA/iris_predictions.csv" other.csv
    assert_error "scores for different classes"
}

@test "misaligned files name the first mismatch" {
    capture mleval-compare a.csv <(head -n 300 c.csv)
    assert_error "a.csv has 400 rows" "only 299" --unpaired
    head -n 300 a.csv >short.csv
    capture mleval-compare short.csv c.csv
    assert_error "c.csv:301:" "only 299 rows" --unpaired
    capture mleval-compare --id id a.csv <(sed '/^r17,/d; /^r30,/d' c.csv)
    assert_error 'the id "r17"'
    capture mleval-compare a.csv <(reversed c.csv)
    assert_error ':2:' '"r99"' '"r1"' --id
    awk -F , -v OFS=, 'NR == 8 || NR == 20 { $3 = 1 - $3 } NR == 5 { $2 = 9 } 1' c.csv >changed.csv
    for metric in accuracy rmse roc_auc; do
        capture mleval-compare -m $metric a.csv changed.csv
        assert_error "row 7: the truth is" '"changed.csv"' --unpaired
    done
    capture mleval-compare --fold fold a.csv changed.csv
    assert_error 'row 4: the fold is "4" for "a.csv" but "9"'
    capture mleval-compare -w fold a.csv changed.csv
    assert_error "row 4: the weight is"
    capture mleval-compare --unpaired short.csv changed.csv
    assert_success
    assert_output_has "299 and 400 rows, unpaired"
}

@test "misaligned values of --model name the first mismatch" {
    capture mleval-compare --model model <(sed '$d' long.csv)
    assert_error '"a" has 400 rows, but "c" has only 399'
    capture mleval-compare --model model <(sed '/^c,r17,/d' long.csv)
    assert_error ':418:' '"r18"' '"r17"'
    capture mleval-compare --model model --id id <(sed '/^c,r17,/d' long.csv)
    assert_error 'the id "r17", but "c" lacks it'
    capture mleval-compare --model model --id id <(sed '/^c,r17,/p' long.csv)
    assert_error ':419:' "repeated"
}

@test "ids of --model are equal by the same rules as those of files" {
    sed 's/,r/,/' long.csv >whole.csv
    sed -E 's/^(c,[0-9]+),/\1.0,/' whole.csv >floats.csv
    for pairing in --seed=1 --id=id; do
        figures --model model $pairing whole.csv >wanted
        figures --model model $pairing floats.csv | cmp - wanted
    done
}

@test "a row that one model skips is dropped from all" {
    sed '5s/[01]$/NA/' a.csv >a-gap.csv
    sed '9s/[01]$//' c.csv >c-gap.csv
    sed '5s/[01]$/NA/; 409s/[01]$//' long.csv >long-gap.csv
    paste -d , a-gap.csv <(cut -d , -f 5 c-gap.csv | sed 1s/.*/new/) >wide.csv
    for fold in --seed=1 --fold=fold; do
        figures $fold <(sed '5d; 9d' a.csv) <(sed '5d; 9d' c.csv) >wanted
        figures $fold --skip-missing a-gap.csv c-gap.csv | cmp - wanted
        figures $fold --skip-missing --model model long-gap.csv | cmp - wanted
        figures $fold --skip-missing --model model --id id long-gap.csv | cmp - wanted
        figures $fold --skip-missing -p predicted -p new wide.csv | cmp - wanted
    done
    capture mleval-compare --skip-missing a-gap.csv c-gap.csv
    assert_output_has "398 paired rows, 2 skipped"
    capture mleval-compare a-gap.csv c-gap.csv
    assert_error "a-gap.csv:5:" --skip-missing
}

@test "threads and pipes do not show" {
    draw actual,old,new,w 40000 'y = int(9 * u()); print y, y * (u() < 0.8), y * (u() < 0.8), u()' >in.csv
    for metric in f1_macro rmse; do
        figures -m $metric -p old -p new -w w -j 1 in.csv >wanted
        figures -m $metric -p old -p new -w w -j 5 <(cat in.csv) | cmp - wanted
    done
}

@test "a small sample that is truly worse is found, whatever its scale" {
    draw actual,predicted 2000 'y = u(); print y, y + (u() - 0.5) / 10' >old.csv
    draw actual,predicted 200 'y = 100 * u(); print y, y + (u() - 0.5) * 55' >new.csv
    capture mleval-compare --unpaired -m r2 --fail-if-worse -f tsv old.csv new.csv
    assert_status 1
    assert_between "$(cell new.csv p)" 0.0004 0.0006
}

@test "the interval of a change in calibration reaches past it both ways" {
    draw actual,score 20000 's = u(); print (u() < s), s' >old.csv
    draw actual,score 300 's = u(); print (u() < s / 2), s' >new.csv
    capture mleval-compare --unpaired -m ece -f tsv old.csv new.csv
    assert_between "$(cell new.csv low)" 0.1 0.25
    assert_between "$(cell new.csv high)" 0.27 0.35
}

@test "the plot and the other formats" {
    capture mleval-compare --plot out.svg -f json a.csv c.csv
    assert_output_has '"mcnemar"' '"p_adjusted"'
    grep -q 'accuracy minus that of' out.svg
}

@test "bad usage" {
    capture mleval-compare a.csv
    assert_error "two or more models"
    capture mleval-compare --model model <(head long.csv)
    assert_error "only one model"
    capture mleval-compare --model nothing long.csv
    assert_error --model nothing
    capture mleval-compare -m support a.csv c.csv
    assert_error "not a model"
    capture mleval-compare -m 'f1:*' a.csv c.csv
    assert_error "one class"
    capture mleval-compare -m roc_auc -p a -p b "$STATS"
    assert_error --score
    capture mleval-compare --unpaired --fold fold a.csv c.csv
    assert_error "share no rows"
    capture mleval-compare --baseline b a.csv c.csv
    assert_error 'no model "b"' '"c.csv"'
}

@test "-m has the long name that it has in the other commands" {
    for option in --metrics --metric; do
        capture mleval-compare $option mae -p predicted -p old_predicted "$DATA/diabetes_predictions.csv"
        assert_output_has mae
    done
}
