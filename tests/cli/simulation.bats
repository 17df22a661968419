#!/usr/bin/env bats
# Seeded trials of populations whose true values are known. bench/coverage.py has many more.

load helpers
load stats

# Two uniform numbers give a normal one.
NORMAL='sqrt(-2 * log(u())) * cos(6.283185307 * u())'

# intervals COMMAND METRICS OPTION...: of the trials in in.csv.
intervals() {
    capture "mleval-$1" -m "$2" "${@:3}" --ci --resamples 199 --by trial -f tsv in.csv
}

# Gives each of 200 trials on standard input a file.
split_trials() {
    awk -F , 'NR == 1 { header = $0; next }
        $1 ".in" != file { close(file); file = $1 ".in"; print header >file } { print >file }'
}

# assert_alarms LEAST MOST METRIC OPTION...: of the comparisons of the files' equal models.
assert_alarms() {
    for file in *.in; do
        mleval-compare -m "${@:3}" --resamples 99 -j 1 -f tsv "$file"
    done >found
    assert_between "$(awk -F '\t' '$1 == "new" && $7 <= 0.05 { n++ } END { print n + 0 }' found)" \
        "$1" "$2" || complain "for $3"
}

@test "intervals hold the truth for a rare class" {
    draw trial,actual,predicted 200000 \
        'y = u() < 0.05; print int(i / 200), y, (u() < (y ? 0.7 : 0.02))' >in.csv
    intervals confusion f1,balanced_accuracy
    assert_covered f1 0.673077 # 2 * 0.035 / (0.05 + 0.054)
    assert_covered balanced_accuracy 0.84
}

@test "intervals hold the truth for weighted counts" {
    draw trial,actual,predicted,w 200000 \
        'y = u() < 0.7; print int(i / 200), y, (u() < (y ? 0.9 : 0.3)), -log(u())' >in.csv
    intervals confusion tp,fp -w w
    assert_covered tp 126
    assert_covered fp 18
}

@test "intervals hold the truth for skewed errors" {
    draw trial,actual,predicted 200000 'print int(i / 200), 0, -log(u())' >in.csv
    intervals regress mse,mae,medae
    assert_covered mse 2
    assert_covered mae 1
    assert_covered medae 0.693147
}

@test "intervals hold the truth for ratios of lognormal errors" {
    draw trial,actual,predicted 200000 \
        "y = 3 * $NORMAL; print int(i / 200), y, y + exp($NORMAL)" >in.csv
    intervals regress r2,d2_tweedie,pearson --power 0
    assert_covered r2 0.178994 # 1 - e^2 / 9
    assert_covered d2_tweedie 0.178994
    assert_covered pearson 0.811380 # 3 / sqrt(9 + e^2 - e)
}

# Here and below the curve is tpr = sqrt(fpr). At odds of c to 1 against the class, the average
# precision is then log(1 + c) / c.
@test "intervals hold the truth for the ranking of a rare class" {
    draw trial,actual,score 200000 \
        'y = u() < 0.1; print int(i / 200), y, 1 - u() ^ (y + 1)' >in.csv
    intervals score roc_auc,average_precision,pr_auc,partial_auc,ks,brier
    assert_covered roc_auc 0.666667
    assert_covered average_precision 0.255843
    assert_covered pr_auc 0.255843
    assert_covered partial_auc 0.584641
    assert_covered ks 0.25
    assert_covered brier 0.32
}

@test "intervals hold the truth for a curve with a flat peak" {
    draw trial,actual,score 1000000 'y = u() < 0.5; print int(i / 1000), y, y + 2 * u()' >in.csv
    intervals score ks
    assert_covered ks 0.5
}

@test "intervals hold the truth for means over rankings" {
    draw trial,actual,p_0,p_1,p_2 100000 'y = u() < 0.1 ? 2 : u() < 0.5
        print int(i / 100), y, -u() ^ (1 + (y == 0)), -u() ^ (1 + (y == 1)), -u() ^ (1 + (y == 2))' >in.csv
    intervals score roc_auc_ovr,average_precision_macro -s 'p_*'
    assert_covered roc_auc_ovr 0.666667
    assert_covered average_precision_macro 0.520831
}

@test "intervals hold the truth for calibration, good and bad" {
    draw trial,actual,score,overconfident 200000 \
        's = u(); print int(i / 200), (u() < 0.25 + s / 2), 0.25 + s / 2, s' >in.csv
    intervals score ece
    assert_covered ece 0
    intervals score ece -s overconfident
    assert_covered ece 0.125
}

@test "equal models of a rare class raise a false alarm 5 times in 100" {
    draw trial,actual,old,new 40000 'y = u() < 0.07
        print int(i / 200), y, (y + 2 * u()) / 3, (y + 2 * u()) / 3' | split_trials
    for metric in f1 roc_auc average_precision ks log_loss ece; do
        assert_alarms 4 17 $metric -s old -s new
    done
}

@test "equal models with lognormal errors raise a false alarm 5 times in 100" {
    draw trial,actual,old,new 40000 "print int(i / 200), 0, exp($NORMAL), exp($NORMAL)" | split_trials
    assert_alarms 5 17 mse -p old -p new
    assert_alarms 5 17 rmse -p old -p new
}

@test "a smaller sample of one model is not taken for another model" {
    draw trial,model,actual,predicted,score 120000 "s = u() ^ 9; y = u() < s
        print int(i / 600), (i % 600 < 500 ? \"old\" : \"new\"), y, y + exp($NORMAL), s" | split_trials
    for metric in mse ks ece; do
        assert_alarms 1 15 $metric --model model --unpaired
    done
}
