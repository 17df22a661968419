#!/usr/bin/env bats
# What mleval-cv makes of the things that models print.

# shellcheck disable=SC2016,SC2154 # The models' variables are for their own shells.
load helpers
load cv

@test "a header, CRLF, quotes, padding and other columns change nothing" {
    for model in "echo predicted; $HINT" "echo pet; $HINT; echo" "$HINT | sed 's/\$/\\r/'" \
        "$HINT | sed 's/.*/\"&\"/'" "$HINT | sed 's/^/  /'" "printf %s \"\$($HINT)\"" \
        "$HINT | tr '\\n' '\\r'" "printf '\\357\\273\\277'; $HINT" \
        "echo id,prediction; $(each_row '$1 "," $2')" \
        "echo '\"x\"'; $(each_row '"\"" $1 "\" \"" $2 "\""')" \
        "echo eel cat dog; $(each_row '($2 == "eel"), ($2 == "cat"), ($2 == "dog")')"; do
        race -a pet -M "m=$model" pets.csv
        assert_success || complain "for $model"
        assert_cell m accuracy mean 0.9
    done
}

@test "classes may have commas and spaces, and numbers match by value" {
    seq 20 | awk 'BEGIN { print "x,y" } { print $1 "," ($1 % 2 ? "\"Paris, TX\"" : "10 20") }' >towns.csv
    race -M "m=$(each_row '$1 % 2 ? "Paris, TX" : "10 20"')" --predictions saved.csv towns.csv
    assert_cell m accuracy mean 1
    capture mleval-confusion --by model -f tsv saved.csv
    assert_value m/f1:'Paris, TX' 1
    race -M "m=$(each_row '($1 > 0.5 ? "1.0" : "0.000e+00")')" risks.csv
    assert_cell m accuracy mean 0.875
}

@test "a table with decimal commas may be answered with either mark" {
    tr ,. ';,' <line.csv >european.csv
    race -M "point=$EXACT" -M "comma=$EXACT | tr . ," european.csv
    assert_success
    assert_cell point rmse mean 0
    assert_cell comma rmse mean 0
}

@test "probability columns are matched by name, or else taken in order" {
    for model in "echo cat,dog,eel; $(each_row '"0.5,0.3,0.2"')" \
        "echo p_eel p_cat p_dog; $(each_row '"0.2 0.5 0.3"')" \
        "echo '# dog eel cat'; $(each_row '"3e-1 2e-1 5e-1"')" \
        "echo .pred_class,.pred_dog,.pred_cat,.pred_eel; $(each_row '"cat,0.3,0.5,0.2"')" \
        "$(each_row '"0.5\t0.3\t0.2"')"; do
        race -a pet -m log_loss -M "m=$model" pets.csv
        assert_success || complain "for $model"
        assert_cell m log_loss mean 1.0161375104606347
    done
    race -a pet -m log_loss --labels eel,dog,cat -M "m=$(each_row '"0.2,0.3,0.5"')" pets.csv
    assert_cell m log_loss mean 1.0161375104606347
}

@test "a score is never taken for the other class's" {
    race -m roc_auc -M "lone=$(each_row '$1')" -M "both=echo 1,0; $(each_row '$1 "," 1 - $1')" \
        -M "other=echo p_0; $(each_row '1 - $1')" -M "margin=echo score; $(each_row '9 * $1 - 4')" \
        -M "libsvm=echo labels 1 0; $(each_row '1, $1, 1 - $1')" risks.csv
    assert_success
    for model in both other margin libsvm; do
        assert_cell $model roc_auc mean "$(cell lone roc_auc mean)"
    done
    assert_cell lone roc_auc rank 1
    race -m roc_auc -M "bad=echo ,0; $(each_row 'NR "," $1')" risks.csv
    assert_model_failed "may or may not mean that class"
    race -M "pandas=echo ,0; $(each_row 'NR "," ($1 > 0.5)')" risks.csv
    assert_cell pandas accuracy mean 0.875
}

@test "a class may have the name of the target" {
    sed '2,$ { s/,1$/,y/; s/,0$/,n/; }' risks.csv >answers.csv
    race --header -M "m=echo y,n; $(each_row '$1 "," 1 - $1')" answers.csv
    assert_cell m accuracy mean 0.875
}

@test "a class that the training part lacks has probability 0" {
    printf '%s\n' x,y 1,a 2,b 3,a 4,b 5,a 6,c >rare.csv
    race -k 2 --contiguous --no-stratify -m brier --predictions saved.csv rare.csv \
        -M 'm=sed 1d "$MLEVAL_TRAIN" | cut -d, -f2 | sort -u | paste -sd,
            if [ $MLEVAL_FOLD = 1 ]; then yes .5,.25,.25; else yes .5,.5; fi | head -3'
    assert_success
    grep -qx m,2,6,c,a,0.5,0.5,0 saved.csv
    assert_cell m brier mean 0.6875
}

