/* Which vector code is built, and whether this processor can run it. */
#ifndef MLEVAL_BASE_CPU_H
#define MLEVAL_BASE_CPU_H

#include <stdbool.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__ || !defined(__SIZEOF_INT128__)
#error "mleval needs a 64-bit little-endian processor"
#endif

#if defined(__x86_64__) && !defined(PORTABLE_ONLY)
#define WITH_AVX2 1
#define AVX2_CODE __attribute__((target("avx2,bmi,bmi2,lzcnt,popcnt,pclmul")))

static inline bool cpu_has_avx2(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
           __builtin_cpu_supports("pclmul");
}
#elif defined(__aarch64__) && !defined(PORTABLE_ONLY)
#define WITH_NEON 1
#endif

/* Defines `static void name parameters` with the block that follows, compiled both for the
 * baseline and for AVX2. The same operations run in the same order, so the results are equal. */
#ifdef WITH_AVX2
#define VECTORISED(name, parameters, arguments)                                                    \
    ALWAYS_INLINE void name##_body parameters;                                                     \
    AVX2_CODE static void name##_avx2 parameters                                                   \
    {                                                                                              \
        name##_body arguments;                                                                     \
    }                                                                                              \
    static void name parameters                                                                    \
    {                                                                                              \
        if (cpu_has_avx2())                                                                        \
            name##_avx2 arguments;                                                                 \
        else                                                                                       \
            name##_body arguments;                                                                 \
    }                                                                                              \
    ALWAYS_INLINE void name##_body parameters
#else
#define VECTORISED(name, parameters, arguments) static void name parameters
#endif

#endif
