libmleval_a_SOURCES += \
	src/summary/confusion.h
