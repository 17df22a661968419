#include "input/scanner.h"

#include "base/memory.h"
#include "input/masks.h"
#include "input/offsets.h"

enum { GUESS_BYTES = 4 << 10 };

struct primitives {
    uint64_t (*match)(const char *bytes, char value);
    uint64_t (*running_xor)(uint64_t bits);
    void (*write_offsets)(const struct bitmap *bitmap, uint32_t base, uint32_t *offsets);
};

/* What one stride's last byte means for the next stride's first. Each is 0 or 1. */
struct carries {
    uint64_t escaping, quoted, edge, closing, gap, literal;
};

struct scan {
    const struct dialect *dialect;
    struct text region;
    const char *at; /* the next stride */
    struct carries carries;
    struct boundaries found;
};

ALWAYS_INLINE uint64_t bytes_after(uint64_t bits, uint64_t *carry)
{
    uint64_t after = bits << 1 | *carry;
    *carry = bits >> 63;
    return after;
}

/* In a run of backslashes, every other one escapes the byte after it. Subtracting a run from a
 * pattern of odd bits borrows along the run, which tells runs at even places from those at odd. */
ALWAYS_INLINE uint64_t escaped_bytes(uint64_t backslashes, uint64_t *escaping)
{
    const uint64_t odd = UINT64_C(0xaaaaaaaaaaaaaaaa);
    uint64_t runs = backslashes & ~*escaping;
    uint64_t alternate = (((runs << 1) | odd) - runs) ^ odd;
    return bytes_after(alternate & runs, escaping);
}

static bool is_edge(const struct dialect *dialect, char c)
{
    return c == dialect->separator || is_line_end(c);
}

/* Whether only spaces and tabs lie between `at` and the edge of its field, going by `step`. */
static bool is_padding(const struct dialect *dialect, const char *at, const char *limit, int step)
{
    while (at != limit && !is_edge(dialect, *at) && (*at == ' ' || *at == '\t'))
        at += step;
    return at == limit || is_edge(dialect, *at);
}

/* Clears the suspects up to the first that is not explained by spaces around a quoted field. */
static uint64_t true_suspects(const struct dialect *dialect, struct text region, const char *bytes,
                              uint64_t suspects, uint64_t opening)
{
    for (; suspects; suspects &= suspects - 1) {
        int place = __builtin_ctzll(suspects);
        if (opening >> place & 1
                ? !is_padding(dialect, bytes + place - 1, region.data - 1, -1)
                : !is_padding(dialect, bytes + place, region.data + region.length, 1))
            break;
    }
    return suspects;
}

/* All of them if no bit is set. */
static uint64_t bits_below(uint64_t bits)
{
    return (bits - 1) & ~bits;
}

struct quoting {
    uint64_t inside; /* from each opening quote up to its closing one */
    uint64_t faults; /* the first is text after a closing quote */
};

/* A quote is regular if it opens just after an edge, or closes just before one. One that would open
 * in the middle of a field is plain text, as in `5" disk`, and so are the rest in that field. */
ALWAYS_INLINE struct quoting judge_quotes(struct primitives use, const struct scan *scan,
                                          struct carries *carries, const char *bytes,
                                          uint64_t quotes, uint64_t stops, uint64_t valid)
{
    if (UNLIKELY(carries->literal)) {
        quotes &= ~bits_below(stops);
        carries->literal = !stops;
    }
    for (;;) {
        uint64_t inside = use.running_xor(quotes) ^ -carries->quoted;
        uint64_t edges = stops | quotes, opening = quotes & inside, closing = quotes & ~inside;
        uint64_t suspects = valid & ((opening & ~(edges << 1 | carries->edge)) |
                                     ((closing << 1 | carries->closing) & ~edges));
        if (UNLIKELY(suspects))
            suspects = true_suspects(scan->dialect, scan->region, bytes, suspects, opening);
        if (LIKELY(!(suspects & -suspects & opening))) {
            carries->quoted = inside >> 63;
            carries->edge = edges >> 63;
            carries->closing = closing >> 63;
            return (struct quoting){inside, suspects};
        }
        uint64_t onwards = ~bits_below(suspects);
        quotes &= ~(onwards & bits_below(stops & onwards));
        carries->literal = !(stops & onwards);
    }
}

