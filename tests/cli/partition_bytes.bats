#!/usr/bin/env bats
# mleval-split and mleval-kfold copy rows as they are, and fit the added column in.

load helpers
load partition

# assert_folds INPUT OUTPUT [OPTION...]: both with printf's escapes.
assert_folds() {
    printf '%b' "$1" >in.csv
    mleval-kfold -k 2 --contiguous "${@:3}" in.csv >out.csv
    printf '%b' "$2" | cmp - out.csv || complain "$(cat -A out.csv)"
}

# Rows of all lengths with quotes, separators and line ends in them. Each ends in a semicolon and a
# line end, which lets records() tell them apart without parsing CSV.
awkward_table() {
    awk -v seed="$1" 'BEGIN {
        srand(seed)
        count = split("x|,|\"\"|\n|\r\n| |\303\251|a rather longer piece of text", pieces, "|")
        printf "id,note,class,end\n"
        for (id = 1; id <= 6000; id++) {
            printf "%d,\"", id
            for (n = int(rand() ^ 3 * (id % 1500 ? 30 : 60000)); n > 0; n--)
                printf "%s", pieces[int(rand() * count) + 1]
            printf "\",%s,;%s", rand() < 0.3 ? "a" : " \"b\" ", rand() < 0.5 ? "\n" : "\r\n"
        }
    }'
}

# The rows of some files, one to a line, sorted.
records() {
    tail -q -n +2 "$@" | tr '\r\n' RN | sed 's/;R\{0,1\}N/&\n/g' | LC_ALL=C sort
}

@test "each row comes out once, with its bytes unchanged" {
    for seed in 1 2 3; do
        awkward_table "$seed" >in.csv
        records in.csv >wanted
        for options in '--stratify class' '--hash id' '--group id --shuffle' '--time id'; do
            read -ra words <<<"--seed $seed $options"
            mleval-split "${words[@]}" --valid 0.1 --force -o out in.csv
            records out/*.csv | cmp - wanted
        done
        mleval-kfold --seed "$seed" in.csv | sed '1s/,fold$//; s/;,[1-5]/;/' | cmp - in.csv
    done
}

@test "--shuffle mixes the whole file, also when it overflows to disk" {
    awk 'BEGIN { print "id,text"; for (i = 0; i < 60000; i++) printf "%d,%0100d\n", i, i }' >in.csv
    mleval-kfold --shuffle in.csv >out.csv
    sort -n -s out.csv | cmp - <(mleval-kfold in.csv)
    late=$(head -n 2001 out.csv | awk -F , 'NR > 1 && $1 >= 30000' | wc -l)
    rising=$(awk -F , 'NR > 2 && $1 > last { n++ } { last = $1 } END { print n }' out.csv)
    ((late > 900 && late < 1100 && rising > 29700 && rising < 30300))
}

@test "the added column follows the file's separator and line ends" {
    assert_folds 'a;b\r\n1,5;x\r\n2;"y\r\n"\r\n' 'a;b;fold\r\n1,5;x;1\r\n2;"y\r\n";2\r\n'
    assert_folds 'a\tb\r1\tx\r2\t\r' 'a\tb\tfold\r1\tx\t1\r2\t\t2\r'
    assert_folds ' a  b \n 1  2\n3 4 \n' ' a  b fold \n 1  2 1\n3 4 2 \n'
    assert_folds 'id\n7\n8' 'id,fold\n7,1\n8,2\n'
}

@test "a byte-order mark stays, and an unended last row gets the file's line end" {
    assert_folds '\xef\xbb\xbf"a",b\r\n1,2\r\n3,4' '\xef\xbb\xbf"a",b,fold\r\n1,2,1\r\n3,4,2\r\n'
    assert_folds 'a,b\r1,2\r3,4' 'a,b,fold\r1,2,1\r3,4,2\r'
}

@test "the added column goes before a trailing separator" {
    assert_folds 'a,b,\n1,2,\n3,,\n' 'a,b,fold,\n1,2,1,\n3,,2,\n'
    assert_folds 'a,b\n1,2,\n3,4,\n' 'a,b,fold\n1,2,1,\n3,4,2,\n'
}

@test "R's and NumPy's headers keep their form, and no header gets none" {
    assert_folds '"a","b"\n"r",1,2\n"s",3,4\n' '"a","b",fold\n"r",1,2,1\n"s",3,4,2\n'
    assert_folds '# a b\n1 2\n3 4\n' '# a b fold\n1 2 1\n3 4 2\n'
    assert_folds '1,2\n3,4\n' '1,2,1\n3,4,2\n' --no-header
}

@test "titles, blank rows and repeated headers are not rows" {
    assert_folds '# made today\na,b\n1,2\n\na,b\n3,4\n,\n' 'a,b,fold\n1,2,1\n3,4,2\n'
}

@test "the added name is quoted if it must be, and may not be taken" {
    assert_folds 'a,b\n1,2\n3,4\n' 'a,b,"x,""y"""\n1,2,1\n3,4,2\n' --column 'x,"y"'
    printf '%s\n' id,Fold,split_2 1,1,a 2,2,b >in.csv
    capture mleval-kfold -k 2 in.csv
    assert_error '"fold"' --column
    capture mleval-split --repeats 2 in.csv
    assert_error '"split_2"' --column
}

@test "svmlight rows can be divided but get no column" {
    printf '%s\n' '1 1:3 2:4' '0 1:2' '1 5:1 7:2 9:1' >in.svm
    mleval-split --no-header --contiguous --test 1 -o out in.svm
    cat out/train.svm out/test.svm | cmp - in.svm
    capture mleval-split --no-header in.svm
    assert_error 'vary in length'
}

@test "columns in another order are put in the first file's" {
    printf 'b,a\n"x,y",2\n' >other.csv
    printf 'a,b,\n1,w,\n' >first.csv
    assert_equal "$(mleval-kfold -k 2 --contiguous first.csv other.csv)" \
        $'a,b,fold,\n1,w,1,\n2,"x,y",2,'
}

@test "folder names become columns" {
    mkdir -p in/day=1 in/day=x%2Cy
    printf 'a,b\n1,2\n' >in/day=1/part-0.csv
    printf 'a,b\n3,4\n' >in/day=x%2Cy/part-0.csv
    assert_equal "$(mleval-kfold --leave-one-out --group day in)" \
        $'a,b,day,fold\n1,2,1,1\n3,4,"x,y",2'
}

@test "files that cannot share a header are refused" {
    printf 'a,b\n1,2\n3,4\n' >first.csv
    for other in 'a;b\n5;6\n' 'a,b,c\n5,6,7\n' 'a\n5\n'; do
        printf '%b' "$other" >other.csv
        capture mleval-split first.csv other.csv
        assert_error other.csv first.csv
    done
}
