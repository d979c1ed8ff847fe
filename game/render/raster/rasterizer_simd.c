/* Rasterizer: edge functions and the depth test at 4x MSAA, giving per-pixel coverage. */
#include "render/raster/tile_lanes.h"

/* A rotated grid, so that near-horizontal and near-vertical edges get four coverage levels. */
constexpr float SUBSAMPLE_X[SUBSAMPLES] = {0.375F, 0.875F, 0.125F, 0.625F};
constexpr float SUBSAMPLE_Y[SUBSAMPLES] = {0.125F, 0.375F, 0.625F, 0.875F};

/* One tile's depth and ID buffers. A vector pair holds the left and right halves of its rows. */
typedef struct {
    vf inverse_depth[TILE_VECTORS][SUBSAMPLES][2];
    vs quad_id[TILE_VECTORS][SUBSAMPLES];
} Subsamples;

/* Edge functions are 16-bit fixed point, with EDGE_ONE per pixel. */
constexpr int EDGE_ONE = 1024;

/* Rasterizes `quad` into vectors [begin, end). `edge_count` is 0 if it covers the tile. */
INLINE void rasterize_quad(Subsamples *samples, const ScreenQuad *quad, int16_t quad_id, int x,
                           int y, int begin, int end, int edge_count) {
    vs column = get_lane_columns(), row = get_lane_rows(begin);
    vs edges[4], edge_step[4], edge_offset[4][SUBSAMPLES];
#pragma GCC unroll 4
    for (int i = 0; i < edge_count; i++) {
        PlaneEquation edge = quad->edges[i];
        vs step_x = vs_splat((int16_t)(edge.dadx * EDGE_ONE));
        vs step_y = vs_splat((int16_t)(edge.dady * EDGE_ONE));
        float start =
            clampf(plane_evaluate(edge, (float)x, (float)y), -2 * TILE_SIZE, 2 * TILE_SIZE);
        edges[i] = (int16_t)(start * EDGE_ONE) + step_x * column + step_y * row;
        edge_step[i] = step_y * VECTOR_ROWS;
#pragma GCC unroll 4
        for (int s = 0; s < SUBSAMPLES; s++)
            edge_offset[i][s] = vs_scale(step_x, vs_splat((int16_t)(SUBSAMPLE_X[s] * 32768))) +
                                vs_scale(step_y, vs_splat((int16_t)(SUBSAMPLE_Y[s] * 32768)));
    }
    PlaneEquation plane = quad->inverse_depth;
    for (int v = begin; v < end; v++) {
        vf left = vf_plane_evaluate(plane, vf_from((vi_iota() & 3) + x),
                                    vf_from((vi_iota() >> 2) + (y + v * VECTOR_ROWS)));
        vf right = left + 4 * plane.dadx;
#pragma GCC unroll 4
        for (int s = 0; s < SUBSAMPLES; s++) {
            vs outside = {};
#pragma GCC unroll 4
            for (int i = 0; i < edge_count; i++)
                outside |= edges[i] + edge_offset[i][s];
            vus rejected = (vus)(outside >> 15);
            float offset = plane.dadx * SUBSAMPLE_X[s] + plane.dady * SUBSAMPLE_Y[s];
            vf *stored = samples->inverse_depth[v][s];
            vf new_left = (vf)((vi)(left + offset) & ~(vi)vus_zip_low(rejected, rejected));
            vf new_right = (vf)((vi)(right + offset) & ~(vi)vus_zip_high(rejected, rejected));
            vs passed = vs_pack(new_left > stored[0], new_right > stored[1]);
            stored[0] = vf_max(new_left, stored[0]);
            stored[1] = vf_max(new_right, stored[1]);
            /* IDs are rasterized in ascending order, so the last to pass is the largest. */
            samples->quad_id[v][s] = vs_max(samples->quad_id[v][s], passed & quad_id);
        }
#pragma GCC unroll 4
        for (int i = 0; i < edge_count; i++)
            edges[i] += edge_step[i];
    }
}

