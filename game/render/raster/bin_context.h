/* The state of tile binning and rasterization for one bin: 8x8 tiles of 8x8 pixels each. */
#pragma once

#include "render/raster/quad_setup.h"
#include "simd/isa.h"

constexpr int TILE_SIZE = 8;
constexpr int TILE_PIXELS = TILE_SIZE * TILE_SIZE;
/* BIN_SIDE is in tiles, so that a uint64_t is a mask of a bin's tiles. BIN_SIZE is in pixels. */
constexpr int BIN_SIDE = 8;
constexpr int BIN_TILES = BIN_SIDE * BIN_SIDE;
constexpr int BIN_SIZE = BIN_SIDE * TILE_SIZE;
constexpr int SUBSAMPLES = 4; /* per pixel, in tiles with more than one quad */
/* A batch ends once it has BATCH_FRAGMENTS, and its last tile may add one per subsample. */
constexpr int BATCH_FRAGMENTS = 256;
constexpr int MAX_FRAGMENTS = BATCH_FRAGMENTS + TILE_PIXELS * SUBSAMPLES;
constexpr int MAX_VISIBLE_QUADS = INT16_MAX; /* a subsample's quad ID is an int16_t */

/* A quad that overlaps the bin. */
typedef struct {
    const ScreenQuad *quad;
    PixelBounds bounds;
    uint64_t tiles;      /* in which it may be visible */
    uint64_t full_tiles; /* that lie entirely inside its edges */
    int visible_index;   /* into BinContext.visible_quads, or -1 */
} BinnedQuad;

/* A quad that has fragments in the current batch. */
typedef struct {
    BinnedQuad *binned;
    uint64_t tiles;
} VisibleQuad;

/* The part of one tile that one quad covers. A tile's fragments are consecutive. */
typedef struct {
    int16_t coverage[TILE_PIXELS]; /* subsample count per pixel, unless is_full */
    int visible_index, tile;
    int first_vector, end_vector; /* the other vectors have no coverage, and fetch no texels */
    bool is_full;
} TileFragment;

typedef struct {
    const ScreenQuadList *list; /* at most MAX_VISIBLE_QUADS of its bounds are not empty */
    int x, y;                   /* of the bin's first pixel */
    int cached_row_y;           /* the y for which row_quads is valid, or -1 */
    int row_quad_count, binned_count, visible_count, fragment_count;
    uint32_t row_quads[MAX_VISIBLE_QUADS + 1]; /* list_row_quads writes one past its count */
    uint16_t tile_quads[MAX_VISIBLE_QUADS];
    BinnedQuad binned_quads[MAX_VISIBLE_QUADS];
    VisibleQuad visible_quads[MAX_FRAGMENTS];
    TileFragment fragments[MAX_FRAGMENTS];
} BinContext;

#ifdef NG_ISA
/* Fills binned_quads. Returns the mask of tiles that have more than one quad. */
uint64_t bin_assign_quads(BinContext *bin) NG_PER_ISA(bin_assign_quads);
/* Appends the fragments of `tile`. `sole_quad` is its only quad, or nullptr if it has several. */
void bin_rasterize_tile(BinContext *bin, int tile, BinnedQuad *sole_quad)
    NG_PER_ISA(bin_rasterize_tile);
#endif
