/* Holds the scanner to libcsv on any bytes, for the unit test and the fuzzer. */
#ifndef MLEVAL_TESTS_SCANNER_ORACLE_H
#define MLEVAL_TESTS_SCANNER_ORACLE_H

#include "input/block.h"
#include "input/scanner.h"

#include <stdlib.h>

static inline struct dialect numbered_dialect(unsigned number)
{
    struct dialect dialect = {.separator = ",;\t| "[number % 5], .backslash = number / 5 % 3 == 1};
    dialect.no_quotes = number / 5 % 3 == 2 && dialect.separator == ' ';
    return dialect;
}

/* Up to where the scanner stopped, libcsv must find the same ends and values, and no fault. */
static inline bool libcsv_agrees(const struct dialect *dialect, const struct slab *slab,
                                 const uint32_t *ends, struct boundaries found)
{
    struct field_reader reader = {0}, in_place = {0};
    const char *at = slab->data + BLOCK_START, *end = slab->data + slab->end, *stop;
    size_t count = 0, row_ends = 0;
    bool agrees = true;
    for (; agrees && count < found.count; at = stop + 1) {
        enum field_end how = field_read(&reader, dialect, text_between(at, end), &stop);
        agrees = how <= FIELD_THEN_LINE_END && stop == slab->data + ends[count++] &&
                 text_equal(text_trim(buffer_text(&reader.value)),
                            field_value(&in_place, dialect, text_between(at, stop)));
        row_ends += how == FIELD_THEN_LINE_END;
    }
    if (agrees && !found.irregular)
        agrees = field_read(&reader, dialect, text_between(at, end), &stop) == FIELD_UNFINISHED;
    field_reader_free(&reader);
    field_reader_free(&in_place);
    struct text passed = text_between(slab->data + BLOCK_START, slab->data + found.reached);
    return agrees && row_ends == found.row_ends && count_lines(passed) == found.lines &&
           (found.irregular || found.reached == slab->end);
}

static inline void fill_slab(struct slab *slab, struct text bytes)
{
    memcpy(slab_room(slab, 0, bytes.length), bytes.data, bytes.length);
    slab->end += bytes.length;
    slab_seal(slab, true, "\n");
}

static inline bool scanners_agree_with_libcsv(const struct dialect *dialect, struct text bytes)
{
    struct slab slab = {0};
    fill_slab(&slab, bytes);
    size_t room = bytes.length + 1 + SCANNER_SLACK;
    uint32_t *ends = allocate(room, sizeof *ends);
    bool agrees = true;
    for (enum scanner scanner = 0; agrees && scanner <= best_scanner(); scanner++)
        agrees = libcsv_agrees(
            dialect, &slab, ends,
            scan_boundaries(scanner, dialect, slab.data, BLOCK_START, slab.end, ends, room));
    free(ends);
    free(slab.data);
    return agrees;
}

#endif
