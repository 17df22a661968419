#include "partial/saving.h"

#include "base/hash.h"
#include "eval/slices.h"
#include "partial/first_line.h"
#include "partial/packing.h"
#include "partial/tables.h"

#include <stdlib.h>

/* A line ends once its data and texts reach this size, which is 64 KiB in base64. */
enum { LINE_BYTES = 48 << 10, ENVELOPE_BYTES = 128 };

const struct partial_table *const partial_tables[] = {
    &skipped_table, &labels_table,     &cells_table,     &moments_table,
    &values_table,  &negatives_table,  &positives_table, &scores_table,
    &bins_table,    &first_rows_table, &buckets_table,   NULL};

struct saver {
    const struct evaluation *evaluation;
    struct output *output; /* NULL in the first of two passes, which finds the address */
    struct address address;
    size_t longest;
    uint32_t *by_rank; /* labels */

    /* The line in the making. */
    const struct partial_table *table;
    uint32_t part;
    size_t width, run_items, text_bytes;
    json_t *runs, *labels;
    struct buffer members, data;
    struct listing {
        uint32_t line, index; /* the last line to list the label, and where */
    } * listings;
};

/* Takes over the members. */
static void emit(struct saver *saver, json_t *members)
{
    saver->members.length = 0;
    buffer_add_members(&saver->members, members);
    json_decref(members);
    struct text text = buffer_text(&saver->members), data = buffer_text(&saver->data);
    if (saver->output) {
        envelope_seal(&saver->output->pending, saver->address, text, data);
        output_drain(saver->output);
    } else {
        uint64_t seed = XXH3_64bits_withSeed(text.data, text.length, saver->address.id);
        saver->address.id = XXH3_64bits_withSeed(data.data, data.length, seed);
        saver->longest = MAXIMUM(saver->longest, text.length + data.length / 3 * 4);
    }
    saver->address.line++;
    saver->data.length = saver->text_bytes = 0;
}

static void append_text(struct saver *saver, json_t **array, struct text text)
{
    if (!*array)
        *array = json_array();
    json_array_append_new(*array, json_of_text(text));
    saver->text_bytes += text.length + strlen("\"\",");
}

static void end_run(struct saver *saver)
{
    const struct parts *parts = &saver->evaluation->parts;
    if (!saver->run_items)
        return;
    json_t *run = json_pack("[I]", (json_int_t)saver->run_items);
    for (size_t key = 0; !saver->table->of_whole && key < parts->key_count; key++) {
        uint32_t id = parts_id(parts, saver->part, key);
        if (id == MISSING_LABEL)
            json_array_append_new(run, json_null());
        else
            append_text(saver, &run, labels_text(parts->values[key], id));
    }
    if (!saver->runs)
        saver->runs = json_array();
    json_array_append_new(saver->runs, run);
    saver->run_items = 0;
}

static void end_line(struct saver *saver)
{
    end_run(saver);
    if (saver->runs)
        emit(saver, json_pack("{s:s,s:o,s:o*}", "table", saver->table->name, "parts", saver->runs,
                              "labels", saver->labels));
    saver->runs = saver->labels = NULL;
}

void save_item(struct saver *saver, const double *item)
{
    buffer_add_packed(&saver->data, item, saver->width);
    saver->run_items++;
    if (saver->data.length + saver->text_bytes >= LINE_BYTES)
        end_line(saver);
}

uint32_t label_of_rank(const struct saver *saver, uint32_t rank)
{
    return saver->by_rank[rank];
}

double save_label(struct saver *saver, uint32_t rank)
{
    struct listing *listing = &saver->listings[rank];
    if (listing->line != saver->address.line) {
        *listing = (struct listing){saver->address.line, (uint32_t)json_array_size(saver->labels)};
        append_text(saver, &saver->labels,
                    labels_text(saver->evaluation->labels, saver->by_rank[rank]));
    }
    return listing->index;
}

static void save_table(struct saver *saver, const struct partial_table *table,
                       struct part_list parts)
{
    const struct evaluation *evaluation = saver->evaluation;
    saver->table = table;
    saver->width = table->width(evaluation, evaluation->needs);
    double *item = allocate(saver->width, sizeof *item);
    for (size_t i = 0; saver->width && i < (table->of_whole ? 1 : parts.count); i++) {
        saver->part = parts.parts[i];
        table->save(saver, evaluation, saver->part, item);
        end_run(saver);
    }
    end_line(saver);
    free(item);
}

/* The last line makes sure that there are two, so that doubling one always shows. */
static void save_lines(struct saver *saver, uint64_t summaries, struct part_list parts)
{
    const struct evaluation *evaluation = saver->evaluation;
    saver->listings = allocate_zeroed(evaluation->labels ? labels_count(evaluation->labels) : 0,
                                      sizeof *saver->listings);
    saver->address.line = 1;
    emit(saver, head_of_evaluation(evaluation, summaries));
    for (const struct partial_table *const *table = partial_tables; *table; table++)
        if (evaluation->rows || (*table)->without_rows)
            save_table(saver, *table, parts);
    emit(saver, json_pack("{s:b}", "end", true));
    saver->address.lines = saver->address.line - 1;
    free(saver->listings);
}

/* Labels' own numbers depend on thread timing, so the tally is put in the order of their texts. */
static void sort_tally(struct evaluation *evaluation, const uint32_t *by_rank)
{
    size_t width = evaluation->places.width;
    size_t count = width ? place_count(width) : labels_count(evaluation->labels);
    uint32_t *ranks = allocate(count, sizeof *ranks);
    for (uint32_t rank = 0; rank < count; rank++)
        ranks[width ? rank : by_rank[rank]] = rank;
    tally_gather(&evaluation->store.tally);
    tally_settle(&evaluation->store.tally, ranks, parts_count(&evaluation->parts),
                 evaluation_jobs(evaluation));
    free(ranks);
}

/* Labels that a lone score cannot tell apart would fail any merge, so they had better fail now. */
static bool check_sides(struct evaluation *evaluation, struct error *error)
{
    return evaluation->places.width != 1 || !evaluation->rows ||
           places_settle(&evaluation->places, evaluation->labels, &evaluation->classes, error);
}

bool evaluation_save(struct evaluation *evaluation, uint64_t summaries, struct output *output,
                     struct error *error)
{
    if (!check_sides(evaluation, error))
        return false;
    unsigned jobs = evaluation_jobs(evaluation);
    struct saver saver = {.evaluation = evaluation};
    struct part_list parts = {parts_in_order(&evaluation->parts, jobs),
                              parts_count(&evaluation->parts)};
    saver.by_rank = evaluation->labels ? labels_in_order(evaluation->labels, jobs) : NULL;
    store_settle(&evaluation->store, parts.count);
    if (saver.by_rank && evaluation->store.tally.workers)
        sort_tally(evaluation, saver.by_rank);
    save_lines(&saver, summaries, parts);
    bool ok = saver.longest + ENVELOPE_BYTES <= MAX_LINE_BYTES || fail(error, LINE_LIMIT_MESSAGE);
    saver.output = output;
    if (ok)
        save_lines(&saver, summaries, parts);
    free((uint32_t *)parts.parts);
    free(saver.by_rank);
    buffer_free(&saver.members);
    buffer_free(&saver.data);
    return ok;
}
