libmleval_a_SOURCES += \
	src/stats/finding.c \
	src/stats/finding.h \
	src/stats/folds.c \
	src/stats/folds.h \
	src/stats/holm.c \
	src/stats/holm.h
