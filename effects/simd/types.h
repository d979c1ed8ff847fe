/* SIMD vector types of one register each. A vector holds LANES pixels or floats. */
#pragma once

#include <math.h>
#include <string.h>

#include "simd/isa.h"

#if defined(NG_ISA_avx512)
#define LANES 16
#elif defined(NG_ISA_avx2)
#define LANES 8
#else
#define LANES 4
#endif

typedef float vf __attribute__((vector_size(4 * LANES)));
typedef int32_t vi __attribute__((vector_size(4 * LANES)));
typedef uint32_t vu __attribute__((vector_size(4 * LANES)));
typedef int16_t vs __attribute__((vector_size(4 * LANES)));
typedef uint16_t vus __attribute__((vector_size(4 * LANES)));
typedef uint8_t vb __attribute__((vector_size(4 * LANES)));
typedef uint64_t vq __attribute__((vector_size(4 * LANES)));

#define INLINE static inline __attribute__((always_inline))

/* TYPE_load, TYPE_store (neither needs alignment) and TYPE_splat. */
#define DEFINE_ACCESS(type, element)                                                               \
    INLINE type type##_load(const void *from) {                                                    \
        type value;                                                                                \
        memcpy(&value, from, sizeof value);                                                        \
        return value;                                                                              \
    }                                                                                              \
    INLINE void type##_store(void *to, type value) {                                               \
        memcpy(to, &value, sizeof value);                                                          \
    }                                                                                              \
    INLINE type type##_splat(element value) {                                                      \
        return value - (type){};                                                                   \
    }
DEFINE_ACCESS(vf, float)
DEFINE_ACCESS(vi, int32_t)
DEFINE_ACCESS(vu, uint32_t)
DEFINE_ACCESS(vs, int16_t)
DEFINE_ACCESS(vus, uint16_t)
DEFINE_ACCESS(vb, uint8_t)
DEFINE_ACCESS(vq, uint64_t)

/* 0, 1, 2, ... */
INLINE vi vi_iota(void) {
    static const int32_t lanes[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return vi_load(lanes);
}

/* Repeats four lanes in every 128-bit block. */
INLINE vu vu_blocks(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    const uint32_t lanes[] = {a, b, c, d, a, b, c, d, a, b, c, d, a, b, c, d};
    return vu_load(lanes);
}

/* Repeats two 16-bit values in every 32-bit lane. */
INLINE vs vs_pairs(int low, int high) {
    return (vs)vu_splat((uint16_t)low | (uint32_t)high << 16);
}
