/* Run-time detection of the instruction sets that the CPU supports. */
#include "simd/isa.h"

const char *ng_simd_name(ng_simd simd) {
    static const char *const names[] = {"best", "baseline", "avx2", "avx512", "neon"};
    return (unsigned)simd < NG_SIMD_COUNT ? names[simd] : "unknown";
}

bool ng_simd_supported(ng_simd simd) {
#if defined(__x86_64__)
    if (simd == NG_SIMD_AVX2)
        return __builtin_cpu_supports("avx2");
    if (simd == NG_SIMD_AVX512)
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
#elif defined(__aarch64__)
    if (simd == NG_SIMD_NEON)
        return true;
#endif
    return simd == NG_SIMD_BEST || simd == NG_SIMD_BASELINE;
}

ng_simd ng_simd_resolve(ng_simd simd) {
    if (simd != NG_SIMD_BEST)
        return simd;
    int best = NG_SIMD_COUNT - 1;
    while (!ng_simd_supported((ng_simd)best))
        best--;
    return (ng_simd)best;
}
