/* Wall and ceiling materials. The bottom edge of a 4 m image is at floor level. */
#include "pattern.h"

static float get_elevation(TexCoord uv) {
    return uv.image_height - uv.y;
}

/* Board-formed concrete with tie holes. */
static Texel shade_concrete(TexCoord uv) {
    GridCell slab = get_cell(uv, 2, 1, 0, 0.25F);
    float mottle = fbm(uv, 5, 6, 1), grit = perlin(uv, 150, 150, 2);
    Texel texel = {color_lerp((Rgb){0.6F, 0.61F, 0.62F}, (Rgb){0.68F, 0.67F, 0.64F}, slab.random),
                   0.6F, 0.22F, 0};
    darken(&texel, 0.1F * mottle + 0.03F * grit + 0.035F * perlin(uv, 1, 26, 3));
    texel.height += 0.035F * mottle + 0.008F * grit;
    VoronoiCell pore = get_voronoi(uv, 44, 4);
    texel.height -= 0.12F * smoothstep(0.2F * pore.random, 0.04F, pore.f1) * (pore.random > 0.72F);
    texel.height -= 0.4F * smoothstep(0.016F, 0.003F, slab.edge + 0.005F * fbm(uv, 20, 3, 5));
    texel.height -= 0.4F * smoothstep(0.03F, 0.016F, slab.corner);
    darken(&texel, 0.35F * coverage(slab.corner - 0.016F));
    darken(&texel, 0.24F * get_streaks(uv, 6) * smoothstep(0.7F, -0.5F, slab.y));
    return texel;
}

/* Concrete, painted to shoulder height. */
static Texel shade_bunker(TexCoord uv) {
    Texel texel = shade_concrete(uv);
    float z = get_elevation(uv);
    float coat = smoothstep(0.78F, 0.7F, fbm(uv, 6, 5, 11) + 0.5F * smoothstep(0.6F, 0, z));
    float dado = coverage(z - 1.25F) * coat, line = coverage(fabsf(z - 1.36F) - 0.045F) * coat;
    float shade = texel.color.g / 0.62F;
    paint(&texel, color_scale((Rgb){0.2F, 0.42F, 0.47F}, shade), dado);
    paint(&texel, color_scale((Rgb){0.92F, 0.62F, 0.16F}, shade), line);
    texel.gloss += 0.42F * (dado + line);
    texel.height += 0.015F * (dado + line);
    darken(&texel, 0.3F * smoothstep(0.7F, 0, z + 0.3F * fbm(uv, 5, 4, 12)));
    return texel;
}

static void add_louvers(Texel *texel, float x, float y, float half_width, float half_height) {
    float within = coverage(box_sdf(x, y, half_width, half_height, 0.02F));
    float slat = (y + 4) / 0.05F - floorf((y + 4) / 0.05F);
    texel->height -= 0.42F * within * (1 - slat);
    darken(texel, 0.6F * within * smoothstep(0.5F, 0.2F, slat));
}

/* Bolted steel plates over a ribbed kick-plate. */
static Texel shade_panel(TexCoord uv) {
    float z = get_elevation(uv);
    bool low = z < 1, high = z > 3;
    GridCell plate = low || high ? get_cell(uv, 2, 1, 0, 0.06F)
                                 : get_cell((TexCoord){uv.x, uv.y + 1, 4}, 1, 2, 0, 0.06F);
    Texel texel = {
        color_scale((Rgb){0.52F, 0.57F, 0.62F}, (low ? 0.7F : 0.95F) + 0.12F * plate.random), 0.62F,
        0.6F, 0};
    texel.height += 0.03F * perlin(uv, 3, 3, 20) - 0.55F * smoothstep(0.022F, 0.004F, plate.edge);
    if (low)
        texel.height -= 0.26F * smoothstep(0.035F, 0.015F, repeat_distance(uv.x, 0.125F)) *
                        smoothstep(0.14F, 0.17F, plate.edge);
    else if (high)
        add_louvers(&texel, fabsf(plate.x) - 0.48F, plate.y, 0.34F, 0.22F);
    else {
        texel.height -= 0.2F * smoothstep(0.012F, -0.012F,
                                          box_sdf(plate.x, plate.y + 0.18F, 0.36F, 0.66F, 0.07F));
        paint(&texel, (Rgb){0.88F, 0.45F, 0.12F}, coverage(fabsf(z - 1.26F) - 0.07F));
        paint(&texel, gray(0.85F),
              plate.column * coverage(box_sdf(plate.x - 0.17F, z - 1.66F, 0.1F, 0.04F, 0)) *
                  (repeat_distance(uv.x * uv.x, 0.05F) > 0.009F));
    }
    add_chips(&texel, uv, 0.55F * smoothstep(0.05F, 0, plate.edge) + 0.3F * smoothstep(0.8F, 0, z),
              21);
    add_bolt(&texel, plate.corner, 0.016F);
    add_grime(&texel, uv, 0.4F, 22);
    darken(&texel, 0.16F * get_streaks(uv, 23));
    return texel;
}

