/* Reads bytes as a table, from a file or a pipe, and writes down what the reader saw. */
#ifndef MLEVAL_TESTS_TRANSCRIPT_H
#define MLEVAL_TESTS_TRANSCRIPT_H

#include "base/digits.h"
#include "base/files.h"
#include "input/table.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

/* A zeroed transcript is empty. */
struct transcript {
    struct buffer cells;     /* the names and then each row, as "a|b/"; or else the error */
    struct buffer last_line; /* the number of the last row's first line */
    struct buffer bytes;     /* of all the rows */
    struct buffer cuts;      /* where each batch starts */
    size_t columns;
    uint64_t rows;
    bool failed;
};

static inline void transcribe_batch(void *context, struct batch *batch, void *scratch)
{
    const struct transcript *transcript = context;
    struct buffer *cells = scratch;
    cells->length = 0;
    for (size_t row = 0; row < batch->count; row++)
        for (size_t column = 0; column < transcript->columns; column++) {
            buffer_add(cells, batch_value(batch, row, column));
            buffer_add_byte(cells, column + 1 < transcript->columns ? '|' : '/');
        }
}

static inline bool append_batch(void *context, struct batch *batch, void *scratch,
                                struct error *error)
{
    struct transcript *transcript = context;
    if (batch->first_row != transcript->rows)
        return fail(error, "a batch is out of order");
    transcript->rows += batch->count;
    buffer_add(&transcript->cells, buffer_text(scratch));
    buffer_printf(&transcript->cuts, "%zu/", (size_t)batch->first_row);
    for (size_t row = 0; row < batch->count; row++)
        buffer_add(&transcript->bytes, batch_row(batch, row));
    if (batch->count) {
        transcript->last_line.length = 0;
        buffer_add_whole(&transcript->last_line, batch_line(batch, batch->count - 1));
    }
    return true;
}

static inline void release_cells(void *scratch)
{
    buffer_free(scratch);
}

static inline bool transcribe_table(struct transcript *transcript, struct table *table,
                                    struct error *error)
{
    const struct names *names = table_names(table);
    transcript->columns = names->count;
    for (size_t i = 0; i < names->count; i++) {
        buffer_add(&transcript->cells, names->list[i]);
        buffer_add_byte(&transcript->cells, i + 1 < names->count ? '|' : '/');
    }
    return table_read(table,
                      &(struct consumer){transcript, sizeof(struct buffer), transcribe_batch,
                                         append_batch, release_cells},
                      error);
}

struct feeder {
    int descriptor;
    struct text bytes;
};

static inline void *feed_pipe(void *argument)
{
    struct feeder *feeder = argument;
    write_fully(feeder->descriptor, feeder->bytes);
    close(feeder->descriptor);
    return NULL;
}

/* The bytes come as standard input. */
static inline struct transcript transcribe(struct text bytes, const struct input_options *options,
                                           bool piped)
{
    struct transcript transcript = {0};
    struct error error;
    int ends[2], before = dup(STDIN_FILENO);
    pthread_t thread;
    signal(SIGPIPE, SIG_IGN);
    if (piped ? pipe(ends) != 0
              : !open_unlinked_file(&ends[0], &error) || !write_fully(ends[0], bytes) ||
                    lseek(ends[0], 0, SEEK_SET) != 0)
        abort();
    struct feeder feeder = {piped ? ends[1] : -1, bytes};
    if (piped && pthread_create(&thread, NULL, feed_pipe, &feeder) != 0)
        abort();
    dup2(ends[0], STDIN_FILENO);
    close(ends[0]);

    struct table *table = table_open(NULL, 0, options, &error);
    transcript.failed = !table || !transcribe_table(&transcript, table, &error);
    if (transcript.failed) {
        transcript.cells.length = 0;
        buffer_add_string(&transcript.cells, error.message);
    }
    table_close(table);
    dup2(before, STDIN_FILENO);
    close(before);
    if (piped)
        pthread_join(thread, NULL);
    return transcript;
}

static inline void transcript_free(struct transcript *transcript)
{
    buffer_free(&transcript->cells);
    buffer_free(&transcript->last_line);
    buffer_free(&transcript->bytes);
    buffer_free(&transcript->cuts);
}

#endif
