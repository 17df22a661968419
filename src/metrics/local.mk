libmleval_a_SOURCES += \
	src/metrics/calibration.c \
	src/metrics/choice.c \
	src/metrics/choice.h \
	src/metrics/classes.c \
	src/metrics/confusion.c \
	src/metrics/doubts.c \
	src/metrics/losses.c \
	src/metrics/losses.h \
	src/metrics/measure.c \
	src/metrics/measure.h \
	src/metrics/metric.h \
	src/metrics/ranking.c \
	src/metrics/regress.c \
	src/metrics/residuals.c \
	src/metrics/residuals.h \
	src/metrics/run.c \
	src/metrics/scores.c \
	src/metrics/threshold.c