/* Bit v of `covered_vectors` is set if the fragment has a subsample in vector v of the tile. */
static void append_fragment(BinContext *bin, BinnedQuad *binned, int tile, unsigned covered_vectors,
                            bool is_full) {
    if (binned->visible_index < 0) {
        binned->visible_index = bin->visible_count++;
        bin->visible_quads[binned->visible_index].binned = binned;
        bin->visible_quads[binned->visible_index].tiles = 0;
    }
    bin->visible_quads[binned->visible_index].tiles |= UINT64_C(1) << tile;
    TileFragment *fragment = &bin->fragments[bin->fragment_count++];
    fragment->visible_index = binned->visible_index;
    fragment->tile = tile;
    fragment->is_full = is_full;
    fragment->first_vector = __builtin_ctz(covered_vectors);
    fragment->end_vector = 32 - __builtin_clz(covered_vectors);
}

/* Returns a bit for each vector in which `quad_id` has a subsample. The quad's bounds do not limit
 * these: edges overlap, and ID 0 also has the subsamples that no quad covers. */
static unsigned count_coverage(const Subsamples *samples, int16_t quad_id,
                               int16_t coverage[TILE_PIXELS]) {
    unsigned covered_vectors = 0;
    EACH_VECTOR(v) {
        const vs *ids = samples->quad_id[v];
        vs count =
            -(ids[0] == quad_id) - (ids[1] == quad_id) - (ids[2] == quad_id) - (ids[3] == quad_id);
        vs_store(coverage + v * VECTOR_ROWS * TILE_SIZE, count);
        covered_vectors |= (unsigned)vi_any((vi)count > 0) << v;
    }
    return covered_vectors;
}

void bin_rasterize_tile(BinContext *bin, int tile, BinnedQuad *sole_quad) {
    if (sole_quad) {
        append_fragment(bin, sole_quad, tile, (1U << TILE_VECTORS) - 1, true);
        return;
    }
    int x = bin->x + tile % BIN_SIDE * TILE_SIZE, y = bin->y + tile / BIN_SIDE * TILE_SIZE;
    int count = 0;
    for (int i = 0; i < bin->binned_count; i++) {
        bin->tile_quads[count] = (uint16_t)i;
        count += (int)(bin->binned_quads[i].tiles >> tile & 1);
    }
    Subsamples samples;
    for (int v = 0; v < TILE_VECTORS; v++)
#pragma GCC unroll 4
        for (int s = 0; s < SUBSAMPLES; s++) {
            samples.inverse_depth[v][s][0] = samples.inverse_depth[v][s][1] = vf_splat(0);
            samples.quad_id[v][s] = vs_splat(0);
        }
    for (int i = 0; i < count; i++) {
        const BinnedQuad *binned = &bin->binned_quads[bin->tile_quads[i]];
        /* Rows are skipped four at a time, which is the same on every instruction set. */
        int begin = binned->bounds.top - y >= TILE_SIZE / 2 ? TILE_VECTORS / 2 : 0;
        int end = binned->bounds.bottom - y < TILE_SIZE / 2 ? TILE_VECTORS / 2 : TILE_VECTORS;
        if (binned->full_tiles >> tile & 1)
            rasterize_quad(&samples, binned->quad, (int16_t)i, x, y, 0, TILE_VECTORS, 0);
        else
            rasterize_quad(&samples, binned->quad, (int16_t)i, x, y, begin, end, 4);
    }
    int first = bin->fragment_count;
    for (int i = 0; i < count && bin->fragment_count < first + TILE_PIXELS * SUBSAMPLES; i++) {
        unsigned covered_vectors =
            count_coverage(&samples, (int16_t)i, bin->fragments[bin->fragment_count].coverage);
        if (covered_vectors)
            append_fragment(bin, &bin->binned_quads[bin->tile_quads[i]], tile, covered_vectors,
                            false);
    }
    bin->fragments[first].is_full = bin->fragment_count == first + 1;
}
