/* Fragment shader: texture sampling, normal mapping, specular, emission and reflection. */
#include "render/shading/tile_shader.h"

/* A quad narrower than this many pixels is shaded with its texture's mean color. */
constexpr float MIN_TEXTURED_WIDTH = 3.5F;
/* Below these channel values, the specular and wetness terms are negligible and skipped. */
constexpr int MIN_SPECULAR = 64;
constexpr int MIN_WETNESS = 256;

INLINE vs vs_square(vs x) {
    return vs_scale(x, x);
}

/* One texture coordinate over the tile: perspective-correct at the corners, bilinear between. */
typedef struct {
    vus top, step; /* the first row, and the increment per row */
    int level;     /* the mip level at which a pixel spans about one texel */
} TileCoord;

INLINE TileCoord get_tile_coord(const TileShader *shader, const uint32_t *coordinates, int size) {
    const uint32_t *upper = coordinates + shader->upper, *lower = coordinates + shader->lower;
    int32_t dx = (int32_t)(upper[1] - upper[0]), dy = (int32_t)(lower[0] - upper[0]);
    int32_t dxdy = ng_clamp((int32_t)(lower[1] - lower[0] - (uint32_t)dx), -Q15_ONE, Q15_ONE);
    int64_t span_x = llabs((int64_t)dx + dxdy / 2), span_y = llabs((int64_t)dy + dxdy / 2);
    uint64_t texels = (uint64_t)MAX(span_x, span_y) * (uint32_t)size / (65536 * TILE_SIZE);
    TileCoord coord = {.level = ng_min(63 - __builtin_clzll(2 * texels + 1), MIP_COUNT - 1)};
    uint32_t start = upper[0] + (uint32_t)(((int64_t)dx + dy) >> 4);
    coord.top =
        vus_splat((uint16_t)start) + vus_splat((uint16_t)(dx >> 3)) * (vus)get_lane_columns();
    coord.step = vus_splat((uint16_t)(dy >> 3)) +
                 (vus)vs_scale(vs_splat((int16_t)(dxdy >> 3)), get_x_weights());
    return coord;
}

INLINE void store_texel(TileShader *shader, int v, const vs texel[TEXEL_CHANNELS]) {
#pragma GCC unroll 8
    for (int c = 0; c < TEXEL_CHANNELS; c++)
        shader->texel[c][v] =
            c <= TEXEL_BLUE || c == TEXEL_GLOSS ? texel[c] - TEXEL_ZERO : texel[c];
}

/* Prefetches the texels of the tile below and of the tile after next. The hardware prefetcher
 * misses them, because each pixel row reads a different texture row. */
INLINE void prefetch_neighbors(const uint64_t *texels, const texture_taps taps[TILE_VECTORS],
                               int v) {
    RELOAD_FROM_MEMORY(taps);
    int32_t dy = taps[TILE_VECTORS - 1].index[1][LANES - 1] - taps[0].index[1][3];
#pragma GCC unroll 4
    for (int row = 0; row < VECTOR_ROWS; row++) {
        int32_t first = taps[v].index[0][4 * row], last = taps[v].index[1][4 * row + 3];
        __builtin_prefetch(texels + last + dy);
        __builtin_prefetch(texels + last + 2 * (last - first));
    }
}

static void sample_texture(TileShader *shader, const Texture *texture,
                           const TileFragment *fragment) {
    TileCoord u = get_tile_coord(shader, shader->samples->uv[0], texture->levels[0][0].width);
    TileCoord v = get_tile_coord(shader, shader->samples->uv[1], texture->levels[0][0].height);
    const MipLevel mip = texture->levels[u.level][v.level];
    /* Subtracts half a texel. Mip level sizes are powers of two. */
    u.top -= (uint16_t)(32768 >> __builtin_ctz(mip.width));
    v.top -= (uint16_t)(32768 >> __builtin_ctz(mip.height));
    texture_taps taps[TILE_VECTORS];
    EACH_VECTOR(i)
    texture_taps_set(&taps[i], u.top + u.step * (vus)get_lane_rows(i),
                     v.top + v.step * (vus)get_lane_rows(i), mip.width, mip.height);
    for (int i = fragment->first_vector; i < fragment->end_vector; i++) {
        vs texel[TEXEL_CHANNELS];
        prefetch_neighbors(mip.texels, taps, i);
        texture_taps_fetch(&taps[i], mip.texels, mip.width, texel);
        store_texel(shader, i, texel);
    }
}

