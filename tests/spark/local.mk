.PHONY: check-spark bench-spark
check-spark: $(bin_PROGRAMS)
	PATH="$(abs_builddir):$$PATH" $(srcdir)/tests/spark/run test_spark.py
bench-spark: $(bin_PROGRAMS)
	PATH="$(abs_builddir):$$PATH" $(srcdir)/tests/spark/run timing.py

EXTRA_DIST += examples/spark/evaluate.py examples/spark/mleval_spark.py tests/spark/cluster.py \
	tests/spark/contests.py tests/spark/run tests/spark/test_spark.py tests/spark/timing.py
