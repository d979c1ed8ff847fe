/* Renders one bin: binning, rasterization, lighting and shading, in batches of fragments. */
#include "render/shading/bin_renderer.h"
#include "render/shading/tile_shader.h"

static void flush_batch(BinContext *bin, LightSamples *samples, const RenderView *view) {
    light_samples_generate(samples, bin, view);
    light_samples_add_volumetrics(samples, bin, view);
    light_samples_add_direct(samples, view);
    bin_shade_tiles(bin, samples, view);
    for (int i = 0; i < bin->visible_count; i++)
        bin->visible_quads[i].binned->visible_index = -1;
    bin->visible_count = bin->fragment_count = 0;
}

static void render_bin(BinScratch *scratch, const RenderView *view, int x, int y) {
    BinContext *bin = &scratch->bin;
    bin->x = x;
    bin->y = y;
    uint64_t shared = bin_assign_quads(bin), pending = 0;
    BinnedQuad *sole_quads[BIN_TILES] = {};
    for (int i = 0; i < bin->binned_count; i++) {
        pending |= bin->binned_quads[i].tiles;
        for (uint64_t tiles = bin->binned_quads[i].tiles & ~shared; tiles; tiles &= tiles - 1)
            sole_quads[__builtin_ctzll(tiles)] = &bin->binned_quads[i];
    }
    for (; pending; pending &= pending - 1) {
        int tile = __builtin_ctzll(pending);
        bin_rasterize_tile(bin, tile, sole_quads[tile]);
        if (bin->fragment_count >= BATCH_FRAGMENTS)
            flush_batch(bin, &scratch->samples, view);
    }
    if (bin->fragment_count > 0)
        flush_batch(bin, &scratch->samples, view);
}

const SceneKernels scene_kernels = {render_bin, reflection_filter_columns};
