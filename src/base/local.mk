libmleval_a_SOURCES += \
	src/base/buckets.c \
	src/base/buckets.h \
	src/base/buffer.c \
	src/base/buffer.h \
	src/base/cpu.h \
	src/base/digits.c \
	src/base/digits.h \
	src/base/error.c \
	src/base/error.h \
	src/base/memory.c \
	src/base/memory.h \
	src/base/parallel.c \
	src/base/parallel.h \
	src/base/powers.c \
	src/base/powers.h \
	src/base/radix.c \
	src/base/radix.h \
	src/base/sort.c \
	src/base/sort.h \
	src/base/text.c \
	src/base/text.h
