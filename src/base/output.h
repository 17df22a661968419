/* Standard output, or a file that is replaced whole or not at all. */
#ifndef MLEVAL_BASE_OUTPUT_H
#define MLEVAL_BASE_OUTPUT_H

#include "base/buffer.h"

struct output {
    struct buffer pending; /* append here, and call output_drain now and then */
    int descriptor;
    int failure;          /* the errno of the first failed write */
    char *path;           /* as given, or NULL for standard output */
    char *target, *draft; /* the file behind any links, and what will replace it */
};

/* A NULL path, or "-", is standard output. Devices and pipes are written directly. */
bool output_open(struct output *output, const char *path, struct error *error);

/* Whether it could be opened, so that a long run need not end in finding out. */
bool output_check(const char *path, struct error *error);

/* Writes what is pending, if there is enough of it. Failures wait for output_commit. */
void output_drain(struct output *output);
void output_write(struct output *output, struct text bytes);

/* Each ends the output. Until it is committed, a file is a draft that any exit removes. */
bool output_commit(struct output *output, struct error *error);
void output_discard(struct output *output);

/* Commits each for as long as all is `ok`, and discards the rest. */
bool outputs_end(struct output *outputs, size_t count, bool ok, struct error *error);

#endif
