/* Materials for props and doors. The light ones are tinted by the prop's color. */
#include "pattern.h"

/* The distance to the nearest edge, for an image that covers exactly one face. */
static float get_rim_distance(TexCoord uv) {
    return -box_sdf(uv.x - 1, uv.y - 1, 1, 1, 0);
}

static Texel shade_paint(TexCoord uv) {
    Texel texel = {gray(0.82F), 0.5F + 0.03F * fbm(uv, 5, 3, 200), 0.68F, 0};
    darken(&texel, 0.16F * get_scratches(uv, 201) + 0.1F * get_streaks(uv, 202));
    add_chips(&texel, uv, 0.06F, 203);
    add_grime(&texel, uv, 0.28F, 204);
    return texel;
}

static Texel shade_enamel(TexCoord uv) {
    return (Texel){gray(0.9F + 0.03F * perlin(uv, 4, 4, 205)), 0.5F, 1, 0};
}

/* Road paint with worn patches. */
static Texel shade_worn(TexCoord uv) {
    Texel texel = {gray(0.85F), 0.6F + 0.2F * fbm(uv, 4, 3, 206) + 0.03F * perlin(uv, 70, 70, 207),
                   0.45F, 0};
    darken(&texel, 0.6F * smoothstep(0.1F, 0.6F, fbm(uv, 8, 5, 208)));
    return texel;
}

static Texel shade_steel(TexCoord uv) {
    float brushing = perlin(uv, 3, 110, 210);
    Texel texel = {color_scale((Rgb){0.7F, 0.72F, 0.75F}, 1 + 0.05F * brushing),
                   0.5F + 0.03F * perlin(uv, 4, 4, 211), 0.85F, 0};
    add_grime(&texel, uv, 0.45F, 212);
    return texel;
}

/* The side of a machine: a screwed-on cover. */
static Texel shade_casing(TexCoord uv) {
    Texel texel = shade_paint(uv);
    float cloud_cover = box_sdf(uv.x - 1, uv.y - 1, 0.84F, 0.84F, 0.08F);
    texel.height += -0.45F * smoothstep(0.03F, 0.008F, fabsf(cloud_cover)) -
                    0.5F * smoothstep(0.05F, 0, get_rim_distance(uv));
    texel.height -= 0.3F * smoothstep(0.03F, 0.015F, repeat_distance(uv.y, 0.09F)) *
                    coverage(box_sdf(uv.x - 1, uv.y - 1.485F, 0.5F, 0.135F, 0));
    add_bolt(&texel, length2(fabsf(uv.x - 1) - 0.72F, fabsf(uv.y - 1) - 0.72F), 0.03F);
    add_chips(&texel, uv, 0.7F * smoothstep(0.08F, 0, get_rim_distance(uv)), 220);
    return texel;
}

static Texel shade_vent(TexCoord uv) {
    float slat = uv.y / 0.2F - floorf(uv.y / 0.2F),
          open = smoothstep(0.14F, 0.17F, get_rim_distance(uv));
    Texel texel = {gray(0.75F), lerp(0.9F, slat * 0.9F, open), 0.6F, 0};
    darken(&texel, 0.85F * open * smoothstep(0.55F, 0.25F, slat));
    add_grime(&texel, uv, 0.4F, 230);
    return texel;
}

static Texel shade_hazard(TexCoord uv) {
    Texel texel = {.height = 0.5F + 0.1F * fbm(uv, 3, 3, 240), .gloss = 0.55F};
    add_hazard_stripes(&texel, uv, 1);
    add_chips(&texel, uv, 0.35F, 241);
    add_grime(&texel, uv, 0.4F, 242);
    return texel;
}

