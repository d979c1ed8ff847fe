/* Widening loads and gathers. Indices are read from memory, because scalar loads are faster than
 * both hardware gathers and extracting each lane to a register. */
#pragma once

#include "simd/shuffle.h"

/* A compiler barrier that forces the indices just stored to be reloaded. */
#define RELOAD_FROM_MEMORY(pointer) __asm__ volatile("" : : "r"(pointer) : "memory")

INLINE uint32_t load32(const void *from) {
    uint32_t value;
    memcpy(&value, from, sizeof value);
    return value;
}

INLINE uint64_t load64(const void *from) {
    uint64_t value;
    memcpy(&value, from, sizeof value);
    return value;
}

/* Zero-extends 2 * LANES bytes to 16 bits each. */
INLINE vs vs_load_bytes(const uint8_t *from) {
    NATIVE(vs,
           BY_WIDTH(vb_zip_low((vb)_mm_loadl_epi64((const void *)from), (vb){}),
                    _mm256_cvtepu8_epi16(_mm_loadu_si128((const void *)from)),
                    _mm512_cvtepu8_epi16(_mm256_loadu_si256((const void *)from))),
           vmovl_u8(vld1_u8(from)), from[i]);
}

#define FOUR_BYTES_WIDENED(from)                                                                   \
    vus_zip_low((vus)vb_zip_low((vb)(vu){load32(from)}, (vb){}), (vus){})

/* Zero-extends LANES bytes to 32 bits each. */
INLINE vi vi_load_bytes(const uint8_t *from) {
    NATIVE(vi,
           BY_WIDTH(FOUR_BYTES_WIDENED(from),
                    _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)from)),
                    _mm512_cvtepu8_epi32(_mm_loadu_si128((const void *)from))),
           FOUR_BYTES_WIDENED(from), from[i]);
}

/* Stores the low byte of each lane. */
INLINE void vi_store_bytes(uint8_t *to, vi lanes) {
    typedef uint8_t narrow __attribute__((vector_size(LANES)));
    narrow bytes = __builtin_convertvector(lanes, narrow);
    memcpy(to, &bytes, sizeof bytes);
}

#if LANES > 4
/* A broadcast is only a load and a blend runs on any port, whereas an insert needs a shuffle. */
#define BLEND_IN(into, bits, from, lanes) _mm256_blend_epi32(into, BROADCAST_##bits(from), lanes)
#define BROADCAST_32(from) _mm256_set1_epi32((int)load32(from))
#define BROADCAST_64(from) _mm256_set1_epi64x((long long)load64(from))
#define JOIN_HALVES(low, high) _mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1)

INLINE __m256i gather_eight(const char *base, ptrdiff_t size, const int32_t *index) {
    __m256i lanes = BROADCAST_32(base + size * index[0]);
    lanes = BLEND_IN(lanes, 32, base + size * index[1], 0x02);
    lanes = BLEND_IN(lanes, 32, base + size * index[2], 0x04);
    lanes = BLEND_IN(lanes, 32, base + size * index[3], 0x08);
    lanes = BLEND_IN(lanes, 32, base + size * index[4], 0x10);
    lanes = BLEND_IN(lanes, 32, base + size * index[5], 0x20);
    lanes = BLEND_IN(lanes, 32, base + size * index[6], 0x40);
    return BLEND_IN(lanes, 32, base + size * index[7], 0x80);
}

INLINE __m256i gather_four_pairs(const uint32_t *base, const int32_t *index) {
    __m256i pairs = BROADCAST_64(base + index[0]);
    pairs = BLEND_IN(pairs, 64, base + index[1], 0x0C);
    pairs = BLEND_IN(pairs, 64, base + index[4], 0x30);
    return BLEND_IN(pairs, 64, base + index[5], 0xC0);
}

INLINE __m256i gather_two_blocks(const char *base, ptrdiff_t size, const int32_t *index) {
    return _mm256_loadu2_m128i((const void *)(base + size * index[1]),
                               (const void *)(base + size * index[0]));
}
#endif

/* Lane i is the 32 bits at element index[i] of an array with elements of `size` bytes. */
INLINE vu vu_gather(const void *array, ptrdiff_t size, const int32_t *index) {
    const char *base = array;
#if LANES == 16
    return (vu)JOIN_HALVES(gather_eight(base, size, index), gather_eight(base, size, index + 8));
#elif LANES == 8
    return (vu)gather_eight(base, size, index);
#else
    return (vu){load32(base + size * index[0]), load32(base + size * index[1]),
                load32(base + size * index[2]), load32(base + size * index[3])};
#endif
}

/* Loads the 64 bits at base + index[i] for the first two lanes of each 128-bit block, which is the
 * order of vu_zip_low. Passing `index + 2` loads the other two, in the order of vu_zip_high. */
INLINE vu vu_gather_pairs(const uint32_t *base, const int32_t *index) {
#if LANES == 16
    return (vu)JOIN_HALVES(gather_four_pairs(base, index), gather_four_pairs(base, index + 8));
#elif LANES == 8
    return (vu)gather_four_pairs(base, index);
#else
    return (vu)(vq){load64(base + index[0]), load64(base + index[1])};
#endif
}

/* 128-bit block k is the 16 bytes at element index[k]. */
INLINE vb vb_gather_blocks(const void *array, ptrdiff_t size, const int32_t *index) {
    const char *base = array;
#if LANES == 16
    return (vb)JOIN_HALVES(gather_two_blocks(base, size, index),
                           gather_two_blocks(base, size, index + 2));
#elif LANES == 8
    return (vb)gather_two_blocks(base, size, index);
#else
    return vb_load(base + size * index[0]);
#endif
}

/* table[index] in each lane, for indices that are still in a register. */
INLINE vu vu_lookup(const uint32_t *table, vi index) {
    int32_t stored[LANES];
    vi_store(stored, index);
    RELOAD_FROM_MEMORY(stored);
    return vu_gather(table, sizeof *table, stored);
}

/* Loads pixels x to x + LANES - 1 of `row`, with clamp-to-edge addressing. */
INLINE vu vu_load_clamped(const uint32_t *row, int x, int width) {
    if (__builtin_expect(x >= 0 && x + LANES <= width, 1))
        return vu_load(row + x);
    return BY_LANE(vu, row[ng_clamp(x + i, 0, width - 1)]);
}