@test "a wrong number of lines is a failure" {
    race -M "bad=$EXACT | sed 1d" line.csv
    assert_model_failed "fold 1: printed 7 lines for 8 test rows"
    race -M bad=true line.csv
    assert_model_failed "printed 0 lines for 8 test rows"
    race -M "bad=echo loading; echo fitting; $EXACT" line.csv
    assert_model_failed "printed 10 lines" '"loading"'
}

@test "nothing can shift the predictions against the rows" {
    race -M "bad=$EXACT; echo 1" line.csv
    assert_model_failed "looks like a prediction and not a header"
    race -a pet -M "bad=$HINT; echo done" pets.csv
    assert_model_failed "looks like a prediction and not a header"
    race -a pet -M "bad=echo predicted; $HINT | sed 1d" pets.csv
    assert_model_failed 'line 1 of its output: "predicted" is not a class'
    race -M "bad=echo predicted; $EXACT | sed 1d" line.csv
    assert_model_failed "line 1 of its output" '"predicted" is not a number'
    race -M "bad=$EXACT | sed '3s/.*//'" line.csv
    assert_model_failed "line 3 of its output is blank"
    race -a pet -M "bad=echo pet; $HINT | sed '3s/.*/ /'" pets.csv
    assert_model_failed "line 4 of its output is blank"
    race -M "bad=$EXACT | sed '1s/.*/# none/'" line.csv
    assert_model_failed "only 7 of its lines hold a prediction"
}

@test "missing values and junk are failures, even with --skip-missing" {
    race --skip-missing -M "bad=$EXACT | sed '2s/.*/NA/'" line.csv
    assert_model_failed 'line 2 of its output: "NA" is no prediction'
    race -a pet -M "bad=$HINT | sed '2s/.*/nan/'" pets.csv
    assert_model_failed 'line 2 of its output: "nan" is no prediction'
    race -M "bad=echo y; $EXACT | sed '2s/.*/inf/'" line.csv
    assert_model_failed "line 3 of its output"
    race -a pet -M "bad=$(each_row '"junk"')" pets.csv
    assert_model_failed '"junk" is not a class' '"cat", "dog", "eel"'
    race -M "bad=$(each_row '$1')" risks.csv
    assert_model_failed "is not a class" --threshold
    race -M "bad=$EXACT | gzip" line.csv
    assert_model_failed
}

@test "--labels admits a class that the target lacks" {
    race -a pet --labels cat,dog,eel,unsure -M "m=$(each_row '$1 % 5 ? $2 : "unsure"')" pets.csv
    assert_cell m accuracy mean 0.8
}

@test "columns that are not probabilities of the classes are failures" {
    race -a pet -m log_loss -M "bad=$(each_row '"0.5,0.5,0.5"')" pets.csv
    assert_model_failed "sum to 1.5"
    race -a pet -m log_loss -M "bad=$(each_row '"1.5,-0.5,0"')" pets.csv
    assert_model_failed "1.5 is not a probability"
    race -a pet -m log_loss -M "bad=$(each_row '"0.5,0.5"')" pets.csv
    assert_model_failed "needs a header line"
    race -a pet -m log_loss -M "bad=$(each_row 0.5)" pets.csv
    assert_model_failed "each of 3 classes"
    race -a pet -M "bad=echo cat,dog,yak; $(each_row '"0.5,0.5,0"')" pets.csv
    assert_model_failed '"yak", which names no class'
    race -a pet -M "bad=echo cat,p_cat,eel; $(each_row '"0.5,0.5,0"')" pets.csv
    assert_model_failed "two columns"
    race -a pet -M "bad=echo a,b,c; $(each_row '"0.5,0.5,0"')" pets.csv
    assert_model_failed "nor any named as a class"
}

@test "two columns without names are not taken for scores unless they are probabilities" {
    for columns in 'NR - 2 "," ($1 > 0.5)' '($1 > 0.5), 0.9'; do
        race -M "bad=$(each_row "$columns")" risks.csv
        assert_model_failed "header line"
    done
    race -M "m=echo 0,1; $(each_row '5 "," 10 * $1')" risks.csv
    assert_cell m accuracy mean 0.875
}

@test "p0 is the probability of the class 0" {
    race -m roc_auc -M "m=echo p0; $(each_row '1 - $1')" -M "plain=$(each_row '$1')" risks.csv
    assert_success
    assert_cell m roc_auc mean "$(cell plain roc_auc mean)"
}
