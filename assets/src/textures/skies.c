/* Sky panoramas: x is azimuth (north, then east), y starts at the zenith, and glow masks stars. */
#include "pattern.h"
#include "render/geometry/grid_traversal.h"
#include "render/shading/level_maps.h"

static V3 get_direction(TexCoord uv) {
    float up = 1 - uv.y / uv.image_height;
    V3 level = v3_scale(v3_from_diamond_angle(uv.x / 2), sqrtf(1 - up * up));
    return v3(level.x, level.y, up);
}

/* Projects `direction` onto a cloud layer, scaled so that the noise does not repeat. */
static TexCoord project_to_layer(V3 direction, float altitude) {
    float distance = 0.12F * altitude / (direction.z + 0.16F);
    return (TexCoord){direction.x * distance, direction.y * distance, 2};
}

static void add_light(Texel *texel, Rgb color, float amount) {
    Rgb *sum = &texel->color;
    *sum = (Rgb){length2(sum->r, color.r * amount), length2(sum->g, color.g * amount),
                 length2(sum->b, color.b * amount)};
}

static void add_moonlit_cloud(Texel *texel, V3 direction, Rgb color, float cloud_cover) {
    float gap = v3_length(v3_sub(direction, v3_normalize(MOON_DIRECTION))),
          halo = 1 / (1 + 120 * gap * gap);
    float cloud = smoothstep(0.45F - cloud_cover, 1.1F - cloud_cover,
                             fbm(project_to_layer(direction, 1), 14, 4, 500)) *
                  smoothstep(0.05F, 0.3F, gap);
    add_light(texel, (Rgb){0.4F, 0.47F, 0.6F}, halo);
    paint(texel, color_add(color, color_scale((Rgb){0.4F, 0.44F, 0.5F}, halo)), 0.85F * cloud);
    texel->glow = (1 - cloud) * smoothstep(0.02F, 0.3F, direction.z);
}

/* An aurora curtain: a sharp green edge at a noisy elevation, and rays that fade up to violet. */
static void add_curtain(Texel *texel, TexCoord uv, float elevation, float base_elevation,
                        float strength, int seed) {
    static const Rgb colors[] = {
        {0.35F, 1, 0.6F}, {0.1F, 0.85F, 0.6F}, {0.15F, 0.5F, 0.8F}, {0.55F, 0.25F, 0.85F}};
    TexCoord sheared = {uv.x + 0.035F * elevation * perlin((TexCoord){uv.x, 0, 2}, 5, 1, seed),
                        0.3F, 2};
    float rise = elevation - base_elevation - 0.11F * perlin(sheared, 6, 1, seed + 1) -
                 0.035F * perlin(sheared, 21, 1, seed + 2);
    float rays =
        0.72F + 0.2F * perlin(sheared, 75, 1, seed + 3) + 0.16F * perlin(sheared, 190, 1, seed + 4);
    float height = rise / (0.34F * rays),
          present = smoothstep(-0.7F, 0.45F, perlin(sheared, 9, 1, seed + 5));
    float light = smoothstep(-0.022F, 0.014F, rise) * (float)ng_exp(-2.1F * maxf(height, 0));
    add_light(texel, sample_gradient(colors, NG_COUNT(colors), height),
              strength * present * light * rays);
    add_light(texel, colors[1], 0.13F * strength * present * smoothstep(0.25F, 0, fabsf(rise)));
}

static Texel shade_aurora(TexCoord uv) {
    static const Rgb night[] = {
        {0.08F, 0.15F, 0.22F}, {0.04F, 0.075F, 0.15F}, {0.025F, 0.04F, 0.1F}};
    V3 direction = get_direction(uv);
    Texel texel = {.color = sample_gradient(night, NG_COUNT(night), direction.z * 1.3F),
                   .height = 0.5F};
    add_curtain(&texel, uv, direction.z, 0.17F, 0.5F, 510);
    add_curtain(&texel, uv, direction.z, 0.31F, 0.8F, 520);
    add_curtain(&texel, uv, direction.z, 0.55F, 0.3F, 530);
    add_moonlit_cloud(&texel, direction, (Rgb){0.07F, 0.11F, 0.16F}, -0.05F);
    return texel;
}

/* Low cloud, lit red from below. */
static Texel shade_ember(TexCoord uv) {
    static const Rgb night[] = {{0.5F, 0.18F, 0.08F}, {0.2F, 0.08F, 0.12F}, {0.06F, 0.05F, 0.13F}};
    V3 direction = get_direction(uv);
    Texel texel = {.color = sample_gradient(night, NG_COUNT(night), direction.z * 1.2F),
                   .height = 0.5F};
    add_moonlit_cloud(&texel, direction,
                      color_lerp((Rgb){0.5F, 0.2F, 0.1F}, (Rgb){0.22F, 0.11F, 0.12F}, direction.z),
                      0.45F);
    return texel;
}

static Texel shade_dusk(TexCoord uv) {
    static const Rgb evening[] = {{1, 0.75F, 0.42F},
                                  {0.95F, 0.55F, 0.48F},
                                  {0.5F, 0.42F, 0.72F},
                                  {0.22F, 0.32F, 0.68F},
                                  {0.13F, 0.22F, 0.52F}};
    V3 direction = get_direction(uv);
    Texel texel = {.color = sample_gradient(evening, NG_COUNT(evening),
                                            direction.z * 1.2F + 0.1F * (1 - direction.x)),
                   .height = 0.5F};
    add_moonlit_cloud(&texel, direction,
                      color_lerp((Rgb){1, 0.7F, 0.5F}, (Rgb){0.8F, 0.5F, 0.62F}, direction.z),
                      0.35F);
    texel.glow *= smoothstep(0.4F, 0.9F, direction.z);
    return texel;
}

const MaterialSource sky_materials[] = {
    {"aurora", shade_aurora, 1024, 128},
    {"ember", shade_ember, 512, 128},
    {"dusk", shade_dusk, 512, 128},
    {},
};
