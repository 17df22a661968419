modelsdir = $(docdir)/examples/models
dist_models_SCRIPTS = \
	examples/models/liblinear.sh \
	examples/models/libsvm.sh \
	examples/models/scikit.py
dist_models_DATA = \
	examples/models/from_svmlight.awk \
	examples/models/nearest.awk \
	examples/models/to_svmlight.awk
