#!/usr/bin/env bats
# The folds, scores and ranking of mleval-cv.

# shellcheck disable=SC2016,SC2030,SC2031,SC2154 # Models expand their own variables; bats sets some.
load helpers
load cv

@test "models are ranked by the first metric, with the baseline" {
    race -M "off=$(each_row '2 * $1 + 3.5')" -M "exact=$EXACT" -m rmse,r2 line.csv
    assert_success
    [ "${lines[0]}" = $'model\tmetric\tmean\tsd\trank\tp_adjusted\tseconds' ]
    [ "$(cut -f 1,2,5 <<<"$output" | sed 1d | xargs)" = \
        "exact rmse 1 off rmse 2 (baseline) rmse 3 exact r2 1 off r2 2 (baseline) r2 3" ]
    assert_cell off rmse mean 3
    assert_cell exact r2 mean 1
    assert_cell exact rmse p_adjusted nan
    assert_tidy
}

@test "equal means share a rank, and nan comes last" {
    race -a pet -m precision:dog -M "never=$(each_row '"cat"')" -M "b=$HINT" -M "a=$HINT" \
        -M "always=$(each_row '"dog"')" pets.csv
    [ "$(cut -f 1,5 <<<"$output" | sed 1d | xargs)" = "b 1 a 1 always 3 never 4 (baseline) 4" ]
    assert_cell never precision:dog mean nan
    assert_cell a precision:dog p_adjusted 1
}

@test "bias ranks by its distance from zero" {
    race -m bias -M "low=$(each_row '2 * $1 - 9.5')" -M "high=$(each_row '2 * $1 + 5.5')" line.csv
    [ "$(cell high bias rank)" -lt "$(cell low bias rank)" ]
}

@test "the baseline knows only the training part" {
    printf '%s\n' x,y 1,1.5 2,2.5 3,10.5 4,20.5 >four.csv
    race -k 2 --contiguous -m bias -M "m=$EXACT" --predictions saved.csv four.csv
    [ "$(grep baseline saved.csv | cut -d, -f5 | xargs)" = "15.5 15.5 2 2" ]
    printf '%s\n' x,y 1,a 2,a 3,b 4,b 5,b 6,c >six.csv
    race -k 2 --contiguous --no-stratify -M 'm=yes a | head -3' --predictions saved.csv six.csv
    [ "$(grep baseline saved.csv | cut -d, -f5 | xargs)" = "b b b a a a" ]
    race -a pet -m log_loss -M "m=$(each_row '"0.2 0.3 0.5"')" pets.csv
    assert_cell '(baseline)' log_loss mean 1.0114042647073516
}

@test "the target's values choose the default metric" {
    race -M "m=$EXACT" line.csv
    assert_cell m rmse mean 0
    race -M "m=$(each_row '($1 > 0.5)')" risks.csv
    assert_cell m accuracy mean 0.875
    race -a id -M m=true pets.csv
    assert_error '"id" holds many different whole numbers' "-m rmse" "-m accuracy"
    echo '41,12 kg' >>line.csv
    race -M m=true line.csv
    assert_error 'line.csv:42: column "y": "12 kg" is not a number'
}

# same_folds 'OPTIONS OF BOTH' 'THOSE THAT KFOLD NEEDS TOO' [THOSE OF CV]
same_folds() {
    local both kfold
    read -ra both <<<"$1"
    read -ra kfold <<<"$2"
    rm -rf folds seen
    mkdir seen
    mleval-kfold "${both[@]}" "${kfold[@]}" -o folds pets.csv
    mleval-cv -q -a pet "${both[@]}" "${@:3}" pets.csv \
        -M 'm=cat "$MLEVAL_TRAIN" >seen/train-$MLEVAL_FOLD; sort "$MLEVAL_TEST" >seen/test-$MLEVAL_FOLD
            '"$HINT"
    local fold=0 folder
    for folder in $(find folds -name 'fold-*' | sort -V); do
        fold=$((fold + 1))
        cmp "$folder/train.csv" "seen/train-$fold"
        cut -d, -f1,3 "$folder/test.csv" | sort | cmp - "seen/test-$fold"
    done
    [ "$fold" -gt 1 ] && [ ! -e "seen/test-$((fold + 1))" ]
}

