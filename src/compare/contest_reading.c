/* Reads a contest's models from a file each, from the columns of one table, or from its rows. */
#include "compare/enrolment.h"

#include <stdlib.h>

/* A further model's column in the same table. It has shallow copies of the first model's binding
 * and evaluation, cut down to what it must decode itself. */
struct rival {
    struct binding binding;
    struct evaluation evaluation;
    struct feed feeds[1];
};

struct reading {
    struct contest *contest;
    struct evaluation *evaluation;
    struct binding binding;
    struct enrolment enrolment;
    size_t entrant;
    struct rival *rivals;
    size_t rival_count;
    struct pairing *pairing; /* with the first file's rows, or NULL */
};

struct in_flight {
    struct decoded *decoded; /* for the first model, and then for each rival */
    size_t count;
    struct batch_ids ids;
};

static void process(void *context, struct batch *batch, void *scratch)
{
    struct reading *reading = context;
    struct in_flight *work = scratch;
    if (!work->decoded) {
        work->count = 1 + reading->rival_count;
        work->decoded = allocate_zeroed(work->count, sizeof *work->decoded);
    }
    size_t count = batch->count;
    if (reading->pairing && !reading->entrant)
        pairing_prepare(reading->pairing, batch, reading->enrolment.id_column, &work->ids);
    else if (reading->pairing)
        pairing_find(reading->pairing, batch, reading->enrolment.id_column, &work->ids);
    if (batch->count < count)
        error_append(&batch->error, UNPAIRED_HINT);
    decode_batch(&reading->binding, reading->evaluation, batch, &work->decoded[0]);
    for (size_t i = 0; i < reading->rival_count; i++)
        decode_batch(&reading->rivals[i].binding, &reading->rivals[i].evaluation, batch,
                     &work->decoded[1 + i]);
}

static bool commit(void *context, struct batch *batch, void *scratch, struct error *error)
{
    (void)error;
    struct reading *reading = context;
    struct binding *binding = &reading->binding;
    struct in_flight *work = scratch;
    const uint32_t *slots = binding->truth ? work->decoded->ids.partners : work->ids.partners;
    if (binding->truth)
        pairing_claim(&binding->pairing, batch, binding->id_column, &work->decoded->ids);
    else if (reading->pairing && !reading->entrant)
        pairing_add(reading->pairing, batch, reading->enrolment.id_column, &work->ids);
    else if (reading->pairing)
        pairing_claim(reading->pairing, batch, reading->enrolment.id_column, &work->ids);
    if (reading->contest->request.fold && !reading->entrant)
        note_tested_ids(&reading->enrolment, batch);
    if (reading->contest->rules.model_column)
        enrol_by_column(&reading->enrolment, batch, work->decoded);
    else
        for (size_t i = 0; i < work->count; i++)
            enrol_batch(&reading->enrolment, &reading->contest->entrants[reading->entrant + i],
                        batch, &work->decoded[i], slots);
    return true;
}

static void release(void *scratch)
{
    struct in_flight *work = scratch;
    for (size_t i = 0; i < work->count; i++)
        decoded_free(&work->decoded[i]);
    free(work->decoded);
    batch_ids_free(&work->ids);
}

static bool check_places(const struct contest *contest, const struct score_places *own,
                         const char *name, struct error *error)
{
    const struct score_places *first = &contest->evaluation.places;
    bool same = own->width == first->width;
    for (uint32_t place = 0; same && own->width > 1 && place < own->width; place++)
        same = classes_find(&first->classes, own->classes.names[place]) == place;
    return same ||
           fail(error, "the models \"%.*s\" and \"%.80s\" have scores for different classes",
                TEXT_SHOWN(contest->entrants[0].name), name);
}

static struct feed feed_of(const struct reading *reading, enum row_vector vector)
{
    size_t keys = reading->evaluation->parts.key_count, place = 0;
    while (reading->binding.vectors[place] != vector)
        place++;
    return reading->binding.feeds[keys + place];
}

/* Labels and numbers need only their own column; scores also need the truth, to find places. */
static bool add_rival(struct reading *reading, const char *column, struct error *error)
{
    struct rival *rival = &reading->rivals[reading->rival_count++];
    struct binding *binding = &rival->binding;
    struct evaluation *evaluation = &rival->evaluation;
    bool of_scores = reading->evaluation->places.width;
    *binding = reading->binding;
    *evaluation = *reading->evaluation;
    evaluation->parts = (struct parts){0};
    evaluation->places = (struct score_places){0};
    binding->scores.columns = NULL;
    binding->vectors[0] = of_scores            ? ROW_ACTUAL_LABELS
                          : evaluation->labels ? ROW_PREDICTED_LABELS
                                               : ROW_PREDICTED;
    binding->feeds = rival->feeds;
    binding->feed_count = 1;
    rival->feeds[0] = feed_of(reading, binding->vectors[0]);
    struct column_wish wish = {of_scores ? "--score" : "--predicted", .given = column};
    if (!of_scores)
        return table_find(binding->table, &wish, &rival->feeds[0].column, error);
    return score_columns_find(&binding->scores, &evaluation->places, binding->table, &wish,
                              rival->feeds[0].from_truth ? NO_COLUMN : rival->feeds[0].column,
                              &evaluation->request->classes, error) &&
           check_places(reading->contest, &evaluation->places, column, error);
}

