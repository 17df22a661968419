/* One model's rows on their way from batches to summaries.
 *
 * The steps are: init; set the places and the parts' keys; start; prepare and commit each batch;
 * settle; and then summarise any parts. */
#ifndef MLEVAL_EVAL_EVALUATION_H
#define MLEVAL_EVAL_EVALUATION_H

#include "eval/parts.h"
#include "eval/places.h"
#include "eval/request.h"
#include "summary/bucketing.h"
#include "summary/summary.h"

#define NO_ROW_LEFT "every row has a missing value, so none is left"

struct evaluation;

enum prediction { PREDICTS_LABELS, PREDICTS_NUMBERS, PREDICTS_SCORES };

/* What sets one kind of evaluation apart. Members that do not apply are NULL. */
struct family {
    const char *name;
    const struct metric *const *tables;
    enum prediction prediction;
    /* Whether the default report has it. If NULL, the trait BY_DEFAULT says. */
    bool (*is_default)(const struct evaluation *evaluation, const struct choice *choice);
    /* Sets up the store. */
    bool (*start)(struct evaluation *evaluation, struct error *error);
    /* Adds to the tally, or fills the deposit's piles. On any thread. */
    void (*prepare)(struct evaluation *evaluation, const struct rows *rows,
                    struct deposit *deposit);
    /* Settles the classes, and whatever in the store depends on them. */
    bool (*settle)(struct evaluation *evaluation, struct error *error);
    /* Fills a zeroed summary. On any thread. */
    void (*summarise)(const struct evaluation *evaluation, struct part_list parts, unsigned jobs,
                      struct summary *summary);
    /* Adds to the report what only this family has to say of the whole input. */
    void (*remark)(const struct evaluation *evaluation, const struct summary *whole,
                   struct report *report);
};

extern const struct family confusion_family, regress_family, score_family, threshold_family;

enum { MAX_USED_COLUMNS = 5 };

struct evaluation {
    const struct family *family;
    struct request *request;
    bool weighted;
    struct used_column used[MAX_USED_COLUMNS];
    size_t used_count;
    struct arena texts;

    struct choices choices;
    uint32_t *class_of_choice; /* once settled, for the choices that are of a single class */
    size_t goal;               /* the choice that --best names */
    unsigned needs;
    bool is_merged;           /* from partial summaries, */
    unsigned available;       /* which meet these needs */
    size_t available_buckets; /* and have so many to a part, if made with --ci */

    struct labels *labels;
    struct score_places places;
    struct parts parts;
    struct store store;
    struct bucketing bucketing;
    uint64_t rows;
    struct classes classes; /* once settled */
};

/* Free the evaluation even after a failure. The request's gates are given their choices. */
bool evaluation_init(struct evaluation *evaluation, const struct family *family,
                     struct request *request, struct error *error);
void evaluation_note_column(struct evaluation *evaluation, const char *role, struct text name);
bool evaluation_start(struct evaluation *evaluation, struct error *error);

/* Rows with scores need their places. The first step runs on any thread, the second in order. */
void evaluation_prepare(struct evaluation *evaluation, const struct rows *rows,
                        struct deposit *deposit);
void evaluation_commit(struct evaluation *evaluation, const struct rows *rows,
                       struct deposit *deposit);

bool evaluation_settle(struct evaluation *evaluation, struct error *error);
struct summary evaluation_summarise(const struct evaluation *evaluation, struct part_list parts,
                                    unsigned jobs);
void evaluation_free(struct evaluation *evaluation);

/* The place that each row's scores predict: by the threshold, or else the likeliest. */
void predict_places(const struct request *request, const struct rows *rows, uint32_t *places);

/* Once settled. */
static inline uint32_t class_of_place(const struct evaluation *evaluation, uint32_t place)
{
    return evaluation->places.width == 1 ? place == evaluation->classes.positive : place;
}

static inline unsigned evaluation_jobs(const struct evaluation *evaluation)
{
    return evaluation->request->input.jobs;
}

#endif
