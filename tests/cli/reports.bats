#!/usr/bin/env bats
# The formats of a report.

load helpers

# groups NAME...: a table with one row for each group, which is quoted.
groups() {
    echo g,actual,predicted
    printf '"%s",1,2\n' "${@//\"/\"\"}"
}

pets() {
    printf '%s\n' home,actual,predicted flat,cat,cat flat,cat,dog flat,dog,dog farm,dog,dog farm,猫猫,dog
}

# assert_json FILTER WANTED
assert_json() {
    local got
    got=$(jq -c "$1" <<<"$output")
    [ "$got" = "$2" ] || complain "$1 is $got, not $2"
}

@test "TSV has counts in full, 15 digits, nan, and classes after a colon" {
    capture mleval-confusion -f tsv -m 'n,f1:cat,precision:*' < <(pets)
    assert_success
    assert_output $'metric\tvalue\nn\t5\nf1:cat\t0.666666666666667\nprecision:cat\t1\nprecision:dog\t0.5\nprecision:猫猫\tnan'
}

@test "--digits rounds values but not counts" {
    capture mleval-regress -f tsv --digits 2 -m n,mae "$DATA/diabetes_predictions.csv"
    assert_output $'metric\tvalue\nn\t442\nmae\t44'
}

@test "a value that is asked for twice is printed once" {
    capture mleval-confusion -f tsv -m 'recall:dog,recall:*' < <(pets)
    [ "$(grep -c recall:dog <<<"$output")" -eq 1 ]
}

@test "TSV escapes what would break a row, and no cell is empty" {
    capture mleval-regress -f tsv --by g -m n < <(groups $'a\tb' $'c\nd' $'e\rf' 'g\h' '')
    assert_output_has $'\n''a\tb'$'\t' $'\n''c\nd'$'\t' $'\n''e\rf'$'\t' $'\n''g\\h'$'\t' $'\n(missing)\t'
    awk -F '\t' 'NF != 3 || $1 == "" { exit 1 }' <<<"$output"
}

@test "TSV keeps formulas and bracketed names as text, and numbers as numbers" {
    for text in '=1+1' '+A1' '-2+3' '@SUM(A1)' '"=1"' '(all)' '(mean)' '(sd)' '(missing)'; do
        capture mleval-regress -f tsv --by g -m n < <(groups "$text")
        assert_output_has $'\n\\'"$text"$'\tn\t1'
    done
    for text in -1 -0.5 - 'a=b' '(other)'; do
        capture mleval-regress -f tsv --by g -m n < <(groups "$text")
        assert_output_has $'\n'"$text"$'\tn\t1'
    done
}

@test "a column that is named as one of the report's own gets a prefix" {
    printf 'value,=x,actual,predicted\n1,1,a,a\n' >in.csv
    capture mleval-confusion -f tsv --by value,=x -m n in.csv
    assert_output_has $'by_value\t\\=x\tmetric\tvalue\n'
    capture mleval-confusion -f tsv --by actual --matrix in.csv
    assert_output_has $'by_actual\tactual\tpredicted\tcount\n'
}

@test "JSON has the whole input at the top, and nests by group and class" {
    capture mleval-confusion -f json --by home --tag model=v2 < <(pets)
    assert_success
    assert_json '[.command, .tags.model, .columns.actual, .metrics.accuracy]' '["confusion","v2","actual",0.6]'
    assert_json '.classes["猫猫"]' '{"precision":null,"recall":0,"f1":0,"support":1}'
    assert_json '.undefined.classes["猫猫"].precision | type' '"string"'
    assert_json '[.groups[] | [.group.home, .metrics.n, .classes.dog.recall]]' '[["farm",2,1],["flat",3,1]]'
    assert_json '.matrix[1]' '{"actual":"cat","predicted":"dog","count":1}'
}

@test "JSON gives any text back as it was" {
    text=$'q"b\\t\tn\nbell\a</script>é😀'
    capture mleval-regress -f json --by g < <(groups "$text")
    [ "$(jq -r '.groups[0].group.g' <<<"$output")" = "$text" ]
    capture mleval-regress -f json --by g < <(groups '(all)')
    assert_json '.groups[0].group.g' '"\\(all)"'
}

@test "a plain table in JSON is a list of rows" {
    capture mleval-confusion -f json --matrix < <(pets)
    assert_json '[.table, .rows[0]]' '["matrix",{"actual":"cat","predicted":"cat","count":1}]'
}

@test "Prometheus series carry tags, groups and classes as labels" {
    capture mleval-confusion -f prometheus --by home --tag 'Model Name=a"b' -m 'n,precision:*' < <(pets)
    assert_output_has $'# TYPE mleval_n gauge\nmleval_n{model_name="a\\"b",home="farm"} 2\n' \
        'mleval_precision{model_name="a\"b",home="(all)",class="猫猫"} NaN'
    capture mleval-confusion -f prometheus -m accuracy < <(pets)
    assert_output_has $'\nmleval_accuracy 0.6'
}

