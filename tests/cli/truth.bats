#!/usr/bin/env bats
# The truth in another file, by position or joined by id.

load helpers

@test "rows pair by position" {
    printf 'actual\n1\n2\n3\n' >truth.csv
    [ "$(mleval-regress -t truth.csv --get sae <<<$'predicted\n1\n2\n5')" = 2 ]
}

@test "the counts of rows must agree" {
    printf 'actual\n1\n2\n' >truth.csv
    capture mleval-regress -t truth.csv <<<$'predicted\n1\n2\n5'
    assert_error ':4: ' 'truth.csv has only 2 rows'
    capture mleval-regress -t truth.csv <<<$'predicted\n1'
    assert_error 'truth.csv has 2 rows' 'only 1'
}

@test "a blank line among lone predictions is a missing value, not a shift" {
    printf 'actual\n1\n2\n3\n' >truth.csv
    printf 'predicted\n1\n\n3\n' >in.csv
    capture mleval-regress -t truth.csv in.csv
    assert_error in.csv:3: --skip-missing
    [ "$(mleval-regress -t truth.csv --skip-missing --get sae in.csv)" = 0 ]
}

@test "ids that disagree by position get a message that names --id" {
    printf 'ID,actual\na,1\nb,2\nc,3\n' >truth.csv
    printf 'id,predicted\na,1\nc,3\nb,2\n' >in.csv
    capture mleval-regress -t truth.csv in.csv
    assert_error in.csv:3: '"c"' '"b"' --id
    [ "$(mleval-regress -t truth.csv --id id --get sae in.csv)" = 0 ]
}

@test "ids match whatever their quotes, padding or pandas' .0" {
    printf 'id,actual\n7,1\n70,2\n"x y",3\n' >truth.csv
    [ "$(mleval-regress -t truth.csv --id id --get sae <<<$'id,predicted\n x y ,3\n70.0,2\n"7",1')" = 0 ]
}

@test "a repeated or unmatched id is an error, on either side" {
    printf 'id,actual\na,1\nb,2\n' >truth.csv
    capture mleval-regress -t truth.csv --id id <<<$'id,predicted\na,1\na,1'
    assert_error ':3: ' '"a" is repeated'
    capture mleval-regress -t truth.csv --id id <<<$'id,predicted\na,1\nz,1'
    assert_error ':3: ' '"z" is not in truth.csv'
    capture mleval-regress -t truth.csv --id id <<<$'id,predicted\na,1'
    assert_error 'truth.csv: the id "b" is not in'
    echo a,3 >>truth.csv
    capture mleval-regress -t truth.csv --id id <<<$'id,predicted\na,1\nb,1'
    assert_error truth.csv:4: '"a" is repeated'
}

@test "a submission's only other column is its prediction, and segments may be in the truth" {
    printf 'Id,Target,Usage,w\n1,a,Public,1\n2,b,Private,3\n3,b,Private,1\n' >truth.csv
    capture mleval-confusion -t truth.csv --id Id --by Usage -w w -f tsv <<<$'Id,Target\n3,a\n2,b\n1,a'
    assert_value Private/accuracy 0.75
}

@test "a copy of the truth among other columns is not taken for the prediction" {
    printf 'id,label\n1,a\n2,b\n' >truth.csv
    capture mleval-confusion -t truth.csv --id id <<<$'id,label,mine\n1,a,b\n2,b,a'
    assert_error --predicted
}

@test "without headers, the id's column is not taken for a value" {
    printf '1,10\n2,20\n' >truth.csv
    [ "$(mleval-regress --no-header -t truth.csv --id 1 --get sae <<<$'2,21\n1,12')" = 3 ]
}

@test "many shuffled ids join, from a pipe too" {
    seq 100000 | awk 'BEGIN { print "id,actual" } { print "row-" $1 "," $1 }' >truth.csv
    seq 100000 | awk 'BEGIN { print "id,predicted" } { i = $1 * 7919 % 100000 + 1; print "row-" i "," i + 1 }' >in.csv
    # shellcheck disable=SC2002 # The pipe is the point.
    [ "$(cat truth.csv | mleval-regress -j 3 -t - --id id --get sse in.csv)" = 100000 ]
}

@test "--id needs --truth, and only one side can be standard input" {
    capture mleval-regress --id id </dev/null
    assert_error --truth
    capture mleval-regress -t - </dev/null
    assert_error 'standard input'
}

@test "one column is not both truth and prediction by accident" {
    capture mleval-regress -p y <<<$'x,y\n1,2'
    assert_error '"y" would be both'
}
