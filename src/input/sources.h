/* The files that operands stand for. A folder is read as Spark and Hive write it. */
#ifndef MLEVAL_INPUT_SOURCES_H
#define MLEVAL_INPUT_SOURCES_H

#include "base/arena.h"
#include "base/error.h"

#include <sys/stat.h>

/* A `key=value` folder above a file, which acts as a column of it. */
struct folder_column {
    struct text name, value;
};

struct source {
    const char *path; /* NULL for standard input */
    const char *name; /* for messages */
    bool in_folder, from_spark;
    off_t listed_size; /* negative unless it is a regular file with a name */
    struct folder_column *columns;
    size_t column_count;

    /* What a first pass leaves for a second. */
    bool was_read;
    struct stat status;
    off_t start;
    int spool;
};

struct sources {
    struct source *list;
    size_t count, capacity;
    struct arena arena;
};

/* No operands, or "-", is standard input. */
bool sources_list(struct sources *sources, const char *const *operands, size_t count,
                  struct error *error);
void sources_free(struct sources *sources);

#endif
