#!/usr/bin/env bats
# --approx stays within the bounds that it reports.

load helpers
load oracle
load merge

# assert_bounded BINS METRICS COMMAND...: each exact value is within its metric's error.
assert_bounded() {
    "${@:3}" -m "$2" -f tsv >exact
    "${@:3}" -m "$2" -f tsv --approx="$1" >rough
    awk -F '\t' 'FNR == 1 { next }
        { key = substr($0, 1, length($0) - length($NF)) }
        NR == FNR { exact[key] = $NF; next }
        sub(/_error/, "", key) { bound[key] = $NF; next }
        { rough[key] = $NF }
        END {
            for (key in exact) {
                gap = exact[key] - rough[key]
                if (!(key in bound) || (gap < 0 ? -gap : gap) > bound[key] + 1e-13 * exact[key] ^ 2 + 1e-14) {
                    print key, exact[key], rough[key], bound[key]
                    wrong = 1
                }
            }
            exit wrong || NR < 5
        }' exact rough
}

SHAPES=('1 / (1 + exp(-x))' '1 / (1 + exp(-12 * x))' '0.3 + x * 1e-9' 'x * 1e250' 'x * 1e-250'
    'exp(40 * x)' '1e15 + int(x * 300)')

@test "the true values lie within the bounds, for scores of any shape" {
    for shape in "${SHAPES[@]}" '(u < 0.5 ? 0.37 : x)'; do
        many_scores 3000 1 "$shape" >scores.csv
        for bins in 16 200; do
            assert_bounded "$bins" roc_auc,gini,average_precision,ks mleval-score scores.csv
            assert_bounded "$bins" roc_auc,average_precision,ks mleval-score -w w --by segment scores.csv
            assert_bounded "$bins" medae mleval-regress -p score -w w --by segment scores.csv
        done
    done
    assert_bounded 16 'roc_auc:*,roc_auc_ovr,roc_auc_ovr_weighted,average_precision_macro' \
        mleval-score -s 'p_*' "$TABLES/probabilities.csv"
}

@test "the bound is tight for scores of any shape" {
    for shape in "${SHAPES[@]}"; do
        many_scores 20000 2 "$shape" |
            mleval-score -q --approx=4000 --require 'roc_auc_error<0.001' || complain "for $shape"
    done
}

@test "scores that fit in the bins give exact values" {
    mleval-score -f tsv "$TABLES/scores.csv" >wanted
    mleval-score --approx -f tsv "$TABLES/scores.csv" >got
    assert_same_report wanted got
    [ "$(grep -c $'_error\t0$' got)" -eq 3 ]
}

@test "neither order nor division changes the result" {
    many_scores 4000 3 "${SHAPES[1]}" >scores.csv
    assert_merges scores.csv mleval-score --approx=100 --by segment -w w
    assert_merges scores.csv mleval-regress --approx=16 -p score -m medae --by segment
    assert_merges "$TABLES/probabilities.csv" mleval-score --approx=16 -s 'p_*' -m all
}

@test "a summary stops growing" {
    many_scores 30000 4 x | mleval-score --partial --approx=1000 >summary
    [ "$(wc -c <summary)" -lt 25000 ]
}

@test "the points of a curve are true ones" {
    many_scores 3000 5 "${SHAPES[1]}" >scores.csv
    mleval-score --approx=16 --curve thresholds -f tsv scores.csv | sed 1d >points
    [ "$(wc -l <points)" -ge 8 ]
    while read -r threshold tp fp _; do
        capture mleval-confusion -s score --threshold "$threshold" -m tp,fp -f tsv scores.csv
        assert_value tp "$tp"
        assert_value fp "$fp"
    done <points
}

@test "what cannot be bounded is refused" {
    for metric in pr_auc partial_auc; do
        capture mleval-score --approx -m "$metric" "$TABLES/scores.csv"
        assert_error "cannot bound" "$metric"
    done
    capture mleval-score --approx -s 'p_*' -m roc_auc_ovo "$TABLES/probabilities.csv"
    assert_error "cannot bound"
    capture mleval-regress --approx -m spearman "$TABLES/amounts.csv"
    assert_error "cannot bound"
    capture mleval-regress --approx --plot errors.svg "$TABLES/amounts.csv"
    assert_error --plot --approx
    capture mleval-score --approx=3 "$TABLES/scores.csv"
    assert_error "from 16"
    capture mleval-score --approx --ci -m roc_auc -f tsv "$TABLES/scores.csv"
    assert_output_has $'\tnan\tnan'
}
