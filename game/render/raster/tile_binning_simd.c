/* Tile binning: assigns quads to the tiles of a bin, with hierarchical depth culling. */
#include "render/raster/tile_lanes.h"

static void list_row_quads(BinContext *bin) {
    const ScreenQuadList *list = bin->list;
    int count = 0, top = bin->y;
    for (int i = 0; i < list->count; i++) {
        bin->row_quads[count] = (uint32_t)i;
        count += (list->bounds[i].top < top + BIN_SIZE) & (list->bounds[i].bottom >= top);
    }
    bin->row_quad_count = count;
    bin->cached_row_y = top;
}

static uint64_t get_tile_mask(const BinContext *bin, PixelBounds bounds) {
    int left = ng_max(bounds.left - bin->x, 0) / TILE_SIZE;
    int right = ng_min(bounds.right - bin->x, BIN_SIZE - 1) / TILE_SIZE;
    int top = ng_max(bounds.top - bin->y, 0) / TILE_SIZE;
    int bottom = ng_min(bounds.bottom - bin->y, BIN_SIZE - 1) / TILE_SIZE;
    uint64_t columns = ((2U << right) - (1U << left)) * UINT64_C(0x0101010101010101);
    return columns & UINT64_MAX << top * BIN_SIDE & UINT64_MAX >> (7 - bottom) * BIN_SIDE;
}

/* Evaluates `plane` at the centers of LANES tiles, starting at tile `first`. */
INLINE vf evaluate_at_tiles(const BinContext *bin, PlaneEquation plane, int first) {
    vi tile = vi_iota() + first;
    vf x = vf_from((tile & (BIN_SIDE - 1)) * TILE_SIZE + (bin->x + TILE_SIZE / 2));
    vf y = vf_from((tile & -BIN_SIDE) + (bin->y + TILE_SIZE / 2));
    return vf_plane_evaluate(plane, x, y);
}

/* The largest difference between `plane` within a tile and at the tile's center. */
INLINE float get_tile_variation(PlaneEquation plane) {
    return (fabsf(plane.dadx) + fabsf(plane.dady)) * (TILE_SIZE / 2.0F);
}

#define EACH_TILE_VECTOR(first, tiles)                                                             \
    for (int(first) = __builtin_ctzll(tiles) & -LANES, last_ = 63 - __builtin_clzll(tiles);        \
         (first) <= last_; (first) += LANES)

/* Trivial reject and accept: narrows binned->tiles and sets binned->full_tiles. `occluder` is a
 * hierarchical depth buffer: per tile, the inverse depth below which everything is occluded. */
static void classify_tiles(const BinContext *bin, BinnedQuad *binned, float occluder[BIN_TILES]) {
    const ScreenQuad *quad = binned->quad;
    uint64_t overlapped = 0, full_tiles = 0;
    EACH_TILE_VECTOR(first, binned->tiles) {
        vf distance = evaluate_at_tiles(bin, quad->edges[0], first);
        for (int i = 1; i < 4; i++)
            distance = vf_min(distance, evaluate_at_tiles(bin, quad->edges[i], first));
        vi is_in_mask =
            (vi_splat((int32_t)(uint32_t)(binned->tiles >> first)) >> vi_iota() & 1) > 0;
        vi is_covered = (distance >= TILE_SIZE / 2.0F) & is_in_mask;
        overlapped |= (uint64_t)vi_movemask(distance > -TILE_SIZE / 2.0F) << first;
        full_tiles |= (uint64_t)vi_movemask(is_covered) << first;
        vf farthest = evaluate_at_tiles(bin, quad->inverse_depth, first) -
                      get_tile_variation(quad->inverse_depth);
        farthest = vf_min(farthest, vf_splat(quad->max_inverse_depth));
        vf_store(occluder + first,
                 vf_max(vf_load(occluder + first), (vf)((vi)farthest & is_covered)));
    }
    binned->tiles &= overlapped;
    binned->full_tiles = full_tiles;
}

static uint64_t cull_occluded_tiles(const BinContext *bin, const BinnedQuad *binned,
                                    const float occluder[BIN_TILES]) {
    const ScreenQuad *quad = binned->quad;
    uint64_t unoccluded = 0;
    EACH_TILE_VECTOR(first, binned->tiles) {
        vf nearest = evaluate_at_tiles(bin, quad->inverse_depth, first) +
                     get_tile_variation(quad->inverse_depth);
        nearest = vf_min(nearest, vf_splat(quad->max_inverse_depth));
        unoccluded |= (uint64_t)vi_movemask(nearest >= vf_load(occluder + first)) << first;
    }
    return binned->tiles & unoccluded;
}

uint64_t bin_assign_quads(BinContext *bin) {
    const ScreenQuadList *list = bin->list;
    if (bin->cached_row_y != bin->y)
        list_row_quads(bin);
    float occluder[BIN_TILES] = {};
    int count = 0;
    for (int i = 0; i < bin->row_quad_count; i++) {
        PixelBounds bounds = list->bounds[bin->row_quads[i]];
        if ((bounds.left >= bin->x + BIN_SIZE) | (bounds.right < bin->x))
            continue;
        BinnedQuad *binned = &bin->binned_quads[count];
        *binned = (BinnedQuad){&list->quads[bin->row_quads[i]], bounds, get_tile_mask(bin, bounds),
                               0, -1};
        classify_tiles(bin, binned, occluder);
        count += binned->tiles != 0;
    }
    uint64_t occupied = 0, shared = 0;
    bin->binned_count = 0;
    for (int i = 0; i < count; i++) {
        BinnedQuad binned = bin->binned_quads[i];
        binned.tiles = cull_occluded_tiles(bin, &binned, occluder);
        shared |= occupied & binned.tiles;
        occupied |= binned.tiles;
        bin->binned_quads[bin->binned_count] = binned;
        bin->binned_count += binned.tiles != 0;
    }
    return shared;
}
