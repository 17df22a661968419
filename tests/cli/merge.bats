#!/usr/bin/env bats
# --partial and mleval-merge give what one run would have.

load helpers
load oracle
load merge

pairs() {
    printf '%s\n' actual,predicted "$@"
}

scores() {
    printf '%s\n' actual,score "$@"
}

@test "any division and tree gives one run's classes" {
    assert_merges "$TABLES/animals.csv" mleval-confusion -m all
    assert_merges "$TABLES/animals.csv" mleval-confusion -m all -w w --by segment --fold fold --beta 2
    assert_merges "$TABLES/scores.csv" mleval-confusion -s score --threshold 0.3 --by segment
    assert_merges "$TABLES/probabilities.csv" mleval-confusion -s 'p_*' -w w
}

@test "any division and tree gives one run's errors" {
    assert_merges "$TABLES/amounts.csv" mleval-regress -m all --delta 0.3 --quantile 0.8 --power 1.2
    assert_merges "$TABLES/signed.csv" mleval-regress -m all -w w --by segment --fold fold
}

@test "any division and tree gives one run's rankings" {
    assert_merges "$TABLES/tied_scores.csv" mleval-score -m all --bins 7 --max-fpr 0.3
    assert_merges "$TABLES/margins.csv" mleval-score -m all -w w --by segment --fold fold
    assert_merges "$TABLES/probabilities.csv" mleval-score -s 'p_*' -m all --top 3
    assert_merges "$TABLES/probabilities.csv" mleval-score -s 'p_*' -m all -w w --by segment
}

@test "a large offset costs no digits" {
    awk 'BEGIN { print "actual,predicted"; for (i = 0; i < 500; i++)
        printf "%.17g,%.17g\n", 1e12 + sin(i), 1e12 + sin(i) + cos(7 * i) / 9 }' >offset.csv
    assert_merges offset.csv mleval-regress -m r2,explained_variance,pearson,ccc,bias
}

@test "tables that take many lines merge, and no line is long" {
    many_scores 20000 1 x >scores.csv
    assert_merges scores.csv mleval-score -w w --by segment
    awk 'BEGIN { print "g,actual,predicted"; for (i = 0; i < 9000; i++)
        print "group" i % 2999 ",class" i % 4001 ",class" (i % 3 ? i % 4001 : i % 97) }' >classes.csv
    assert_merges classes.csv mleval-confusion --by g -m n,f1_macro
    [ "$(wc -l <part-0.csv.summary)" -gt 3 ]
    [ "$(wc -L <part-0.csv.summary)" -lt 80000 ]
}

@test "skipped rows are counted, even those without a fold or a row beside them" {
    awk -F , -v OFS=, 'NR % 7 == 0 { $2 = "" } NR % 11 == 0 { $5 = "NA" } 1
        END { print "nowhere,9,1,NA,1" }' "$TABLES/amounts.csv" >gaps.csv
    assert_merges gaps.csv mleval-regress --skip-missing --by segment --fold fold
    pairs NA,1 | mleval-regress --partial --skip-missing >skipped
    capture mleval-merge skipped
    assert_error "every row has a missing value"
    pairs 1,2 | mleval-regress --partial --skip-missing >one
    capture mleval-merge -f tsv skipped one
    assert_value skipped 1
}

@test "a summary is the same for any number of jobs" {
    many_scores 30000 2 'sprintf("%.1f", x)' >scores.csv
    for command in 'confusion -p score' 'regress -p score -m medae --ci' \
        'score --ci' 'score --approx=16'; do
        read -ra words <<<"mleval-$command"
        "${words[@]}" --partial -w w --by segment,w -j 1 scores.csv >one
        "${words[@]}" --partial -w w --by segment,w -j 4 <scores.csv | cmp - one
    done
}

@test "empty inputs are summaries, and equal ones each count" {
    mleval-score --partial -m accuracy </dev/null >void
    echo actual,score | mleval-score --partial -m accuracy >header
    cmp void header
    scores '0,"[0.8,0.2]"' '1,"[0.6,0.4]"' | mleval-score --partial -m accuracy >rows
    capture mleval-merge --expect 4 -f tsv -m n,accuracy void rows header rows
    assert_value n 4
    assert_value accuracy 0.5
    mleval-merge --partial void header >both
    capture mleval-merge --expect 2 both
    assert_error "no data rows"
}

