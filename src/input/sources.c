#include "input/sources.h"

#include "base/buffer.h"
#include "base/dictionary.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

struct walk {
    struct sources *sources;
    struct buffer path;
    struct folder_column *columns;
    size_t column_count, column_capacity;
    struct dictionary visited;
    struct error *error;
};

static struct source *add_source(struct sources *sources, const char *path,
                                 const struct stat *status)
{
    RESERVE(sources->list, sources->capacity, sources->count + 1);
    struct source *source = &sources->list[sources->count++];
    *source = (struct source){.name = "(standard input)", .spool = -1};
    source->listed_size = path && S_ISREG(status->st_mode) ? status->st_size : -1;
    if (path)
        source->name = source->path = arena_copy(&sources->arena, text_of(path)).data;
    return source;
}

/* Hive writes awkward bytes in a folder's name as %XX. */
static struct text percent_decoded(struct arena *arena, struct text text)
{
    struct buffer decoded = {0};
    for (size_t i = 0; i < text.length; i++) {
        const char *at = text.data + i;
        if (*at == '%' && i + 2 < text.length && isxdigit((unsigned char)at[1]) &&
            isxdigit((unsigned char)at[2])) {
            buffer_add_byte(&decoded, (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16));
            i += 2;
        } else {
            buffer_add_byte(&decoded, *at);
        }
    }
    text = arena_copy(arena, buffer_text(&decoded));
    buffer_free(&decoded);
    return text;
}

static void add_folder_column(struct walk *walk, const char *folder_name)
{
    struct text value = text_of(folder_name), name;
    text_next_item(&value, '=', &name);
    if (!value.data || !name.length)
        return;
    if (text_equal(value, text_of("__HIVE_DEFAULT_PARTITION__")))
        value.length = 0;
    RESERVE(walk->columns, walk->column_capacity, walk->column_count + 1);
    walk->columns[walk->column_count++] =
        (struct folder_column){percent_decoded(&walk->sources->arena, name),
                               percent_decoded(&walk->sources->arena, value)};
}

/* Hard links are left alone: tools make them of parts that happen to be equal. */
static bool was_visited(struct walk *walk, const struct stat *status)
{
    uint64_t identity[] = {status->st_dev, status->st_ino};
    size_t known = walk->visited.count;
    dictionary_add(&walk->visited, (struct text){(const char *)identity, sizeof identity});
    return walk->visited.count == known && (S_ISDIR(status->st_mode) || status->st_nlink == 1);
}

static bool is_hidden(const char *name)
{
    return name[0] == '.' || (name[0] == '_' && !strchr(name, '='));
}

static int by_name(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool walk_folder(struct walk *walk);

// NOLINTNEXTLINE(misc-no-recursion): the depth is bounded by the longest path
static bool walk_entry(struct walk *walk, const char *name)
{
    if (strcmp(name, "_temporary") == 0)
        return fail(walk->error, "%s: the job that writes this folder has not finished",
                    walk->path.data);
    if (is_hidden(name))
        return true;
    struct stat status;
    if (stat(walk->path.data, &status) != 0)
        return fail(walk->error, "%s: %s", walk->path.data, strerror(errno));
    if (was_visited(walk, &status))
        return fail(walk->error, "%s: a symbolic link loops, or leads to the same rows twice",
                    walk->path.data);
    if (S_ISDIR(status.st_mode)) {
        add_folder_column(walk, name);
        return walk_folder(walk);
    }
    if (!S_ISREG(status.st_mode))
        return fail(walk->error, "%s: neither a file nor a folder", walk->path.data);
    struct source *source = add_source(walk->sources, walk->path.data, &status);
    source->in_folder = true;
    source->from_spark = text_starts_with(text_of(name), "part-");
    source->columns = duplicate(walk->columns, walk->column_count, sizeof *walk->columns);
    source->column_count = walk->column_count;
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion)
static bool walk_folder(struct walk *walk)
{
    struct dirent **entries;
    int count = scandir(buffer_string(&walk->path), &entries, NULL, by_name);
    if (count < 0)
        return fail(walk->error, "%s: %s", walk->path.data, strerror(errno));
    if (!text_ends_with(buffer_text(&walk->path), "/"))
        buffer_add_byte(&walk->path, '/');
    size_t length = walk->path.length, column_count = walk->column_count;
    bool ok = true;
    for (int i = 0; i < count; i++) {
        walk->path.length = length;
        walk->column_count = column_count;
        buffer_add_string(&walk->path, entries[i]->d_name);
        buffer_string(&walk->path);
        ok = ok && walk_entry(walk, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return ok;
}

static bool add_folder(struct sources *sources, const char *path, const struct stat *status,
                       struct error *error)
{
    struct walk walk = {.sources = sources, .error = error};
    size_t before = sources->count;
    buffer_add_string(&walk.path, path);
    was_visited(&walk, status);
    bool ok = walk_folder(&walk);
    buffer_free(&walk.path);
    free(walk.columns);
    dictionary_free(&walk.visited);
    if (ok && sources->count == before)
        return fail(error, "%s: the folder holds no files to read", path);
    return ok;
}

bool sources_list(struct sources *sources, const char *const *operands, size_t count,
                  struct error *error)
{
    size_t standard_inputs = 0;
    if (!count)
        add_source(sources, NULL, NULL);
    for (size_t i = 0; i < count; i++) {
        struct stat status;
        bool is_standard = strcmp(operands[i], "-") == 0;
        if (is_standard && standard_inputs++)
            return fail(error, "standard input can be read only once");
        if (is_standard)
            add_source(sources, NULL, NULL);
        else if (stat(operands[i], &status) != 0)
            return fail(error, "%s: %s", operands[i], strerror(errno));
        else if (!S_ISDIR(status.st_mode))
            add_source(sources, operands[i], &status);
        else if (!add_folder(sources, operands[i], &status, error))
            return false;
    }
    return true;
}

void sources_free(struct sources *sources)
{
    for (size_t i = 0; i < sources->count; i++) {
        free(sources->list[i].columns);
        if (sources->list[i].spool >= 0)
            close(sources->list[i].spool);
    }
    free(sources->list);
    arena_free(&sources->arena);
}
