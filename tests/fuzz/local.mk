# make fuzz FUZZ_SECONDS=600 FUZZERS='scanner dialect'
FUZZ_SECONDS = 120

.PHONY: fuzz
fuzz:
	$(srcdir)/tests/fuzz/run $(FUZZ_SECONDS) $(FUZZERS)

# These link only in the build that tests/fuzz/run configures.
fuzzers = fuzz-dialect fuzz-gate fuzz-number fuzz-scanner fuzz-summary fuzz-time
$(fuzzers): libmleval.a $(fuzz_sources)
	$(AM_V_CCLD)$(COMPILE) -I$(srcdir)/tests/unit -fsanitize=fuzzer -o $@ \
		$(srcdir)/tests/fuzz/`echo $@ | cut -d- -f2`.c $(LDADD) $(LIBS)

fuzz_sources = tests/fuzz/dialect.c tests/fuzz/fuzz.h tests/fuzz/gate.c tests/fuzz/number.c \
	tests/fuzz/scanner.c tests/fuzz/summary.c tests/fuzz/time.c
EXTRA_DIST += $(fuzz_sources) tests/fuzz/run tests/fuzz/words.dict
