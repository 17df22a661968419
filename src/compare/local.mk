libmleval_a_SOURCES += \
	src/compare/alignment.c \
	src/compare/alignment.h \
	src/compare/contest.c \
	src/compare/contest.h \
	src/compare/contest_reading.c \
	src/compare/duel.c \
	src/compare/duel.h \
	src/compare/enrolment.c \
	src/compare/enrolment.h \
	src/compare/judgement.c \
	src/compare/judgement.h \
	src/compare/subsampling.c \
	src/compare/subsampling.h \
	src/compare/verdicts.c \
	src/compare/verdicts.h
