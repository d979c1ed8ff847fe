/* The contents of an asset: an image or color lookup tables. */
#pragma once

#include <stdatomic.h>

#include "nightglass.h"

/* One table of a .cube or .3dl file. */
typedef struct {
    int size;              /* points per axis; 0 if the file has no such table */
    float low[3], high[3]; /* the input values of the first and last points */
    float *points;         /* RGB triples, with red varying fastest */
} ng_cube_table;

/* Holds either an image, or the tables of a .cube or .3dl file. */
struct ng_asset {
    atomic_int references;
    ng_image image;
    ng_cube_table shaper, cube;
    size_t bytes;
};

/* Creates an empty asset with a reference count of 1. */
[[nodiscard]] ng_asset *ng_asset_create(ng_error *error);
/* Allocates `count` points for one of the asset's tables. */
[[nodiscard]] bool ng_asset_allocate_table(ng_asset *asset, ng_cube_table *table, int count,
                                           ng_error *error);
