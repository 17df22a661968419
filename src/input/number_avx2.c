/* A batch goes through short passes, none of which branches on the shape of a field, so the
 * processor overlaps many fields and columns of mixed signs and lengths cost nothing extra. */
#include "input/number_avx2.h"

#ifdef WITH_AVX2
#include "base/powers.h"

#include <immintrin.h>
#include <string.h>

#define FMA_CODE __attribute__((target("avx2,fma,bmi2,lzcnt")))
#define PASS FMA_CODE ALWAYS_INLINE

/* How many bytes at the end of a field are looked at. */
enum { WINDOW = 32 };

/* One value for each field of a group. A comparison gives -1 where it holds and 0 elsewhere. */
typedef int32_t lanes __attribute__((vector_size(4 * NUMBER_GROUP)));

union column {
    int32_t field[NUMBER_BATCH];
    lanes group[NUMBER_BATCH / NUMBER_GROUP];
};

struct lanes {
    union column first_byte, last_four_bytes, after_mark;
    union column exponent_length, exponent, negative, digits_end, digit_count;
    uint64_t significands[NUMBER_BATCH];
    uint64_t left;
};

PASS __m256i load(const void *bytes)
{
    return _mm256_loadu_si256(bytes);
}

PASS void find_landmarks(struct lanes *batch, const char *data, const uint32_t *starts,
                         const uint32_t *ends, size_t count, char mark)
{
    __m256i marks = _mm256_set1_epi8(mark);
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        const char *end = data + ends[i];
        int found = _mm256_movemask_epi8(_mm256_cmpeq_epi8(load(end - WINDOW), marks));
        batch->after_mark.field[i] = (int32_t)_lzcnt_u32((uint32_t)found);
        batch->first_byte.field[i] = (unsigned char)data[starts[i]];
        memcpy(&batch->last_four_bytes.field[i], end - 4, 4);
    }
}

/* The value of an ending like e-05, E-5, e12 or e1, and its length; both are 0 if there is none. */
PASS lanes read_exponents(lanes bytes, lanes *length)
{
    __m256i ending = (__m256i)bytes;
    __m256i values = _mm256_sub_epi8(ending, _mm256_set1_epi8('0'));
    __m256i digit = _mm256_cmpeq_epi8(_mm256_min_epu8(values, _mm256_set1_epi8(9)), values);
    __m256i minus = _mm256_cmpeq_epi8(ending, _mm256_set1_epi8('-'));
    __m256i sign = minus | _mm256_cmpeq_epi8(ending, _mm256_set1_epi8('+'));
    __m256i letter = _mm256_cmpeq_epi8(ending | _mm256_set1_epi8(0x20), _mm256_set1_epi8('e'));

    /* Each byte becomes D, S or E for its kind, and the first of them is the lowest. */
    enum { D = 1, S = 2, E = 3 };
    lanes kinds = (lanes)((digit & _mm256_set1_epi8(D)) | (sign & _mm256_set1_epi8(S)) |
                          (letter & _mm256_set1_epi8(E)));
    lanes four = kinds == (E | S << 8 | D << 16 | D << 24);
    lanes three = (kinds >> 8 == (E | S << 8 | D << 16)) | (kinds >> 8 == (E | D << 8 | D << 16));
    lanes two = kinds >> 16 == (E | D << 8);
    *length = (four & 4) | (three & 3) | (two & 2);

    __m256i tens_and_units = _mm256_set1_epi32(10 << 16 | 1 << 24);
    lanes size = (lanes)_mm256_maddubs_epi16(values & digit, tens_and_units) >> 16;
    lanes negative = ((lanes)minus & 0x00ffff00) != 0;
    return ((size ^ negative) - negative) & (four | three | two);
}

/* Whether a field may end in an exponent: digits, signs and marks all have bit 6 clear. */
PASS bool has_letters(const struct lanes *batch, size_t groups)
{
    lanes seen = {0};
    for (size_t g = 0; g < groups; g++)
        seen |= batch->last_four_bytes.group[g];
    return !_mm256_testz_si256((__m256i)seen, _mm256_set1_epi32(0x404040));
}