@test "the folds are those of mleval-kfold" {
    same_folds "--seed 7" "--stratify pet"
    same_folds "-k 3" "" --no-stratify
    same_folds "-k 3 --stratify hint" ""
    same_folds "-k 2 --repeats 2" "--stratify pet"
    same_folds "--contiguous" "--stratify pet"
    same_folds "-k 2 --group id" "--stratify pet"
    same_folds "--leave-one-out --group hint" ""
    same_folds "-k 3 --hash id" ""
    same_folds "-k 3 --time id --gap 2 --window 20" ""
    same_folds "-k 2 --sample 30" "--stratify pet"
    same_folds "-k 2 --shuffle" "--stratify pet"
}

@test "a holdout is the test part of mleval-split" {
    race -a pet --holdout 25% -M "m=$HINT" --predictions saved.csv pets.csv
    assert_success
    assert_cell m accuracy sd nan
    mleval-split --test 25% --stratify pet --only test pets.csv | sed 1d | cut -d, -f1 >wanted
    grep ^m, saved.csv | cut -d, -f3 | diff wanted -
}

# agrees_with_compare METRIC 'OPTIONS OF CV' OPTIONS OF COMPARE: for the models in $models.
agrees_with_compare() {
    local options ranking model
    read -ra options <<<"$2"
    race -m "$1" "${options[@]}" "${models[@]}" --predictions saved.csv
    assert_success
    ranking=$output
    capture mleval-compare -f tsv -m "$1" --model model "${@:3}" saved.csv
    assert_success
    [ "${#lines[@]}" -eq 4 ]
    for model in a b; do
        assert_cell $model "$1" p_adjusted "$(output=$ranking cell $model "$1" p_adjusted)"
    done
    [ "$(cell a "$1" p_adjusted) $(cell b "$1" p_adjusted)" != "nan nan" ]
}

@test "p_adjusted is what mleval-compare finds in the saved predictions" {
    models=(-a pet -M "a=$HINT" -M "b=$(each_row '$1 % 3 ? $2 : "eel"')" pets.csv)
    agrees_with_compare accuracy "" --fold fold
    agrees_with_compare accuracy "--holdout 0.2 --repeats 4" --fold fold --test-ratio 0.25
    agrees_with_compare accuracy "--holdout 0.8"
    agrees_with_compare f1_macro "--holdout 0.8"
    models=(-M "a=$(each_row '$1')" -M "b=echo 1,0; $(each_row '$1 * 3 % 1 "," 1 - $1 * 3 % 1')" risks.csv)
    agrees_with_compare roc_auc "--holdout 0.7"
    agrees_with_compare log_loss "--holdout 0.7"
    models=(-M "a=$(each_row '1.9 * $1')" -M "b=$(each_row '2 * $1 + $1 % 5')" line.csv)
    agrees_with_compare rmse "--holdout 0.7"
    agrees_with_compare mae "-k 4" --fold fold
}

@test "a holdout compares models that print different forms, by every metric" {
    race -m roc_auc,f1,all --holdout 0.7 -M "lone=$(each_row '$1')" \
        -M "both=$(each_row '1 - $1 "," $1')" risks.csv
    assert_success
    assert_cell both f1 p_adjusted 1
    assert_cell both roc_auc p_adjusted 1
}

@test "--bins stratifies by a target of numbers" {
    race --bins 4 -M "m=$EXACT" --predictions saved.csv line.csv
    mleval-kfold --bins 4 --stratify y line.csv | sed 1d | cut -d, -f3 >wanted
    grep ^m, saved.csv | sort -t, -k3,3n | cut -d, -f2 | diff wanted -
}

@test "rows without a target are an error, or are left out of every file" {
    printf '%s\n' 41, 42,NA >>line.csv
    race -M "m=$EXACT" line.csv
    assert_error line.csv:42 --skip-missing
    race --skip-missing -M 'm=! grep "^4[12]" "$MLEVAL_TRAIN" "$MLEVAL_TEST" && '"$EXACT" line.csv
    assert_status 0
    assert_stderr_has "skipped 2 rows"
    assert_cell m rmse mean 0
}

