/* Turns a request into the list of metrics to work out, in three steps as more becomes known. */
#ifndef MLEVAL_EVAL_CHOOSING_H
#define MLEVAL_EVAL_CHOOSING_H

#include "eval/evaluation.h"

/* Before any input is read, so that a typing error costs no wait. */
bool check_metric_names(const struct evaluation *evaluation, struct error *error);

/* Once the columns are known. Sets the choices and the needs. */
bool choose_metrics(struct evaluation *evaluation, struct error *error);

/* Once the classes are known. Gives the choices their classes, and the gates their choices. */
bool settle_choices(struct evaluation *evaluation, struct error *error);

#endif
