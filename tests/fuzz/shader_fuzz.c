/* Differential fuzzer: optimized output on the best ISA must equal unoptimized baseline output. */
#include <stdlib.h>
#include <string.h>

#include "support/random_shader.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    RandomShaderFrame expected =
        random_shader_render(data, size, NG_AS_WRITTEN, (ng_options){.simd = NG_SIMD_BASELINE});
    RandomShaderFrame actual =
        random_shader_render(data, size, NG_OPTIMISED, (ng_options){.simd = NG_SIMD_BEST});
    if (memcmp(&expected, &actual, sizeof expected) != 0)
        abort();
    return 0;
}