@test "each fold and the mean agree with scikit-learn's cross_validate" {
    cat >replay.awk <<'END'
NR == FNR { row = $1; sub(/^[^,]*,/, ""); said[row] = $0; next }
{ print said[$1] }
END
    while read -r name target command options; do
        answers=$ROOT/tests/oracle/cv/$name
        read -ra options <<<"$options -m $(cut -d ' ' -f 1 "$answers.txt" | paste -sd,) --digits 17"
        awk '{ print (NR > 1 ? NR - 1 : "row") "," $0 }' "$DATA/$name.csv" >numbered.csv
        ANSWERS=$answers.csv race -a "$target" --seed 3 "${options[@]}" --predictions saved.csv \
            -M 'm=awk -F, -f replay.awk "$ANSWERS" "$MLEVAL_TEST"' numbered.csv
        assert_success
        while read -r metric mean sd _; do
            assert_cell m "$metric" mean "$mean"
            assert_cell m "$metric" sd "$sd"
        done <"$answers.txt"
        [ "$command" != score ] || options+=(-s 'p_*')
        capture "mleval-$command" --by model --fold fold -f tsv "${options[@]}" saved.csv
        while read -ra values; do
            for fold in 1 2 3 4 5; do
                assert_value "m/$fold/${values[0]}" "${values[fold + 2]}"
            done
        done <"$answers.txt"
    done <<END
iris species confusion
wine cultivar score
breast_cancer diagnosis score --positive malignant
diabetes progression regress
END
}

@test "scores are judged as scores and as classes at once" {
    race -m roc_auc,f1,brier -M "m=$(each_row '$1')" --predictions saved.tsv risks.csv
    assert_success
    [ "$(head -1 saved.tsv | xargs)" = "model fold row actual predicted score p_0 p_1" ]
    auc=$(cell m roc_auc mean) f1=$(cell m f1 mean)
    capture mleval-score --by model --fold fold -f tsv saved.tsv
    assert_value 'm/(mean)/roc_auc' "$auc"
    capture mleval-confusion --by model --fold fold -f tsv saved.tsv
    assert_value 'm/(mean)/f1' "$f1"
    race -m recall --threshold 0.01 -M "m=$(each_row '$1')" risks.csv
    assert_cell m recall mean 1
}

@test "--train-score shows a model that only memorises, and changes no other value" {
    memory='m=awk -F, "NR == FNR { pet[\$1] = \$2; next } FNR > 1 { print \$1 in pet ? pet[\$1] : \"eel\" }" \
        "$MLEVAL_TRAIN" "$MLEVAL_TEST"'
    race -a pet -M "$memory" pets.csv
    plain=$(cut -f 1-6 <<<"$output")
    race -a pet -M "$memory" --train-score pets.csv
    assert_cell m accuracy train 1
    assert_cell '(baseline)' accuracy train 0.5
    [ "$(cut -f 1-6 <<<"$output")" = "$plain" ]
}

@test "gates and --get are about the best model, never the baseline" {
    models=(-a pet -M "eel=$(each_row '"eel"')" -M "dog=$(each_row '"dog"')" pets.csv)
    race "${models[@]}" --require 'accuracy>0.3' --require 'recall:dog==1'
    assert_success
    race "${models[@]}" --require 'accuracy>=0.5'
    assert_status 1
    assert_stderr_has 'the best model, "dog", failed accuracy>=0.5: accuracy is 0.333333333333333'
    assert_cell '(baseline)' accuracy rank 1
    capture mleval-cv "${models[@]}" -g recall:eel
    assert_output 1
    race "${models[@]}" -M bad=false --require 'accuracy>=0.5'
    assert_status 2
}

@test "the number of jobs and the way in do not show" {
    seq 30000 | awk 'BEGIN { print "x,y" } { print $1 "," 2 * $1 + sin($1) }' >long.csv
    for jobs in 1 4; do
        gzip <long.csv | mleval-cv -j $jobs -f tsv --digits 17 -m all --predictions "saved-$jobs" \
            -M "a=$EXACT" -M "b=$(each_row '$1')" | cut -f 1-6 >"ranking-$jobs"
    done
    mleval-cv -q -M "a=$EXACT" -M "b=$(each_row '$1')" --predictions saved long.csv
    cmp ranking-1 ranking-4
    cmp saved-1 saved-4
    cmp saved-1 saved
}

@test "a long shuffled test file is matched to its answers" {
    seq 300000 | awk 'BEGIN { print "x,y" } { print $1 "," $1 }' >long.csv
    race -m max_error --holdout 0.9 -M 'm=sed 1d "$MLEVAL_TEST"' long.csv
    assert_cell m max_error mean 0
}

