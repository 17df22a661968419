# Each bats file runs with the built commands first on PATH, and reports its tests one by one.
TEST_EXTENSIONS = .bats
BATS_LOG_COMPILER = bats --tap --print-output-on-failure
BATS_LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
AM_BATS_LOG_DRIVER_FLAGS = --ignore-exit
AM_TESTS_ENVIRONMENT = PATH='$(abs_top_builddir)':"$$PATH"; export PATH;

TESTS += $(bats_tests)
EXTRA_DIST += $(bats_tests) tests/cli/helpers.bash tests/cli/codecs.bash
EXTRA_DIST += $(bats_tests) tests/cli/helpers.bash tests/cli/commands.bash tests/cli/examples.awk
EXTRA_DIST += tests/cli/agree.awk tests/cli/oracle.bash tests/oracle/answers tests/oracle/tables \
	tests/oracle/confusion_answers.py tests/oracle/make_fixtures.py tests/oracle/random_tables.py \
	tests/oracle/regress_answers.py tests/oracle/score_answers.py

EXTRA_DIST += tests/cli/merge.bash tests/summaries
EXTRA_DIST += tests/cli/partition.bash tests/oracle/fold_answers.py tests/oracle/folds.txt
EXTRA_DIST += tests/cli/stats.bash tests/oracle/stats.csv tests/oracle/stats.txt \
	tests/oracle/stats_answers.py
EXTRA_DIST += tests/cli/cv.bash tests/oracle/cv tests/oracle/cv_answers.py

bats_tests =
bats_tests += tests/cli/approx.bats
bats_tests += tests/cli/compare.bats
bats_tests += tests/cli/completion.bats
bats_tests += tests/cli/cv.bats
bats_tests += tests/cli/cv_output.bats
bats_tests += tests/cli/cv_processes.bats
bats_tests += tests/cli/gates.bats
bats_tests += tests/cli/groups.bats
bats_tests += tests/cli/help.bats
bats_tests += tests/cli/input.bats
bats_tests += tests/cli/input_limits.bats
bats_tests += tests/cli/intervals.bats
bats_tests += tests/cli/labels.bats
bats_tests += tests/cli/layout.bats
bats_tests += tests/cli/manual.bats
bats_tests += tests/cli/merge.bats
bats_tests += tests/cli/numbers.bats
bats_tests += tests/cli/oracle.bats
bats_tests += tests/cli/output.bats
bats_tests += tests/cli/partition.bats
bats_tests += tests/cli/partition_bytes.bats
bats_tests += tests/cli/partition_files.bats
bats_tests += tests/cli/plots.bats
bats_tests += tests/cli/reports.bats
bats_tests += tests/cli/score.bats
bats_tests += tests/cli/simulation.bats
bats_tests += tests/cli/sources.bats
bats_tests += tests/cli/terminal.bats
bats_tests += tests/cli/truth.bats
