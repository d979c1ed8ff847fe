/* Replaces the compiler's header in `make check-avx512`, to emulate AVX-512 with SIMDe. */
#include_next <immintrin.h>

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

/* SIMDe 0.7.4 defines this alias with the wrong number of arguments. */
#undef _mm512_madd_epi16
#define _mm512_madd_epi16 simde_mm512_madd_epi16

/* SIMDe lacks these lane-wise operations. */
#define _mm512_cvtepu8_epi16(bytes) BY_LANE(vs, ((__v32qu)(bytes))[i])
#define _mm512_cvtepu8_epi32(bytes) BY_LANE(vi, ((__v16qu)(bytes))[i])
#define _mm512_cvtps_epi32(x) BY_LANE(vi, _mm_cvtss_si32(_mm_set_ss((x)[i])))
#define _mm512_cvttps_epi32(x) BY_LANE(vi, _mm_cvttss_si32(_mm_set_ss((x)[i])))
#define _mm512_mulhi_epu16(a, b) BY_LANE(vus, (uint32_t)((vus)(a))[i] * ((vus)(b))[i] >> 16)

/* SIMDe's version does not round toward zero. */
#undef _mm512_roundscale_ps
#define _mm512_roundscale_ps(x, mode) BY_LANE(vf, _mm_round_ps(_mm_set_ss((x)[i]), mode)[0])
