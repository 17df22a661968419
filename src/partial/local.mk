libmleval_a_SOURCES += \
	src/partial/envelope.c \
	src/partial/envelope.h \
	src/partial/first_line.c \
	src/partial/first_line.h \
	src/partial/loading.c \
	src/partial/loading.h \
	src/partial/merging.c \
	src/partial/merging.h \
	src/partial/packing.c \
	src/partial/packing.h \
	src/partial/roll.c \
	src/partial/roll.h \
	src/partial/saving.c \
	src/partial/saving.h \
	src/partial/settings.c \
	src/partial/settings.h \
	src/partial/table_counts.c \
	src/partial/table_moments.c \
	src/partial/table_rows.c \
	src/partial/tables.h
