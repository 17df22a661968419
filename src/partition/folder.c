#include "partition/folder.h"

#include "partition/copy.h"
#include "partition/fileset.h"

#include <stdlib.h>
#include <unistd.h>

/* Each pass feeds only so many files, to stay far below any limit on open files. */
enum { FILES_PER_PASS = 12, MAX_FOLDERS = 10000, LONGEST_EXTENSION = 12 };

struct namer {
    struct text folder, extension;
    struct buffer path;
};

/* That of the first file with its dot, less any .gz or .zst; ".csv" if it has none. */
static struct text table_extension(const struct table *table)
{
    const char *path = table_sources(table)->list[0].path;
    struct text name = text_of(path ? path : "");
    for (int dots = 0; dots < 2; dots++) {
        const char *dot = memrchr(name.data, '.', name.length);
        if (!dot)
            break;
        struct text extension = text_between(dot, name.data + name.length);
        name.length -= extension.length;
        if (text_is_one_of(extension, ".gz,.zst,.zstd"))
            continue;
        size_t letters = 0;
        while (lower_case(dot[letters + 1]) >= 'a' && lower_case(dot[letters + 1]) <= 'z')
            letters++;
        if (letters && letters + 1 == extension.length && letters <= LONGEST_EXTENSION)
            return extension;
        break;
    }
    return text_of(".csv");
}

const char *source_that_is(const struct table *table, const struct stat *file)
{
    const struct sources *sources = table_sources(table);
    for (const struct source *s = sources->list; s < sources->list + sources->count; s++) {
        struct stat status;
        if ((s->path ? stat(s->path, &status) : fstat(STDIN_FILENO, &status)) == 0 &&
            status.st_dev == file->st_dev && status.st_ino == file->st_ino)
            return s->name;
    }
    return NULL;
}

static struct namer namer_create(const struct folder_options *options, const struct table *table)
{
    struct text folder = text_of(options->path);
    while (text_ends_with(folder, "/"))
        folder.length--;
    return (struct namer){folder, table_extension(table), {0}};
}

/* A repeat or fold of 0 has no folder of its own. The name lasts until the next call. */
static const char *name_folder(struct namer *namer, size_t repeat, size_t fold)
{
    namer->path.length = 0;
    buffer_add(&namer->path, namer->folder);
    buffer_add_byte(&namer->path, '/');
    if (repeat)
        buffer_printf(&namer->path, "repeat-%zu/", repeat);
    if (fold)
        buffer_printf(&namer->path, "fold-%zu/", fold);
    return buffer_string(&namer->path);
}

static const char *name_file(struct namer *namer, size_t repeat, size_t fold, enum role role)
{
    name_folder(namer, repeat, fold);
    buffer_add_string(&namer->path, role_name(role));
    buffer_add(&namer->path, namer->extension);
    return buffer_string(&namer->path);
}

static bool exists(const char *path)
{
    return lstat(path, &(struct stat){0}) == 0;
}

static void retire_parts(struct namer *namer, size_t repeat, size_t fold, struct fileset *set)
{
    for (enum role role = ROLE_TRAIN; role <= ROLE_TEST; role++)
        if ((!fold || role != ROLE_VALID) && exists(name_file(namer, repeat, fold, role)))
            fileset_retire(set, namer->path.data);
}

/* An old valid.csv or fold-6 beside the new files would overlap with them. */
static void retire_earlier_run(struct namer *namer, bool holdout, struct fileset *set)
{
    for (size_t repeat = 0; exists(name_folder(namer, repeat, 0)); repeat++) {
        if (holdout)
            retire_parts(namer, repeat, 0, set);
        for (size_t fold = 1; !holdout && exists(name_folder(namer, repeat, fold)); fold++)
            retire_parts(namer, repeat, fold, set);
    }
}

