AM_CPPFLAGS = -I$(srcdir)/src -include config.h $(XXHASH_CFLAGS) $(UTF8PROC_CFLAGS) \
	$(GSL_CFLAGS) $(JANSSON_CFLAGS) $(ISAL_CFLAGS) $(ZSTD_CFLAGS)
# Fused multiply-adds would make results differ between processors.
AM_CFLAGS = -std=c11 -pthread -ffp-contract=off -fno-math-errno -fno-trapping-math -Wall -Wextra -Wshadow \
	-Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla $(WERROR)
# Each command loads only the libraries that it calls.
AM_LDFLAGS = -Wl,--as-needed
LDADD = libmleval.a $(CSV_LIBS) $(XXHASH_LIBS) $(UTF8PROC_LIBS) $(GSL_LIBS) $(JANSSON_LIBS) \
	$(ISAL_LIBS) $(ZSTD_LIBS)

ARFLAGS = cr
noinst_LIBRARIES = libmleval.a
libmleval_a_SOURCES =
bin_PROGRAMS =
check_PROGRAMS =
TESTS =
EXTRA_DIST = docs quickstart
CLEANFILES =

include src/base/local.mk
include src/input/local.mk
include src/summary/local.mk
include src/metrics/local.mk
include src/stats/local.mk
include src/partition/local.mk
include src/report/local.mk
include src/eval/local.mk
include src/partial/local.mk
include src/compare/local.mk
include src/cv/local.mk
include src/cli/local.mk
include src/tools/local.mk
include bench/local.mk
include bench/merging/local.mk
include completion/local.mk
include data/local.mk
include examples/models/local.mk
include man/local.mk
include packaging/local.mk
include tests/fuzz/local.mk
include tests/local.mk
include tests/spark/local.mk
include tests/unit/local.mk
