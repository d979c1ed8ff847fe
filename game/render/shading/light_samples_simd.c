/* Generates a light sample at each tile corner of each visible quad, with ambient occlusion. */
#include "render/shading/shading_math.h"

/* A tile corner can lie far outside its quad. Its sample is clamped to this many meters from it. */
constexpr float MAX_OVERHANG = 0.3F;

/* Lists the tile corners of visible quad `index`, in pixels. Returns their count. */
static int list_corners(LightSamples *samples, const BinContext *bin, int index) {
    uint64_t tiles = bin->visible_quads[index].tiles;
    int count = 0, first = __builtin_ctzll(tiles) / BIN_SIDE;
    unsigned above = 0;
    uint64_t remaining = tiles >> first * BIN_SIDE;
    for (int row = first; above || remaining; row++) {
        unsigned below = remaining & 0xFF, adjacent = above | below;
        for (unsigned corners = adjacent | adjacent << 1; corners; corners &= corners - 1) {
            int column = __builtin_ctz(corners);
            samples->indices[index][row * GRID_SIDE + column] = (uint16_t)(samples->count + count);
            samples->corner_x[count] = (float)(bin->x + column * TILE_SIZE);
            samples->corner_y[count++] = (float)(bin->y + row * TILE_SIZE);
        }
        above = below;
        remaining >>= BIN_SIDE;
    }
    return count;
}

INLINE vf3 clamp_to_quad(vf3 position, const Quad *source) {
    const V3 *corners = source->corners;
    V3 low = v3_min(v3_min(corners[0], corners[1]), v3_min(corners[2], corners[3]));
    V3 high = v3_max(v3_max(corners[0], corners[1]), v3_max(corners[2], corners[3]));
    position = (vf3){vf_clamp(position.x, low.x - MAX_OVERHANG, high.x + MAX_OVERHANG),
                     vf_clamp(position.y, low.y - MAX_OVERHANG, high.y + MAX_OVERHANG),
                     vf_clamp(position.z, maxf(low.z - MAX_OVERHANG, 0), high.z + MAX_OVERHANG)};
    vf3 normal = vf3_splat(source->normal);
    return vf3_madd(position, normal,
                    vf3_dot(vf3_sub(vf3_splat(source->center), position), normal));
}

INLINE vf3 get_smooth_normal(const Quad *source, vf3 position) {
    vf3 normal = vf3_splat(source->normal);
    if (source->curvature_u == 0 && source->curvature_v == 0)
        return normal;
    vf3 offset = vf3_sub(position, vf3_splat(source->center));
    vf3 tangent = vf3_splat(source->tangent), bitangent = vf3_splat(source->bitangent);
    normal =
        vf3_madd(normal, tangent, vf_clamp(vf3_dot(offset, tangent) * source->curvature_u, -1, 1));
    normal = vf3_madd(normal, bitangent,
                      vf_clamp(vf3_dot(offset, bitangent) * source->curvature_v, -1, 1));
    return vf3_scale(normal, 1 / vf_sqrt(vf3_dot(normal, normal)));
}

/* Extrapolates the quad's plane past its edges, so that the texture is not distorted near them. */
INLINE void store_uv_and_depth(LightSamples *samples, int i, const ScreenQuad *quad, vf x, vf y) {
    vf inverse_depth = vf_max(vf_plane_evaluate(quad->inverse_depth, x, y),
                              vf_splat(0.4F * quad->min_inverse_depth));
    vf depth = 1 / inverse_depth;
    vf u = vf_plane_evaluate(quad->u, x, y) * depth + quad->eye_u,
       v = vf_plane_evaluate(quad->v, x, y) * depth + quad->eye_v;
    vi_store(samples->uv[0] + i, vi_round(vf_clamp(u, -4096, 4096) * 65536));
    vi_store(samples->uv[1] + i, vi_round(vf_clamp(v, -4096, 4096) * 65536));
    store_channel(samples, CHANNEL_DEPTH, i, depth * (NG_DEPTH_PER_METRE / 2.0F), 0, INT16_MAX);
}

