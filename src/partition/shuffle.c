/* Rows are thrown on random piles, which overflow into a temporary file. Shuffling each pile and
 * then joining them shuffles the whole (Rao, 1961; Sandelius, 1962). */
#include "partition/shuffle.h"

#include "base/files.h"
#include "partition/bytes.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum { PILE_BITS = 8, PILES = 1 << PILE_BITS, CHUNK_BYTES = 16 << 10 };

struct spilled {
    off_t offset;
    size_t length;
};

/* Each row is kept behind its length. */
struct row_pile {
    struct buffer latest;
    struct spilled *chunks;
    size_t chunk_count, chunk_capacity, rows;
};

struct shuffle {
    struct random random;
    int file;
    off_t file_size;
    struct row_pile piles[PILES];
};

struct shuffle *shuffle_create(struct random random)
{
    struct shuffle *shuffle = allocate_zeroed(1, sizeof *shuffle);
    shuffle->random = random;
    shuffle->file = -1;
    return shuffle;
}

static bool fail_on_file(struct error *error)
{
    return fail(error, "cannot keep rows for --shuffle in %s: %s; set TMPDIR to another folder",
                temporary_folder(), strerror(errno));
}

static bool spill(struct shuffle *shuffle, struct row_pile *pile, struct error *error)
{
    if (shuffle->file < 0 && !open_unlinked_file(&shuffle->file, error))
        return false;
    if (!write_fully(shuffle->file, buffer_text(&pile->latest)))
        return fail_on_file(error);
    RESERVE(pile->chunks, pile->chunk_capacity, pile->chunk_count + 1);
    pile->chunks[pile->chunk_count++] = (struct spilled){shuffle->file_size, pile->latest.length};
    shuffle->file_size += (off_t)pile->latest.length;
    pile->latest.length = 0;
    if (pile->latest.capacity > 4 * CHUNK_BYTES)
        buffer_free(&pile->latest);
    return true;
}

bool shuffle_add(struct shuffle *shuffle, const char *rows, const uint32_t *lengths, size_t count,
                 struct error *error)
{
    for (size_t i = 0; i < count; rows += lengths[i++]) {
        struct row_pile *pile = &shuffle->piles[random_bits(&shuffle->random) >> (64 - PILE_BITS)];
        char *into = buffer_room(&pile->latest, sizeof *lengths + lengths[i] + SHORT_ROW);
        memcpy(into, &lengths[i], sizeof *lengths);
        copy_padded(into + sizeof *lengths, (struct text){rows, lengths[i]});
        pile->latest.length += sizeof *lengths + lengths[i];
        pile->rows++;
        if (pile->latest.length >= CHUNK_BYTES && !spill(shuffle, pile, error))
            return false;
    }
    return true;
}

static bool load(const struct shuffle *shuffle, const struct row_pile *pile, struct buffer *bytes)
{
    bytes->length = 0;
    for (size_t i = 0; i < pile->chunk_count; i++) {
        const struct spilled *c = &pile->chunks[i];
        char *into = buffer_room(bytes, c->length);
        if (read_fully(shuffle->file, into, c->length, c->offset) != (ssize_t)c->length)
            return false;
        bytes->length += c->length;
    }
    buffer_add(bytes, buffer_text(&pile->latest));
    buffer_room(bytes, SHORT_ROW);
    return true;
}

static struct text row_at(const char *record)
{
    uint32_t length;
    memcpy(&length, record, sizeof length);
    return (struct text){record + sizeof length, length};
}

static void write_pile(struct buffer *bytes, size_t rows, struct random *random,
                       struct output *output)
{
    const char **order = allocate_zeroed(rows, sizeof *order), *record = bytes->data;
    for (size_t i = 0; i < rows; i++) {
        size_t other = random_below(random, i + 1);
        order[i] = order[other];
        order[other] = record;
        record = row_at(record).data + row_at(record).length;
    }
    char *into = buffer_room(&output->pending, bytes->length + SHORT_ROW);
    for (size_t i = 0; i < rows; i++)
        into = copy_padded(into, row_at(order[i]));
    output->pending.length = (size_t)(into - output->pending.data);
    output_drain(output);
    free(order);
}

bool shuffle_write(struct shuffle *shuffle, struct output *output, struct error *error)
{
    struct buffer bytes = {0};
    bool ok = true;
    for (size_t i = 0; ok && !output->failure && i < PILES; i++) {
        ok = load(shuffle, &shuffle->piles[i], &bytes) || fail_on_file(error);
        if (ok)
            write_pile(&bytes, shuffle->piles[i].rows, &shuffle->random, output);
    }
    buffer_free(&bytes);
    return ok;
}

void shuffle_free(struct shuffle *shuffle)
{
    for (size_t i = 0; i < PILES; i++) {
        buffer_free(&shuffle->piles[i].latest);
        free(shuffle->piles[i].chunks);
    }
    if (shuffle->file >= 0)
        close(shuffle->file);
    free(shuffle);
}