/* A ribbed freight case with a label. */
static Texel shade_crate(TexCoord uv) {
    float x = uv.x - 1, y = uv.y - 1, well = box_sdf(x, y, 0.8F, 0.8F, 0.1F);
    float sunk = smoothstep(0.03F, -0.03F, well),
          rib = smoothstep(0.1F, 0.05F, repeat_distance(y, 0.4F));
    float plaque = box_sdf(x, y, 0.4F, 0.3F, 0.04F);
    Texel texel = {gray(0.8F - 0.1F * sunk),
                   0.95F - 0.85F * sunk * (1 - 0.6F * maxf(rib, smoothstep(0.03F, -0.01F, plaque))),
                   0.55F, 0};
    float label = coverage(plaque + 0.05F), bars = hash_cell((int)(uv.x * 55), 0, 250) > 0.45F;
    paint(&texel, gray(0.98F), label);
    paint(&texel, gray(0.15F), bars * coverage(box_sdf(x, y - 0.1F, 0.28F, 0.08F, 0)));
    paint(&texel, gray(0.2F),
          coverage(box_sdf(repeat_distance(x - 0.05F, 0.1F), y + 0.11F, 0.035F, 0.055F, 0.02F)) *
              (fabsf(x + 0.1F) < 0.2F));
    float cap = coverage(0.68F - minf(fabsf(x), fabsf(y))) * (1 - sunk);
    paint(&texel, gray(0.36F), cap);
    add_bolt(&texel, length2(fabsf(x) - 0.88F, fabsf(y) - 0.88F), 0.04F);
    add_chips(&texel, uv,
              0.12F + 0.55F * smoothstep(0.07F, 0, minf(get_rim_distance(uv), fabsf(well - 0.03F))),
              251);
    add_grime(&texel, uv, 0.45F, 252);
    return texel;
}

/* A double door, with emissive slits that show the lock's color. */
static Texel shade_door(TexCoord uv) {
    float x = fabsf(uv.x - 1), y = uv.y;
    Texel texel = {{0.56F, 0.6F, 0.64F}, 0.7F + 0.02F * perlin(uv, 3, 3, 260), 0.65F, 0};
    float upper =
        maxf(box_sdf(x - 0.56F, y - 0.6F, 0.28F, 0.44F, 0.03F), (0.62F - x - y + 0.02F) * 0.707F);
    float lower = box_sdf(x - 0.5F, y - 1.48F, 0.34F, 0.17F, 0.03F);
    texel.height -= 0.35F * smoothstep(0.012F, -0.012F, minf(upper, lower));
    texel.height +=
        0.2F * coverage(lower + 0.03F) * smoothstep(0.02F, 0.008F, repeat_distance(x, 0.07F));
    darken(&texel, 0.18F * coverage(minf(upper, lower)));
    paint(&texel, (Rgb){0.9F, 0.48F, 0.12F}, coverage(fabsf(y - 1.17F) - 0.06F));
    add_hazard_stripes(&texel, (TexCoord){x, y, 2}, coverage(1.76F - y));
    paint(&texel, gray(0.25F), coverage(x - 0.06F));
    texel.height -= 0.6F * smoothstep(0.016F, 0.002F, x);
    add_bolt(&texel, length2(x - 0.1F, repeat_distance(y - 0.1F, 0.3F)), 0.012F);
    add_chips(&texel, uv, 0.12F + 0.4F * smoothstep(0.14F, 0.05F, x), 261);
    add_grime(&texel, uv, 0.4F, 262);
    texel.glow = coverage(box_sdf(x - 0.18F, y - 0.72F, 0.014F, 0.24F, 0.014F));
    paint(&texel, gray(0.9F), texel.glow);
    return texel;
}

static Texel shade_shutter(TexCoord uv) {
    float across = repeat_distance(uv.y, 0.125F) / 0.0625F;
    Texel texel = {{0.62F, 0.65F, 0.66F},
                   0.65F - 0.5F * across * across * across + 0.05F * perlin(uv, 3, 3, 270),
                   0.62F,
                   0};
    paint(&texel, (Rgb){0.42F, 0.32F, 0.25F}, 0.45F * get_streaks(uv, 271));
    add_grime(&texel, uv, 0.4F, 272);
    return texel;
}

const MaterialSource metal_materials[] = {
    {"enamel", shade_enamel, 32, 32},
    {"worn", shade_worn, 256, 256},
    {"paint", shade_paint, 256, 256},
    {"steel", shade_steel, 256, 256},
    {"casing", shade_casing, 256, 256},
    {"vent", shade_vent, 128, 128},
    {"hazard", shade_hazard, 256, 256},
    {"crate", shade_crate, 256, 256},
    {"door", shade_door, 512, 512},
    {"shutter", shade_shutter, 256, 256},
    {},
};