static Texel shade_corrugated(TexCoord uv) {
    float rib = smoothstep(0.035F, 0.09F, repeat_distance(uv.x, 0.25F));
    Texel texel = {gray(0.7F + 0.07F * rib), 0.12F + 0.7F * rib + 0.06F * perlin(uv, 4, 3, 30),
                   0.55F, 0};
    paint(&texel, (Rgb){0.46F, 0.33F, 0.24F}, 0.42F * get_streaks(uv, 31));
    add_chips(&texel, uv, 0.1F + 0.7F * rib * (1 - rib), 32);
    add_grime(&texel, uv, 0.35F, 33);
    return texel;
}

static Texel shade_cladding(TexCoord uv) {
    Texel texel = shade_corrugated(uv);
    float painted = smoothstep(0.12F, 0.04F, texel.color.r - texel.color.b);
    paint(&texel, color_scale((Rgb){0.4F, 0.6F, 0.72F}, texel.color.g), painted);
    texel.height -= 0.12F * smoothstep(0.012F, 0.003F, repeat_distance(uv.y, 2));
    add_bolt(&texel, length2(repeat_distance(uv.x, 0.25F), repeat_distance(uv.y - 0.07F, 2)),
             0.014F);
    return texel;
}

static Texel shade_tile(TexCoord uv) {
    GridCell piece = get_cell(uv, 0.25F, 0.125F, 0.5F, 0);
    float glaze = smoothstep(0.002F, 0.014F, piece.edge);
    Texel texel = {color_lerp((Rgb){0.7F, 0.8F, 0.8F}, (Rgb){0.82F, 0.86F, 0.83F}, piece.random),
                   0.4F + 0.2F * glaze, 0.1F + 0.85F * glaze, 0};
    texel.height += (piece.random - 0.5F) * piece.x * 0.7F + 0.015F * perlin(uv, 14, 14, 40);
    paint(&texel, (Rgb){0.3F, 0.52F, 0.56F}, piece.random > 0.93F ? 0.8F : 0);
    paint(&texel, gray(0.4F), coverage(piece.edge - 0.004F));
    add_grime(&texel, uv, 0.3F, 41);
    return texel;
}

/* Molded white panels with an emissive strip at hip height. */
static Texel shade_lab_wall(TexCoord uv) {
    float z = get_elevation(uv);
    GridCell low = get_cell(uv, 2, 1, 0, 0.07F),
             main = get_cell((TexCoord){uv.x, uv.y + 1, 4}, 1, 2, 0, 0.07F);
    GridCell plate = z < 1 || z > 3 ? low : main;
    float rim = z < 1 || z > 3 ? box_sdf(plate.x, plate.y, 0.99F, 0.49F, 0.03F)
                               : box_sdf(plate.x, plate.y, 0.49F, 0.99F, 0.06F);
    Texel texel = {z < 1 ? (Rgb){0.36F, 0.43F, 0.5F} : (Rgb){0.8F, 0.83F, 0.85F},
                   0.15F + 0.55F * smoothstep(0.004F, -0.022F, rim), 0.8F, 0};
    darken(&texel, 0.05F * plate.random + 0.55F * coverage(-rim));
    texel.height += 0.02F * perlin(uv, 2, 2, 50);
    if (z < 1)
        add_louvers(&texel, plate.x - 0.5F, z - 0.42F, 0.3F, 0.1F);
    else if (z < 3) {
        float holes = length2(repeat_distance(uv.x, 0.05F), repeat_distance(z, 0.05F));
        float pierced =
            coverage(holes - 0.009F) * coverage(box_sdf(plate.x, z - 2.6F, 0.375F, 0.175F, 0));
        texel.height -= 0.3F * pierced + 0.12F * coverage(fabsf(z - 2.25F) - 0.005F);
        paint(&texel, (Rgb){0.16F, 0.6F, 0.66F},
              coverage(fabsf(z - 1.2F) - 0.06F) + coverage(fabsf(z - 1.31F) - 0.012F));
    }
    add_bolt(&texel, plate.corner, 0.01F);
    add_grime(&texel, uv, 0.12F + 0.4F * smoothstep(0.7F, 0, z), 51);
    texel.glow =
        0.5F * coverage(box_sdf(repeat_distance(uv.x + 1, 2), z - 0.86F, 0.8F, 0.009F, 0.009F));
    paint(&texel, (Rgb){0.3F, 0.85F, 1}, 2 * texel.glow);
    return texel;
}