static void add_quad_samples(LightSamples *samples, const BinContext *bin, int visible_index,
                             const Projection *projection) {
    const ScreenQuad *quad = bin->visible_quads[visible_index].binned->quad;
    const Quad *source = quad->source;
    int count = list_corners(samples, bin, visible_index);
    for (int i = 0; i < count; i += LANES) {
        vf x = vf_load(samples->corner_x + i), y = vf_load(samples->corner_y + i);
        vf3 ray = vf3_madd(
            vf3_madd(vf3_splat(projection->top_left_ray), vf3_splat(projection->step_x), x),
            vf3_splat(projection->step_y), y);
        vf depth = 1 / vf_clamp(vf_plane_evaluate(quad->inverse_depth, x, y),
                                0.93F * quad->min_inverse_depth, 1.07F * quad->max_inverse_depth);
        vf length = vf_sqrt(vf3_dot(ray, ray));
        vf3 position = clamp_to_quad(vf3_madd(vf3_splat(projection->eye), ray, depth), source);
        int index = samples->count + i;
        Rgb tint = source->material.tint;
        store_uv_and_depth(samples, index, quad, x, y);
        vf3_store(samples->position, index, position);
        vf3_store(samples->ray, index, vf3_scale(ray, 1 / length));
        vf_store(samples->distance + index, depth * length);
        vf3_store(samples->normal, index, get_smooth_normal(source, position));
        vf3_store(samples->tangent, index, vf3_splat(source->tangent));
        vf3_store(samples->bitangent, index, vf3_splat(source->bitangent));
        vf3_store(samples->tint, index, vf3_splat(v3(tint.r, tint.g, tint.b)));
    }
    samples->count += count;
}

/* One minus ambient occlusion. `distance` to the occluder is in units of OCCLUSION_RADIUS. */
INLINE vf get_accessibility(vf distance) {
    vf depth = 1 - vf_saturate(distance);
    return 1 - 0.72F * depth * depth;
}

INLINE void store_ambient(LightSamples *samples, int i, const Level *level, const vf *maps,
                          const vf *bounce) {
    vf height = vf_load(samples->position[2] + i), upward = vf_load(samples->normal[2] + i);
    vf probe = height + upward * OCCLUSION_RADIUS;
    vf headroom = maps[MAP_CEILING] * (255 * HEIGHT_STEP) - probe;
    vf accessibility = get_accessibility(maps[MAP_WALL_DISTANCE]) *
                       get_accessibility(probe * (1 / OCCLUSION_RADIUS)) *
                       get_accessibility(vf_max(headroom * (1 / OCCLUSION_RADIUS), maps[MAP_SKY])) *
                       (1 - 0.92F * maps[MAP_CONTACT_SHADOW] * vf_saturate(1 - 4 * height));
    vf tint = 0.62F + 0.7F * maps[MAP_TINT];
    vf sky = maps[MAP_SKY] * (0.34F + 0.16F * upward);
    vf over_shadow = probe + 0.1F - maps[MAP_MOON_SHADOW] * (255 * HEIGHT_STEP);
    EACH_COLOR(c) {
        vf light = rgb_get_channel(level->ambient, c) * (1 + 0.25F * upward) +
                   rgb_get_channel(level->moonlight, c) * sky +
                   bounce[c] * bounce[c] * BOUNCE_RANGE;
        vf_store(samples->ambient[c] + i, light * accessibility);
        vf_store(samples->tint[c] + i, vf_load(samples->tint[c] + i) * tint);
    }
    vf_store(samples->accessibility + i, 0.3F + 0.7F * accessibility);
    vf_store(samples->moonlight + i, vf_saturate(over_shadow * 1.4F) * maps[MAP_SKY]);
    vf_store(samples->wetness + i, maps[MAP_WETNESS]);
}

/* The maps are sampled at an offset along the normal, so that a wall does not occlude itself. */
static void add_ambient_light(LightSamples *samples, const Lighting *lighting) {
    const Level *level = lighting->maps->level;
    for (int i = 0; i < samples->count; i += 2 * LANES) {
        vf u[2], v[2], maps[2][TEXEL_CHANNELS], bounce[2][TEXEL_CHANNELS];
        for (int half = 0; half < 2; half++) {
            int k = i + half * LANES;
            vf3 probe = vf3_madd(vf3_load(samples->position, k), vf3_load(samples->normal, k),
                                 vf_splat(OCCLUSION_RADIUS));
            u[half] = probe.x * (1 / (level->column_count * CELL));
            v[half] = probe.y * (1 / (level->row_count * CELL));
        }
        mip_sample(&lighting->maps->map, u, v, maps);
        mip_sample(&lighting->bounce, u, v, bounce);
        for (int half = 0; half < 2; half++)
            store_ambient(samples, i + half * LANES, level, maps[half], bounce[half]);
    }
}

void light_samples_generate(LightSamples *samples, const BinContext *bin, const RenderView *view) {
    samples->count = 0;
    for (int i = 0; i < bin->visible_count; i++)
        add_quad_samples(samples, bin, i, &view->projection);
    add_ambient_light(samples, view->lighting);
}
