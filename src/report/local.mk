libmleval_a_SOURCES += \
	src/report/format.h \
	src/report/gate.h \
	src/report/grid.h \
	src/report/report.h
