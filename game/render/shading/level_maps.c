/* Bakes the level maps: prop heights, ambient occlusion, moon shadows and wetness. */
#include "render/shading/level_maps.h"

#include "render/geometry/grid_traversal.h"

constexpr int LARGE_LEVEL_CELLS = 100 * 100;
constexpr int MOON_STEP_COUNT = 20;

static uint8_t encode_height(float meters) {
    return (uint8_t)clampf(meters / HEIGHT_STEP, 0, 255);
}

static uint8_t encode_unorm8(float unit) {
    return (uint8_t)(255 * saturate(unit) + 0.5F);
}

/* A prop's outline on the floor. */
typedef struct {
    Footprint shape;
    V3 center;
    Axes axes;
    float half_length, half_width;
} Outline;

/* The offset from the outline's center to a texel's. */
static V3 get_texel_offset(const Outline *outline, int x, int y) {
    const float scale = PROP_TEXELS_PER_METER;
    return v3((x + 0.5F) / scale - outline->center.x, (y + 0.5F) / scale - outline->center.y, 0);
}

static bool contains_texel(const Outline *outline, int x, int y) {
    V3 offset = get_texel_offset(outline, x, y);
    float local_x = v3_dot(offset, outline->axes.forward) / outline->half_length;
    float local_y = v3_dot(offset, outline->axes.right) / outline->half_width;
    return outline->shape == FOOTPRINT_ROUND ? local_x * local_x + local_y * local_y < 1
                                             : fabsf(local_x) < 1 && fabsf(local_y) < 1;
}

/* Narrows the x range to where |dot((x, y), axis)| <= extent. */
static void clip_to_slab(float range[2], float y, V3 axis, float extent) {
    if (fabsf(axis.x) < 1e-5F) {
        if (fabsf(y * axis.y) > extent + 1e-2F)
            range[1] = range[0];
        return;
    }
    float center = -y * axis.y / axis.x;
    float half_range = extent / fabsf(axis.x);
    range[0] = maxf(range[0], center - half_range);
    range[1] = minf(range[1], center + half_range);
}

/* Narrows the x range to where the row at `y` crosses the outline's ellipse. */
static void clip_to_ellipse(float range[2], float y, const Outline *outline) {
    V3 u = v3_scale(outline->axes.forward, 1 / outline->half_length);
    V3 v = v3_scale(outline->axes.right, 1 / outline->half_width);
    float a = u.x * u.x + v.x * v.x;
    float area_term = y * (u.x * v.y - u.y * v.x);
    float center = -y * (u.x * u.y + v.x * v.y) / a;
    float half_range = sqrtf(maxf(a - area_term * area_term, 0)) / a;
    range[0] = maxf(range[0], center - half_range);
    range[1] = minf(range[1], center + half_range);
}

/* Raises `count` heights to at least `height`. The fixed inner loop compiles to one vector. */
static void raise_heights(uint8_t *heights, int count, uint8_t height) {
    constexpr int VECTOR_BYTES = 16;
    for (; count >= VECTOR_BYTES; count -= VECTOR_BYTES) {
        for (int i = 0; i < VECTOR_BYTES; i++)
            heights[i] = MAX(heights[i], height);
        heights += VECTOR_BYTES;
    }
    for (int i = 0; i < count; i++)
        heights[i] = MAX(heights[i], height);
}

/* The outline is convex, so it covers one span of row `y`, and only the span's ends are tested. */
static void rasterize_row(const LevelMaps *maps, const Outline *outline, int y, uint8_t height) {
    const float scale = PROP_TEXELS_PER_METER;
    float extent = outline->half_length + outline->half_width;
    float range[2] = {-extent, extent};
    float offset = get_texel_offset(outline, 0, y).y;
    if (outline->shape == FOOTPRINT_ROUND) {
        clip_to_ellipse(range, offset, outline);
    } else {
        clip_to_slab(range, offset, outline->axes.forward, outline->half_length);
        clip_to_slab(range, offset, outline->axes.right, outline->half_width);
    }
    int begin = (int)clampf((outline->center.x + range[0]) * scale, 0, maps->prop_map_width);
    int end = (int)clampf((outline->center.x + range[1]) * scale + 1, 0, maps->prop_map_width);
    while (begin < end && !contains_texel(outline, begin, y))
        begin++;
    while (begin < end && !contains_texel(outline, end - 1, y))
        end--;
    raise_heights(&maps->prop_heights[y * maps->prop_map_width + begin], end - begin, height);
}

