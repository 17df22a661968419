#!/usr/bin/env bats
# --ci.

load helpers
load stats

@test "intervals and tests agree with SciPy and statsmodels" {
    while IFS='|' read -r command key column wanted tolerance; do
        read -ra words <<<"mleval-$command"
        capture "${words[@]}" -f tsv "$STATS"
        assert_success
        assert_cell "$key" "$column" "$wanted" "$tolerance"
    done <"$ROOT/tests/oracle/stats.txt"
}

@test "every metric of a model has an interval around its value" {
    for command in "confusion iris" "confusion breast_cancer" "regress diabetes" \
        "score breast_cancer" "score iris -sp_*" "confusion iris -wfold" "regress diabetes -wfold" \
        "score breast_cancer -wfold" "score iris -sp_* -wfold"; do
        read -ra words <<<"$command"
        capture "mleval-${words[0]}" "${words[@]:2}" -m all --ci --resamples 99 -f tsv \
            "$DATA/${words[1]}_predictions.csv"
        assert_success
        awk -F '\t' 'NR > 1 && $2 != "nan" && $1 !~ /^(n|weight|positives|support.*|max_error)$/ &&
            !($3 != "nan" && $3 <= $2 && $2 <= $4 && $3 < $4) { print; exit 1 }' <<<"$output"
    done
}

@test "perfect rows are not taken for a perfect model" {
    draw actual,predicted,score 20 'print i % 2, i % 2, i % 2 * 0.5 + i / 50' >in.csv
    capture mleval-confusion --ci -f tsv in.csv
    for metric in accuracy f1 f1_macro mcc; do
        assert_between "$(cell $metric low)" 0.5 0.92
        assert_cell $metric high 1
    done
    capture mleval-score --ci -f tsv in.csv
    for metric in roc_auc average_precision ks; do
        assert_between "$(cell $metric low)" 0.3 0.95
    done
    capture mleval-regress --ci -m mae in.csv
    assert_output_has "No interval for mae: it does not vary"
}

@test "where no interval is sound there is a reason, and a gate fails" {
    capture mleval-regress --ci --require 'max_error.high<1e9' "$DATA/diabetes_predictions.csv"
    assert_status 1
    assert_output_has "No interval for max_error"
    capture mleval-score --ci --best f1 -m f1,roc_auc "$DATA/breast_cancer_predictions.csv"
    assert_output_has "No interval for f1: the threshold was chosen" "(DeLong): roc_auc"
    capture mleval-score --ci --best f1 --fold fold -f tsv "$DATA/breast_cancer_predictions.csv"
    assert_cell '(mean)/f1' low nan
    capture mleval-confusion -p a --ci --fold fold -f tsv "$STATS"
    assert_cell '(sd)/f1' low nan
}

@test "tiny groups and rows without weight do no harm" {
    printf '%s\n' g,actual,predicted,score,w a,1,1,0.9,1 b,1,0,0.2,0 c,0,1,0.6,2 c,1,1,0.6,0 \
        d,0,0,0.1,1 d,1,1,0.7,3 d,1,0,0.3,1 >in.csv
    for command in confusion regress score; do
        capture "mleval-$command" -m all --ci --by g -w w -f tsv in.csv
        assert_success
        assert_cell b/n low nan
    done
    capture mleval-regress --ci --by g -f tsv in.csv
    assert_cell a/mae low nan
}

@test "gates read an interval's ends" {
    capture mleval-confusion -p a -q --ci --require 'f1.low>0.5' --require 'f1.high<0.9' "$STATS"
    assert_success
    capture mleval-confusion -p a -q --ci --require 'f1.low>0.7' "$STATS"
    assert_status 1
    assert_stderr_has "f1.low is"
}

@test "the scale of the weights does not matter, but their spread does" {
    draw actual,predicted,score,same,uneven 500 \
        'y = u() < 0.4; s = (y + 2 * u()) / 3; print y, (s > 0.5), s, 1000, u() ^ 4' >in.csv
    for command in "confusion accuracy" "confusion f1" "score roc_auc" "score brier" "regress mae"; do
        read -r name metric <<<"$command"
        capture "mleval-$name" --ci -m "$metric" -f tsv in.csv
        plain=$(cell "$metric" high)
        reach=$(awk -F '\t' 'END { print 1.3 * ($4 - $3) }' <<<"$output")
        capture "mleval-$name" --ci -m "$metric" -f tsv -w same in.csv
        assert_cell "$metric" high "$plain" 1e-6
        capture "mleval-$name" --ci -m "$metric" -f tsv -w uneven in.csv
        assert_between "$(awk -F '\t' 'END { print $4 - $3 }' <<<"$output")" "$reach" 1
    done
}

