/* Emissive materials. */
#include "pattern.h"

static Texel shade_lamp(TexCoord uv) {
    return (Texel){gray(0.92F + 0.08F * smoothstep(0, 0.06F, repeat_distance(uv.x, 0.125F))), 0.5F,
                   0.7F, 1};
}

/* A mask that resembles lines of text. */
static float get_text_mask(float x, float y, int seed) {
    int line = (int)floorf(y / 0.1F);
    return (repeat_distance(y - 0.05F, 0.1F) < 0.022F) *
           (hash_cell((int)floorf(x / 0.045F), line, seed) > 0.22F) *
           (x < 0.25F + 0.55F * hash_cell(0, line, seed + 1));
}

/* A display: text, a waveform, a bar chart and a dial. */
static Texel shade_screen(TexCoord uv) {
    float x = uv.x, y = uv.y, ink = 0;
    if (y < 0.24F)
        ink = 0.7F * coverage(box_sdf(x - 1, y - 0.15F, 0.92F, 0.06F, 0)) *
              (1 - get_text_mask(x - 0.14F, y, 300));
    else if (x < 0.95F && y < 1.2F)
        ink = (x > 0.1F) * (y > 0.3F) * get_text_mask(x - 0.1F, y, 301);
    else if (y < 1.2F) {
        float radius = length2(x - 1.48F, y - 0.74F);
        ink = smoothstep(0.016F, 0.004F, repeat_distance(radius, 0.13F)) * (radius < 0.42F) * 0.7F +
              (radius < 0.39F) * 0.5F * smoothstep(0, 1.2F, (float)ng_atan2(y - 0.74F, x - 1.48F)) *
                  (x > 1.48F);
    } else if (x < 1.1F) {
        float trace = 1.58F + 0.24F * fbm((TexCoord){x, 0, 2}, 9, 2, 302);
        ink = (x > 0.1F) *
              (smoothstep(0.03F, 0.008F, fabsf(y - trace)) + 0.2F * (y > trace) * (y < 1.9F));
    } else
        ink = (repeat_distance(x - 0.05F, 0.1F) < 0.032F) * (x > 1.2F) * (x < 1.9F) * (y < 1.9F) *
              (y > 1.3F + 0.5F * hash_cell((int)(x * 10), 0, 303)) * 0.8F;
    return (Texel){gray(0.2F + 0.8F * saturate(ink)), 0.5F, 0.9F, 1};
}

/* Computers in a rack, each with a few lights. */
static Texel shade_rack(TexCoord uv) {
    static const Rgb lights[] = {
        {0.2F, 1, 0.45F}, {0.25F, 0.7F, 1}, {0.25F, 0.7F, 1}, {1, 0.6F, 0.15F}};
    GridCell unit = get_cell(uv, 2, 0.25F, 0, 0), bay = get_cell(uv, 0.2F, 0.25F, 0, 0);
    float face = smoothstep(0.004F, 0.016F, minf(unit.edge, 0.9F - fabsf(unit.x)));
    Texel texel = {gray(0.24F + 0.22F * unit.random * face), 0.2F + 0.5F * face, 0.65F, 0};
    if (unit.random < 0.55F)
        texel.height -= 0.35F * smoothstep(0.02F, 0.008F, bay.edge) * face;
    else
        darken(&texel, 0.7F * coverage(box_sdf(unit.x + 0.3F, unit.y, 0.5F, 0.08F, 0)) *
                           (repeat_distance(uv.x, 0.05F) < 0.014F));
    bool fitted =
        fabsf(unit.x) < 0.8F && (unit.random < 0.55F || unit.x > 0.2F) && bay.random > 0.3F;
    texel.glow =
        fitted * smoothstep(0.008F, -0.004F, box_sdf(bay.x, bay.y - 0.04F, 0.03F, 0.012F, 0.005F));
    paint(&texel, lights[(int)(bay.random * 97) % NG_COUNT(lights)], texel.glow);
    return texel;
}

static Texel shade_plasma(TexCoord uv) {
    TexCoord stirred = warp_domain(uv, 3, 0.12F, 310);
    float veins = smoothstep(0.22F, 0, get_voronoi(stirred, 6, 311).border),
          swell = 0.5F + 0.5F * fbm(stirred, 3, 3, 312);
    return (Texel){gray(0.3F + 0.35F * swell + 0.45F * veins * veins * (0.4F + swell)),
                   0.5F + 0.25F * perlin(uv, 5, 5, 313), 1, 1};
}

static Texel shade_stars(TexCoord uv) {
    Texel texel = {.height = 0.5F, .glow = 1};
    for (int layer = 0; layer < 2; layer++) {
        int across = layer ? 8 : 24;
        VoronoiCell star = get_voronoi(uv, across, 320 + 5 * layer);
        float texels = star.f1 * 512 / across, power = star.random * star.random * star.random;
        float light = smoothstep(layer ? 1.6F : 1.2F, 0, texels) *
                      (layer ? 0.25F + 0.75F * power : 0.06F + 0.36F * power);
        paint(&texel,
              color_lerp((Rgb){0.7F, 0.82F, 1}, (Rgb){1, 0.88F, 0.72F}, fmodf(star.random * 37, 1)),
              light);
    }
    return texel;
}

/* The renderer adds the sky's color, so texels outside the disc are black. */
static Texel shade_moon(TexCoord uv) {
    float x = (uv.x - 1) / 0.9F, y = (uv.y - 1) / 0.9F, radius = length2(x, y);
    float sunlit =
        smoothstep(-0.1F, 0.4F, 0.5F * x + 0.25F * y + 0.8F * sqrtf(saturate(1 - radius * radius)));
    VoronoiCell crater = get_voronoi(uv, 9, 330);
    float shade = 0.9F - 0.3F * smoothstep(-0.1F, 0.35F, fbm(uv, 3, 4, 331)) -
                  0.12F * crater.random * smoothstep(0.3F, 0.2F, crater.f1);
    return (Texel){
        color_scale((Rgb){0.94F, 0.97F, 1}, shade * sunlit * smoothstep(1, 0.97F, radius)), 0.5F, 0,
        1};
}

const MaterialSource device_materials[] = {
    {"lamp", shade_lamp, 64, 64},
    {"screen", shade_screen, 256, 256},
    {"rack", shade_rack, 256, 512},
    {"plasma", shade_plasma, 256, 256},
    {"stars", shade_stars, 512, 512},
    {"moon", shade_moon, 128, 128},
    {},
};
