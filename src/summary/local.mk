libmleval_a_SOURCES += \
	src/summary/bucketing.c \
	src/summary/bucketing.h \
	src/summary/confusion.c \
	src/summary/confusion.h \
	src/summary/ledger.c \
	src/summary/ledger.h \
	src/summary/moments.c \
	src/summary/moments.h \
	src/summary/parameters.h \
	src/summary/pile.c \
	src/summary/pile.h \
	src/summary/ranking.c \
	src/summary/ranking.h \
	src/summary/ranks.c \
	src/summary/ranks.h \
	src/summary/reduce.c \
	src/summary/reduce.h \
	src/summary/rows.c \
	src/summary/rows.h \
	src/summary/store.c \
	src/summary/store.h \
	src/summary/summary.c \
	src/summary/summary.h \
	src/summary/tally.c \
	src/summary/tally.h
