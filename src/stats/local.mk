libmleval_a_SOURCES += \
	src/stats/bootstrap.c \
	src/stats/bootstrap.h \
	src/stats/cells.c \
	src/stats/cells.h \
	src/stats/corrected_t.c \
	src/stats/corrected_t.h \
	src/stats/curve.c \
	src/stats/curve.h \
	src/stats/delong.c \
	src/stats/delong.h \
	src/stats/effort.c \
	src/stats/effort.h \
	src/stats/finding.c \
	src/stats/finding.h \
	src/stats/holm.c \
	src/stats/holm.h \
	src/stats/influence.c \
	src/stats/influence.h \
	src/stats/proportions.c \
	src/stats/proportions.h \
	src/stats/studentised.c \
	src/stats/studentised.h \
	src/stats/target.c \
	src/stats/target.h
