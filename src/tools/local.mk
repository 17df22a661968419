bin_PROGRAMS += mleval-kfold
mleval_kfold_SOURCES = src/tools/kfold.c
bin_PROGRAMS += mleval-split
mleval_split_SOURCES = src/tools/split.c
