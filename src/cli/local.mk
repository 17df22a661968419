libmleval_a_SOURCES += \
	src/cli/options.h \
	src/cli/present.h \
	src/cli/program.h \
	src/cli/shared_options.h