PASS void find_exponents(struct lanes *batch, size_t groups)
{
    if (has_letters(batch, groups)) {
        for (size_t g = 0; g < groups; g++)
            batch->exponent.group[g] =
                read_exponents(batch->last_four_bytes.group[g], &batch->exponent_length.group[g]);
    } else {
#pragma GCC unroll 8
        for (size_t g = 0; g < NUMBER_BATCH / NUMBER_GROUP; g++)
            batch->exponent.group[g] = batch->exponent_length.group[g] = (lanes){0};
    }
}

PASS void measure_parts(struct lanes *batch, const uint32_t *starts, const uint32_t *ends,
                        size_t count)
{
    for (size_t i = 0, g = 0; i < count; i += NUMBER_GROUP, g++) {
        lanes suffix = batch->exponent_length.group[g];
        lanes negative = batch->first_byte.group[g] == '-';
        lanes has_sign = negative | (batch->first_byte.group[g] == '+');
        __m256i end = load(ends + i), size = _mm256_sub_epi32(end, load(starts + i));
        lanes length = (lanes)_mm256_min_epu32(size, _mm256_set1_epi32(2 * WINDOW)) + has_sign;
        lanes has_mark = length > batch->after_mark.group[g];
        lanes digits = length - suffix + has_mark;
        lanes unfit = (length > WINDOW) | (1 > digits);

        batch->after_mark.group[g] -= suffix;
        batch->exponent.group[g] -= batch->after_mark.group[g] & has_mark;
        batch->digits_end.group[g] = (lanes)_mm256_sub_epi32(end, (__m256i)suffix);
        batch->digit_count.group[g] = digits & ~unfit;
        batch->negative.group[g] = negative;
        batch->left |= (uint64_t)_mm256_movemask_ps((__m256)unfit) << i;
    }
}

PASS __m256i last_bytes_mask(int32_t count)
{
    static const _Alignas(64) int64_t edge[] = {0, 0, 0, 0, -1, -1, -1, -1};
    return load((const char *)edge + count);
}

/* A field's digits without the mark, right-aligned among zeros. */
PASS __m256i align_digits(const struct lanes *batch, const char *data, size_t i)
{
    const char *window = data + (uint32_t)batch->digits_end.field[i] - WINDOW;
    __m256i joined = _mm256_blendv_epi8(load(window - 1), load(window),
                                        last_bytes_mask(batch->after_mark.field[i]));
    return (joined ^ _mm256_set1_epi8('0')) & last_bytes_mask(batch->digit_count.field[i]);
}

/* Whether there is anything but zeros before the last 19 bytes, or anything but digits in them. */
PASS bool is_unfit(__m256i digits)
{
    __m256i highest = last_bytes_mask(19) & _mm256_set1_epi8(9);
    __m256i excess = _mm256_subs_epu8(digits, highest);
    return !_mm256_testz_si256(excess, excess);
}

/* The upper 16 digits of a and of b as integers, then their lower 16. */
PASS __m256i add_up_halves(__m256i a, __m256i b)
{
    __m256i tens = _mm256_set1_epi16(10 | 1 << 8), hundreds = _mm256_set1_epi32(100 | 1 << 16);
    __m256i fours = _mm256_packus_epi32(_mm256_madd_epi16(_mm256_maddubs_epi16(a, tens), hundreds),
                                        _mm256_madd_epi16(_mm256_maddubs_epi16(b, tens), hundreds));
    __m256i eights = _mm256_madd_epi16(fours, _mm256_set1_epi32(10000 | 1 << 16));
    return _mm256_mul_epu32(eights, _mm256_set1_epi64x(100000000)) + _mm256_srli_epi64(eights, 32);
}

