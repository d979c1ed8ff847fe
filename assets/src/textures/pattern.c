/* Perlin noise, fBm, Voronoi cells, grids, signed distances and weathering. */
#include "pattern.h"

Rgb color_lerp(Rgb a, Rgb b, float t) {
    return (Rgb){lerp(a.r, b.r, t), lerp(a.g, b.g, t), lerp(a.b, b.b, t)};
}

Rgb sample_gradient(const Rgb *stops, int count, float t) {
    float position = clampf(t, 0, 0.9999F) * (float)(count - 1);
    return color_lerp(stops[(int)position], stops[(int)position + 1], position - floorf(position));
}

float hash_cell(int x, int y, int seed) {
    return (float)ng_random_unit(seed, (uint64_t)(uint32_t)x << 32 | (uint32_t)y);
}

static int count_y_cells(TexCoord uv, int frequency) {
    return ng_max((int)(frequency * uv.image_height / 2), 1);
}

float perlin(TexCoord uv, int x_cells, int y_cells, int seed) {
    y_cells = count_y_cells(uv, y_cells);
    float x = uv.x / 2 * x_cells, y = uv.y / uv.image_height * y_cells, gradients[4];
    int column = (int)floorf(x), row = (int)floorf(y);
    x -= column;
    y -= row;
    for (int i = 0; i < 4; i++) {
        int right = i % 2, below = i / 2;
        uint64_t bits =
            ng_random(seed, ng_wrap(column + right, x_cells) << 16 | ng_wrap(row + below, y_cells));
        gradients[i] = ((int16_t)bits * (x - right) + (int16_t)(bits >> 16) * (y - below)) / 16384;
    }
    float t = smoothstep(0, 1, x);
    return lerp(lerp(gradients[0], gradients[1], t), lerp(gradients[2], gradients[3], t),
                smoothstep(0, 1, y));
}

float fbm(TexCoord uv, int x_cells, int octaves, int seed) {
    float sum = 0, amplitude = 0.75F;
    for (int i = 0; i < octaves; i++) {
        sum += amplitude * perlin(uv, x_cells << i, x_cells << i, seed + 101 * i);
        amplitude *= 0.6F;
    }
    return sum;
}

float get_streaks(TexCoord uv, int seed) {
    float runs = 0.6F * perlin(uv, 22, 1, seed) + 0.45F * perlin(uv, 70, 2, seed + 1);
    return smoothstep(0, 0.9F, runs + 0.5F * fbm(uv, 3, 3, seed + 2));
}

float get_scratches(TexCoord uv, int seed) {
    float depth = 0;
    for (int i = 0; i < 3; i++) {
        /* A shear by a whole image width preserves tiling. */
        TexCoord sheared = {uv.x + (i - 1) * uv.y, uv.y, uv.image_height};
        float line =
            smoothstep(0.035F, 0, fabsf(perlin(sheared, i == 1 ? 1 : 7, i == 1 ? 7 : 1, seed + i)));
        depth = maxf(depth, line * smoothstep(0.25F, 0.6F, perlin(uv, 7, 7, seed + 9 + i)));
    }
    return depth;
}

TexCoord warp_domain(TexCoord uv, int x_cells, float meters, int seed) {
    return (TexCoord){uv.x + meters * fbm(uv, x_cells, 4, seed),
                      uv.y + meters * fbm(uv, x_cells, 4, seed + 7), uv.image_height};
}

VoronoiCell get_voronoi(TexCoord uv, int x_cells, int seed) {
    int y_cells = count_y_cells(uv, x_cells);
    float x = uv.x / 2 * x_cells, y = uv.y / uv.image_height * y_cells, second_distance = 9;
    VoronoiCell voronoi = {.f1 = 9};
    for (int i = 0; i < 9; i++) {
        int column = (int)floorf(x) + i % 3 - 1, row = (int)floorf(y) + i / 3 - 1;
        int a = ng_wrap(column, x_cells), b = ng_wrap(row, y_cells);
        float distance =
            length2(column + hash_cell(a, b, seed) - x, row + hash_cell(a, b, seed + 1) - y);
        second_distance = minf(second_distance, maxf(distance, voronoi.f1));
        if (distance < voronoi.f1) {
            voronoi.f1 = distance;
            voronoi.random = hash_cell(a, b, seed + 2);
        }
    }
    voronoi.border = (second_distance - voronoi.f1) / 2;
    return voronoi;
}

GridCell get_cell(TexCoord uv, float width, float height, float stagger, float inset) {
    GridCell tile = {.row = (int)floorf(uv.y / height)};
    float x = uv.x / width + stagger * (float)(tile.row & 1);
    tile.column = ng_wrap((int)floorf(x), ng_round(2 / width));
    tile.x = (x - floorf(x) - 0.5F) * width;
    tile.y = uv.y - (tile.row + 0.5F) * height;
    float dx = width / 2 - fabsf(tile.x), dy = height / 2 - fabsf(tile.y);
    tile.edge = minf(dx, dy);
    tile.corner = length2(dx - inset, dy - inset);
    tile.random = hash_cell(tile.column, tile.row, (int)(1000 * width));
    return tile;
}

float box_sdf(float x, float y, float half_width, float half_height, float rounding) {
    x = fabsf(x) - half_width + rounding;
    y = fabsf(y) - half_height + rounding;
    return length2(maxf(x, 0), maxf(y, 0)) + minf(maxf(x, y), 0) - rounding;
}

float repeat_distance(float x, float pitch) {
    return fabsf(x - pitch * floorf(x / pitch + 0.5F));
}

void paint(Texel *texel, Rgb color, float amount) {
    texel->color = color_lerp(texel->color, color, saturate(amount));
}

void darken(Texel *texel, float amount) {
    texel->color = color_scale(texel->color, 1 - amount);
}

void add_bolt(Texel *texel, float distance, float radius) {
    float head = coverage(distance - radius), r = saturate(distance / radius);
    darken(texel, 0.3F * smoothstep(1.9F * radius, radius, distance));
    paint(texel, gray(0.66F), head);
    texel->height += 14 * radius * (1 - r * r);
    texel->gloss = lerp(texel->gloss, 0.8F, head);
}

void add_grime(Texel *texel, TexCoord uv, float amount, int seed) {
    float dirt = smoothstep(-0.5F, 0.9F, fbm(uv, 4, 6, seed));
    paint(texel, (Rgb){0.6F * texel->color.r, 0.57F * texel->color.g, 0.52F * texel->color.b},
          amount * dirt);
    texel->gloss *= 1 - 0.8F * amount * dirt;
}

void add_chips(Texel *texel, TexCoord uv, float exposure, int seed) {
    float wear = 0.7F * fbm(uv, 14, 4, seed) + 0.4F * perlin(uv, 3, 3, seed + 1) + exposure;
    paint(texel, (Rgb){0.45F, 0.29F, 0.18F}, 0.6F * smoothstep(0.55F, 0.9F, wear));
    float bare = smoothstep(0.86F, 0.92F, wear);
    paint(texel, (Rgb){0.3F, 0.27F, 0.26F}, bare);
    texel->height -= 0.02F * bare;
    texel->gloss = lerp(texel->gloss, 0.25F, bare);
}

void add_hazard_stripes(Texel *texel, TexCoord uv, float amount) {
    float yellow = coverage(repeat_distance(uv.x + uv.y, 0.25F) - 0.0625F);
    paint(texel, color_lerp(gray(0.14F), (Rgb){0.95F, 0.72F, 0.12F}, yellow), amount);
}
