/* Runs start fold by fold, so no more folds have files than there are jobs. */
#include "cv/race.h"

#include "base/parallel.h"
#include "base/progress.h"
#include "cv/attempt.h"
#include "cv/process.h"

#include <pthread.h>
#include <stdlib.h>

enum { ERROR_LINES_SHOWN = 10 };

struct stage {
    struct fold_files *files;
    size_t runs_done;
};

struct course {
    struct race *race;
    const struct problem *problem;
    struct yard yard;
    size_t sides, runs_per_fold;
    bool needs_probabilities;

    pthread_mutex_t table_lock; /* held while a fold's files are looked for or written */
    pthread_mutex_t lock;       /* for the models and all below */
    struct stage *stages;       /* by fold */
    size_t *first_failure;      /* by model: the earliest run that failed, or SIZE_MAX */
    bool abandoned;
    struct error *error;
};

void race_enter(struct race *race, struct key name, const char *command)
{
    RESERVE(race->models, race->capacity, race->count + 1);
    race->models[race->count++] = (struct model){name, .command = command};
}

static bool score(struct model *model, const struct problem *problem, size_t fold,
                  enum fold_side side, struct row_list rows, struct guesses *guesses,
                  struct error *error)
{
    if (!scorecard_add(&model->cards[side], problem, fold, rows, guesses, error))
        return false;
    if (model->kept && side == TEST_SIDE) {
        model->kept[fold] = *guesses;
        *guesses = (struct guesses){0};
    }
    return true;
}

static bool settle(struct model *model, const struct problem *problem, struct error *error)
{
    return scorecard_settle(&model->cards[TEST_SIDE], problem, error) &&
           scorecard_settle(&model->cards[TRAIN_SIDE], problem, error);
}

/* It goes first, so that a request that cannot be met fails before any model has run. */
static bool run_baseline(struct model *baseline, const struct problem *problem, size_t sides,
                         struct error *error)
{
    bool ok = true;
    for (size_t fold = 0; ok && fold < problem->folds.count; fold++) {
        struct row_list rows[SIDES] = {folds_rows(&problem->folds, fold, TEST_SIDE),
                                       folds_rows(&problem->folds, fold, TRAIN_SIDE)};
        for (enum fold_side side = 0; ok && side < sides; side++) {
            struct guesses guesses = baseline_guesses(problem, rows[TRAIN_SIDE], rows[side].count);
            ok = score(baseline, problem, fold, side, rows[side], &guesses, error);
            guesses_free(&guesses);
        }
        free(rows[TEST_SIDE].rows);
        free(rows[TRAIN_SIDE].rows);
    }
    return ok && settle(baseline, problem, error);
}

static struct text last_lines(struct text text, size_t lines)
{
    size_t start = text.length;
    while (start && (text.data[start - 1] != '\n' || --lines))
        start--;
    return text_after(text, start);
}

static void note_failure(struct model *model, const struct attempt *attempt,
                         const struct error *failure)
{
    struct buffer *lines = &model->failure;
    lines->length = 0;
    buffer_printf(lines, "model \"%.*s\"", TEXT_SHOWN(model->name.text));
    if (attempt)
        buffer_printf(lines, ", fold %zu%s", attempt->fold + 1,
                      attempt->side == TRAIN_SIDE ? " (training rows)" : "");
    buffer_printf(lines, ": %s\n", failure->message);
    if (!attempt)
        return;
    struct text rest = last_lines(text_trim(buffer_text(&attempt->errors)), ERROR_LINES_SHOWN);
    for (struct text line; rest.length; rest = text_after(rest, line.length)) {
        line = first_line_of(rest);
        buffer_add_string(lines, "  | ");
        buffer_add(lines, without_line_end(line));
        buffer_add_byte(lines, '\n');
    }
}

/* Of a model's failures the earliest stands, so that the number of jobs does not show. */
static void record(struct course *course, size_t run, size_t index, struct attempt *attempt,
                   struct row_list rows)
{
    struct model *model = &course->race->models[index];
    model->seconds += attempt->side == TEST_SIDE ? attempt->seconds : 0;
    if (!attempt->failed && course->first_failure[index] == SIZE_MAX)
        attempt->failed = !score(model, course->problem, attempt->fold, attempt->side, rows,
                                 &attempt->guesses, &attempt->failure);
    if (attempt->failed && run < course->first_failure[index]) {
        course->first_failure[index] = run;
        note_failure(model, attempt, &attempt->failure);
        if (course->race->on_failure)
            course->race->on_failure(model);
    }
}

static void abandon(struct course *course, const struct error *error)
{
    pthread_mutex_lock(&course->lock);
    if (!course->abandoned)
        *course->error = *error;
    course->abandoned = true;
    pthread_mutex_unlock(&course->lock);
}

