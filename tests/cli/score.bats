#!/usr/bin/env bats
# The ways of giving scores, the checks on them, curves and thresholds.

load helpers

LOSS=0.228393003636923 # of the probabilities 0.9, 0.8 and 0.7

@test "a pattern, a list and vectors give the same result" {
    printf '%s\n' 'actual,p_c,p_a,p_b,v,numpy' 'a,0,0.9,0.1,"[0.9,0.1,0]",[0.9 0.1 0. ]' \
        'b,0.1,0.1,0.8,"{0.1, 0.8, 0.1}",[1.e-01 8.e-01 1.e-01]' 'c,0.7,0.2,0.1,"[0.2,0.1,0.7]","[0.2 0.1' ' 0.7]"' >in.csv
    assert_close "$(mleval-score -s 'p_*' --get log_loss in.csv)" $LOSS
    assert_close "$(mleval-score -s p_b,p_c,p_a --labels b,c,a --get log_loss in.csv)" $LOSS
    assert_close "$(mleval-score -s v --labels a,b,c --get log_loss in.csv)" $LOSS
    assert_close "$(mleval-score -s numpy --labels a,b,c --get log_loss in.csv)" $LOSS
}

@test "columns that are named as classes go by name, whatever the order of --labels" {
    printf 'actual,b,a\na,0.1,0.9\nb,0.8,0.2\na,0.3,0.7\n' >in.csv
    assert_close "$(mleval-score -s b,a --get log_loss in.csv)" $LOSS
    assert_close "$(mleval-score -s b,a --labels a,b --get log_loss in.csv)" $LOSS
}

@test "a column's class matches as numbers and as column names do" {
    printf 'actual,p_0,p_1\n0.0,0.9,0.1\nTrue,0.2,0.8\n0,0.7,0.3\n' >in.csv
    assert_close "$(mleval-score -s 'p_*' --get log_loss in.csv)" $LOSS
    printf 'actual,p_iris_a,p_iris_b\nIris-a,0.9,0.1\nIris-b,0.2,0.8\nIris-a,0.7,0.3\n' >in.csv
    assert_close "$(mleval-score -s 'p_*' --get log_loss in.csv)" $LOSS
    [ "$(mleval-score -s 'p_*' --get roc_auc:Iris-b in.csv)" = 1 ]
}

@test "a pattern passes over tidymodels' column of predicted classes" {
    printf 'truth,.pred_class,.pred_no,.pred_yes\nno,no,0.9,0.1\nyes,yes,0.2,0.8\nno,no,0.7,0.3\n' >in.csv
    assert_close "$(mleval-score -s '.pred_*' --get log_loss in.csv)" $LOSS
}

@test "the negative class's column is not silently taken for the positive one's" {
    printf 'actual,p_0\n0,0.9\n1,0.2\n' >in.csv
    capture mleval-score -s p_0 in.csv
    assert_error '"p_0"' --positive
    [ "$(mleval-score -s p_0 --positive 0 --get roc_auc in.csv)" = 1 ]
    capture mleval-score -s p_ham --positive spam <<<$'y,p_ham,p_spam\nham,0.9,0.1\nspam,0.2,0.8'
    assert_error '"p_ham"' '"p_spam"'
    for name in 0 p0 False no class_0; do
        capture mleval-score -s $name <<<"actual,$name"$'\n0,0.9\n1,0.2'
        assert_error "\"$name\"" --positive
    done
}

@test "without a header, the first of several probabilities is not taken for the score" {
    printf '1\n0\n' >truth
    printf '0.1 0.9\n0.8 0.2\n' >both
    capture mleval-score --no-header -t truth both
    assert_error "columns 1 to 2" --score
    capture mleval-score --no-header < <(paste -d ' ' truth both)
    assert_error "columns 2 to 3" --score
    [ "$(mleval-score --no-header -t truth -s 2 --get roc_auc both)" = 1 ]
    [ "$(mleval-score --no-header --get roc_auc <<<$'1,0.9,7\n0,0.2,8')" = 1 ]
}

@test "a lone score needs two classes, one of them positive" {
    capture mleval-score <<<$'actual,score\ncat,0.9\ndog,0.2'
    assert_error --positive '"cat", "dog"'
    capture mleval-score <<<$'actual,score\n0,0.9\n1,0.2\n2,0.5'
    assert_error 'two classes' '"2"'
}

@test "bad probabilities and a class without a column are refused with their line" {
    capture mleval-score -s 'p_*' <<<$'actual,p_a,p_b\na,0.5,0.5\nb,-0.2,1.2'
    assert_error ':3: column "p_a": -0.2 is not a probability'
    capture mleval-score -s 'p_*' <<<$'actual,p_a,p_b\na,0.5,0.505\nb,0.5,0.52'
    assert_error ':3: ' 'sum to 1.02'
    capture mleval-score -s 'p_*' <<<$'actual,p_a,p_b\na,0.5,0.5\nc,0.5,0.5'
    assert_error ':3: ' '"c" has no score'
    capture mleval-score <<<$'actual,score\n0,[0.5 0.5]\n1,[0.2 0.3 0.5]'
    assert_error ':3: ' 'vector of 2'
    capture mleval-score <<<$'actual,score\n0,[0.5 0.5]\n1,[0.2 x]'
    assert_error ':3: ' '"x" is not a number'
}

@test "logits have metrics of ranking" {
    capture mleval-score -s 'p_*' -m accuracy,roc_auc_ovr -f tsv <<<$'actual,p_a,p_b\na,3,-2\nb,-1,4'
    assert_value accuracy 1
    assert_value roc_auc_ovr 1
}

