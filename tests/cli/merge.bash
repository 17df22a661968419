# Dividing tables, and merging their summaries in random trees.

# divide TABLE PARTS SEED: deals the rows unevenly into part-N.csv, of which some may get none.
divide() {
    rm -f part-*
    awk -v parts="$2" -v seed="$3" 'BEGIN { srand(seed) }
        NR == 1 { for (i = 0; i < parts; i++) print >("part-" i ".csv"); next }
        { print >("part-" int(parts * rand() ^ 3) ".csv") }' "$1"
}

# shuffled SEED FILE...
shuffled() {
    awk -v seed="$1" 'BEGIN { srand(seed) } { print rand() "\t" $0 }' "${@:2}" | sort | cut -f 2-
}

# summarise COMMAND...: makes part-N.csv.summary of each part.
summarise() {
    local part
    for part in part-*.csv; do
        "$@" --partial "$part" >"$part.summary"
    done
}

# merge_in_a_tree SEED OPTION...: merges two or three at a time, with their lines mixed.
merge_in_a_tree() {
    local summaries=(part-*.summary) count step=0 taken
    count=${#summaries[@]}
    RANDOM=$1
    while ((${#summaries[@]} > 3)); do
        taken=$((2 + RANDOM % 2))
        step=$((step + 1))
        shuffled "$step" "${summaries[@]:0:taken}" | mleval-merge --partial >"part-node-$step"
        summaries=("${summaries[@]:taken}")
        if ((RANDOM % 2)); then
            summaries+=("part-node-$step")
        else
            summaries=("part-node-$step" "${summaries[@]}")
        fi
    done
    shuffled "$1" "${summaries[@]}" | mleval-merge --expect "$count" "${@:2}"
}

# assert_merges TABLE COMMAND...: several divisions give the report of one run, and no more.
assert_merges() {
    local seed
    "${@:2}" -f tsv "$1" >wanted
    for seed in 1 2 3; do
        divide "$1" $((3 * seed)) "$seed"
        summarise "${@:2}"
        merge_in_a_tree "$seed" -f tsv >got
        assert_same_report wanted got
        [ "$(wc -l <got)" -eq "$(wc -l <wanted)" ]
    done
}

# many_scores ROWS SEED FORMULA: `x` is normal, higher for positives, and `u` is uniform.
many_scores() {
    awk -v rows="$1" -v seed="$2" 'BEGIN {
        srand(seed)
        print "segment,w,actual,score"
        for (i = 0; i < rows; i++) {
            u = rand()
            actual = rand() < 0.3
            x = sqrt(-2 * log(1 - rand())) * cos(6.283185307 * rand()) + actual
            printf "%d,%.2f,%d,%.17g\n", i % 3, rand() * 2, actual, '"$3"'
        }
    }'
}