@test "--expect counts the original summaries" {
    pairs a,a | mleval-confusion --partial >one
    mleval-merge --partial one one >two
    capture mleval-merge --expect 2 one two
    assert_error "--expect 2" "is 3"
}

@test "what a failed command leaves is no summary" {
    pairs a,a | mleval-confusion --partial >one
    : >nothing
    capture mleval-merge one nothing
    assert_error "nothing: there is no summary"
    capture mleval-merge "$TABLES/animals.csv"
    assert_error "animals.csv:1:" "--partial"
}

@test "labels are matched at the merge" {
    pairs 1.0,1 0,1.0 | mleval-confusion --partial >a
    pairs true,true false,0 | mleval-confusion --partial >b
    capture mleval-merge --matrix -f tsv a b
    assert_output $'actual\tpredicted\tcount\n0\t0\t1\n0\t1\t1\n1\t1\t2'
    pairs Cat,Cat dog,Cat | mleval-confusion --partial >a
    pairs cat,cat | mleval-confusion --partial >b
    capture mleval-merge a b
    assert_error "--match loose"
    capture mleval-merge --match loose --positive cat --get tp a b
    assert_output 2
}

@test "columns of scores are matched by class" {
    printf 'actual,p_ant,p_bee,p_cow\nant,.5,.3,.2\nbee,.4,.35,.25\n' >part-1.csv
    printf 'actual,p_Cow,p_bee,p_ant\ncow,.6,.3,.1\nant,.3,.4,.3\nbee,.1,.7,.2\n' >part-2.csv
    for command in 'score -m all' 'score --approx' 'score --ci -m log_loss' confusion; do
        read -ra words <<<"mleval-$command"
        "${words[@]}" -s 'p_*' -f tsv part-?.csv >wanted
        summarise "${words[@]}" -s 'p_*'
        mleval-merge -f tsv part-*.summary >got
        assert_same_report wanted got
    done
    sed s/bee/fox/ part-1.csv | mleval-confusion --partial -s 'p_*' >other
    capture mleval-merge part-1.csv.summary other
    assert_error 'class "fox"'
}

@test "parts that contradict each other about a lone score are an error" {
    scores yes,0.9 | mleval-score --partial >a
    scores 1,0.8 | mleval-score --partial >b
    scores 1,0.7 0,0.2 | mleval-score --partial >c
    capture mleval-merge a b
    assert_error "--positive"
    capture mleval-merge a c
    assert_error "only two classes"
    capture mleval-score --partial <(scores cat,0.5)
    assert_error "--positive"
    capture mleval-merge --positive no a
    assert_error "--positive goes with --partial"
}

@test "different commands and settings are errors" {
    pairs 1,1 >rows.csv
    mleval-regress --partial rows.csv >plain
    mleval-confusion --partial rows.csv >other
    capture mleval-merge plain other
    assert_error "other:1:" mleval-confusion mleval-regress
    for option in --delta=2 --metrics=mae --weight=actual --by=actual --approx=99 --ci=0.9; do
        mleval-regress --partial "$option" rows.csv >other
        capture mleval-merge plain other
        assert_error "${option%=*}"
    done
    capture mleval-merge --matrix plain
    assert_error mleval-confusion
}

@test "every lost, doubled, cut or damaged line is caught" {
    mleval-score --partial "$TABLES/scores.csv" >whole
    for line in $(seq "$(wc -l <whole)"); do
        for edit in d p 's/.$//' 's/.\{40\}$//' 's/"line":/&1/' 's/\(.\{60\}\)./\1#/'; do
            sed "$line$edit" whole >spoiled
            capture mleval-merge whole spoiled
            assert_error "" || complain "after $line$edit"
        done
    done
    sed 's/^{"mleval":1/{"mleval":2/' whole >newer
    capture mleval-merge newer
    assert_error "version 2" upgrade
}

@test "a summary survives a transport's line ends, and is ASCII JSON" {
    printf 'ré,actual,predicted\n"a\n""b\\",猫,猫\n\xe2\x80\xa8x,犬,猫\n' >rows.csv
    mleval-confusion --partial --escape double --by ré rows.csv >summary
    [ "$(LC_ALL=C tr -d ' -~\n' <summary | wc -c)" -eq 0 ]
    jq -e .check summary
    sed 's/$/\r\n/' summary | mleval-merge | diff - <(mleval-confusion --escape double --by ré rows.csv)
}

