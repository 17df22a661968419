dist_man_MANS = \
	man/mleval-kfold.1 \
	man/mleval-split.1
