/* Any lines fail to merge, or else can be reported and saved with all their rows. Checksums would
 * keep nearly every change from the reader's depths, so the lines are also tried with new ones. */
#include "eval/tabulation.h"
#include "fuzz.h"
#include "partial/merging.h"
#include "partial/saving.h"
#include "partial/settings.h"

#include <sys/mman.h>
#include <unistd.h>

static void seal(struct buffer *sealed, struct text line)
{
    const char *check = memmem(line.data, line.length, ",\"check\"", strlen(",\"check\""));
    sealed->length = 0;
    buffer_add(sealed, check ? text_between(line.data, check) : line);
    buffer_room(sealed, 1);
    envelope_add_check(sealed, 0);
}

static struct request request_for(bool partial)
{
    struct request request = {.input.jobs = 1, .partial = partial, .resamples = 40};
    forget_settings(&request);
    return request;
}

static bool merge(struct merging *merging, struct text lines, bool sealing)
{
    struct buffer sealed = {0};
    struct error error;
    struct text line;
    bool ok = true;
    while (ok && text_next_item(&lines, '\n', &line)) {
        if (sealing && line.length)
            seal(&sealed, line);
        ok =
            merging_add_line(merging, sealing && line.length ? buffer_text(&sealed) : line, &error);
    }
    buffer_free(&sealed);
    return ok && merging_finish(merging, &error);
}

static void report(struct evaluation *evaluation)
{
    struct tabulation tabulation;
    if (!evaluation_settle(evaluation, &(struct error){{0}}))
        return;
    tabulate(&tabulation, evaluation);
    assert(tabulation.whole.totals.rows == evaluation->rows);
    tabulation_free(&tabulation);
}

static void save_and_read_again(struct merging *merging)
{
    struct output output = {.descriptor = memfd_create("summary", 0)};
    struct buffer saved = {0};
    evaluation_save(&merging->evaluation, merging->summaries, &output, &(struct error){{0}});
    size_t drained = (size_t)lseek(output.descriptor, 0, SEEK_END);
    saved.length = (size_t)pread(output.descriptor, buffer_room(&saved, drained), drained, 0);
    buffer_add(&saved, buffer_text(&output.pending));
    close(output.descriptor);

    struct request request = request_for(true);
    struct merging again = {.request = &request};
    if (merge(&again, buffer_text(&saved), false))
        assert(again.rows == merging->rows && again.summaries == merging->summaries);
    merging_free(&again);
    buffer_free(&request.metrics);
    buffer_free(&output.pending);
    buffer_free(&saved);
}

static void fuzz(struct text input)
{
    for (int mode = 0; mode < 3; mode++) {
        struct request request = request_for(mode == 1);
        struct merging merging = {.request = &request};
        bool ok = merge(&merging, input, mode < 2);
        if (ok && request.partial)
            save_and_read_again(&merging);
        else if (ok && mode == 0 && merging.rows < 1000000)
            report(&merging.evaluation);
        merging_free(&merging);
        buffer_free(&request.metrics);
    }
}
