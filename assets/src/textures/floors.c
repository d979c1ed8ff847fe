/* Floor materials. Puddles fill the texels of least height first. */
#include "pattern.h"

static float get_cracks(TexCoord uv, int seed) {
    VoronoiCell plate = get_voronoi(warp_domain(uv, 5, 0.06F, seed), 3, seed + 1);
    return smoothstep(0.009F, 0.001F, plate.border) *
           smoothstep(-0.1F, 0.35F, perlin(uv, 3, 3, seed + 2));
}

static Texel shade_asphalt(TexCoord uv) {
    VoronoiCell stone = get_voronoi(uv, 100, 100);
    float dome = smoothstep(0.7F, 0.1F, stone.f1), crack = get_cracks(uv, 101);
    Texel texel = {
        color_scale((Rgb){0.42F, 0.43F, 0.45F}, 0.9F + 0.3F * dome * stone.random * stone.random),
        0, 0.42F, 0};
    texel.height = 0.45F + 0.2F * fbm(uv, 4, 4, 102) + 0.045F * dome - 0.25F * crack;
    darken(&texel, 0.4F * crack);
    add_grime(&texel, uv, 0.3F, 103);
    return texel;
}

/* Poured concrete, polished by traffic. */
static Texel shade_slab(TexCoord uv) {
    GridCell bay = get_cell(uv, 2, 2, 0, 0);
    float mottle = fbm(uv, 4, 6, 110), crack = get_cracks(uv, 111),
          grit = perlin(uv, 130, 130, 112);
    Texel texel = {{0.56F, 0.56F, 0.55F},
                   0.48F + 0.15F * fbm(uv, 3, 3, 113) + 0.012F * mottle + 0.007F * grit,
                   0.58F - 0.2F * mottle,
                   0};
    darken(&texel, 0.11F * mottle + 0.035F * grit + 0.25F * crack - 0.15F * get_scratches(uv, 114));
    texel.height -=
        0.08F * crack + 0.35F * smoothstep(0.016F, 0.004F, bay.edge + 0.004F * fbm(uv, 24, 2, 115));
    darken(&texel, 0.16F * smoothstep(0.12F, 0, bay.edge));
    return texel;
}

/* Tread plate. */
static Texel shade_plate(TexCoord uv) {
    GridCell sheet = get_cell(uv, 1, 2, 0, 0.05F), lug = get_cell(uv, 1.0F / 12, 1.0F / 12, 0, 0);
    float turn = (lug.column + lug.row) % 2 ? 1 : -1;
    float along = (lug.x + turn * lug.y) / 0.062F, across = (lug.x - turn * lug.y) / 0.017F;
    float raised = smoothstep(1, 0.35F, along * along + across * across) *
                   smoothstep(0.06F, 0.09F, sheet.edge);
    Texel texel = {
        color_scale((Rgb){0.5F, 0.52F, 0.55F}, 0.9F + 0.12F * sheet.random + 0.15F * raised), 0,
        0.7F, 0};
    texel.height = 0.42F + 0.1F * perlin(uv, 2, 2, 120) + 0.13F * raised -
                   0.4F * smoothstep(0.014F, 0.003F, sheet.edge);
    add_bolt(&texel, length2(0.46F - fabsf(sheet.x), repeat_distance(uv.y - 0.25F, 0.5F)), 0.014F);
    paint(&texel, (Rgb){0.42F, 0.3F, 0.22F},
          0.5F * smoothstep(0.3F, 0.9F, fbm(uv, 4, 5, 121)) * (1 - raised));
    add_grime(&texel, uv, 0.4F, 122);
    return texel;
}

/* Bars over a trench with pipes in it. */
static Texel shade_grate(TexCoord uv) {
    GridCell section = get_cell(uv, 1, 1, 0, 0.03F);
    float gap =
        minf(repeat_distance(uv.x, 0.0625F) - 0.011F, repeat_distance(uv.y, 0.125F) - 0.009F);
    float bar = smoothstep(0.005F, -0.003F, minf(gap, section.edge - 0.06F));
    float pipe = repeat_distance(uv.y, 0.4F) / 0.13F;
    Texel texel = {color_lerp(gray(0.06F + 0.17F * saturate(1 - pipe * pipe)),
                              (Rgb){0.56F, 0.57F, 0.58F}, bar),
                   0.35F + 0.3F * bar, 0.7F * bar, 0};
    texel.height -= 0.3F * smoothstep(0.01F, 0.002F, section.edge);
    add_bolt(&texel, section.corner, 0.014F);
    add_grime(&texel, uv, 0.55F, 130);
    return texel;
}

