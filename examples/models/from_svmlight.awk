# Prints what LIBSVM or LIBLINEAR predicted, with the names that to_svmlight.awk took away.

BEGIN {
    OFS = "\t"
    while ((getline line <(ENVIRON["TMPDIR"] "/classes")) > 0)
        name[++classes] = line
}

# Above probabilities stands `labels 1 2 3`, which says whose they are.
$1 == "labels" {
    for (i = 2; i <= NF; i++)
        $i = name[$i]
    $1 = "predicted"
    print
    next
}

classes { $1 = name[$1] }

{ print }