@test "a row with a missing score is skipped whole" {
    printf 'actual,p_a,p_b\na,0.9,0.1\nz,NA,7\nb,0.2,0.8\n,0.5,0.5\na,0.7,0.3\n' >in.csv
    capture mleval-score -s 'p_*' --skip-missing -f tsv in.csv
    assert_value skipped 2
    assert_value log_loss $LOSS
}

@test "mleval-confusion takes the largest of several scores" {
    printf 'actual,p_a,p_b,p_c\na,5,1,0\nb,2,2,0\nb,0,3,1\n' >in.csv
    capture mleval-confusion -s 'p_*' --matrix -f tsv in.csv
    assert_output $'actual\tpredicted\tcount\na\ta\t1\nb\ta\t1\nb\tb\t1'
    capture mleval-confusion -s 'p_*' --threshold 0.5 in.csv
    assert_error --threshold
}

@test "a threshold names the other class even if no row has it" {
    capture mleval-confusion -s score --matrix -f tsv <<<$'actual,score\nyes,0.5\nyes,0.49'
    assert_output $'actual\tpredicted\tcount\nyes\tno\t1\nyes\tyes\t1'
}

@test "mleval-confusion reproduces the best threshold's metrics exactly" {
    table=$ROOT/tests/oracle/tables/scores.csv
    threshold=$(mleval-score -w w --best mcc --get threshold "$table")
    set -- -w w -m accuracy,mcc,kappa,f1,tp,fp,fn,tn -f tsv --digits 17 "$table"
    mleval-score --best mcc "$@" >best
    mleval-confusion --threshold "$threshold" "$@" | cmp - best
}

@test "the report warns that the best threshold flatters" {
    capture mleval-score --best f1 "$DATA/breast_cancer_predictions.csv"
    assert_output_has 'chosen on this data'
}

@test "the cheapest threshold may be to flag nothing" {
    capture mleval-score --best cost --cost-fp 9 -f tsv <<<$'actual,score\n0,0.9\n1,0.2'
    assert_value cost 1
    assert_value threshold 0.9000000000000001 0
}

@test "constraints that no threshold meets give nan, which fails a gate" {
    capture mleval-score --best recall --subject-to 'precision>=0.9' --require 'recall>=0' -f tsv \
        <<<$'actual,score\n0,0.9\n1,0.2'
    assert_status 1
    assert_value threshold nan
}

@test "--best refuses a metric that no threshold changes" {
    capture mleval-score --best roc_auc "$DATA/breast_cancer_predictions.csv"
    assert_error --best roc_auc
}

@test "the lift and thresholds tables" {
    printf 'actual,score\n1,0.9\n0,0.6\n1,0.6\n0,0.1\n' >in.csv
    capture mleval-score --curve lift -f tsv --digits 3 in.csv
    assert_output $'threshold\tflagged\trecall\tlift\n0.9\t0.25\t0.5\t2\n0.6\t0.75\t1\t1.33\n0.1\t1\t1\t1'
    capture mleval-score --curve thresholds -f tsv --digits 3 in.csv
    assert_output_has $'threshold\ttp\tfp\tfn\ttn\tprecision' $'0.6\t2\t1\t0\t1\t0.667\t1\t0.5\t0.8'
}

@test "--points keeps the curve's ends and only its own points" {
    mleval-score --curve roc -f tsv "$DATA/breast_cancer_predictions.csv" >whole
    mleval-score --curve roc --points 12 -f tsv "$DATA/breast_cancer_predictions.csv" >thin
    [ "$(wc -l <thin)" -eq 13 ]
    [ "$(grep -cFxf thin whole)" -eq 13 ]
    [ "$(sed -n '2p; $p' thin)" = "$(sed -n '2p; $p' whole)" ]
}

@test "without a positive class, a curve is drawn for each class" {
    capture mleval-score -s 'p_*' --curve roc -f tsv <<<$'actual,p_a,p_b\na,0.9,0.1\nb,0.2,0.8'
    assert_output_has $'class\tthreshold\tfpr\ttpr\na\tinf\t0\t0\na\t0.9\t0\t1\n' $'b\t0.8\t0\t1\n'
}

@test "scores that are not probabilities have no calibration curve" {
    capture mleval-score --curve calibration <<<$'actual,score\n1,0.5\n0,-3'
    assert_error ':3: ' 'not a probability'
}

@test "the AUC of many rows with long runs of ties equals the count of pairs" {
    awk 'BEGIN { srand(3); print "actual,score"; for (i = 0; i < 300000; i++) { y = rand() < 0.4; print y "," int(2000 * (rand() + y / 4) ^ 8) } }' >in.csv
    wanted=$(sed 1d in.csv | awk -F , '{ n[$1, $2]++; all[$1]++; top = $2 > top ? $2 : top } END {
        for (s = 0; s <= top; s++) { wins += n[1, s] * (below + n[0, s] / 2); below += n[0, s] }
        printf "%.17g", wins / all[0] / all[1] }')
    assert_close "$(mleval-score --get roc_auc in.csv)" "$wanted"
}

@test "curves and matrices name their groups and folds" {
    printf '%s\n' g,f,y,pred,score north,first,1,1,0.9 north,first,0,1,0.2 >in.csv
    capture mleval-score --curve pr --by g --fold f -f tsv in.csv
    assert_output_has $'\nnorth\tfirst\t0.9\t' $'\n(all)\tfirst\t0.9\t'
    capture mleval-confusion --matrix --by g -f tsv in.csv
    assert_value north/0/1 1
}
