#include "cv/printout.h"

#include "base/output.h"
#include "cv/meaning.h"
#include "input/columns.h"
#include "input/record.h"

#include <inttypes.h>
#include <stdlib.h>

/* A separator for lines that are to be taken whole. */
#define NO_SEPARATOR '\x1f'

struct reading {
    const struct printout *printout;
    const struct problem *problem;
    struct text header, body;
    struct meaning meaning;
    struct guesses *guesses;
    struct labels *labels;
    uint32_t *class_of_label;
    size_t known_labels, label_capacity;
};

static struct text without_blank_end(struct text text)
{
    while (text.length && is_blank(text.data[text.length - 1]))
        text.length--;
    return text;
}

/* The reader passes over a blank line, which would give each later row its neighbour's guess. */
static size_t first_blank_line(struct text text)
{
    size_t number = 1;
    for (struct text line; text.length; text = text_after(text, line.length), number++) {
        line = first_line_of(text);
        if (!text_trim(line).length)
            return number;
    }
    return 0;
}

static bool find_body(struct reading *reading, struct error *error)
{
    struct text text = without_blank_end(without_mark(reading->printout->text));
    size_t rows = reading->printout->rows, lines = text.length ? count_lines(text) + 1 : 0;
    if (lines != rows && lines != rows + 1) {
        error_set(error, "printed %zu line%s for %zu test row%s", lines, lines == 1 ? "" : "s",
                  rows, rows == 1 ? "" : "s");
        if (lines)
            error_append(error, "; the first is \"%.*s\"",
                         TEXT_SHOWN(text_trim(first_line_of(text))));
        return false;
    }
    reading->header = lines > rows ? first_line_of(text) : (struct text){text.data, 0};
    reading->body = text_after(text, reading->header.length);
    return true;
}

/* Blank lines stand for the header, so that the reader's line numbers are the model's. */
static bool write_body(const struct reading *reading, struct error *error)
{
    struct output output;
    if (!output_open(&output, reading->printout->spare_path, error))
        return false;
    buffer_repeat(&output.pending, '\n', reading->header.length > 0);
    output_write(&output, reading->body);
    buffer_add_byte(&output.pending, '\n');
    return output_commit(&output, error);
}

static bool holds(struct text text, char byte)
{
    return memchr(text.data, byte, text.length) != NULL;
}

static struct input_options options_for(const struct reading *reading)
{
    const struct problem *problem = reading->problem;
    struct input_options options = {.no_header = true,
                                    .missing_words = problem->request->input.missing_words,
                                    .skip_missing = true,
                                    .jobs = 1};
    const struct dialect *data = &table_layout(problem->table)->dialect;
    options.decimal_comma =
        data->decimal_comma && !holds(reading->body, '.') && !holds(reading->header, ',');
    /* Under a header, spaces may part columns of words too. */
    if (reading->header.length)
        options.wishes[0] = (struct column_wish){"--predicted", .position = 2};
    /* A class may have commas and spaces in its name. */
    if (problem->wanted == PREDICTS_LABELS &&
        classes_find(&problem->target.classes, bare(first_line_of(reading->body))) != NO_CLASS)
        options.separator = NO_SEPARATOR;
    return options;
}

static size_t place_of(const struct reading *reading, const struct batch *batch, size_t row)
{
    const uint32_t *order = reading->printout->order;
    return order ? order[batch->first_row + row] : batch->first_row + row;
}

static void reject_missing(struct batch *batch, size_t row, size_t column)
{
    struct text value = batch_value(batch, row, column);
    batch_reject(batch, row, NO_COLUMN, "\"%.*s\" is no prediction", TEXT_SHOWN(value));
}

static void reject_stranger(const struct reading *reading, struct batch *batch, size_t row,
                            struct text label)
{
    const struct classes *classes = &reading->problem->target.classes;
    struct error advice = {{0}};
    error_append_classes(&advice, classes);
    if (label_kind(label) == A_FRACTION)
        error_append(&advice, "; for scores give %s, and for numbers -m rmse",
                     classes->count == 2 ? "--threshold or -m roc_auc" : "a column for each class");
    else if (!row && !batch->first_row && !reading->header.length)
        error_append(&advice, "; if it is a header, a prediction is lacking");
    else
        error_append(&advice, "; list any others with them in --labels");
    batch_reject(batch, row, NO_COLUMN, "\"%.*s\" is not a class%s", TEXT_SHOWN(label),
                 advice.message);
}

static void take_classes(struct reading *reading, struct batch *batch)
{
    size_t column = reading->meaning.columns[0];
    uint32_t *ids = allocate(batch->count, sizeof *ids);
    batch_labels(batch, column, reading->labels, ids);
    size_t label_count = labels_count(reading->labels);
    RESERVE(reading->class_of_label, reading->label_capacity, label_count);
    for (; reading->known_labels < label_count; reading->known_labels++)
        reading->class_of_label[reading->known_labels] =
            classes_find(&reading->problem->target.classes,
                         labels_text(reading->labels, (uint32_t)reading->known_labels));
    for (size_t row = 0; row < batch->count; row++)
        if (ids[row] == MISSING_LABEL)
            reject_missing(batch, row, column);
        else if (reading->class_of_label[ids[row]] == NO_CLASS)
            reject_stranger(reading, batch, row, labels_text(reading->labels, ids[row]));
        else
            reading->guesses->classes[place_of(reading, batch, row)] =
                reading->class_of_label[ids[row]];
    free(ids);
}