static Texel shade_snow(TexCoord uv) {
    TexCoord blown = warp_domain(uv, 2, 0.15F, 140);
    float drift = 0.28F * perlin(blown, 2, 5, 141) + 0.1F * fbm(uv, 10, 4, 142);
    Texel texel = {color_lerp((Rgb){0.78F, 0.83F, 0.92F}, (Rgb){0.92F, 0.94F, 0.97F}, 0.5F + drift),
                   0.58F + drift, 0.12F, 0};
    texel.gloss += 0.8F * (hash_cell((int)(uv.x * 256), (int)(uv.y * 256), 143) > 0.985F);
    return texel;
}

static Texel shade_lab_floor(TexCoord uv) {
    GridCell piece = get_cell(uv, 1, 1, 0, 0);
    float inlay = 0.91F - fabsf(piece.x) - fabsf(piece.y);
    float joint = smoothstep(0.009F, 0.002F, inlay < 0 ? -inlay : minf(piece.edge, inlay));
    Texel texel = {
        color_scale((Rgb){0.58F, 0.63F, 0.67F}, (piece.column + piece.row) % 2 ? 1 : 0.86F),
        0.55F - 0.2F * joint, 0.94F - 0.8F * joint, 0};
    VoronoiCell fleck = get_voronoi(uv, 70, 150);
    darken(&texel, 0.3F * (fleck.random - 0.5F) * smoothstep(0.3F, 0.2F, fleck.f1));
    paint(&texel, (Rgb){0.15F, 0.3F, 0.38F}, coverage(inlay));
    texel.height += 0.03F * perlin(uv, 3, 3, 151);
    texel.gloss -= 0.3F * get_scratches(uv, 152);
    add_grime(&texel, uv, 0.16F, 153);
    return texel;
}

static Texel shade_hex_floor(TexCoord uv) {
    /* Two offset grids form the hexagons, scaled slightly in y so that the texture tiles. */
    const float width = 0.5F, height = 1, squeeze = 0.866F;
    GridCell grids[2] = {get_cell(uv, width, height, 0, 0),
                         get_cell((TexCoord){uv.x + width / 2, fmodf(uv.y + height / 2, 2), 2},
                                  width, height, 0, 0)};
    float distance[2];
    for (int i = 0; i < 2; i++)
        distance[i] = maxf(fabsf(grids[i].x),
                           0.5F * fabsf(grids[i].x) + 0.866F * squeeze * fabsf(grids[i].y));
    int nearest = distance[1] < distance[0];
    float edge = width / 2 - distance[nearest],
          random = hash_cell(grids[nearest].column, grids[nearest].row, 160 + nearest);
    Texel texel = {color_scale((Rgb){0.44F, 0.45F, 0.48F}, 0.82F + 0.3F * random),
                   0.15F + 0.45F * smoothstep(0.003F, 0.022F, edge), 0.85F, 0};
    texel.height +=
        0.3F * (random - 0.5F) * grids[nearest].x - 0.06F * smoothstep(0.055F, 0.065F, edge);
    add_bolt(&texel, length2(grids[nearest].x, grids[nearest].y), 0.016F);
    darken(&texel, -0.25F * get_scratches(uv, 162));
    add_chips(&texel, uv, 0.5F * smoothstep(0.04F, 0.01F, edge), 163);
    add_grime(&texel, uv, 0.35F, 164);
    return texel;
}

const MaterialSource floor_materials[] = {
    {"asphalt", shade_asphalt, 512, 512},     {"slab", shade_slab, 512, 512},
    {"plate", shade_plate, 512, 512},         {"grate", shade_grate, 512, 512},
    {"snow", shade_snow, 256, 256},           {"lab_floor", shade_lab_floor, 512, 512},
    {"hex_floor", shade_hex_floor, 512, 512}, {},
};
