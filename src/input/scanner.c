#include "input/scanner.h"

#include "base/memory.h"
#include "input/masks.h"

#include <pthread.h>

enum { STRIDE = 64, FEW_ENDS = 6, GUESS_BYTES = 4 << 10 };

struct primitives {
    uint64_t (*match)(const char *bytes, char value);
    uint64_t (*running_xor)(uint64_t bits);
};

/* What one stride's last byte means for the next stride's first. Each is 0 or 1. */
struct carries {
    uint64_t escaping, quoted, edge, closing, gap;
};

typedef uint32_t eight_offsets __attribute__((vector_size(32), aligned(4), may_alias));

/* For each byte, the places of its set bits. */
static uint32_t bit_places[256][8] __attribute__((aligned(32)));
static pthread_once_t bit_places_once = PTHREAD_ONCE_INIT;

static void fill_bit_places(void)
{
    for (unsigned byte = 0; byte < 256; byte++)
        for (unsigned bits = byte, count = 0; bits; bits &= bits - 1)
            bit_places[byte][count++] = (uint32_t)__builtin_ctz(bits);
}

/* Both writers spill past the last offset rather than branch on how many there are. */
ALWAYS_INLINE void write_many_ends(uint32_t *ends, uint64_t bits, uint32_t base)
{
    eight_offsets bases = (eight_offsets){0} + base;
#pragma GCC unroll 8
    for (unsigned i = 0; i < 8; i++, bits >>= 8, bases += 8) {
        *(eight_offsets *)ends = *(const eight_offsets *)bit_places[bits & 0xff] + bases;
        ends += __builtin_popcountll(bits & 0xff);
    }
}

ALWAYS_INLINE void write_few_ends(uint32_t *ends, uint64_t bits, uint32_t base)
{
#pragma GCC unroll 6
    for (unsigned i = 0; i < FEW_ENDS; i++, bits &= bits - 1)
        *ends++ = base + (uint32_t)__builtin_ctzll(bits | UINT64_C(1) << 63);
    if (UNLIKELY(bits))
        write_many_ends(ends, bits, base);
}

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

ALWAYS_INLINE struct boundaries scan(struct primitives use, const struct dialect *dialect,
                                     const char *data, size_t from, size_t to, uint32_t *ends,
                                     size_t room)
{
    const char separator = dialect->separator;
    const bool backslash = dialect->backslash;
    const uint64_t quotes_count = dialect->no_quotes ? 0 : UINT64_MAX;
    struct boundaries found = {.reached = to};
    struct carries carries = {.edge = 1, .gap = 1};
    /* Once seen, these stay on: a branch that never changes costs nothing. */
    uint64_t any_quotes = backslash, any_returns = 0;
    size_t quoted_lines = 0;

    for (size_t at = from; at < found.reached; at += STRIDE) {
        if (UNLIKELY(found.count + SCANNER_SLACK > room)) {
            found.reached = at;
            break;
        }
        const char *bytes = data + at;
        uint64_t separators = use.match(bytes, separator), line_ends = use.match(bytes, '\n');
        uint64_t quotes = use.match(bytes, '"') & quotes_count, returns = use.match(bytes, '\r');
        uint64_t valid = UINT64_MAX, breaks = separators;
        if (UNLIKELY(to - at < STRIDE))
            valid >>= STRIDE - (to - at);

        if ((any_returns |= returns))
            line_ends |= returns & ~(line_ends >> 1 | (uint64_t)(bytes[STRIDE] == '\n') << 63);
        if (separator == ' ')
            breaks &= ~bytes_after(separators | line_ends, &carries.gap);
        if ((any_quotes |= quotes)) {
            if (backslash)
                quotes &= ~escaped_bytes(use.match(bytes, '\\'), &carries.escaping);
            uint64_t inside = use.running_xor(quotes) ^ -carries.quoted;
            uint64_t edges = separators | line_ends | returns | quotes, opening = quotes & inside;
            carries.quoted = inside >> 63;
            /* A quote is regular if it opens just after an edge, or closes just before one. */
            uint64_t suspects = ((opening & ~bytes_after(edges, &carries.edge)) |
                                 (bytes_after(quotes & ~inside, &carries.closing) & ~edges)) &
                                valid;
            if (UNLIKELY(suspects) &&
                (suspects = true_suspects(dialect, text_between(data + from, data + to), bytes,
                                          suspects, opening))) {
                valid = (suspects - 1) & ~suspects;
                found.reached = at + (size_t)__builtin_ctzll(suspects);
                found.irregular = true;
            }
            quoted_lines += (size_t)__builtin_popcountll(line_ends & inside & valid);
            valid &= ~inside;
        } else {
            carries.edge = (separators | line_ends) >> 63;
        }

        uint64_t field_ends = (breaks | line_ends) & valid;
        if (found.count * STRIDE > (at - from) * (FEW_ENDS - 1))
            write_many_ends(ends + found.count, field_ends, (uint32_t)at);
        else
            write_few_ends(ends + found.count, field_ends, (uint32_t)at);
        found.count += (size_t)__builtin_popcountll(field_ends);
        found.row_ends += (size_t)__builtin_popcountll(line_ends & valid);
    }
    found.lines = found.row_ends + quoted_lines;
    return found;
}

#ifdef WITH_AVX2
AVX2_CODE __attribute__((flatten)) static struct boundaries scan_avx2(const struct dialect *dialect,
                                                                      const char *data, size_t from,
                                                                      size_t to, uint32_t *ends,
                                                                      size_t room)
{
    return scan((struct primitives){match_avx2, running_xor_avx2}, dialect, data, from, to, ends,
                room);
}
#endif

struct boundaries scan_boundaries(const struct dialect *dialect, const char *data, size_t from,
                                  size_t to, uint32_t *ends, size_t room)
{
    pthread_once(&bit_places_once, fill_bit_places);
#ifdef WITH_AVX2
    if (cpu_has_avx2())
        return scan_avx2(dialect, data, from, to, ends, room);
#endif
    return scan((struct primitives){match_baseline, running_xor_baseline}, dialect, data, from, to,
                ends, room);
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
