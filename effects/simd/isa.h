/* Instruction set dispatch: per-ISA symbol names, variant selection and row padding. */
#pragma once

#include "nightglass.h"

#define NG_QUOTE_(text) #text
#define NG_QUOTE(text) NG_QUOTE_(text)

/* Gives each ISA variant of a function or constant its own symbol. It follows the declaration:
 * `void blur(int radius) NG_PER_ISA(blur);` */
#define NG_PER_ISA(name) __asm__(#name "_" NG_QUOTE(NG_ISA))

/* For code that is compiled once: NG_DECLARE_ISA_VARIANTS declares every variant of `name`, and
 * NG_SELECT_ISA_VARIANT points to the one for `simd`, which must be resolved and supported. */
#if defined(__x86_64__)
#define NG_DECLARE_ISA_VARIANTS(type, name) extern type name##_baseline, name##_avx2, name##_avx512
#define NG_SELECT_ISA_VARIANT(name, simd)                                                          \
    ((simd) == NG_SIMD_AVX512 ? &name##_avx512                                                     \
     : (simd) == NG_SIMD_AVX2 ? &name##_avx2                                                       \
                              : &name##_baseline)
#elif defined(__aarch64__)
#define NG_DECLARE_ISA_VARIANTS(type, name) extern type name##_baseline, name##_neon
#define NG_SELECT_ISA_VARIANT(name, simd) ((simd) == NG_SIMD_NEON ? &name##_neon : &name##_baseline)
#else
#define NG_DECLARE_ISA_VARIANTS(type, name) extern type name##_baseline
#define NG_SELECT_ISA_VARIANT(name, simd) (&name##_baseline)
#endif

/* Rows are padded to the widest vector, so that no kernel needs a scalar tail. */
constexpr int NG_MAX_LANES = 16;
constexpr int NG_ALIGNMENT = 64;

static inline int ng_pad_width(int width) {
    return (width + NG_MAX_LANES - 1) / NG_MAX_LANES * NG_MAX_LANES;
}
