# The smallest useful model: each test row gets the target of its nearest training row.
#
#     mleval-cv -a species -M 'nearest=awk -f nearest.awk' iris.csv
#
# It predicts classes or numbers, from a table with a header and unquoted numeric features.

function learn(file,    i) {
    getline <file
    sub(/\r$/, "")
    for (i = 1; i <= NF; i++)
        if ($i == ENVIRON["MLEVAL_TARGET"])
            target = i
    if (!target) {
        print "nearest.awk: the header lacks a plain " ENVIRON["MLEVAL_TARGET"] >"/dev/stderr"
        exit 1
    }
    while ((getline <file) > 0) {
        answer[++rows] = $target
        for (i = 1; i < NF; i++) {
            known[rows, i] = value = $(i < target ? i : i + 1) + 0
            sum[i] += value
            squares[i] += value * value
        }
    }
    # Each feature counts in its own standard deviations.
    for (i in sum) {
        variance = squares[i] / rows - (sum[i] / rows) ^ 2
        weight[i] = variance > 0 ? 1 / variance : 0
    }
}

function predict(    row, i, distance, least, nearest) {
    for (row = 1; row <= rows; row++) {
        distance = 0
        for (i = 1; i <= NF; i++)
            distance += weight[i] * ($i - known[row, i]) ^ 2
        if (row == 1 || distance < least) {
            least = distance
            nearest = row
        }
    }
    return answer[nearest]
}

BEGIN {
    FS = ENVIRON["MLEVAL_DELIMITER"]
    learn(ENVIRON["MLEVAL_TRAIN"])
    getline <ENVIRON["MLEVAL_TEST"]
    while ((getline <ENVIRON["MLEVAL_TEST"]) > 0)
        print predict()
}
