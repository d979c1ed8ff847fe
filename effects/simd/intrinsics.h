/* The intrinsics of each instruction set. NATIVE(type, x86, neon, formula) is a function body, in
 * which `formula` defines lane i of the result and is the portable fallback. */
#pragma once

#include "simd/types.h"

#if defined(__x86_64__)
#define NATIVE(type, x86, neon, formula) return (type)(x86)

#if LANES == 16
#include <immintrin.h>
#define X86(name) _mm512_##name
#define BY_WIDTH(sse2, avx2, avx512) avx512
typedef __m512i x86_int;
#elif LANES == 8
#include <immintrin.h>
#define X86(name) _mm256_##name
#define BY_WIDTH(sse2, avx2, avx512) avx2
typedef __m256i x86_int;
#else
#include <emmintrin.h>
#define X86(name) _mm_##name
#define BY_WIDTH(sse2, avx2, avx512) sse2
typedef __m128i x86_int;
#endif

#define X86_INT(name, a, b) X86(name)((x86_int)(a), (x86_int)(b))
#define SSE2_OR(sse2, wider) BY_WIDTH(sse2, wider, wider)

#elif defined(NG_ISA_neon)
#include <arm_neon.h>
#define NATIVE(type, x86, neon, formula) return (type)(neon)

#else
#define NATIVE(type, x86, neon, formula) return BY_LANE(type, formula)
#endif

#define BY_LANE(type, formula)                                                                     \
    __extension__({                                                                                \
        type result_ = {};                                                                         \
        for (int i = 0; i < (int)(sizeof result_ / sizeof result_[0]); i++)                        \
            result_[i] = (formula);                                                                \
        result_;                                                                                   \
    })
