/* The gallery's materials and paintings. */
#include "pattern.h"

static const Rgb spectrum[] = {{0.1F, 0.25F, 0.62F}, {0.1F, 0.66F, 0.74F}, {0.92F, 0.9F, 0.78F},
                               {0.98F, 0.7F, 0.16F}, {0.88F, 0.24F, 0.2F}, {0.5F, 0.16F, 0.52F},
                               {0.1F, 0.25F, 0.62F}};

static Texel shade_mosaic(TexCoord uv) {
    GridCell piece = get_cell(uv, 0.0625F, 0.0625F, 0, 0);
    TexCoord center = {uv.x - piece.x, uv.y - piece.y, uv.image_height};
    float wave = center.y / 2 + 0.11F * (float)ng_sin(NG_PI * center.x) + 0.07F * piece.random;
    float glaze = smoothstep(0.001F, 0.008F, piece.edge);
    Texel texel = {sample_gradient(spectrum, NG_COUNT(spectrum), wave - floorf(wave)),
                   0.45F + 0.1F * glaze, glaze, 0};
    texel.height += piece.x * (piece.random - 0.5F) * 2;
    paint(&texel, gray(0.4F), 1 - glaze);
    return texel;
}

static Texel shade_veined_stone(TexCoord uv, Rgb stone, Rgb vein, int seed) {
    TexCoord folded = warp_domain(uv, 2, 0.3F, seed);
    float lines = smoothstep(0.07F, 0, fabsf(perlin(folded, 2, 3, seed + 1))) +
                  0.4F * smoothstep(0.1F, 0, fabsf(perlin(folded, 5, 6, seed + 2)));
    return (Texel){
        color_lerp(stone, vein,
                   0.42F * lines + 0.14F * smoothstep(-0.4F, 0.8F, fbm(folded, 3, 3, seed + 3))),
        0.6F, 1, 0};
}

static Texel shade_marble(TexCoord uv) {
    return shade_veined_stone(uv, (Rgb){0.9F, 0.88F, 0.84F}, (Rgb){0.5F, 0.48F, 0.5F}, 400);
}

static Texel shade_chequer(TexCoord uv) {
    GridCell piece = get_cell(uv, 1, 1, 0, 0);
    Texel texel =
        (piece.column + piece.row) % 2
            ? shade_marble(uv)
            : shade_veined_stone(uv, (Rgb){0.12F, 0.22F, 0.25F}, (Rgb){0.5F, 0.62F, 0.58F}, 410);
    texel.height -= 0.15F * smoothstep(0.007F, 0.001F, piece.edge);
    return texel;
}

static Texel shade_wood(TexCoord uv) {
    GridCell plank = get_cell(uv, 2, 0.125F, 0.37F, 0);
    TexCoord along = {uv.x + 2 * plank.random, uv.y, uv.image_height};
    float rings = 7 * perlin(along, 1, 9, 420 + plank.row),
          grain = 0.6F * repeat_distance(rings, 1) + 0.2F * perlin(along, 5, 170, 421);
    Texel texel = {color_lerp((Rgb){0.78F, 0.56F, 0.34F}, (Rgb){0.46F, 0.27F, 0.15F},
                              grain + 0.5F * plank.random),
                   0.6F, 0.7F, 0};
    texel.height -= 0.25F * smoothstep(0.006F, 0.001F, plank.edge) + 0.015F * grain;
    return texel;
}

static Texel shade_brick(TexCoord uv) {
    GridCell piece = get_cell(uv, 0.25F, 1.0F / 12, 0.5F, 0);
    float rough = fbm(uv, 24, 3, 430),
          face = smoothstep(0.004F, 0.011F, piece.edge + 0.002F * rough);
    Texel texel = {color_lerp((Rgb){0.55F, 0.25F, 0.19F}, (Rgb){0.8F, 0.47F, 0.31F}, piece.random),
                   0.35F + face * (0.22F + 0.03F * rough), 0.2F, 0};
    darken(&texel, 0.1F * rough);
    paint(&texel, (Rgb){0.74F, 0.71F, 0.66F}, 1 - face);
    add_grime(&texel, uv, 0.25F, 431);
    return texel;
}

static Texel shade_plaster(TexCoord uv) {
    float trowel = fbm(warp_domain(uv, 3, 0.1F, 440), 6, 4, 441);
    return (Texel){color_scale((Rgb){0.88F, 0.86F, 0.82F}, 1 + 0.025F * trowel),
                   0.5F + 0.05F * trowel, 0.25F, 0};
}

/* Ranges of hills under a setting sun. */
static Texel shade_sunset(TexCoord uv) {
    static const Rgb sky[] = {
        {0.14F, 0.12F, 0.42F}, {0.62F, 0.2F, 0.5F}, {1, 0.45F, 0.3F}, {1, 0.82F, 0.4F}};
    Texel texel = {sample_gradient(sky, NG_COUNT(sky), uv.y / 0.65F), 0.5F, 0.3F, 1};
    paint(&texel, (Rgb){1, 0.96F, 0.75F}, coverage(length2(uv.x - 1.25F, uv.y - 0.45F) - 0.16F));
    for (int range = 0; range < 5; range++) {
        float ridge =
            0.55F + 0.09F * range + 0.12F * fbm((TexCoord){uv.x, 0, 2}, 4, 5, 450 + range);
        paint(&texel,
              color_lerp((Rgb){0.85F, 0.4F, 0.42F}, (Rgb){0.05F, 0.08F, 0.22F}, range / 4.0F),
              coverage(ridge - uv.y));
    }
    return texel;
}

/* Color bars, a gray ramp and a frequency sweep, for evaluating effects. */
static Texel shade_test_card(TexCoord uv) {
    int bar = 7 - (int)(uv.x * 4);
    Texel texel = {{bar >> 1 & 1, bar >> 2 & 1, bar & 1}, 0.5F, 0.3F, 1};
    if (uv.y > 0.75F)
        texel.color = gray(0.5F + 0.5F * (float)ng_sin(30 * uv.x + 55 * uv.x * uv.x));
    else if (uv.y > 0.55F)
        texel.color = gray(uv.x / 2);
    return texel;
}

static Texel shade_ripples(TexCoord uv) {
    float phase = 1.6F * length2(uv.x - 0.6F, uv.y - 0.4F) + 0.5F * perlin(uv, 3, 3, 460);
    float band = floorf(phase * 9) / 9;
    return (Texel){sample_gradient(spectrum, NG_COUNT(spectrum), band - floorf(band)), 0.5F, 0.3F,
                   1};
}

const MaterialSource gallery_materials[] = {
    {"mosaic", shade_mosaic, 512, 512},   {"marble", shade_marble, 256, 256},
    {"chequer", shade_chequer, 512, 512}, {"wood", shade_wood, 512, 512},
    {"brick", shade_brick, 512, 512},     {"plaster", shade_plaster, 256, 256},
    {"sunset", shade_sunset, 512, 256},   {"test_card", shade_test_card, 512, 256},
    {"ripples", shade_ripples, 512, 256}, {},
};