static bool is_wanted(struct course *course, size_t run, size_t model)
{
    pthread_mutex_lock(&course->lock);
    bool wanted = !course->abandoned && run < course->first_failure[model];
    pthread_mutex_unlock(&course->lock);
    return wanted;
}

/* NULL if the run is no longer wanted. */
static const struct fold_files *files_for(struct course *course, size_t run, size_t model)
{
    struct stage *stage = &course->stages[run / course->runs_per_fold];
    struct error error;
    pthread_mutex_lock(&course->table_lock);
    if (!stage->files && is_wanted(course, run, model)) {
        stage->files = allocate_zeroed(1, sizeof *stage->files);
        if (!fold_files_write(stage->files, &course->yard, run / course->runs_per_fold, &error))
            abandon(course, &error);
    }
    const struct fold_files *files = is_wanted(course, run, model) ? stage->files : NULL;
    pthread_mutex_unlock(&course->table_lock);
    return files;
}

static void leave_stage(struct course *course, struct stage *stage)
{
    pthread_mutex_lock(&course->lock);
    bool last = ++stage->runs_done == course->runs_per_fold;
    pthread_mutex_unlock(&course->lock);
    if (last && stage->files) {
        fold_files_remove(stage->files);
        free(stage->files);
    }
    progress_add_outer(1);
}

static void take_run(void *context, size_t run)
{
    struct course *course = context;
    size_t model = run % course->runs_per_fold / course->sides;
    struct attempt attempt = {course->race->models[model].command, run / course->runs_per_fold,
                              run % course->sides, course->race->timeout,
                              .needs_probabilities = course->needs_probabilities};
    const struct fold_files *files = files_for(course, run, model);
    struct error error;
    if (files && !attempt_make(&attempt, &course->yard, files, &error)) {
        abandon(course, &error);
    } else if (files) {
        pthread_mutex_lock(&course->lock);
        record(course, run, model, &attempt, files->rows[attempt.side]);
        pthread_mutex_unlock(&course->lock);
    }
    attempt_free(&attempt);
    leave_stage(course, &course->stages[attempt.fold]);
}

static bool run_models(struct course *course, size_t models)
{
    const struct problem *problem = course->problem;
    size_t runs = problem->folds.count * course->runs_per_fold;
    course->stages = allocate_zeroed(problem->folds.count, sizeof *course->stages);
    course->first_failure = allocate(models, sizeof *course->first_failure);
    memset(course->first_failure, 0xff, models * sizeof *course->first_failure);
    course->abandoned = !yard_open(&course->yard, course->error);
    processes_start();
    progress_begin_outer("runs", runs);
    if (!course->abandoned)
        parallel_for(MINIMUM(problem->request->input.jobs, MOST_PROCESSES), runs, take_run, course);
    yard_close(&course->yard);
    free(course->first_failure);
    free(course->stages);
    return !course->abandoned;
}

bool race_run(struct race *race, const struct problem *problem, struct error *error)
{
    size_t models = race->count, sides = race->scores_training ? SIDES : 1;
    /* A single fold is tested row by row. */
    bool keeps = race->keeps_guesses || problem->folds.count == 1;
    race_enter(race, (struct key){.kind = KEY_BASELINE}, NULL);
    for (size_t i = 0; keeps && i < race->count; i++)
        race->models[i].kept = allocate_zeroed(problem->folds.count, sizeof(struct guesses));
    struct model *baseline = &race->models[models];
    if (!run_baseline(baseline, problem, sides, error))
        return false;

    /* In a file that is sorted by its target, a row's place would give its answer away. */
    bool order_matters = race->keeps_order || problem->scheme.time || problem->scheme.contiguous;
    struct course course = {
        race,
        problem,
        {problem, race->scores_training, race->shuffles || !order_matters, race->shuffles, NULL},
        sides,
        models * sides,
        scorecard_needs_probabilities(&baseline->cards[TEST_SIDE]),
        PTHREAD_MUTEX_INITIALIZER,
        PTHREAD_MUTEX_INITIALIZER,
        .error = error,
    };
    if (!run_models(&course, models))
        return false;
    struct error failure;
    for (struct model *model = race->models; model < baseline; model++)
        if (!model->failure.length && !settle(model, problem, &failure))
            note_failure(model, NULL, &failure);
    return true;
}

void race_free(struct race *race, const struct problem *problem)
{
    for (struct model *model = race->models; model < race->models + race->count; model++) {
        for (size_t side = 0; side < SIDES; side++)
            scorecard_free(&model->cards[side]);
        for (size_t fold = 0; model->kept && fold < problem->folds.count; fold++)
            guesses_free(&model->kept[fold]);
        free(model->kept);
        buffer_free(&model->failure);
    }
    free(race->models);
}