/* The quick way, for whole strides of one-byte separators. False if they hold a quote or a CR,
 * or may escape what follows. */
ALWAYS_INLINE bool mark_plain(struct primitives use, struct scan *scan, struct bitmap *bitmap)
{
    const char separator = scan->dialect->separator, *bytes = scan->at;
    const size_t words = bitmap->words;
    size_t count = 0, lines = 0;
    uint64_t awkward = 0;
    for (size_t i = 0; i < words; i++, bytes += STRIDE) {
        uint64_t line_ends = use.match(bytes, '\n'), ends = line_ends | use.match(bytes, separator);
        awkward |= use.match(bytes, '"') | use.match(bytes, '\r');
        count += (size_t)__builtin_popcountll(ends);
        lines += (size_t)__builtin_popcountll(line_ends);
        bitmap->bits[i] = ends;
    }
    if (awkward || bytes[-1] == '\\')
        return false;
    bitmap->count = count;
    scan->found.row_ends += lines;
    scan->found.lines += lines;
    scan->carries.edge = bitmap->bits[words - 1] >> 63;
    return true;
}

/* `usual` promises whole strides in a dialect without options, so that tests drop out. */
ALWAYS_INLINE void mark_any(struct primitives use, bool usual, struct scan *scan,
                            struct bitmap *bitmap)
{
    const struct dialect dialect = *scan->dialect;
    const char *bytes = scan->at, *end = scan->region.data + scan->region.length;
    struct carries carries = scan->carries;
    size_t words = bitmap->words, count = 0, row_ends = 0, lines = 0;
    for (size_t i = 0; i < words; i++, bytes += STRIDE) {
        uint64_t separators = use.match(bytes, dialect.separator), breaks = separators;
        uint64_t returns = use.match(bytes, '\r'), quotes = use.match(bytes, '"');
        uint64_t line_ends = use.match(bytes, '\n') | (returns & ~use.match(bytes + 1, '\n'));
        uint64_t valid = UINT64_MAX;
        if (!usual && end - bytes < STRIDE)
            valid >>= STRIDE - (end - bytes);
        if (!usual && dialect.separator == ' ')
            breaks &= ~bytes_after(separators | line_ends, &carries.gap);
        if (!usual && dialect.backslash)
            quotes &= ~escaped_bytes(use.match(bytes, '\\'), &carries.escaping);
        if (!usual && dialect.no_quotes)
            quotes = 0;

        struct quoting quoting = judge_quotes(use, scan, &carries, bytes, quotes,
                                              separators | line_ends | returns, valid);
        uint64_t inside = quoting.inside;
        if (UNLIKELY(quoting.faults)) {
            valid = bits_below(quoting.faults);
            scan->region.length =
                (size_t)(bytes + __builtin_ctzll(quoting.faults) - scan->region.data);
            scan->found.irregular = true;
            words = bitmap->words = i + 1;
        }
        uint64_t ends = (breaks | line_ends) & valid & ~inside;
        count += (size_t)__builtin_popcountll(ends);
        row_ends += (size_t)__builtin_popcountll(ends & line_ends);
        lines += (size_t)__builtin_popcountll(line_ends & valid);
        bitmap->bits[i] = ends;
    }
    bitmap->count = count;
    scan->carries = carries;
    scan->found.row_ends += row_ends;
    scan->found.lines += lines;
}

