dist_pkgdata_DATA = \
	data/README \
	data/breast_cancer.csv \
	data/breast_cancer_predictions.csv \
	data/diabetes.csv \
	data/diabetes_predictions.csv \
	data/iris.csv \
	data/iris_predictions.csv \
	data/wine.csv

EXTRA_DIST += data/make_samples.py
