#!/usr/bin/env bats
# --require.

load helpers

# Accuracy is 1 in the north and 0.5 in the south; 1 in fold 1 and 0 in fold 2.
setup() {
    cd "$BATS_TEST_TMPDIR" || return
    cat >in.csv <<'END'
region,fold,actual,predicted
north,1,>50K,>50K
north,1,<=50K,<=50K
north,1,<=50K,<=50K
south,1,>50K,>50K
south,2,>50K,<=50K
END
}

gate() {
    capture mleval-confusion -q in.csv --require "$@"
}

@test "each comparison holds on its own side of the bound" {
    for holding in '<0.81' '<=0.8' '==0.8' '>=0.8' '>0.79' ' >= 8e-1 ' '>-1'; do
        gate "accuracy$holding"
        assert_success
        assert_no_output
    done
    for failing in '<0.8' '<=0.79' '==0.81' '>=0.81' '>0.8'; do
        gate "accuracy$failing"
        assert_status 1
    done
}

# shellcheck disable=SC2154 # bats sets stderr.
@test "a failure is one line, and the report still prints without the gate's metric" {
    capture mleval-confusion -f tsv -m n --require 'accuracy>=0.9' --require 'n>=5' in.csv
    assert_status 1
    assert_output $'metric\tvalue\nn\t5'
    [ "$stderr" = "mleval-confusion: failed accuracy>=0.9: accuracy is 0.8" ]
}

@test "a value is judged as it is printed, or as it is" {
    printf 'actual,predicted\n0.1,0.4\n' >near.csv
    for bound in 0.3 0.30000000000000004; do
        capture mleval-regress -q --require "mae==$bound" near.csv
        assert_success
    done
    capture mleval-regress -q --require 'mae>0.3' near.csv
    assert_status 1
}

@test "--digits does not loosen a gate" {
    gate 'recall:>50K>=0.67' --digits 2
    assert_status 1
}

@test "a class may have a comparison in its name" {
    gate 'recall:<=50K>=1'
    assert_success
    gate 'recall:*>=1'
    assert_status 1
    assert_stderr_has 'recall:>50K is 0.666666666666667'
}

@test "nan fails every comparison, with its reason" {
    printf 'actual,predicted\n0,1\n' >zero.csv
    for comparison in '<1' '>=1' '==1'; do
        capture mleval-regress -q --require "mape$comparison" zero.csv
        assert_status 1
        assert_stderr_has "mape is nan (" wape
    done
}

@test "a gate applies to every group and to the whole" {
    gate 'accuracy>=0.9' --by region
    assert_status 1
    assert_stderr_has 'for region=south: accuracy is 0.5' 'for region=(all): accuracy is 0.8'
    [[ $stderr != *north* ]]
}

@test "--min-rows exempts small groups, but never the whole" {
    gate 'accuracy>=0.8' --by region --min-rows 3
    assert_success
    gate 'accuracy>=0.8' --by region --min-rows 2
    assert_status 1
    gate 'accuracy>=0.9' --by region --min-rows 100
    assert_status 1
    gate 'accuracy>=0.9' --fold fold --min-rows 100
    assert_status 1
}

@test "with folds, a gate applies to their mean" {
    gate 'accuracy>=0.5' --fold fold
    assert_success
    gate 'accuracy>=0.6' --fold fold
    assert_status 1
    assert_stderr_has 'fold=(mean): accuracy is 0.5'
}

@test "a condition that makes no sense is bad usage" {
    for condition in accuracy 'accuracy=0.9' 'accuracy=>0.9' 'accuracy!=1' '>=1' '.high<1' ''; do
        gate "$condition"
        assert_error "'accuracy>=0.9'"
    done
    gate 'accuracy>=90%'
    assert_error '"90%" is not a number'
    gate 'acuracy>=0.9'
    assert_error acuracy
}
