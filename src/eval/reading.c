#include "eval/reading.h"

#include "eval/decoding.h"

struct reading {
    struct evaluation *evaluation;
    struct binding binding;
};

struct in_flight {
    struct decoded decoded;
    struct deposit deposit;
};

static void process(void *context, struct batch *batch, void *scratch)
{
    struct reading *reading = context;
    struct in_flight *work = scratch;
    decode_batch(&reading->binding, reading->evaluation, batch, &work->decoded);
    work->deposit.worker = batch->worker;
    if (!batch->rejected)
        evaluation_prepare(reading->evaluation, &work->decoded.rows, &work->deposit);
}

static void note_gaps(struct parts *parts, const struct decoded *decoded)
{
    parts_gaps(parts, 0);
    for (size_t i = 0; i < decoded->skipped; i++)
        parts_gaps(parts, decoded->skipped_parts[i])->skipped++;
    for (size_t i = 0; parts->has_folds && i < decoded->rows.count; i++)
        parts_gaps(parts, decoded->rows.parts[i])->has_rows = true;
}

static bool commit(void *context, struct batch *batch, void *scratch, struct error *error)
{
    (void)error;
    struct reading *reading = context;
    struct binding *binding = &reading->binding;
    struct in_flight *work = scratch;
    if (binding->truth)
        pairing_claim(&binding->pairing, batch, binding->id_column, &work->decoded.ids);
    if (batch->rejected)
        return true;
    evaluation_commit(reading->evaluation, &work->decoded.rows, &work->deposit);
    if (binding->options.skip_missing)
        note_gaps(&reading->evaluation->parts, &work->decoded);
    return true;
}

static void release(void *scratch)
{
    struct in_flight *work = scratch;
    decoded_free(&work->decoded);
    deposit_free(&work->deposit);
}

static bool read_rows(struct reading *reading, struct error *error)
{
    struct binding *binding = &reading->binding;
    struct consumer consumer = {reading, sizeof(struct in_flight), process, commit, release};
    return binding_load_truth(binding, error) && table_read(binding->table, &consumer, error) &&
           (!binding->truth || binding_check_paired(binding, &binding->pairing, error));
}

static void ignore(void *context, struct batch *batch, void *scratch)
{
    (void)context, (void)batch, (void)scratch;
}

static bool stop_at_a_row(void *context, struct batch *batch, void *scratch, struct error *error)
{
    (void)context, (void)scratch;
    return !batch->count || fail(error, "there is a row");
}

/* Only a row shows that a column holds vectors, so without any the metrics may seem not to fit. */
static bool is_empty_partial(const struct reading *reading)
{
    struct consumer consumer = {NULL, 0, ignore, stop_at_a_row, NULL};
    return reading->evaluation->request->partial && reading->evaluation->places.width == 1 &&
           table_read(reading->binding.table, &consumer, IGNORE_ERROR);
}

bool evaluation_read(struct evaluation *evaluation, const char *const *operands, size_t count,
                     struct error *error)
{
    struct reading reading = {.evaluation = evaluation};
    bool ok = binding_open(&reading.binding, evaluation, operands, count, error) &&
              (reading.binding.is_void ||
               (evaluation_start(evaluation, error) ? read_rows(&reading, error)
                                                    : is_empty_partial(&reading)));
    binding_close(&reading.binding);
    return ok;
}
