libmleval_a_SOURCES += \
	src/report/chunks.c \
	src/report/chunks.h \
	src/report/format.c \
	src/report/format.h \
	src/report/gate.c \
	src/report/gate.h \
	src/report/grid.c \
	src/report/grid.h \
	src/report/json.c \
	src/report/json_syntax.c \
	src/report/json_syntax.h \
	src/report/metric_list.c \
	src/report/metric_list.h \
	src/report/prometheus.c \
	src/report/report.c \
	src/report/report.h \
	src/report/sheet.c \
	src/report/sheet.h \
	src/report/spelling.c \
	src/report/spelling.h \
	src/report/text.c \
	src/report/text_matrix.c \
	src/report/text_parts.h \
	src/report/text_remarks.c \
	src/report/text_tables.c \
	src/report/tsv.c