/* Columns without names could as well be a row's number and its class, so they must prove it. */
static void check_probabilities(const struct reading *reading, struct batch *batch, size_t row,
                                const double *scores)
{
    bool needed = reading->printout->needs_probabilities;
    if (!needed && reading->header.length)
        return;
    const char *advice = needed ? "" : "; name any other kind of column in a header line";
    size_t width = reading->guesses->width;
    double sum = 0;
    for (size_t i = 0; i < width; i++) {
        if (scores[i] < 0 || scores[i] > 1) {
            batch_reject(batch, row, NO_COLUMN, "%.15g is not a probability%s", scores[i], advice);
            return;
        }
        sum += scores[i];
    }
    if (fabs(sum - 1) > SUM_TOLERANCE)
        batch_reject(batch, row, NO_COLUMN, "the probabilities sum to %.6g, not to 1%s", sum,
                     advice);
}

/* A class that the model names no column for was not in its training part, and keeps 0. */
static void place_scores(const struct reading *reading, const double *printed, double *scores)
{
    const struct meaning *meaning = &reading->meaning;
    for (size_t i = 0; i < meaning->count; i++)
        scores[meaning->classes[i]] = printed[i];
    if (meaning->count == 1 && reading->guesses->width == 2)
        scores[!meaning->classes[0]] = 1 - printed[0];
}

static void take_numbers(const struct reading *reading, struct batch *batch)
{
    const struct meaning *meaning = &reading->meaning;
    const struct guesses *guesses = reading->guesses;
    double *numbers = allocate(batch->count, meaning->count * sizeof *numbers);
    bool any_missing = batch_number_rows(batch, meaning->columns, meaning->count, numbers);
    for (size_t cell = 0; any_missing && cell < batch->count * meaning->count; cell++)
        if (isnan(numbers[cell]))
            reject_missing(batch, cell / meaning->count, meaning->columns[cell % meaning->count]);
    for (size_t row = 0; row < batch->count; row++) {
        double *guess = guesses->numbers + place_of(reading, batch, row) * guesses->width;
        if (meaning->form != GUESSED_CLASS_SCORES) {
            *guess = numbers[row];
            continue;
        }
        place_scores(reading, numbers + row * meaning->count, guess);
        check_probabilities(reading, batch, row, guess);
    }
    free(numbers);
}

/* There is one job, so the batches come in order. The reader finds no more rows than lines. */
static void take_batch(void *context, struct batch *batch, void *scratch)
{
    (void)scratch;
    struct reading *reading = context;
    if (reading->meaning.form == GUESSED_CLASSES)
        take_classes(reading, batch);
    else
        take_numbers(reading, batch);
}

/* The reader's messages name a file that the user never sees. */
static void name_the_output(const char *path, struct error *error)
{
    struct text rest = text_of(error->message), line;
    if (!text_starts_with(rest, path))
        return;
    struct error original = *error;
    rest = text_of(original.message + strlen(path) + 1);
    if (is_digit(rest.data[0]) && text_next_item(&rest, ':', &line))
        error_set(error, "line %.*s of its output:%s", TEXT_SHOWN(line), rest.data);
    else
        error_set(error, "its output:%s", rest.data);
}

static bool check_count(const struct reading *reading, uint64_t rows, struct error *error)
{
    if (rows == reading->printout->rows)
        return true;
    size_t blank = first_blank_line(reading->body);
    if (blank)
        return fail(error, "line %zu of its output is blank", blank + (reading->header.length > 0));
    return fail(error, "only %" PRIu64 " of its lines hold a prediction, for %zu test rows", rows,
                reading->printout->rows);
}

static bool read_body(struct reading *reading, struct error *error)
{
    const struct printout *printout = reading->printout;
    struct input_options options = options_for(reading);
    struct consumer consumer = {reading, 0, take_batch, NULL, NULL};
    struct table *table = table_open(&printout->spare_path, 1, &options, error);
    bool ok =
        table && meaning_find(&reading->meaning, reading->problem, reading->header, table, error);
    if (ok)
        *reading->guesses =
            guesses_create(&reading->problem->target, reading->meaning.form, printout->rows);
    ok =
        ok && table_read(table, &consumer, error) && check_count(reading, table_rows(table), error);
    if (!ok)
        name_the_output(printout->spare_path, error);
    table_close(table);
    return ok;
}

bool printout_read(const struct printout *printout, const struct problem *problem,
                   struct guesses *guesses, struct error *error)
{
    struct reading reading = {printout, problem, .guesses = guesses,
                              .labels = labels_create(LABELS_ARE_CLASSES)};
    bool ok =
        find_body(&reading, error) && write_body(&reading, error) && read_body(&reading, error);
    meaning_free(&reading.meaning);
    labels_free(reading.labels);
    free(reading.class_of_label);
    return ok;
}
