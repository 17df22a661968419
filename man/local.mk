dist_man_MANS = \
	man/mleval-input.7 \
	man/mleval-kfold.1 \
	man/mleval-split.1