@test "the text report gives a verdict, and other formats and a plot have the ranking" {
    capture mleval-cv -a pet -M "hint=$HINT" -M "twin=$HINT" --plot race.svg pets.csv
    assert_output_has 'Predicting "pet" from 60 rows: 5 stratified folds' \
        "hint has the best accuracy, but it is not clearly better than twin"
    grep -q '>twin<' race.svg
    capture mleval-cv -a pet -M "cats=$(each_row '"cat"')" pets.csv
    assert_output_has "No model beats the baseline"
    mleval-cv -f json -M "m=$EXACT" line.csv | jq -e '.. | objects | select(.model == "m") | .rank == 1'
    capture mleval-cv -f prometheus -M "m=$EXACT" line.csv
    assert_output_has 'model="m"'
}

@test "a request that cannot be met fails before any model runs" {
    refused() {
        race -M 'm=touch ran' "${@:2}"
        assert_error "$1"
        [ ! -e ran ]
    }
    refused 'no metric "acuracy"' -m acuracy line.csv
    refused "rmse is for numbers and f1 for classes" -m rmse,f1 line.csv
    refused "which n cannot do" -m n,rmse line.csv
    refused "needs a positive class" -a pet -m f1 pets.csv
    refused 'no class "yak"' -a pet --require 'f1:yak>0' pets.csv
    refused "cannot write absent/saved.csv" --predictions absent/saved.csv line.csv
    refused "cannot write absent/report" -o absent/report line.csv
    refused "line.csv" --predictions line.csv line.csv
    refused "makes a single split" --holdout 0.2 -k 3 line.csv
    refused 'two models are named "m"' -M m=true line.csv
    refused "is not NAME=COMMAND" -M ./model line.csv
    refused "is taken" -M '(baseline)=true' line.csv
    head -20 pets.csv >cats.csv
    refused "only one class" -a pet cats.csv
    TMPDIR=absent refused "set TMPDIR" line.csv
    race line.csv
    assert_error "at least one model"
}

@test "files without a header, svmlight files and Hive folders hide the target too" {
    sed 1d line.csv | tr , '\t' >bare.tsv
    race --no-header -a 2 -M 'm=[ $MLEVAL_TARGET = 2 ] && awk "{ print 2 * \$1 + 0.5 + \$2 }" "$MLEVAL_TEST"' bare.tsv
    assert_cell m rmse mean 0
    seq 20 | awk '{ print $1 % 2 ? "+1 1:1 3:0.5" : "-1 2:1" }' >sparse.txt
    race --no-header -M 'm=awk "{ print \$1 == \"1:1\" ? 1 : -1 }" "$MLEVAL_TEST"' sparse.txt
    assert_cell m accuracy mean 1
    for pet in cat dog; do
        mkdir -p "hive/pet=$pet"
        grep -e id -e "^[0-9]*,$pet" pets.csv | cut -d, -f1,3 >"hive/pet=$pet/part-0.csv"
    done
    race -a pet -M "m=$(each_row '$NF')" hive
    assert_cell m accuracy mean 0.92
}

@test "the example models learn classes, probabilities and numbers" {
    hash liblinear-train svm-train || skip "LIBLINEAR or LIBSVM is not installed"
    export MODELS
    learners=(-M 'linear="$MODELS/liblinear.sh"' -M 'kernel="$MODELS/libsvm.sh" -c 20')
    race -a species "${learners[@]}" -M 'near=awk -f "$MODELS/nearest.awk"' "$DATA/iris.csv"
    assert_success
    for model in linear kernel near; do
        assert_cell $model accuracy mean 0.93 0.05
    done
    race -a diagnosis --positive benign -m roc_auc,log_loss "${learners[@]}" "$DATA/breast_cancer.csv"
    assert_success
    assert_cell linear roc_auc mean 0.99 0.01
    assert_cell kernel roc_auc mean 0.99 0.01
    race -a progression -m rmse "${learners[@]}" "$DATA/diabetes.csv"
    assert_success
    assert_cell linear rmse mean 55 0.05
    assert_cell kernel rmse mean 55 0.05
    assert_tidy
}

@test "a metric that is undefined for every model ranks none" {
    race -m r2 --leave-one-out -M "exact=$EXACT" line.csv
    assert_status 2
    assert_stderr_has 'r2 is undefined' 'ranks none'
}