/* Armor plate with a conduit and emissive slots. */
static Texel shade_reactor_wall(TexCoord uv) {
    float z = get_elevation(uv);
    GridCell plate = get_cell(uv, 1, 1, 0, 0.09F);
    float cut = minf(plate.edge, (0.9F - fabsf(plate.x) - fabsf(plate.y)) * 0.707F);
    Texel texel = {color_scale((Rgb){0.5F, 0.49F, 0.5F}, 0.85F + 0.25F * plate.random),
                   0.1F + 0.55F * smoothstep(0.008F, 0.045F, cut), 0.62F, 0};
    texel.height += 0.03F * fbm(uv, 6, 4, 60) - 0.14F * smoothstep(0.17F, 0.19F, cut);
    darken(&texel, 0.5F * coverage(cut - 0.012F));
    add_bolt(&texel, length2(fabsf(plate.x) - 0.36F, fabsf(plate.y) - 0.36F), 0.022F);
    if (plate.row == 1 && fabsf(plate.y) < 0.24F) {
        float across = repeat_distance(plate.y, 0.16F) / 0.07F,
              clamp = coverage(repeat_distance(uv.x, 1) - 0.05F);
        texel.height = 0.05F + 0.8F * sqrtf(saturate(1 - across * across)) + 0.12F * clamp;
        texel.color = color_lerp(fabsf(plate.y) < 0.08F ? (Rgb){0.72F, 0.42F, 0.26F} : gray(0.5F),
                                 gray(0.3F), clamp);
        texel.gloss = 0.85F;
    }
    add_hazard_stripes(&texel, uv, coverage(fabsf(z - 1.1F) - 0.055F));
    add_chips(&texel, uv, 0.5F * smoothstep(0.07F, 0.03F, cut), 61);
    add_grime(&texel, uv, 0.5F, 62);
    darken(&texel, 0.22F * get_streaks(uv, 63));
    float slot =
        coverage(box_sdf(repeat_distance(plate.x, 0.1F), z - 0.5F, 0.017F, 0.13F, 0.015F)) *
        (fabsf(plate.x) < 0.25F) * plate.column;
    texel.glow = slot * (0.25F + 0.5F * smoothstep(0.65F, 0.35F, z));
    paint(&texel, (Rgb){1, 0.42F, 0.12F}, slot);
    return texel;
}

static Texel shade_ceiling_tile(TexCoord uv) {
    GridCell piece = get_cell(uv, 1, 1, 0, 0);
    Texel texel = {gray(0.66F + 0.1F * piece.random), 0.4F, 0.25F, 0};
    float holes = length2(repeat_distance(uv.x, 0.0625F), repeat_distance(uv.y, 0.0625F));
    if (piece.column + piece.row == 0)
        texel.height +=
            0.4F * (repeat_distance(piece.edge, 0.07F) / 0.035F - 1) * (piece.edge > 0.2F);
    else
        darken(&texel, 0.4F * coverage(holes - 0.012F) * (piece.edge > 0.09F));
    float frame = smoothstep(0.034F, 0.022F, piece.edge);
    texel.height += 0.35F * frame;
    texel.gloss += 0.5F * frame;
    paint(&texel, gray(0.45F), frame);
    add_grime(&texel, uv, 0.25F, 70);
    return texel;
}

/* Steel decking. */
static Texel shade_ceiling_rib(TexCoord uv) {
    float rib = smoothstep(0.06F, 0.11F, repeat_distance(uv.y, 1.0F / 3));
    Texel texel = {color_scale((Rgb){0.52F, 0.55F, 0.58F}, 0.75F + 0.25F * rib), 0.05F + 0.8F * rib,
                   0.5F, 0};
    texel.height -= 0.2F * smoothstep(0.014F, 0.004F, repeat_distance(uv.x, 2));
    add_bolt(&texel,
             length2(repeat_distance(uv.x - 0.08F, 1), repeat_distance(uv.y - 1.0F / 6, 1.0F / 3)),
             0.018F);
    add_grime(&texel, uv, 0.55F, 80);
    return texel;
}

const MaterialSource wall_materials[] = {
    {"concrete", shade_concrete, 512, 512},
    {"bunker", shade_bunker, 512, 1024},
    {"panel", shade_panel, 512, 1024},
    {"corrugated", shade_corrugated, 512, 512},
    {"cladding", shade_cladding, 512, 512},
    {"tile", shade_tile, 512, 512},
    {"lab_wall", shade_lab_wall, 512, 1024},
    {"reactor_wall", shade_reactor_wall, 512, 1024},
    {"ceiling_tile", shade_ceiling_tile, 256, 256},
    {"ceiling_rib", shade_ceiling_rib, 256, 256},
    {},
};
