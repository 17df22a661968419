#!/bin/sh
# Linear models from Debian's liblinear-tools. The arguments go to liblinear-train.
#
#     mleval-cv -a species -M logistic=./liblinear.sh -M 'svm=./liblinear.sh -s 2 -c 10' iris.csv
#
# The default is logistic regression, or support vector regression for numbers.
set -eu
here=$(dirname "$0")
export LC_ALL=C

case $MLEVAL_PREDICT in
numbers) solver=11 probabilities=0 ;;
probabilities) solver=0 probabilities=1 ;;
*) solver=0 probabilities=0 ;;
esac

awk -f "$here/to_svmlight.awk"
liblinear-train -q -s $solver -B 1 "$@" "$TMPDIR/train" "$TMPDIR/model" >&2
liblinear-predict -q -b $probabilities "$TMPDIR/test" "$TMPDIR/model" "$TMPDIR/predicted" >&2
awk -f "$here/from_svmlight.awk" <"$TMPDIR/predicted"
