libmleval_a_SOURCES += \
	src/input/number.c \
	src/input/number.h