static bool add_rivals(struct reading *reading, struct error *error)
{
    const struct contest_rules *rules = &reading->contest->rules;
    reading->rivals = allocate(rules->column_count, sizeof *reading->rivals);
    for (size_t i = 1; i < rules->column_count; i++)
        if (!add_rival(reading, rules->columns[i], error))
            return false;
    return true;
}

/* A column named id, or with folds row as mleval-cv has it, serves even if the rows pair by
 * position. */
static bool find_columns(struct reading *reading, struct error *error)
{
    const struct contest *contest = reading->contest;
    struct enrolment *enrolment = &reading->enrolment;
    struct table *table = reading->binding.table;
    const char *given = contest->request.id;
    struct column_wish id = {"--id", .given = given ? given : "id"};
    struct column_wish model = {"--model", .given = contest->rules.model_column};
    enrolment->id_column = enrolment->model_column = NO_COLUMN;
    if (model.given && !table_find(table, &model, &enrolment->model_column, error))
        return false;
    struct column_wish row = {"--id", .given = "row"};
    bool wants_ids =
        reading->pairing || contest->request.fold || (model.given && !contest->rules.unpaired);
    if (wants_ids && !table_find(table, &id, &enrolment->id_column, error)) {
        if (given)
            return false;
        if (!contest->request.fold || !table_find(table, &row, &enrolment->id_column, error))
            enrolment->id_column = NO_COLUMN;
    }
    if (reading->pairing) {
        bool has_ids =
            enrolment->id_column != NO_COLUMN && (!reading->entrant || reading->pairing->prints);
        reading->pairing->kind = given ? BY_ID : has_ids ? BY_POSITION_WITH_IDS : BY_POSITION;
    }
    return true;
}

static bool finish_pairing(const struct reading *reading, struct error *error)
{
    const struct binding *binding = &reading->binding;
    if (binding->truth)
        return binding_check_paired(binding, &binding->pairing, error);
    if (!reading->pairing || !reading->entrant ||
        binding_check_paired(binding, reading->pairing, error))
        return true;
    error_append(error, UNPAIRED_HINT);
    return false;
}

static bool read_rows(struct reading *reading, struct error *error)
{
    struct binding *binding = &reading->binding;
    struct consumer consumer = {reading, sizeof(struct in_flight), process, commit, release};
    if (reading->pairing && reading->entrant)
        pairing_start(reading->pairing);
    return binding_load_truth(binding, error) && add_rivals(reading, error) &&
           table_read(binding->table, &consumer, error) && finish_pairing(reading, error);
}

static bool read_table(struct reading reading, const char *const *operands, size_t count,
                       struct error *error)
{
    struct contest *contest = reading.contest;
    struct evaluation *evaluation = reading.evaluation;
    reading.enrolment = (struct enrolment){contest, .parts = &evaluation->parts};
    /* Without a truth file, the ids pair the models, which the binding knows nothing of. */
    const char *id = contest->request.id;
    contest->request.id = contest->request.truth ? id : NULL;
    bool ok = binding_open(&reading.binding, evaluation, operands, count, error);
    contest->request.id = id;
    ok = ok && evaluation_start(evaluation, error) &&
         (!reading.entrant || check_places(contest, &evaluation->places, operands[0], error)) &&
         find_columns(&reading, error) && read_rows(&reading, error);
    for (size_t i = 0; i < reading.rival_count; i++) {
        free(reading.rivals[i].binding.scores.columns);
        places_free(&reading.rivals[i].evaluation.places);
    }
    free(reading.rivals);
    enrolment_free(&reading.enrolment);
    binding_close(&reading.binding);
    return ok;
}

/* A later file has an evaluation of its own, for its columns, but the first one's labels. */
static bool read_later_file(struct reading reading, const char *const *operand, struct error *error)
{
    struct evaluation *first = reading.evaluation, own;
    bool ok = evaluation_init(&own, first->family, first->request, error);
    labels_free(own.labels);
    own.labels = first->labels;
    reading.evaluation = &own;
    ok = ok && read_table(reading, operand, 1, error);
    own.labels = NULL;
    evaluation_free(&own);
    return ok;
}

bool contest_read(struct contest *contest, const char *const *operands, size_t count,
                  struct error *error)
{
    const struct contest_rules *rules = &contest->rules;
    struct reading reading = {contest, .evaluation = &contest->evaluation};
    for (size_t i = 0; i < rules->column_count; i++)
        add_entrant(contest, text_of(rules->columns[i]));
    if (rules->column_count || rules->model_column)
        return read_table(reading, operands, count, error);

    struct pairing pairing = {.name = count ? operands[0] : NULL};
    reading.pairing = rules->unpaired || contest->request.truth ? NULL : &pairing;
    bool ok = true;
    for (; ok && reading.entrant < count; reading.entrant++) {
        const char *const *operand = &operands[reading.entrant];
        add_entrant(contest, text_of(*operand));
        ok = reading.entrant ? read_later_file(reading, operand, error)
                             : read_table(reading, operand, 1, error);
    }
    pairing_free(&pairing);
    return ok;
}
