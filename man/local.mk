dist_man_MANS = \
	man/mleval-compare.1 \
	man/mleval-confusion.1 \
	man/mleval-cv.1 \
	man/mleval-input.7 \
	man/mleval-intervals.7 \
	man/mleval-kfold.1 \
	man/mleval-merge.1 \
	man/mleval-regress.1 \
	man/mleval-score.1 \
	man/mleval-split.1 \
	man/mleval-summary.5 \
	man/mleval.7
