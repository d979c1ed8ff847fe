/* Color lookup tables: a 1D shaper and a 3D LUT with tetrahedral interpolation. */
#include "core/lut_image.h"
#include "passes/shared/tone_curves.h"

static const char *const built_in[] = {"neutral", nullptr};
static const char *const layouts[] = {"auto", "strip", "hald", "tiles", "strip_up", nullptr};

enum { SOURCE, LAYOUT };
static const ng_param params[] = {
    [SOURCE] = {.name = "file",
                .type = NG_FILE,
                .choices = built_in,
                .takes_cube = true,
                .help = "A .cube or .3dl file, or a strip, atlas, Hald or tiled image"},
    [LAYOUT] = CHOICE("layout", layouts,
                      "How to read an image; strip_up has green rising from the bottom"),
};

/* Larger values would leave too little precision for the visible range. */
constexpr double MAX_POINT_VALUE = 64;

typedef struct {
    int size;         /* 0 for a file with only a 1D table, which `tone` then holds */
    uint64_t *points; /* four 16-bit channels each */
    int output_scale; /* the Q15 factor that scales points to 0..255 */
    tone_curves tone;
    /* The lattice coordinate of each level of each channel, with COORD_BITS fractional bits. */
    uint32_t coords[3][256];
    bool is_uniform; /* `coords` is a linear function of the level */
} state;

static bool check_params(const ng_value *values, ng_error *error) {
    const ng_asset *file = values[SOURCE].asset;
    return !file || !file->image.pixels ||
           ng_lut_image_check(&file->image, (ng_lut_layout)values[LAYOUT].v[0], error);
}

/* Maps `value` to a lattice coordinate from 0 to size - 1. */
static double get_lattice_coord(const ng_cube_table *table, int channel, double value) {
    double low = table->low[channel], high = table->high[channel];
    return ng_clamp_double((value - low) / (high - low), 0, 1) * (table->size - 1);
}

static double apply_shaper(const ng_cube_table *shaper, int channel, double value) {
    if (!shaper->size)
        return value;
    double coord = get_lattice_coord(shaper, channel, value);
    int below = ng_min((int)coord, shaper->size - 2);
    const float *point = shaper->points + 3 * (size_t)below + channel;
    return point[0] + ((double)point[3] - point[0]) * (coord - below);
}

static uint64_t pack_point(int r, int g, int b) {
    return (uint16_t)b | (uint64_t)(uint16_t)g << 16 | (uint64_t)(uint16_t)r << 32;
}

/* Points outside 0..1 affect interpolation, so the table is scaled to fit and not clamped. */
static void load_cube(state *lut, const float *points, size_t count) {
    double max_value = 1;
    for (size_t i = 0; i < 3 * count; i++)
        max_value = ng_clamp_double(fabsf(points[i]), max_value, MAX_POINT_VALUE);
    lut->output_scale = (int)ceil(max_value * 32768 / Q7_ONE);
    double scale = 255.0 * 32768 / lut->output_scale;
    for (size_t i = 0; i < count; i++) {
        int channels[3];
        for (int c = 0; c < 3; c++)
            channels[c] =
                ng_round(ng_clamp_double(points[3 * i + c], -max_value, max_value) * scale);
        lut->points[i] = pack_point(channels[0], channels[1], channels[2]);
    }
}

static void load_image(state *lut, const ng_lut_image *source) {
    uint64_t *point = lut->points;
    for (int i = 0; i < lut->size * lut->size; i++) {
        for (int r = 0; r < lut->size; r++) {
            int pixel =
                (int)(ng_lut_image_get_point(source, r, i % lut->size, i / lut->size) & ~OPAQUE);
            *point++ = pack_point(pixel >> 16, pixel >> 8 & 255, pixel & 255) << Q7_BITS;
        }
    }
    lut->output_scale = 32768 / Q7_ONE;
}

static bool allocate_buffers(ng_job *job) {
    state *lut = job->state;
    const ng_asset *file = job->values[SOURCE].asset;
    if (!file)
        return true;
    lut->size = file->image.pixels ? ng_lut_image_get_size(&file->image) : file->cube.size;
    lut->is_uniform = !file->shaper.size;
    for (int c = 0; c < 3; c++) {
        lut->is_uniform &=
            file->image.pixels || (file->cube.low[c] == 0 && file->cube.high[c] == 1);
        for (int level = 0; level < 256 && !file->image.pixels; level++) {
            double value = apply_shaper(&file->shaper, c, level / 255.0);
            tone_curves_set(&lut->tone, c, level, value);
            lut->coords[c][level] =
                (uint32_t)ng_round(get_lattice_coord(&file->cube, c, value) * COORD_ONE);
        }
    }
    size_t count = (size_t)lut->size * lut->size * lut->size;
    lut->points = ng_pass_allocate(job, count * sizeof *lut->points);
    if (lut->points && file->cube.size)
        load_cube(lut, file->cube.points, count);
    return lut->points != nullptr;
}

