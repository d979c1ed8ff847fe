/* Fuzzes the .cube and .3dl parsers: an input is either rejected or usable by the lut effect. */
#include <stdlib.h>

#include "nightglass.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ng_asset *cube = ng_asset_from_cube((const char *)data, size, nullptr);
    if (!cube)
        cube = ng_asset_from_3dl((const char *)data, size, nullptr);
    if (!cube)
        return 0;
    uint32_t in[] = {0x000000, 0xFFFFFF, 0xFF0080, 0x0180FE}, out[4];
    ng_pipeline *pipeline = ng_pipeline_create(nullptr, nullptr);
    if (!ng_pass_set(ng_pipeline_add(pipeline, "lut", nullptr), 0, (ng_value){.asset = cube},
                     nullptr) ||
        !ng_pipeline_run(pipeline, &(ng_frame){.color = {in, 4, 1, 4}}, &(ng_image){out, 4, 1, 4},
                         0, nullptr))
        abort();
    ng_pipeline_destroy(pipeline);
    ng_asset_release(cube);
    return 0;
}
