/* What a partial summary keeps of the rows, and the lasting names that it goes by. */
#ifndef MLEVAL_EVAL_KEEPING_H
#define MLEVAL_EVAL_KEEPING_H

#include "eval/evaluation.h"

/* Something that may be kept, and the needs that it meets. */
struct keepsake {
    const char *name;
    unsigned needs;
    const char *metric; /* one that has it kept */
};

/* The list ends at one without a name. Statistics come first. */
const struct keepsake *keepsakes_of(const struct family *family);

/* The statistic that it is, or MAX_STATISTICS. */
size_t statistic_of(const struct family *family, const struct keepsake *keepsake);

/* Whether a started evaluation has it. */
bool is_kept(const struct evaluation *evaluation, const struct keepsake *keepsake);

/* Whether these needs take memory that grows with the rows. */
bool reads_every_row(const struct evaluation *evaluation, unsigned needs);

/* Whether summaries with the evaluation's columns can have kept what it says is available. */
bool can_have_kept(const struct evaluation *evaluation);

/* Whether the summaries being merged, if any, meet the needs of `what`. */
bool check_kept(const struct evaluation *evaluation, unsigned needs, const char *what,
                struct error *error);

/* Checks the needs that are no metric's. Adds what a partial summary holds unasked, and what the
 * form of merged ones calls for. */
bool finish_needs(struct evaluation *evaluation, struct error *error);

/* Whether merged summaries hold what the chosen metrics' intervals need, if they are asked for. */
bool check_kept_for_intervals(const struct evaluation *evaluation, struct error *error);

/* A merge learns only at its end whether lone scores were all probabilities. */
bool check_kept_probabilities(const struct evaluation *evaluation, struct error *error);

#endif