static void add_diffuse(TileShader *shader) {
    for (int c = 0; c < 3; c++) {
        TileInterpolant light = interpolant_create(shader, CHANNEL_DIFFUSE + c),
                        inscatter = interpolant_create(shader, CHANNEL_INSCATTER + c);
        TileInterpolant slope_u = interpolant_create(shader, CHANNEL_SLOPE_U + c),
                        slope_v = interpolant_create(shader, CHANNEL_SLOPE_V + c);
        EACH_VECTOR(v) {
            vs bump = vs_scale(shader->texel[TEXEL_NORMAL_U][v], interpolate(slope_u, v)) +
                      vs_scale(shader->texel[TEXEL_NORMAL_V][v], interpolate(slope_v, v));
            vs lit = vs_max(interpolate(light, v) + bump, light.top >> 2);
            shader->out.color[c][v] =
                vs_scale(shader->texel[c][v], lit) + interpolate(inscatter, v);
        }
    }
}

static void write_inscatter(TileShader *shader) {
    for (int c = 0; c < 3; c++) {
        TileInterpolant inscatter = interpolant_create(shader, CHANNEL_INSCATTER + c);
        EACH_VECTOR(v)
        shader->out.color[c][v] = interpolate(inscatter, v);
    }
}

/* A broad specular lobe for any gloss, plus a narrow one for high gloss. */
static void add_specular(TileShader *shader) {
    TileInterpolant half_u = interpolant_create(shader, CHANNEL_HALF_U),
                    half_v = interpolant_create(shader, CHANNEL_HALF_V);
    TileValues broad, narrow;
    EACH_VECTOR(v) {
        vs error =
            vs_add_saturated(vs_square(shader->texel[TEXEL_NORMAL_U][v] - interpolate(half_u, v)),
                             vs_square(shader->texel[TEXEL_NORMAL_V][v] - interpolate(half_v, v)));
        broad[v] = vs_square(Q15_ONE - (vs_min(error, vs_splat(2047)) << 4));
        narrow[v] = Q15_ONE - (vs_min(error, vs_splat(255)) << 7);
    }
    RELOAD_FROM_MEMORY(broad);
    RELOAD_FROM_MEMORY(narrow);
    EACH_VECTOR(v) {
        vs gloss = shader->texel[TEXEL_GLOSS][v];
        broad[v] =
            vs_scale(gloss, (vs_square(broad[v]) >> 2) +
                                vs_scale(vs_square(vs_square(narrow[v])), gloss - (gloss >> 2)));
    }
    for (int c = 0; c < 3; c++) {
        TileInterpolant specular = interpolant_create(shader, CHANNEL_SPECULAR + c);
        EACH_VECTOR(v)
        shader->out.color[c][v] =
            vs_add_saturated(shader->out.color[c][v], vs_scale(broad[v], interpolate(specular, v)));
    }
}

static void add_emission(TileShader *shader, const ScreenQuad *quad) {
    TileInterpolant transmittance = interpolant_create(shader, CHANNEL_TRANSMITTANCE);
    EACH_VECTOR(v) {
        vs glow =
            vs_scale(shader->texel[TEXEL_EMISSION][v] - TEXEL_ZERO, interpolate(transmittance, v));
        EACH_COLOR(c) {
            vs light = vs_scale(vs_scale(shader->texel[c][v], vs_splat(quad->emission[c])), glow);
            shader->out.color[c][v] = vs_add_saturated(shader->out.color[c][v], light);
        }
        vs brightest =
            vs_max(vs_max(shader->texel[0][v], shader->texel[1][v]), shader->texel[2][v]);
        shader->out.glow[v] = vs_scale(vs_scale(brightest, vs_splat(quad->bloom)), glow);
    }
}

/* Where wetness exceeds the height map, darkens the albedo, flattens the normal and adds gloss. */
static void apply_wetness(TileShader *shader) {
    TileInterpolant wet = interpolant_create(shader, CHANNEL_WETNESS);
    TileValues *texel = shader->texel;
    EACH_VECTOR(v) {
        vs water = interpolate(wet, v), excess = water - (texel[TEXEL_HEIGHT][v] - TEXEL_ZERO);
        vs depth = vs_min(vs_max(excess, vs_splat(0)), vs_splat(4095)) << 3;
        vs darkening = Q15_ONE - (depth >> 2) - (water >> 2),
           rough = Q15_ONE - depth + (depth >> 3);
        EACH_COLOR(c)
        texel[c][v] = vs_scale(texel[c][v], darkening);
        texel[TEXEL_NORMAL_U][v] = vs_scale(texel[TEXEL_NORMAL_U][v], rough);
        texel[TEXEL_NORMAL_V][v] = vs_scale(texel[TEXEL_NORMAL_V][v], rough);
        texel[TEXEL_GLOSS][v] =
            vs_lerp(texel[TEXEL_GLOSS][v], vs_splat(Q15_ONE), vs_max(depth, water - (water >> 2)));
    }
}

/* Computed in 15 bits, so that `ripple` saturates and cannot wrap around the texture. */
INLINE vus get_reflection_coord(const ReflectionAxis *axis, int start, vs steps, vs ripple) {
    vs uv = vs_splat((int16_t)((start * axis->step >> 8) - axis->margin)) +
            vs_scale(steps << 7, vs_splat((int16_t)ng_min(axis->step, Q15_ONE)));
    return (vus)vs_max(vs_add_saturated(uv, ripple), vs_splat(0)) << 1;
}

