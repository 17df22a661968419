libmleval_a_SOURCES += \
	src/input/batch.h \
	src/input/bounds.h \
	src/input/classes.h \
	src/input/codec.c \
	src/input/codec.h \
	src/input/columns.h \
	src/input/dialect.h \
	src/input/field.c \
	src/input/field.h \
	src/input/labels.h \
	src/input/masks.h \
	src/input/names.c \
	src/input/names.h \
	src/input/number.c \
	src/input/number.h \
	src/input/number_avx2.c \
	src/input/number_avx2.h \
	src/input/options.h \
	src/input/scanner.c \
	src/input/scanner.h \
	src/input/sources.c \
	src/input/sources.h \
	src/input/stream.c \
	src/input/stream.h \
	src/input/table.h
