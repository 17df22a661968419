# Writes a fold as LIBSVM and LIBLINEAR read it, to the files train, test and classes in TMPDIR.
# Features are standardised by the training rows alone, and classes are numbered from 1.
# The table needs a header and unquoted numeric features.

function give_up(message) {
    print "to_svmlight.awk: " message >"/dev/stderr"
    exit 1
}

function next_row(file,    got) {
    got = (getline <file) > 0
    sub(/\r$/, "")
    return got
}

# Reads the header, and sets `target` to the target's field or to 0.
function start(file,    i, name) {
    close(file)
    next_row(file)
    target = 0
    for (i = 1; i <= NF; i++) {
        name = $i
        gsub(/^"|"$/, "", name)
        if (name == ENVIRON["MLEVAL_TARGET"])
            target = i
    }
    features = NF - (target > 0)
}

function feature(i,    value) {
    value = $(target && i >= target ? i + 1 : i)
    if (value !~ /^ *[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)? *$/)
        give_up("the feature \"" value "\" is not a number")
    return value + 0
}

function measure(file,    i, rows, step, squares) {
    start(file)
    if (!target)
        give_up("the header lacks " ENVIRON["MLEVAL_TARGET"])
    while (next_row(file)) {
        rows++
        for (i = 1; i <= features; i++) {
            step = feature(i) - mean[i]
            mean[i] += step / rows
            squares[i] += step * (feature(i) - mean[i])
        }
    }
    for (i = 1; i <= features; i++)
        deviation[i] = squares[i] > 0 ? sqrt(squares[i] / rows) : 1
}

function label() {
    if (!target)
        return 0
    if (ENVIRON["MLEVAL_PREDICT"] == "numbers")
        return $target
    if (!($target in code)) {
        code[$target] = ++classes
        print $target >(folder "/classes")
    }
    return code[$target]
}

function convert(file, into,    i) {
    start(file)
    while (next_row(file)) {
        printf "%s", label() >into
        for (i = 1; i <= features; i++)
            printf " %d:%.17g", i, (feature(i) - mean[i]) / deviation[i] >into
        print "" >into
    }
}

BEGIN {
    FS = ENVIRON["MLEVAL_DELIMITER"]
    folder = ENVIRON["TMPDIR"]
    measure(ENVIRON["MLEVAL_TRAIN"])
    convert(ENVIRON["MLEVAL_TRAIN"], folder "/train")
    convert(ENVIRON["MLEVAL_TEST"], folder "/test")
}
