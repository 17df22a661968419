#include "input/filler.h"

#include "base/hash.h"
#include "input/batch.h"

/* Bits of the two tables. The others are shared out among the first bytes of names and titles. */
enum { ANY_SECOND = 1, BLANK_SECOND = 2, SHARED_BITS = 6 };

/* DOS ends a file with this byte. */
#define END_OF_FILE '\x1a'

static bool is_void(const struct dialect *dialect, char c)
{
    return is_blank(c) || c == dialect->separator || c == END_OF_FILE;
}

static unsigned char other_case(char c)
{
    return (unsigned char)(lower_case(c) >= 'a' && lower_case(c) <= 'z' ? c ^ ('a' ^ 'A') : c);
}

static void mark_letter(uint8_t *table, char letter, uint8_t bit)
{
    table[(unsigned char)letter] |= bit;
    table[other_case(letter)] |= bit;
}

static void mark_lengths(struct filler *filler, char letter, uint64_t bits)
{
    filler->lengths[(unsigned char)letter] |= bits;
    filler->lengths[other_case(letter)] |= bits;
}

static void mark_start(struct filler *filler, struct text start)
{
    uint8_t bit = (uint8_t)(4 << (unsigned char)lower_case(start.data[0]) % SHARED_BITS);
    mark_letter(filler->first, start.data[0], start.length > 1 ? bit : BLANK_SECOND);
    if (start.length > 1)
        mark_letter(filler->second, start.data[1], bit);
}

void filler_start(struct filler *filler, const struct dialect *dialect)
{
    const char voids[] = {' ', '\t', '\r', '\n', '"', END_OF_FILE, dialect->separator};
    memset(filler->second, ANY_SECOND, sizeof filler->second);
    filler->first['\r'] = filler->first['\n'] = ANY_SECOND;
    for (size_t i = 0; i < sizeof voids; i++) {
        mark_letter(filler->first, voids[i], BLANK_SECOND);
        mark_letter(filler->second, voids[i], BLANK_SECOND);
        mark_lengths(filler, voids[i], UINT64_MAX);
    }
    mark_start(filler, text_of(BYTE_ORDER_MARK));
    mark_lengths(filler, *BYTE_ORDER_MARK, UINT64_MAX);
}

static uint64_t length_bit(struct text text)
{
    return UINT64_C(1) << text.length % 64;
}

static struct text after_any_quote(struct text line)
{
    return text_after(line, line.data[0] == '"');
}

void filler_add_line(struct filler *filler, struct text line)
{
    if (!bare(line).length)
        return;
    mark_start(filler, after_any_quote(line));
    mark_lengths(filler, *after_any_quote(line).data, UINT64_MAX);
    dictionary_add(&filler->lines, text_trim(line));
}

static void fingerprint_add(struct fingerprint *print, struct text cell)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < cell.length; i++)
        hash = hash_words(hash, (unsigned char)lower_case(cell.data[i]));
    print->in_any_order += hash;
    if (cell.length)
        print->in_order = hash_words(print->in_order, hash);
}

static struct fingerprint fingerprint_of(const struct record *record)
{
    struct fingerprint print = {0};
    for (size_t i = 0; i < record->count; i++)
        fingerprint_add(&print, record_cell(record, i));
    return print;
}

bool have_same_cells(const struct record *a, const struct record *b)
{
    return fingerprint_of(a).in_any_order == fingerprint_of(b).in_any_order;
}

void filler_add_names(struct filler *filler, const struct dialect *dialect,
                      const struct record *header)
{
    filler->names = fingerprint_of(header);
    mark_start(filler, after_any_quote(header->line));
    for (size_t i = 0; i < header->count; i++) {
        struct text name = record_cell(header, i);
        if (!name.length)
            continue;
        mark_start(filler, name);
        mark_lengths(filler, name.data[0], length_bit(name));
    }
    if (!record_cell(header, 0).length)
        mark_letter(filler->first, dialect->separator, ANY_SECOND);
}

void filler_finish(struct filler *filler)
{
    memcpy(filler->first_or_quote, filler->first, sizeof filler->first);
    filler->first_or_quote['"'] = UINT8_MAX;
}

static struct text cell_at(const char *data, const uint32_t *end)
{
    return bare(field_between(data, end));
}

static enum row_kind judge_cells(const struct filler *filler, const char *data,
                                 const uint32_t *ends, size_t count)
{
    bool filled = false;
    for (size_t i = 0; i < count; i++) {
        struct text cell = cell_at(data, ends + i);
        if (cell.length && !(filler->lengths[(unsigned char)cell.data[0]] & length_bit(cell)))
            return ROW_IS_DATA;
        filled |= cell.length > 0;
    }
    /* A lone "" is how pandas writes a missing value that would otherwise be an empty line. */
    if (!filled)
        return count > 1 ? ROW_IS_EMPTY : ROW_IS_DATA;
    struct fingerprint print = {0};
    for (size_t i = 0; i < count; i++)
        fingerprint_add(&print, cell_at(data, ends + i));
    if (print.in_any_order != filler->names.in_any_order)
        return ROW_IS_DATA;
    return print.in_order == filler->names.in_order ? ROW_IS_HEAD_AGAIN : ROW_IS_OTHER_HEADER;
}

enum row_kind filler_judge(const struct filler *filler, const struct dialect *dialect,
                           const char *data, const uint32_t *ends, size_t count)
{
    struct text line = text_trim(text_between(data + (uint32_t)(ends[0] + 1), data + ends[count]));
    size_t voids = 0;
    while (voids < line.length && is_void(dialect, line.data[voids]))
        voids++;
    if (voids == line.length)
        return dialect->keeps_blank ? ROW_IS_DATA : ROW_IS_EMPTY;
    if (filler->lines.count && dictionary_find(&filler->lines, line) != NOT_FOUND)
        return ROW_IS_HEAD_AGAIN;
    return judge_cells(filler, data, ends, count);
}

void filler_free(struct filler *filler)
{
    dictionary_free(&filler->lines);
}
