# For example: make bench BENCH='--no-pandas --rank headlines'. See bench/run --help.
.PHONY: bench
bench: all
	set -f; BUILD='$(abs_top_builddir)' $(top_srcdir)/bench/run $(BENCH)

EXTRA_DIST += \
	bench/__init__.py \
	bench/__main__.py \
	bench/answers.py \
	bench/coverage.py \
	bench/group_balance.py \
	bench/jobs.py \
	bench/measure.py \
	bench/peers/__init__.py \
	bench/peers/task.py \
	bench/peers/with_duckdb.py \
	bench/peers/with_pandas.py \
	bench/peers/with_polars.py \
	bench/populations.py \
	bench/process.py \
	bench/report.py \
	bench/run \
	bench/tables.py \
	bench/workloads.py