static void add_reflection(TileShader *shader, const TileFragment *fragment) {
    const RenderView *view = shader->view;
    const MipLevel mip = *view->reflection;
    texture_taps taps[TILE_VECTORS];
    TileValues strength, sharpness;
    TileInterpolant fresnel = interpolant_create(shader, CHANNEL_FRESNEL);
    EACH_VECTOR(v) {
        texture_taps_set(&taps[v],
                         get_reflection_coord(&view->reflection_x, shader->x, get_lane_columns(),
                                              shader->texel[TEXEL_NORMAL_U][v] >> 5),
                         get_reflection_coord(&view->reflection_y, shader->y, get_lane_rows(v),
                                              shader->texel[TEXEL_NORMAL_V][v] >> 3),
                         mip.width, mip.height);
        strength[v] = vs_scale(shader->texel[TEXEL_GLOSS][v], interpolate(fresnel, v)) >> 2;
        sharpness[v] = vs_square(vs_square(shader->texel[TEXEL_GLOSS][v]));
    }
    for (int v = fragment->first_vector; v < fragment->end_vector; v++) {
        vs texel[TEXEL_CHANNELS]; /* two BGRA pixels: sharp, then blurred */
        texture_taps_fetch(&taps[v], mip.texels, mip.width, texel);
        EACH_COLOR(c)
        shader->out.color[c][v] +=
            vs_scale(vs_lerp(texel[6 - c], texel[2 - c], sharpness[v]) - TEXEL_ZERO, strength[v]);
    }
}

static void shade_untextured(TileShader *shader, const ScreenQuad *quad) {
    const Material *material = &quad->source->material;
    const int8_t *mean =
        (const int8_t *)material->texture->levels[MIP_COUNT - 1][MIP_COUNT - 1].texels;
    for (int c = 0; c < 3; c++) {
        TileInterpolant light = interpolant_create(shader, CHANNEL_DIFFUSE + c),
                        inscatter = interpolant_create(shader, CHANNEL_INSCATTER + c);
        vs color = vs_splat((int16_t)(mean[c] * Q7_ONE - TEXEL_ZERO));
        TileInterpolant sum = {vs_scale(color, light.top) + inscatter.top,
                               vs_scale(color, light.delta) + inscatter.delta};
        EACH_VECTOR(v) {
            shader->out.color[c][v] = interpolate(sum, v);
            shader->texel[c][v] = color;
        }
    }
    EACH_VECTOR(v)
    shader->texel[TEXEL_EMISSION][v] = vs_splat((int16_t)(mean[TEXEL_EMISSION] * Q7_ONE));
}

static void shade_textured(TileShader *shader, const Material *material,
                           const TileFragment *fragment) {
    sample_texture(shader, material->texture, fragment);
    if (material->is_sky) {
        write_inscatter(shader);
        return;
    }
    bool is_reflective = material->is_reflective && shader->view->reflection;
    if (is_reflective && is_channel_above(shader, CHANNEL_WETNESS, MIN_WETNESS))
        apply_wetness(shader);
    add_diffuse(shader);
    if (is_reflective)
        add_reflection(shader, fragment);
    if (is_channel_above(shader, CHANNEL_SPECULAR, MIN_SPECULAR) ||
        is_channel_above(shader, CHANNEL_SPECULAR + 1, MIN_SPECULAR) ||
        is_channel_above(shader, CHANNEL_SPECULAR + 2, MIN_SPECULAR))
        add_specular(shader);
}

/* The edge functions of opposite edges sum to the quad's width. */
static bool is_thin(const TileShader *shader, const ScreenQuad *quad) {
    float x = shader->x + TILE_SIZE / 2.0F, y = shader->y + TILE_SIZE / 2.0F;
    return minf(plane_evaluate(quad->edges[0], x, y) + plane_evaluate(quad->edges[2], x, y),
                plane_evaluate(quad->edges[1], x, y) + plane_evaluate(quad->edges[3], x, y)) <
           MIN_TEXTURED_WIDTH;
}

void tile_shader_run(TileShader *shader, const ScreenQuad *quad, const TileFragment *fragment) {
    const Material *material = &quad->source->material;
    if (!fragment->is_full && !material->is_reflective && is_thin(shader, quad))
        shade_untextured(shader, quad);
    else
        shade_textured(shader, material, fragment);
    TileInterpolant depth = interpolant_create(shader, CHANNEL_DEPTH);
    vs heat = vs_splat((int16_t)(material->heat * 13));
    EACH_VECTOR(v) {
        shader->out.depth[v] = interpolate(depth, v);
        shader->out.heat[v] = heat + vs_scale(shader->texel[TEXEL_GREEN][v], heat >> 1);
        shader->out.glow[v] = vs_splat(0);
    }
    if (quad->bloom > 0)
        add_emission(shader, quad);
}
