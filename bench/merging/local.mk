EXTRA_PROGRAMS = bench/merging/scores
CLEANFILES += bench/merging/scores
EXTRA_DIST += bench/merging/run

.PHONY: bench-merge
bench-merge: $(bin_PROGRAMS) bench/merging/scores
	PATH="$(abs_builddir):$$PATH" $(srcdir)/bench/merging/run
