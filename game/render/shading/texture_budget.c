/* Lowers texture resolutions to fit a memory budget. */
#include "render/shading/texture_budget.h"

#include "simd/scalar_math.h"

/* texture_create needs two texels a side. */
static TextureSize halve_size(TextureSize size) {
    return (TextureSize){ng_max(size.width / 2, 2), ng_max(size.height / 2, 2)};
}

void texture_budget_fit(TextureSize *sizes, int count, size_t max_bytes) {
    size_t total_bytes = 0;
    for (int i = 0; i < count; i++)
        total_bytes += texture_get_byte_count(sizes[i]);
    for (int texel_count = TEXTURE_MAX_SIDE * TEXTURE_MAX_SIDE; texel_count > 0; texel_count /= 2)
        for (int i = count - 1; i >= 0 && total_bytes > max_bytes; i--) {
            if (sizes[i].width * sizes[i].height < texel_count)
                continue;
            total_bytes -= texture_get_byte_count(sizes[i]);
            sizes[i] = halve_size(sizes[i]);
            total_bytes += texture_get_byte_count(sizes[i]);
        }
}