/* Marks the ends in a few KiB and then lists them: two small loops run faster than one large. */
ALWAYS_INLINE struct boundaries scan_with(struct primitives use, const struct dialect *dialect,
                                          const char *data, size_t from, size_t to, uint32_t *ends,
                                          size_t room)
{
    struct scan scan = {dialect, text_between(data + from, data + to), data + from,
                        .carries = {.edge = 1, .gap = 1}};
    const bool usual = dialect->separator != ' ' && !dialect->backslash && !dialect->no_quotes;
    bool plain = dialect->separator != ' ';
    struct bitmap bitmap;
    /* Steps start short, so that little is marked twice when quotes appear. */
    for (size_t most = 1; from < to && scan.found.count + SCANNER_SLACK <= room;
         most = MINIMUM(4 * most, BITMAP_WORDS)) {
        size_t whole = MINIMUM((to - from) / STRIDE, most);
        bitmap.words = MINIMUM(whole, (room - scan.found.count - OFFSETS_SPILL) / STRIDE);
        if (!whole) {
            bitmap.words = 1;
            mark_any(use, false, &scan, &bitmap);
        } else if (!plain || !mark_plain(use, &scan, &bitmap)) {
            plain = false;
            if (usual)
                mark_any(use, true, &scan, &bitmap);
            else
                mark_any(use, false, &scan, &bitmap);
        }
        use.write_offsets(&bitmap, (uint32_t)from, ends + scan.found.count);
        scan.found.count += bitmap.count;
        to = (size_t)(scan.region.data + scan.region.length - data);
        from = MINIMUM(from + bitmap.words * STRIDE, to);
        scan.at = data + from;
    }
    scan.found.reached = from;
    return scan.found;
}

#ifdef WITH_AVX2
AVX512_CODE __attribute__((flatten)) static struct boundaries
scan_avx512(const struct dialect *dialect, const char *data, size_t from, size_t to, uint32_t *ends,
            size_t room)
{
    return scan_with((struct primitives){match_avx512, running_xor_avx2, write_offsets_avx512},
                     dialect, data, from, to, ends, room);
}

AVX2_CODE __attribute__((flatten)) static struct boundaries scan_avx2(const struct dialect *dialect,
                                                                      const char *data, size_t from,
                                                                      size_t to, uint32_t *ends,
                                                                      size_t room)
{
    return scan_with((struct primitives){match_avx2, running_xor_avx2, write_offsets}, dialect,
                     data, from, to, ends, room);
}
#endif

enum scanner best_scanner(void)
{
#ifdef WITH_AVX2
    if (cpu_has_avx2())
        return cpu_has_avx512() ? SCANNER_AVX512 : SCANNER_AVX2;
#endif
    return SCANNER_BASELINE;
}

struct boundaries scan_boundaries(__attribute__((unused)) enum scanner scanner,
                                  const struct dialect *dialect, const char *data, size_t from,
                                  size_t to, uint32_t *ends, size_t room)
{
#ifdef WITH_AVX2
    if (scanner != SCANNER_BASELINE)
        return (scanner == SCANNER_AVX2 ? scan_avx2 : scan_avx512)(dialect, data, from, to, ends,
                                                                   room);
#endif
    return scan_with((struct primitives){match_baseline, running_xor_baseline, write_offsets},
                     dialect, data, from, to, ends, room);
}

static bool is_quote_at(const struct dialect *dialect, const char *start, const char *at)
{
    return *at == '"' && !dialect->no_quotes &&
           !(dialect->backslash && at > start && at[-1] == '\\');
}

/* The first quote with text on just one side tells, with the number of quotes before it. */
static bool starts_inside_quotes(const struct dialect *dialect, const char *start, const char *end)
{
    bool odd = false;
    for (const char *at = start; (at = memchr(at, '"', (size_t)(end - at))); at++) {
        if (!is_quote_at(dialect, start, at))
            continue;
        bool may_open = at == start || at[-1] == '"' || is_padding(dialect, at - 1, start - 1, -1);
        bool may_close = at + 1 == end || at[1] == '"' || is_padding(dialect, at + 1, end, 1);
        if (may_open != may_close)
            return may_open == odd;
        odd = !odd;
    }
    return false;
}

size_t guess_row_start(const struct dialect *dialect, const char *data, size_t from, size_t to)
{
    bool inside =
        starts_inside_quotes(dialect, data + from, data + MINIMUM(to, from + GUESS_BYTES));
    for (size_t at = from; at < to; at++) {
        inside ^= is_quote_at(dialect, data + from, data + at);
        if (!inside && count_lines((struct text){data + at, 1}))
            return at + 1;
    }
    return to;
}
