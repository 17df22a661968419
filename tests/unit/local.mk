# Automake builds tests/unit/test_NAME from tests/unit/test_NAME.c, so a new test is one line here.
unit_tests = \
	tests/unit/test_cleanup \
	tests/unit/test_digits \
	tests/unit/test_head \
	tests/unit/test_labels \
	tests/unit/test_logarithm \
	tests/unit/test_number \
	tests/unit/test_partition_copy \
	tests/unit/test_partition_draws \
	tests/unit/test_partition_values \
	tests/unit/test_random \
	tests/unit/test_scanner \
	tests/unit/test_sort \
	tests/unit/test_stats \
	tests/unit/test_summaries \
	tests/unit/test_table

EXTRA_DIST += tests/unit/draw.h
EXTRA_DIST += tests/unit/number_oracle.h tests/unit/scanner_oracle.h tests/unit/transcript.h

if HAVE_CMOCKA
check_PROGRAMS += $(unit_tests)
TESTS += $(unit_tests)
AM_CPPFLAGS += $(CMOCKA_CFLAGS)
LDADD += $(CMOCKA_LIBS)
endif