static void apply_params(const ng_job *job) {
    state *lut = job->state;
    const ng_image *image = get_param_image(job, SOURCE);
    if (!image || !image->pixels)
        return;
    ng_lut_image source = ng_lut_image_open(image, (ng_lut_layout)ng_get_integer(job, LAYOUT));
    load_image(lut, &source);
}

/* The four vertices of the tetrahedron that contains each pixel, and their barycentric weights. */
typedef struct {
    int32_t vertices[4][LANES];
    vi weights[4];
} tetrahedra;

INLINE void find_tetrahedra(tetrahedra *cells, const state *lut, int size, vu pixels) {
    /* The strides are in 32-bit halves of a point, as vu_gather_pairs requires. */
    const int strides[3] = {2, 2 * size, 2 * size * size},
              diagonal = strides[0] + strides[1] + strides[2];
    vi first = {}, fraction[3];
#pragma GCC unroll 3
    for (int c = 0; c < 3; c++) {
        vi level = (vi)pixels >> (16 - 8 * c) & 255;
        vi coord = lut->is_uniform
                       ? vi_truncate(vf_from(level) * ((float)((size - 1) * COORD_ONE) / 255))
                       : (vi)vu_lookup(lut->coords[c], level);
        coord = vi_min(coord, vi_splat((size - 1) * COORD_ONE - 1));
        first += (coord >> COORD_BITS) * strides[c];
        fraction[c] = coord & (COORD_ONE - 1);
    }
    vi largest = vi_max(fraction[0], vi_max(fraction[1], fraction[2])),
       smallest = vi_min(fraction[0], vi_min(fraction[1], fraction[2]));
    vi median = fraction[0] + fraction[1] + fraction[2] - largest - smallest;
    vi largest_stride =
        vi_select(fraction[0] == largest, vi_splat(strides[0]),
                  vi_select(fraction[1] == largest, vi_splat(strides[1]), vi_splat(strides[2])));
    vi smallest_stride =
        vi_select(fraction[2] == smallest, vi_splat(strides[2]),
                  vi_select(fraction[1] == smallest, vi_splat(strides[1]), vi_splat(strides[0])));
    vi_store(cells->vertices[0], first);
    vi_store(cells->vertices[1], first + largest_stride);
    vi_store(cells->vertices[2], first + diagonal - smallest_stride);
    vi_store(cells->vertices[3], first + diagonal);
    cells->weights[0] = INT16_MAX - largest;
    cells->weights[1] = largest - median;
    cells->weights[2] = median - smallest;
    cells->weights[3] = smallest;
}

INLINE vwide load_vertex(const uint64_t *points, const tetrahedra *cells, int vertex) {
    const uint32_t *halves = (const uint32_t *)points;
    vwide point = {(vs)vu_gather_pairs(halves, cells->vertices[vertex]),
                   (vs)vu_gather_pairs(halves, cells->vertices[vertex] + 2)};
    return wide_scale(point, wide_broadcast(cells->weights[vertex]));
}

static void process_row(const ng_job *job, const ng_row *row) {
    const state *lut = job->state;
    const int size = lut->size;
    if (!size) {
        tone_curves_apply(&lut->tone, row->in, row->out, job->width);
        return;
    }
    const uint64_t *points = lut->points;
    const vwide output_scale = wide_splat(lut->output_scale);
    tetrahedra span[SPAN / LANES];
    for (int start = 0; start < job->width; start += SPAN) {
        int count = count_span_vectors(start, job->width);
        for (int i = 0; i < count; i++)
            find_tetrahedra(&span[i], lut, size, vu_load(row->in + start + i * LANES));
        for (int i = 0; i < count; i++) {
            vwide sum = wide_add(
                wide_add(load_vertex(points, &span[i], 0), load_vertex(points, &span[i], 1)),
                wide_add(load_vertex(points, &span[i], 2), load_vertex(points, &span[i], 3)));
            pixels_store(row->out + start + i * LANES, wide_pack(wide_scale(sum, output_scale)));
        }
    }
}

static bool is_identity(const ng_value *values) {
    return !values[SOURCE].asset;
}

EFFECT(lut, "A color look-up table, interpolated tetrahedrally; neutral without a file", params,
       .state_size = sizeof(state), .check_params = check_params, .is_identity = is_identity,
       .allocate_buffers = allocate_buffers, .apply_params = apply_params);