PASS void read_significands(struct lanes *batch, const char *data, size_t count)
{
    for (size_t i = 0; i < count; i += 4) {
        __m256i a = align_digits(batch, data, i), b = align_digits(batch, data, i + 1);
        __m256i c = align_digits(batch, data, i + 2), d = align_digits(batch, data, i + 3);
        if (UNLIKELY(is_unfit(_mm256_max_epu8(_mm256_max_epu8(a, b), _mm256_max_epu8(c, d)))))
            batch->left |=
                (uint64_t)(is_unfit(a) | is_unfit(b) << 1 | is_unfit(c) << 2 | is_unfit(d) << 3)
                << i;
        __m256i ab = add_up_halves(a, b), cd = add_up_halves(c, d);
        __m256i upper = _mm256_permute2x128_si256(ab, cd, 0x20);
        __m256i lower = _mm256_permute2x128_si256(ab, cd, 0x31);

        /* 10^16 is applied as 5^8 * 5^8 * 2^16, since factors must fit in 32 bits. */
        __m256i fives = _mm256_set1_epi64x(390625);
        upper = _mm256_slli_epi64(_mm256_mul_epu32(_mm256_mul_epu32(upper, fives), fives), 16);
        _mm256_storeu_si256((__m256i *)&batch->significands[i], _mm256_add_epi64(upper, lower));
    }
}

/* Four numbers, each the sum of a double and a far smaller one. */
struct sums {
    __m256d head, tail;
};

/* Exact. Each half of an integer is read as the low bits of a large double. */
PASS struct sums sums_of_integers(__m256i integers)
{
    __m256d high_base = _mm256_set1_pd(0x1p84), low_base = _mm256_set1_pd(0x1p52);
    __m256d high = (__m256d)(_mm256_srli_epi64(integers, 32) | (__m256i)high_base) - high_base;
    __m256d low = (__m256d)_mm256_blend_epi32(integers, (__m256i)low_base, 0xaa) - low_base;
    __m256d head = high + low;
    return (struct sums){head, low - (head - high)};
}

PASS struct sums sums_of_powers(const struct power *powers, const int32_t *exponents)
{
    __m256d even = _mm256_loadu2_m128d(&powers[exponents[2]].head, &powers[exponents[0]].head);
    __m256d odd = _mm256_loadu2_m128d(&powers[exponents[3]].head, &powers[exponents[1]].head);
    return (struct sums){_mm256_unpacklo_pd(even, odd), _mm256_unpackhi_pd(even, odd)};
}

/* The twin of decimal_to_double for vectors, which have no wide integer product. This product is
 * right to 100 bits, and is accepted if bounds well outside that round alike. */
PASS void convert(struct lanes *batch, const struct power *powers, size_t count, double *numbers)
{
    __m256d margin = _mm256_set1_pd(0x1p-96), sign_bit = _mm256_set1_pd(-0.0);
    for (size_t i = 0; i < count; i += 4) {
        struct sums a = sums_of_integers(load(&batch->significands[i]));
        struct sums b = sums_of_powers(powers, &batch->exponent.field[i]);
        __m256d head = a.head * b.head, tail = _mm256_fmsub_pd(a.head, b.head, head);
        tail = _mm256_fmadd_pd(a.head, b.tail, _mm256_fmadd_pd(a.tail, b.head, tail));
        __m256d below = head + _mm256_fnmadd_pd(head, margin, tail);
        __m256d above = head + _mm256_fmadd_pd(head, margin, tail);
        batch->left |= (uint64_t)_mm256_movemask_pd((__m256d)(below < above)) << i;

        __m256i negative =
            _mm256_cvtepi32_epi64(_mm_loadu_si128((void *)&batch->negative.field[i]));
        _mm256_storeu_pd(numbers + i, (__m256d)((__m256i)above | (negative & (__m256i)sign_bit)));
    }
}

FMA_CODE uint64_t parse_common_numbers(const char *data, const uint32_t *starts,
                                       const uint32_t *ends, size_t count, char mark,
                                       double *numbers)
{
    const struct power *powers = powers_of_ten();
    struct lanes batch;
    batch.left = 0;
    find_landmarks(&batch, data, starts, ends, count, mark);
    find_exponents(&batch, count / NUMBER_GROUP);
    measure_parts(&batch, starts, ends, count);
    read_significands(&batch, data, count);
    convert(&batch, powers, count, numbers);
    return batch.left;
}
#endif