static void rasterize_footprint(const LevelMaps *maps, const Prop *prop, Footprint shape) {
    Outline outline = {shape, v3_from_vec(prop->pose.position),
                       axes_from_angles(prop->pose.heading, 0), (float)prop->length / 2,
                       (float)prop->width / 2};
    if (outline.shape == FOOTPRINT_NONE || prop->pose.position.z > 0.5 ||
        minf(outline.half_length, outline.half_width) < 1e-4F)
        return;
    const float scale = PROP_TEXELS_PER_METER;
    float extent = fabsf(outline.axes.forward.y) * outline.half_length +
                   fabsf(outline.axes.right.y) * outline.half_width;
    int top = (int)clampf((outline.center.y - extent) * scale, 0, maps->prop_map_height);
    int bottom = (int)clampf((outline.center.y + extent) * scale + 1, 0, maps->prop_map_height);
    uint8_t height = encode_height(outline.center.z + (float)prop->height);
    for (int y = top; y < bottom; y++)
        rasterize_row(maps, &outline, y, height);
}

/* Value noise from 0 to 1 on a unit lattice. ng_smoothstepf rounds differently. */
static float sample_value_noise(float x, float y) {
    int column = (int)x, row = (int)y;
    float corners[4], dx = x - column, dy = y - row;
    for (int i = 0; i < 4; i++)
        corners[i] = (float)ng_random_unit(row + i / 2, column + i % 2);
    dx *= dx * (3 - 2 * dx);
    dy *= dy * (3 - 2 * dy);
    float upper = corners[0] + (corners[1] - corners[0]) * dx;
    return upper + (corners[2] + (corners[3] - corners[2]) * dx - upper) * dy;
}

/* Properties interpolated from the four cells nearest a point. */
typedef struct {
    float wall_distance, sky, wet, ceiling;
} Neighborhood;

static Neighborhood sample_neighborhood(const Level *level, float x, float y) {
    Neighborhood near = {.wall_distance = OCCLUSION_RADIUS};
    int left = cell_from_coordinate(x - CELL / 2), top = cell_from_coordinate(y - CELL / 2);
    float total = 1e-6F;
    for (int i = 0; i < 4; i++) {
        int column = left + i % 2, row = top + i / 2;
        const Cell *cell = level_get_cell(level, column, row);
        float dx = fabsf(x - (column + 0.5F) * CELL), dy = fabsf(y - (row + 0.5F) * CELL);
        float gap = v3_length(v3(maxf(dx - CELL / 2, 0), maxf(dy - CELL / 2, 0), 0));
        if (cell->kind == CELL_WALL) {
            near.wall_distance = minf(near.wall_distance, gap);
            continue;
        }
        float weight = (1.01F - dx / CELL) * (1.01F - dy / CELL);
        total += weight;
        near.sky += cell->ceiling == MATERIAL_SKY ? weight : 0;
        near.wet += weight * cell->wet;
        if (gap < 0.3F)
            near.ceiling = maxf(near.ceiling, cell->ceiling == MATERIAL_SKY ? 99 : cell->height);
    }
    near.sky /= total;
    near.wet /= total;
    return near;
}