@test "threads and pipes do not show, but the seed does" {
    draw g,actual,predicted,score 40000 \
        'y = u() < 0.4; s = (y + 2 * u()) / 3; print int(3 * u() ^ 3), y, (s > 0.5), s' >in.csv
    for command in confusion regress score; do
        for by in --ci --by=g; do
            set -- "mleval-$command" --ci --resamples 99 -f tsv "$by"
            "$@" -j 1 in.csv >one
            "$@" -j 5 <(cat in.csv) | cmp - one
            [ "$("$@" --seed 2 in.csv)" != "$(cat one)" ]
        done
    done
}

@test "buckets see the same spread in sorted rows, repeated rows and unlike groups" {
    # A fair coin's error: the mean's interval reaches 1.96 * 0.5 / sqrt(40000) = 0.0049 each way.
    draw g,actual,predicted 40000 'print (i < 20000), 0, (i < 20000)' >in.csv
    capture mleval-regress --ci -m mae -f tsv in.csv
    assert_between "$(cell mae high)" 0.5044 0.5054
    capture mleval-regress --ci -m mae -f tsv --by g in.csv
    assert_between "$(cell '(all)/mae' high)" 0.5040 0.5058
    capture mleval-regress --ci -m sae -f tsv in.csv
    assert_between "$(cell sae high)" 20176 20216
}

@test "one row of a class, or classes that lie apart, leave an area in doubt" {
    draw actual,p_0,p_1,p_2 41 'y = i < 40 ? i % 2 : 2; print y, (y == 0), (y == 1), (y == 2)' >in.csv
    capture mleval-score -s 'p_*' -m all --ci -f tsv in.csv
    for metric in roc_auc:2 partial_auc:2 average_precision:2 roc_auc_ovr average_precision_macro; do
        assert_between "$(cell $metric low)" 0.1 0.9
        assert_cell $metric high 1
    done
}

@test "one pair out of order moves an area's interval only a little" {
    for swapped in 0 1; do
        draw actual,score 200 "print (i >= 190), (i == 189 && $swapped ? 190.5 : i) / 200" >in.csv
        capture mleval-score -m roc_auc,ap --ci -f tsv in.csv
        assert_between "$(cell roc_auc low)" 0.75 0.8
        assert_between "$(cell average_precision low)" 0.65 0.85
    done
}

@test "an area's interval from a sample of many rows is as wide as DeLong's from all" {
    draw actual,p_0,p_1 100000 'y = u() < 0.1; s = 1 - u() ^ (y + 1); print y, 1 - s, s' >in.csv
    capture mleval-score -s 'p_*' -m roc_auc,roc_auc_ovr --ci -f tsv in.csv
    for end in low high; do
        assert_cell roc_auc_ovr $end "$(cell roc_auc $end)" 0.0015
    done
}

@test "a class of one row leaves a mean by rows in no doubt" {
    draw actual,p_0,p_1,p_2 2001 'y = i < 2000 ? i % 2 : 2
        print y, (y == 0) + 2 * u(), (y == 1) + 2 * u(), 2 * u()' >in.csv
    capture mleval-score -s 'p_*' -m roc_auc_ovr,roc_auc_ovr_weighted --ci -f tsv in.csv
    assert_between "$(cell roc_auc_ovr low)" 0 0.6
    assert_between "$(cell roc_auc_ovr_weighted low)" 0.85 0.88
}

@test "an outlier among many rows is not lost in the sample that stands in for them" {
    draw actual,predicted 200000 'y = 4 * u(); print y, y + u() - 0.5 + (i == 777) * 50000' >in.csv
    capture mleval-regress -m d2_absolute_error --ci -f tsv in.csv
    assert_cell d2_absolute_error value 0.5 0.01
    assert_between "$(cell d2_absolute_error high)" 0.74 0.8
}

@test "a row with nearly all the weight leaves too few to judge by" {
    draw actual,predicted,w 100 'print u(), u(), (i ? 1 : 10000)' >in.csv
    capture mleval-regress -w w -m mae,spearman --ci in.csv
    assert_output_has "No interval for mae, spearman: there are too few rows"
}

@test "a calibration error of 0 is luck, and one from two rows says nothing" {
    draw actual,score 1000 'print i % 2, 0.5' >in.csv
    capture mleval-score -m ece --ci -f tsv in.csv
    assert_between "$(cell ece high)" 0.031 0.05 # 1.96 * 0.5 / sqrt(1000) = 0.031
    capture mleval-score -m ece --ci -f tsv <(printf '%s\n' actual,score 0,0.25 1,0.65)
    assert_cell ece low 0
    assert_cell ece high 1
}

@test "bad options for intervals" {
    capture mleval-confusion --ci=95 "$STATS"
    assert_error "--ci" "such as 0.95"
    capture mleval-confusion --resamples 100 "$STATS"
    assert_error "needs --ci"
    capture mleval-confusion --ci --resamples 10 "$STATS"
    assert_error "at least 40"
    capture mleval-confusion --ci --matrix "$STATS"
    assert_error "no intervals"
}
