libmleval_a_SOURCES += \
	src/input/number.c \
	src/input/number.h \
	src/input/number_avx2.c \
	src/input/number_avx2.h
