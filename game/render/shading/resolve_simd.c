/* Multisample resolve: blends each tile's fragments by coverage, tone maps, dithers and stores. */
#include "render/shading/tile_shader.h"

/* A quadratic shoulder that reaches white at an input of twice white. */
INLINE vs apply_tone_curve(vs color) {
    color = vs_min(color, vs_splat(8191));
    return color - vs_scale(color, color + color);
}

/* Stores a vector's pixel rows. `low` and `high` hold bytes 0-1 and 2-3 of each pixel. */
INLINE void store_rows(uint32_t *destination, ptrdiff_t stride, int rows, vb low, vb high) {
    vq left = (vq)vus_zip_low((vus)low, (vus)high), right = (vq)vus_zip_high((vus)low, (vus)high);
    typedef uint64_t Row __attribute__((vector_size(TILE_SIZE * sizeof *destination)));
    const Row pixels[VECTOR_ROWS] = {
#if LANES == 16
        __builtin_shufflevector(left, right, 0, 1, 8, 9),
        __builtin_shufflevector(left, right, 2, 3, 10, 11),
        __builtin_shufflevector(left, right, 4, 5, 12, 13),
        __builtin_shufflevector(left, right, 6, 7, 14, 15),
#elif LANES == 8
        __builtin_shufflevector(left, right, 0, 1, 4, 5),
        __builtin_shufflevector(left, right, 2, 3, 6, 7),
#else
        __builtin_shufflevector(left, right, 0, 1, 2, 3),
#endif
    };
#pragma GCC unroll 4
    for (int row = 0; row < VECTOR_ROWS; row++) {
        if (row >= rows)
            break;
        /* Prefetches a later tile's cache line. */
        __builtin_prefetch(destination + row * stride + 4 * TILE_SIZE, 1);
        memcpy(destination + row * stride, &pixels[row], sizeof(Row));
    }
}

INLINE vb pack_byte_pairs(vs low, vs high) {
    return (vb)(vs_min(low >> 4, vs_splat(255)) | vs_min(high >> 4, vs_splat(255)) << 8);
}

INLINE void store_tile(const TileShader *shader, const TileOutput *out, bool is_full) {
    const ng_frame frame = shader->view->frame;
    uint32_t *colors = ng_image_row(&frame.color, shader->y) + shader->x;
    uint32_t *planes = ng_image_row(&frame.planes, shader->y) + shader->x;
    int rows = frame.color.height - shader->y;
    for (int v = 0; v < TILE_VECTORS && rows > 0; v++) {
        vs dither = vs_load(shader->view->dither + v * VECTOR_ROWS * TILE_SIZE), color[3];
        EACH_COLOR(c)
        color[c] = (is_full ? apply_tone_curve(out->color[c][v]) : out->color[c][v] >> 2) + dither;
        int shift = is_full ? 0 : 2;
        store_rows(colors, frame.color.stride, rows, pack_byte_pairs(color[2], color[1]),
                   pack_byte_pairs(color[0], vs_splat(Q15_ONE)));
        store_rows(planes, frame.planes.stride, rows,
                   pack_byte_pairs(out->glow[v] >> shift, out->heat[v] >> shift),
                   (vb)((vus)out->depth[v] << 1));
        rows -= VECTOR_ROWS;
        colors += VECTOR_ROWS * frame.color.stride;
        planes += VECTOR_ROWS * frame.planes.stride;
    }
}

/* Sums weighted by coverage. A pixel's depth is the minimum over its fragments. */
INLINE void accumulate_fragment(TileOutput *sum, const TileOutput *output,
                                const TileFragment *fragment, bool first) {
    EACH_VECTOR(v) {
        const vs zero = {};
        vs coverage = vs_load(fragment->coverage + v * VECTOR_ROWS * TILE_SIZE);
        EACH_COLOR(c)
        sum->color[c][v] =
            (first ? zero : sum->color[c][v]) + apply_tone_curve(output->color[c][v]) * coverage;
        sum->heat[v] = (first ? zero : sum->heat[v]) + output->heat[v] * coverage;
        sum->glow[v] = (first ? zero : sum->glow[v]) + output->glow[v] * coverage;
        vs depth = output->depth[v] | (vs)((vus)(coverage == 0) >> 1);
        sum->depth[v] = first ? depth : vs_min(sum->depth[v], depth);
    }
}

static void shade_fragment(TileShader *shader, const BinContext *bin,
                           const TileFragment *fragment) {
    const uint16_t *corners = shader->samples->indices[fragment->visible_index] + fragment->tile +
                              fragment->tile / BIN_SIDE;
    shader->upper = corners[0];
    shader->lower = corners[GRID_SIDE];
    tile_shader_run(shader, bin->visible_quads[fragment->visible_index].binned->quad, fragment);
}

void bin_shade_tiles(const BinContext *bin, const LightSamples *samples, const RenderView *view) {
    TileShader shader = {.view = view, .samples = samples};
    const TileFragment *fragment = bin->fragments, *end = fragment + bin->fragment_count;
    while (fragment < end) {
        const TileFragment *first = fragment++;
        shader.x = bin->x + first->tile % BIN_SIDE * TILE_SIZE;
        shader.y = bin->y + first->tile / BIN_SIDE * TILE_SIZE;
        shade_fragment(&shader, bin, first);
        if (first->is_full) {
            store_tile(&shader, &shader.out, true);
            continue;
        }
        TileOutput sum;
        accumulate_fragment(&sum, &shader.out, first, true);
        for (; fragment < end && fragment->tile == first->tile; fragment++) {
            shade_fragment(&shader, bin, fragment);
            accumulate_fragment(&sum, &shader.out, fragment, false);
        }
        store_tile(&shader, &sum, false);
    }
}
