/* Reference-counted assets: the values of file parameters. */
#include "core/asset.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "simd/memory.h"

ng_asset *ng_asset_create(ng_error *error) {
    ng_asset *asset = ng_allocate_zeroed(sizeof *asset, error);
    if (asset)
        atomic_init(&asset->references, 1);
    return asset;
}

ng_asset *ng_asset_from_picture(const ng_image *picture, ng_error *error) {
    ng_asset *asset = ng_image_check(picture, error) ? ng_asset_create(error) : nullptr;
    if (!asset || !ng_image_create(&asset->image, picture->width, picture->height, error)) {
        free(asset);
        return nullptr;
    }
    for (int y = 0; y < picture->height; y++)
        memcpy(ng_image_row(&asset->image, y), ng_image_row(picture, y),
               picture->width * sizeof(uint32_t));
    asset->bytes = asset->image.stride * picture->height * sizeof(uint32_t);
    return asset;
}

bool ng_asset_allocate_table(ng_asset *asset, ng_cube_table *table, int count, ng_error *error) {
    table->points = ng_allocate_zeroed(sizeof(float[3]) * count, error);
    asset->bytes += sizeof(float[3]) * count;
    return table->points != nullptr;
}

size_t ng_asset_bytes(const ng_asset *asset) {
    return asset->bytes;
}

ng_asset *ng_asset_retain(ng_asset *asset) {
    if (asset)
        atomic_fetch_add(&asset->references, 1);
    return asset;
}

void ng_asset_release(ng_asset *asset) {
    if (!asset || atomic_fetch_sub(&asset->references, 1) > 1)
        return;
    ng_image_destroy(&asset->image);
    free(asset->shaper.points);
    free(asset->cube.points);
    free(asset);
}