@test "tables, thresholds, plots and gates work at the merge" {
    divide "$TABLES/scores.csv" 4 1
    summarise mleval-score
    for options in '--curve roc --points 9' '--curve calibration' '--best f1' \
        '--best cost --cost-fn 4' '-m hinge,d2_brier,partial_auc --max-fpr 0.4'; do
        read -ra words <<<"$options"
        mleval-score "${words[@]}" -f tsv "$TABLES/scores.csv" >wanted
        mleval-merge "${words[@]}" -f tsv part-*.summary >got
        assert_same_report wanted got
    done
    mleval-score -q --plot wanted.svg "$TABLES/scores.csv"
    mleval-merge -q --plot got.svg part-*.summary
    cmp wanted.svg got.svg
    capture mleval-merge --get n --require 'roc_auc>0.999' part-*.summary
    assert_status 1
    assert_output 120
}

@test "scores that are no probabilities have no calibration at the merge either" {
    mleval-score --partial "$TABLES/margins.csv" >summary
    capture mleval-merge --curve calibration summary
    assert_error "outside 0..1"
}

@test "what was not kept is an error that names the remedy" {
    mleval-regress --partial -m rmse "$TABLES/amounts.csv" >errors
    capture mleval-merge -f tsv errors
    [ "${#lines[@]}" -eq 2 ]
    capture mleval-merge -m all -f tsv errors
    assert_value pearson "$(mleval-regress -g pearson "$TABLES/amounts.csv")"
    mleval-score --partial -m log_loss "$TABLES/scores.csv" >losses
    mleval-score --partial -m accuracy -s 'p_*' "$TABLES/probabilities.csv" >guesses
    while IFS='|' read -r options remedy; do
        read -ra words <<<"$options"
        capture mleval-merge "${words[@]}"
        assert_error "$remedy"
    done <<'END'
-m medae errors|add -m medae
--require msle<1 errors|add -m msle
--plot errors.svg errors|add -m spearman
--ci errors|add --ci
--curve roc losses|add -m roc_auc
--best f1 losses|add -m roc_auc
-m log_loss guesses|add -m log_loss
-m roc_auc:cat guesses|add -m roc_auc_ovr
END
}

@test "--partial refuses what only a report can do" {
    for option in --get=n --require='n>1' --format=tsv --plot=a.svg --curve=roc --best=f1; do
        capture mleval-score --partial "$option" "$TABLES/scores.csv"
        assert_error "${option%%=*}" mleval-merge
    done
}

@test "intervals from counts and rankings are those of one run" {
    assert_merges "$TABLES/animals.csv" mleval-confusion --ci -w w --by segment
    assert_merges "$TABLES/scores.csv" mleval-score --ci=0.9 -m roc_auc,average_precision
    mleval-confusion --partial "$TABLES/animals.csv" | mleval-merge --ci |
        diff - <(mleval-confusion --ci "$TABLES/animals.csv")
}

@test "resampled intervals are those of one run, but for the luck of the draw" {
    many_scores 12000 3 x >scores.csv
    mleval-regress -p score --ci -m rmse,mae,bias -w w -f tsv scores.csv >wanted
    divide scores.csv 5 1
    summarise mleval-regress -p score --ci -m rmse,mae,bias -w w
    merge_in_a_tree 1 -f tsv | paste wanted - | awk 'NR > 1 {
        width = $4 - $3
        close_enough += ($7 - $3) ^ 2 + ($8 - $4) ^ 2 < (width / 7) ^ 2
    } END { exit close_enough != 3 }'
}

# The .tsv files were printed by one run over the whole table; see tests/summaries/README.
@test "summaries of version 1 are read" {
    for summary in "$ROOT"/tests/summaries/*.jsonl; do
        mleval-merge --expect 2 -f tsv "$summary" | cut -f "1-$(head -n 1 "${summary%.jsonl}.tsv" | wc -w)" >got
        assert_same_report "${summary%.jsonl}.tsv" got
    done
}

@test "what cqlsh exports is read" {
    printf '%s\r\n' 'label,probability,segment' 'True,"[0.25, 0.75]","a,\"b\""' \
        'False,"[1, 1e-05]",C:\\\\x' 'True,,c' 'True,"[0.5, 0.5]",' >export.csv
    mleval-score --partial --escape backslash --skip-missing --by segment export.csv >summary
    capture mleval-merge -m n,skipped,roc_auc -f tsv summary
    assert_value 'a,"b"/n' 1
    assert_value '(missing)/n' 1
    assert_value '(all)/skipped' 1
    assert_value '(all)/roc_auc' 1
}
