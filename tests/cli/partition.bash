# Shared by the tests of mleval-split and mleval-kfold.

# visits ROWS: a table that is the same under every awk.
visits() {
    awk -v rows="$1" 'function draw(limit) { return (state = (state * 75 + 74) % 65537) % limit }
    BEGIN {
        print "id,class,patient,day,cost"
        for (id = 1; id <= rows; id++) {
            class = substr("aaaabbc", draw(7) + 1, 1)
            patients = draw(int(rows / 3) + 1) + 1
            patient = draw(patients)
            day = draw(28) + 1
            printf "%d,%s,p%d,2026-02-%02d,%d.5\n", id, class, patient, day, draw(5000)
        }
    }'
}

# column N: the values under the header of the CSV on standard input, on one line.
column() {
    tail -n +2 | cut -d , -f "$1" | xargs
}

# tally N: like `a=2 b=1`.
tally() {
    tail -n +2 | cut -d , -f "$1" | LC_ALL=C sort | uniq -c | awk '{ print $2 "=" $1 }' | xargs
}

# divided N: how many values of a column occur with more than one value of the last column.
divided() {
    awk -F , -v n="$1" '$n in part && part[$n] != $NF { count++ } { part[$n] = $NF }
        END { print count + 0 }'
}

assert_equal() {
    [ "$1" = "$2" ] || complain "got:" "$1" "and not:" "$2"
}

# assert_tree FOLDER PATHS...: exactly these files, hidden ones included.
assert_tree() {
    assert_equal "$(cd "$1" && find . -type f | cut -c 3- | LC_ALL=C sort | xargs)" "${*:2}"
}
