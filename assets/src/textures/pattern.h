/* Procedural texture primitives: tileable noise, grids, signed distances and texel operations. */
#pragma once

#include "render/geometry/vector_math.h"

/* A texture coordinate, in meters from the top left. Every image is 2 m wide. */
typedef struct {
    float x, y;
    float image_height;
} TexCoord;

typedef struct {
    Rgb color;    /* gamma-encoded, not linear */
    float height; /* 0 to 1, for a range of 4 cm */
    float gloss, glow;
} Texel;

typedef struct {
    const char *name;
    Texel (*shade)(TexCoord uv);
    int width, height;
} MaterialSource;

/* Each array ends with a null name. */
extern const MaterialSource wall_materials[], floor_materials[], metal_materials[],
    device_materials[], gallery_materials[], sky_materials[];

static inline float length2(float x, float y) {
    return sqrtf(x * x + y * y);
}

static inline float lerp(float a, float b, float t) {
    return a + (b - a) * t;
}

/* 0 at `from` and 1 at `to`; `to` may be less than `from`. */
static inline float smoothstep(float from, float to, float x) {
    return ng_smoothstepf((x - from) / (to - from));
}

/* Antialiased coverage of a signed distance: 1 where it is negative, with a one-texel edge. */
static inline float coverage(float distance) {
    return smoothstep(0.003F, -0.003F, distance);
}

static inline Rgb gray(float level) {
    return (Rgb){level, level, level};
}

Rgb color_lerp(Rgb a, Rgb b, float t);
/* Returns the color at t, from 0 to 1, between evenly spaced stops. */
Rgb sample_gradient(const Rgb *stops, int count, float t);
float hash_cell(int x, int y, int seed);

/* Tileable gradient noise in about [-1, 1], with x_cells by y_cells lattice cells per 2 m. */
float perlin(TexCoord uv, int x_cells, int y_cells, int seed);
/* Fractional Brownian motion: each octave has twice the frequency and 0.6 times the amplitude. */
float fbm(TexCoord uv, int x_cells, int octaves, int seed);
/* Masks from 0 to 1: vertical dirt streaks, and thin scratches in three directions. */
float get_streaks(TexCoord uv, int seed);
float get_scratches(TexCoord uv, int seed);
TexCoord warp_domain(TexCoord uv, int x_cells, float meters, int seed);

/* The Voronoi cell that contains a point. Distances are in cell widths. */
typedef struct {
    float f1, border; /* to the nearest feature point, and to the cell's border */
    float random;     /* 0 to 1, constant over the cell */
} VoronoiCell;
VoronoiCell get_voronoi(TexCoord uv, int x_cells, int seed);

/* The grid cell that contains a point. */
typedef struct {
    float x, y;   /* relative to the cell's center */
    float edge;   /* the distance to the nearest side */
    float corner; /* the distance to the nearest corner, moved inward by `inset` */
    float random;
    int column, row;
} GridCell;
/* Odd rows are offset by `stagger` cells. */
GridCell get_cell(TexCoord uv, float width, float height, float stagger, float inset);

/* The signed distance to a rounded rectangle centered on the origin; negative inside. */
float box_sdf(float x, float y, float half_width, float half_height, float rounding);
/* The distance from the nearest multiple of `pitch`. */
float repeat_distance(float x, float pitch);

void paint(Texel *texel, Rgb color, float amount);
void darken(Texel *texel, float amount);
/* Adds a domed bolt head; `distance` is from its center. */
void add_bolt(Texel *texel, float distance, float radius);
/* Reduces brightness and gloss by a noise mask. */
void add_grime(Texel *texel, TexCoord uv, float amount, int seed);
/* Adds chipped paint, which shows dark metal and rust. `exposure` is about 0 to 1. */
void add_chips(Texel *texel, TexCoord uv, float exposure, int seed);
void add_hazard_stripes(Texel *texel, TexCoord uv, float amount);