static bool check_paths(const struct fileset *set, const struct table *table, bool force,
                        struct error *error)
{
    const char *taken = NULL;
    for (size_t i = 0; i < set->paths.count; i++) {
        const char *path = set->paths.texts[i].data;
        struct stat status;
        if (!taken && exists(path))
            taken = path;
        if (stat(path, &status) != 0)
            continue;
        if (source_that_is(table, &status))
            return fail(error, "%s is an input and would be replaced; give -o another folder",
                        path);
        if (!S_ISREG(status.st_mode))
            return fail(error, "cannot replace %s, which is not a regular file", path);
    }
    return force || !taken || fail(error, "%s exists; --force replaces it", taken);
}

bool folder_needs_passes(const struct scheme *scheme)
{
    size_t files = is_holdout(scheme) ? 2 + (scheme->valid.amount != 0) : 2 * scheme_folds(scheme);
    return files * scheme_draws(scheme) > FILES_PER_PASS;
}

bool folder_check(const struct folder_options *folder, const struct table *table,
                  const struct scheme *scheme, struct error *error)
{
    struct stat status;
    if (stat(folder->path, &status) == 0 && !S_ISDIR(status.st_mode))
        return fail(error, "%s is not a folder; -o writes one file for each part into a folder",
                    folder->path);
    struct namer namer = namer_create(folder, table);
    struct fileset earlier = {0};
    retire_earlier_run(&namer, is_holdout(scheme), &earlier);
    bool ok = check_paths(&earlier, table, folder->force, error);
    fileset_free(&earlier);
    buffer_free(&namer.path);
    return ok;
}

/* One for each file that it adds to the set. The caller frees. */
static struct route *list_routes(const struct folder_options *folder, const struct plan *plan,
                                 struct fileset *set)
{
    struct route *routes = allocate(plan->draws * plan->folds, ROLE_GAP * sizeof *routes);
    struct namer namer = namer_create(folder, plan->table);
    bool holdout = is_holdout(plan->scheme);
    for (size_t i = 0; i < plan->draws * plan->folds * ROLE_GAP; i++) {
        struct selection s = {i / ROLE_GAP / plan->folds, i / ROLE_GAP % plan->folds, i % ROLE_GAP};
        if (!plan_has_role(plan, s.role))
            continue;
        routes[set->new_count] = (struct route){.selection = s, .shuffles = folder->shuffle};
        fileset_add(set, name_file(&namer, plan->draws > 1 ? s.draw + 1 : 0,
                                   holdout ? 0 : s.fold + 1, s.role));
    }
    retire_earlier_run(&namer, holdout, set);
    buffer_free(&namer.path);
    return routes;
}

static bool write_files(struct plan *plan, const struct fileset *set, struct route *routes,
                        size_t first, size_t count, struct error *error)
{
    struct output outputs[FILES_PER_PASS];
    size_t opened = 0;
    for (; opened < count && fileset_open(set, first + opened, &outputs[opened], error); opened++)
        routes[first + opened].output = &outputs[opened];
    bool ok = opened == count && copy_rows(plan, routes + first, count, error);
    return outputs_end(outputs, opened, ok, error);
}

bool folder_write(const struct folder_options *folder, struct plan *plan, struct error *error)
{
    if (plan->draws * plan->folds > MAX_FOLDERS)
        return fail(error,
                    "-o would make %zu folders, and has a limit of 10,000; without it, the "
                    "folds are added as a column",
                    plan->draws * plan->folds);
    struct fileset set = {0};
    struct route *routes = list_routes(folder, plan, &set);
    bool ok = fileset_start(&set, folder->path, error);
    for (size_t first = 0; ok && first < set.new_count; first += FILES_PER_PASS)
        ok = write_files(plan, &set, routes, first, MINIMUM(FILES_PER_PASS, set.new_count - first),
                         error);
    /* Files may have come since the first check. */
    ok = ok && check_paths(&set, plan->table, folder->force, error) && fileset_commit(&set, error);
    fileset_free(&set);
    free(routes);
    return ok;
}
