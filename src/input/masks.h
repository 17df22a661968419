/* The scanner's vector primitives, on 64 bytes at a time with one bit for each.
 *
 * match:       the bytes equal to one value.
 * running_xor: each bit becomes the parity of the bits up to it. */
#ifndef MLEVAL_INPUT_MASKS_H
#define MLEVAL_INPUT_MASKS_H

#include "base/cpu.h"

#include <stdint.h>
#include <string.h>

enum { STRIDE = 64 };

#ifdef WITH_AVX2
#include <immintrin.h>

AVX2_CODE static inline uint64_t match_avx2(const char *bytes, char value)
{
    __m256i wanted = _mm256_set1_epi8(value);
    __m256i low = _mm256_loadu_si256((const __m256i *)bytes);
    __m256i high = _mm256_loadu_si256((const __m256i *)(bytes + 32));
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(low, wanted)) |
           (uint64_t)(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(high, wanted)) << 32;
}

#define AVX512_CODE                                                                                \
    __attribute__((target("avx2,bmi,bmi2,lzcnt,popcnt,pclmul,avx512f,avx512bw,avx512vbmi2")))

static inline bool cpu_has_avx512(void)
{
    return cpu_has_avx2() && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512vbmi2");
}

AVX512_CODE static inline uint64_t match_avx512(const char *bytes, char value)
{
    return _mm512_cmpeq_epi8_mask(_mm512_loadu_si512(bytes), _mm512_set1_epi8(value));
}

AVX2_CODE static inline uint64_t running_xor_avx2(uint64_t bits)
{
    __m128i product = _mm_clmulepi64_si128(_mm_cvtsi64_si128((int64_t)bits), _mm_set1_epi8(-1), 0);
    return (uint64_t)_mm_cvtsi128_si64(product);
}
#endif

#ifdef WITH_NEON
#include <arm_neon.h>

static inline uint64_t match_baseline(const char *bytes, char value)
{
    const uint8x16_t places = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    uint8x16_t wanted = vdupq_n_u8((uint8_t)value), bits[4];
    for (size_t i = 0; i < 4; i++)
        bits[i] = vandq_u8(vceqq_u8(vld1q_u8((const uint8_t *)bytes + 16 * i), wanted), places);
    uint8x16_t sums = vpaddq_u8(vpaddq_u8(bits[0], bits[1]), vpaddq_u8(bits[2], bits[3]));
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
}
#else
static inline uint64_t match_baseline(const char *bytes, char value)
{
    const uint64_t ones = UINT64_C(0x0101010101010101), low_bits = 0x7f * ones;
    uint64_t mask = 0;
    for (size_t i = 0; i < 64; i += 8) {
        uint64_t word;
        memcpy(&word, bytes + i, sizeof word);
        word ^= (unsigned char)value * ones;
        uint64_t zero_bytes = ~(((word & low_bits) + low_bits) | word | low_bits);
        mask |= ((zero_bytes >> 7) * UINT64_C(0x0102040810204080)) >> 56 << i;
    }
    return mask;
}
#endif

static inline uint64_t running_xor_baseline(uint64_t bits)
{
    for (unsigned shift = 1; shift < 64; shift *= 2)
        bits ^= bits << shift;
    return bits;
}

#endif