@test "Prometheus output has no series twice, and passes promtool" {
    printf '%s\n' 'class,le,2nd Key,é,actual,predicted,score' $'a,"x\ny",\\,1,1,1,0.9' '(all),,z,2,0,1,0.6' >in.csv
    by='--by=class,le,2nd Key,é'
    mleval-confusion -f prometheus "$by" -m all,f1:1 in.csv >1.prom
    mleval-confusion -f prometheus "$by" --matrix in.csv >2.prom
    mleval-regress -f prometheus "$by" -m all in.csv >3.prom
    mleval-score -f prometheus -m all --ci --resamples 200 "$DATA/breast_cancer_predictions.csv" >4.prom
    mleval-score -f prometheus --curve roc in.csv >5.prom
    mleval-compare -f prometheus -p old_predicted -p predicted "$DATA/breast_cancer_predictions.csv" >6.prom
    for file in *.prom; do
        grep -v '^#' "$file" | sed 's/ [^ ]*$//' | sort | uniq -d | diff /dev/null -
    done
    command -v promtool >/dev/null || skip "promtool is not installed"
    for file in *.prom; do
        promtool check metrics <"$file"
    done
}

@test "the text report is aligned by display width, and explains nan once" {
    pets | mleval-confusion >got
    diff - got <<'END'
5 rows; actual "actual", predicted "predicted"

n                  5
accuracy           0.6000
balanced_accuracy  0.5000
baseline_accuracy  0.4000
mcc                0.4419
kappa              0.3333

actual \ predicted  cat  dog  猫猫
cat                   1    1     0
dog                   0    2     0
猫猫                  0    1     0

class       precision  recall      f1  support
cat            1.0000  0.5000  0.6667        2
dog            0.5000  1.0000  0.6667        2
猫猫              nan  0.0000  0.0000        1
(macro)        0.5000  0.5000  0.4444
(micro)        0.6000  0.6000  0.6000
(weighted)     0.6000  0.6000  0.5333

nan in precision: the class is never predicted.
END
}

@test "in text, metrics that are asked for are shown for every group" {
    pets | mleval-confusion --by home -m 'accuracy,recall:*' >got
    diff - got <<'END'
5 rows; actual "actual", predicted "predicted"

home   accuracy
farm     0.5000
flat     0.6667
(all)    0.6000

home   class  recall
farm   dog    1.0000
farm   猫猫   0.0000
flat   cat    0.5000
flat   dog    1.0000
(all)  cat    0.5000
(all)  dog    1.0000
(all)  猫猫   0.0000
END
}

@test "every format has the intervals" {
    set -- mleval-confusion --ci -m 'n,recall:dog' --digits 3
    capture "$@" -f tsv < <(pets)
    assert_output $'metric\tvalue\tlow\thigh\nn\t5\tnan\tnan\nrecall:dog\t1\t0.342\t1'
    capture "$@" -f json < <(pets)
    assert_json '[.confidence, .intervals]' '[0.95,{"classes":{"dog":{"recall":{"low":0.342,"high":1,"method":"Wilson"}}}}]'
    capture "$@" -f prometheus < <(pets)
    assert_output_has 'mleval_recall_low{class="dog"} 0.342'
    capture "$@" < <(pets)
    assert_output_has 'recall:dog  1.000  [0.342, 1.000]' '95% intervals (Wilson): recall.'
}

@test "text spells out control characters" {
    capture mleval-regress --by g -m n < <(groups $'\e[31mred\nline')
    assert_output_has '\x1b[31mred\nline'
}

@test "text keeps four digits, with their zeros" {
    for pair in 9.8=9.800 -9.8=-9.800 99.7=99.70 9.9996=10.00 999.96=1000 0=0.0000 1=1.0000 \
        0.05=0.0500 0.001234=0.001234 0.00001=1e-05 1e15=1e+15; do
        capture mleval-regress -m bias < <(printf 'actual,predicted\n0,%s\n' "${pair%=*}")
        [ "${output##*bias  }" = "${pair#*=}" ]
    done
}

@test "text shows large numbers whole, and never rounds a share up to 1" {
    capture mleval-regress -m mae < <(printf 'actual,predicted\n0,1234567.8\n')
    assert_output_has 'mae  1234568'
    capture mleval-confusion -w w -m accuracy < <(printf 'actual,predicted,w\na,a,999999\na,b,1\n')
    assert_output_has 0.999999
}

@test "above 30 classes, the commonest confusions stand in for the matrix" {
    awk 'BEGIN { print "actual,predicted"; for (i = 0; i < 31; i++) print "c" i ",c" i; print "c1,c2\nc7,c3\nc7,c3" }' >in.csv
    capture mleval-confusion in.csv
    assert_output_has 'among 31 classes' $'count\nc7      c3             2\nc1      c2             1\n\n'
}

@test "long names are numbered across the top of the matrix" {
    long=$(printf 'x%.0s' {1..40})
    capture mleval-confusion < <(printf 'actual,predicted\na%s,b%s\nb%s,b%s\n' "$long" "$long" "$long" "$long")
    assert_output_has $'#1  #2\n'"#1  a$long   0   1"
}

@test "long reports are the same for any number of jobs" {
    awk 'BEGIN { print "g,actual,predicted"; for (i = 0; i < 20000; i++) print i % 9000 "," i "," i * i % 97 }' >in.csv
    for format in text tsv json prometheus; do
        cmp <(mleval-regress -j 1 -f $format --by g in.csv) <(mleval-regress -j 5 -f $format --by g in.csv)
    done
    [ "$(mleval-regress -j 5 -f json --by g in.csv | jq '[.groups[].metrics.n] | add')" -eq 20000 ]
}

@test "--list-metrics gives each name once, with its direction and range" {
    capture mleval-confusion --list-metrics -f tsv
    assert_output_has $'metric\tdirection\tlow\thigh\taliases\tmeaning\n' $'\nf1_macro\thigher\t0\t1\t'
    cut -f 1 <<<"$output" | sort | uniq -d | diff /dev/null -
}
