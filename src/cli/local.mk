libmleval_a_SOURCES += \
	src/cli/cv.c \
	src/cli/cv.h \
	src/cli/evaluate.c \
	src/cli/evaluate.h \
	src/cli/evaluate_options.c \
	src/cli/evaluate_options.h \
	src/cli/help.c \
	src/cli/help.h \
	src/cli/options.c \
	src/cli/options.h \
	src/cli/partial.c \
	src/cli/partial.h \
	src/cli/partition.c \
	src/cli/partition.h \
	src/cli/partition_options.c \
	src/cli/partition_options.h \
	src/cli/partition_summary.c \
	src/cli/partition_summary.h \
	src/cli/present.c \
	src/cli/present.h \
	src/cli/program.c \
	src/cli/program.h \
	src/cli/progress_line.c \
	src/cli/progress_line.h \
	src/cli/setters.c \
	src/cli/shared_options.c \
	src/cli/shared_options.h