static float get_contact_shadow(const LevelMaps *maps, float x, float y) {
    static const float taps[][2] = {{0.12F, 0.05F}, {0.16F, 0.25F}, {0.46F, 0.19F}};
    int covered = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(taps); i++) {
        float a = taps[i][0], b = taps[i][1];
        covered += (level_maps_get_prop_height(maps, x + a, y + b) > 0) +
                   (level_maps_get_prop_height(maps, x - b, y + a) > 0) +
                   (level_maps_get_prop_height(maps, x - a, y - b) > 0) +
                   (level_maps_get_prop_height(maps, x + b, y - a) > 0);
    }
    return covered / 6.0F;
}

static float get_moon_shadow_height(const LevelMaps *maps, float x, float y) {
    float shadow = 0, roof = (float)maps->level->height;
    for (int i = 1; i <= MOON_STEP_COUNT; i++) {
        V3 point = v3_madd(v3(x, y, 0), MOON_DIRECTION, (0.15F + 0.022F * i) * i);
        const Cell *cell =
            level_get_cell(maps->level, (int)(point.x / CELL), (int)(point.y / CELL));
        if (cell->kind == CELL_WALL || cell->ceiling != MATERIAL_SKY)
            return maxf(shadow, roof - point.z);
        roof = cell->height;
        shadow = maxf(shadow,
                      level_maps_get_prop_height(maps, point.x, point.y) * HEIGHT_STEP - point.z);
    }
    return shadow;
}

static uint64_t compute_texel(const LevelMaps *maps, float x, float y) {
    Neighborhood near = sample_neighborhood(maps->level, x, y);
    float coarse = sample_value_noise(x * 0.37F, y * 0.37F),
          fine = sample_value_noise(x * 1.1F + 40, y * 1.1F);
    float depression = 0.68F * coarse + 0.32F * fine;
    uint8_t bytes[8] = {
        [MAP_WALL_DISTANCE] = encode_unorm8(near.wall_distance / OCCLUSION_RADIUS),
        [MAP_CONTACT_SHADOW] = encode_unorm8(get_contact_shadow(maps, x, y)),
        [MAP_SKY] = encode_unorm8(near.sky),
        [MAP_MOON_SHADOW] = near.sky > 0 ? encode_height(get_moon_shadow_height(maps, x, y)) : 255,
        [MAP_CEILING] = encode_height(near.ceiling),
        [MAP_WETNESS] =
            encode_unorm8(minf(4 * near.wet, 1) * (0.9F * near.wet + 1.3F * depression - 0.62F)),
        [MAP_TINT] = encode_unorm8(1 - 0.5F * coarse - 0.5F * fine)};
    return texel_from_bytes(bytes);
}

static void fill_rows(void *context, int begin, int end, int) {
    const LevelMaps *maps = context;
    for (int y = begin; y < end; y++)
        for (int x = 0; x <= maps->map.width; x++)
            mip_get_row(&maps->map, y)[x] =
                compute_texel(maps, x / maps->texels_per_meter, y / maps->texels_per_meter);
}

LevelMaps *level_maps_create(const Level *level, const Footprint *footprints, ng_workers *workers) {
    LevelMaps *maps = g_new0(LevelMaps, 1);
    maps->level = level;
    maps->prop_map_width = (int)(level->column_count * CELL * PROP_TEXELS_PER_METER);
    maps->prop_map_height = (int)(level->row_count * CELL * PROP_TEXELS_PER_METER);
    maps->prop_heights = g_malloc0_n(maps->prop_map_width, maps->prop_map_height);
    for (int i = 0; i < level->props.count; i++)
        rasterize_footprint(maps, &level->props.items[i], footprints[i]);

    maps->texels_per_meter = level->column_count * level->row_count > LARGE_LEVEL_CELLS ? 2 : 4;
    maps->map = mip_allocate((int)(level->column_count * CELL * maps->texels_per_meter),
                             (int)(level->row_count * CELL * maps->texels_per_meter));
    ng_workers_run(workers, maps->map.height + 1, 8, fill_rows, maps);
    return maps;
}

void level_maps_destroy(LevelMaps *maps) {
    if (!maps)
        return;
    g_free(maps->map.texels);
    g_free(maps->prop_heights);
    g_free(maps);
}
