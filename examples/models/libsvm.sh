#!/bin/sh
# Kernel machines from Debian's libsvm-tools. The arguments go to svm-train.
#
#     mleval-cv -a species -M rbf=./libsvm.sh -M 'cubic=./libsvm.sh -t 1 -r 1' iris.csv
#
# The default is a radial kernel, in a classifier or in a regression for numbers.
set -eu
here=$(dirname "$0")
export LC_ALL=C

case $MLEVAL_PREDICT in
numbers) kind=3 probabilities=0 ;;
probabilities) kind=0 probabilities=1 ;;
*) kind=0 probabilities=0 ;;
esac

awk -f "$here/to_svmlight.awk"
svm-train -q -s $kind -b $probabilities "$@" "$TMPDIR/train" "$TMPDIR/model" >&2
svm-predict -q -b $probabilities "$TMPDIR/test" "$TMPDIR/model" "$TMPDIR/predicted" >&2
awk -f "$here/from_svmlight.awk" <"$TMPDIR/predicted"
