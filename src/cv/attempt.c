#include "cv/attempt.h"

#include "cv/printout.h"
#include "cv/process.h"

#include <inttypes.h>

/* Output within these bounds is read to its end, so that a message can say what is wrong. */
enum { SPARE_LINES = 1000, SPARE_LINE_BYTES = 256, BYTES_PER_SCORE = 40, VARIABLES = 8 };

static size_t longest_line(const struct classes *classes)
{
    size_t bytes = SPARE_LINE_BYTES;
    for (size_t i = 0; i < classes->count; i++)
        bytes += BYTES_PER_SCORE + 2 * classes->names[i].length;
    return bytes;
}

static void describe(struct buffer variables[VARIABLES], const struct attempt *attempt,
                     const struct problem *problem, const struct run_paths *paths)
{
    static const char *const outputs[] = {[PREDICTS_LABELS] = "classes",
                                          [PREDICTS_NUMBERS] = "numbers",
                                          [PREDICTS_SCORES] = "probabilities"};
    struct text target = problem->target.name;
    buffer_printf(variables++, "MLEVAL_TRAIN=%s", paths->train);
    buffer_printf(variables++, "MLEVAL_TEST=%s", paths->test);
    buffer_printf(variables++, "MLEVAL_TARGET=%.*s", (int)target.length, target.data);
    buffer_printf(variables++, "MLEVAL_FOLD=%zu", attempt->fold + 1);
    buffer_printf(variables++, "MLEVAL_SEED=%" PRIu64, problem->scheme.seed);
    buffer_printf(variables++, "MLEVAL_PREDICT=%s", outputs[problem->wanted]);
    buffer_printf(variables++, "MLEVAL_DELIMITER=%c",
                  table_layout(problem->table)->dialect.separator);
    buffer_printf(variables, "TMPDIR=%s", paths->scratch);
}

static void run(struct attempt *attempt, const struct problem *problem,
                const struct fold_files *files, const struct run_paths *paths)
{
    struct buffer settings[VARIABLES] = {{0}};
    const char *variables[VARIABLES + 1] = {NULL};
    describe(settings, attempt, problem, paths);
    for (size_t i = 0; i < VARIABLES; i++)
        variables[i] = settings[i].data;
    size_t rows = files->rows[attempt->side].count;
    struct process process = {attempt->command, variables, attempt->timeout,
                              .most_lines = rows + rows / 2 + SPARE_LINES,
                              .most_line_bytes = longest_line(&problem->target.classes)};
    attempt->failed = !process_run(&process, &attempt->failure);
    buffer_string(&process.output);
    struct printout printout = {buffer_text(&process.output), rows, files->orders[attempt->side],
                                paths->spare, attempt->needs_probabilities};
    attempt->failed =
        attempt->failed || !printout_read(&printout, problem, &attempt->guesses, &attempt->failure);
    attempt->seconds = process.seconds;
    buffer_add(&attempt->errors, buffer_text(&process.errors));
    process_free(&process);
    for (size_t i = 0; i < VARIABLES; i++)
        buffer_free(&settings[i]);
}

bool attempt_make(struct attempt *attempt, const struct yard *yard, const struct fold_files *files,
                  struct error *error)
{
    struct run_paths paths = {0};
    bool ok = run_paths_make(&paths, yard, files, attempt->side, error);
    if (ok)
        run(attempt, yard->problem, files, &paths);
    run_paths_remove(&paths);
    return ok && (fold_files_are_intact(files) ||
                  fail(error, "a model wrote to MLEVAL_TRAIN or MLEVAL_TEST, which all models "
                              "share; have it work on a copy in TMPDIR"));
}

void attempt_free(struct attempt *attempt)
{
    buffer_free(&attempt->errors);
    guesses_free(&attempt->guesses);
}
