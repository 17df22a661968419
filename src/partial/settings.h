/* The options that a partial summary records. */
#ifndef MLEVAL_PARTIAL_SETTINGS_H
#define MLEVAL_PARTIAL_SETTINGS_H

#include "eval/request.h"
#include "partial/envelope.h"

json_t *settings_of_request(const struct request *request);

/* Marks every recorded option as not given, before a merge's own are parsed. */
void forget_settings(struct request *request);

/* Sets the options that were not given. The request then borrows from `settings`. */
bool adopt_settings(struct request *request, const json_t *settings, struct error *error);

bool check_same_settings(const json_t *earlier, const json_t *settings, struct error *error);

/* Scores are sorted into classes as they are read, so a merge cannot name the classes anew. */
bool check_same_class_options(const struct request *request, const json_t *settings,
                              struct error *error);

#endif
