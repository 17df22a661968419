libmleval_a_SOURCES += \
	src/metrics/choice.h \
	src/metrics/metric.h
