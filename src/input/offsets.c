#include "input/offsets.h"

#include <pthread.h>

typedef uint16_t eight_places __attribute__((vector_size(16), aligned(2), may_alias));

/* For each byte, the places of its set bits. */
static uint16_t bit_places[256][8] __attribute__((aligned(16)));
static pthread_once_t bit_places_once = PTHREAD_ONCE_INIT;

static void fill_bit_places(void)
{
    for (unsigned byte = 0; byte < 256; byte++)
        for (unsigned bits = byte, count = 0; bits; bits &= bits - 1)
            bit_places[byte][count++] = (uint16_t)__builtin_ctz(bits);
}

/* A byte at a time. Short places make short stores, which seldom straddle a cache line. */
ALWAYS_INLINE void write_dense(const struct bitmap *bitmap, uint32_t base, uint32_t *offsets)
{
    uint16_t places[BITMAP_WORDS * STRIDE + 8], *next = places;
    const unsigned char *bytes = (const unsigned char *)bitmap->bits;
    const size_t words = bitmap->words;
    eight_places first = {0};
    for (size_t word = 0; word < words; word++) {
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; i++, first += 8) {
            size_t byte = *bytes++;
            *(eight_places *)next = *(const eight_places *)bit_places[byte] + first;
            next += __builtin_popcountll(byte);
        }
    }
    for (size_t i = 0; i < (size_t)(next - places); i++)
        offsets[i] = base + places[i];
}

/* A bit at a time, in groups of a fixed size. Volatile stops the compiler from gathering the
 * offsets into vectors, which is slower. */
ALWAYS_INLINE void write_sparse(const struct bitmap *bitmap, uint32_t base, uint32_t *offsets,
                                unsigned group)
{
    const size_t words = bitmap->words;
    for (size_t word = 0; word < words; word++, base += STRIDE) {
        uint64_t bits = bitmap->bits[word];
        uint32_t *next = offsets;
        offsets += __builtin_popcountll(bits);
        do {
#pragma GCC unroll 8
            for (unsigned i = 0; i < group; i++, bits &= bits - 1)
                *(volatile uint32_t *)next++ = base + (uint32_t)(bits ? __builtin_ctzll(bits) : 64);
        } while (UNLIKELY(bits));
    }
}

VECTORISED(write_by_density, (const struct bitmap *bitmap, uint32_t base, uint32_t *offsets),
           (bitmap, base, offsets))
{
    if (bitmap->count <= 3 * bitmap->words)
        write_sparse(bitmap, base, offsets, 4);
    else if (bitmap->count <= 6 * bitmap->words)
        write_sparse(bitmap, base, offsets, 8);
    else
        write_dense(bitmap, base, offsets);
}

void write_offsets(const struct bitmap *bitmap, uint32_t base, uint32_t *offsets)
{
    pthread_once(&bit_places_once, fill_bit_places);
    write_by_density(bitmap, base, offsets);
}

#ifdef WITH_AVX2
AVX512_CODE static inline void write_sixteen(uint32_t *offsets, __m128i places, __m512i base)
{
    _mm512_storeu_si512(offsets, _mm512_add_epi32(_mm512_cvtepu8_epi32(places), base));
}

AVX512_CODE void write_offsets_avx512(const struct bitmap *bitmap, uint32_t base, uint32_t *offsets)
{
    const size_t words = bitmap->words;
    const int usual = bitmap->count > 14 * words ? 0 : 16;
    const __m512i all_places = _mm512_set_epi64(
        0x3f3e3d3c3b3a3938, 0x3736353433323130, 0x2f2e2d2c2b2a2928, 0x2726252423222120,
        0x1f1e1d1c1b1a1918, 0x1716151413121110, 0x0f0e0d0c0b0a0908, 0x0706050403020100);
    __m512i bases = _mm512_set1_epi32((int)base);
    for (size_t word = 0; word < words; word++) {
        int count = __builtin_popcountll(bitmap->bits[word]);
        /* Merging, as some processors make the zeroing form wait for its last result. */
        __m512i places = _mm512_mask_compress_epi8(all_places, bitmap->bits[word], all_places);
        write_sixteen(offsets, _mm512_castsi512_si128(places), bases);
        if (count > usual) {
            write_sixteen(offsets + 16, _mm512_extracti32x4_epi32(places, 1), bases);
            if (count > 32) {
                write_sixteen(offsets + 32, _mm512_extracti32x4_epi32(places, 2), bases);
                write_sixteen(offsets + 48, _mm512_extracti32x4_epi32(places, 3), bases);
            }
        }
        offsets += count;
        bases = _mm512_add_epi32(bases, _mm512_set1_epi32(STRIDE));
    }
}
#endif
