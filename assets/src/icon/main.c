/* Writes icon.png: a night-vision lens, in which a drone casts its searchlight. */
#include "image/image_file.h"
#include "textures/pattern.h"

constexpr int ICON_SIZE = 256;
constexpr int SUBSAMPLES = 4;

static bool is_in_drone(float x, float y) {
    x = fabsf(x);
    y += 0.2F;
    bool hull = length2(x / 0.2F, y / 0.14F) < 1;
    bool arm = x < 0.38F && fabsf(y + 0.2F * x) < 0.025F;
    bool motor = fabsf(x - 0.38F) < 0.03F && y > -0.17F && y < -0.03F;
    bool rotor = length2((x - 0.38F) / 0.17F, (y + 0.17F) / 0.024F) < 1;
    return hull || arm || motor || rotor;
}

static Rgb get_phosphor_color(float light) {
    return (Rgb){saturate(0.1F * light + 0.8F * (light - 0.7F)), saturate(0.04F + light),
                 saturate(0.3F * light + 0.5F * maxf(light - 0.8F, 0))};
}

static Rgb shade_lens(float x, float y) {
    float eye_distance = length2(x, y + 0.17F);
    if (eye_distance < 0.065F)
        return get_phosphor_color(2);
    if (is_in_drone(x, y))
        return get_phosphor_color(0.6F * saturate(1 - eye_distance / 0.14F));
    float beam = saturate((0.5F * (y + 0.2F) - fabsf(x)) * 25) * (0.75F - 0.6F * y);
    return get_phosphor_color(0.62F - 0.75F * (x * x + y * y) + 0.7F * beam);
}

/* x and y run from -1 to 1. Returns false outside the icon. */
static bool shade_sample(float x, float y, Rgb *color) {
    float radius = length2(x, y), lit = 0.5F - 0.5F * (0.5F * x + y) / maxf(radius, 0.1F);
    if (radius < 0.74F)
        *color = shade_lens(x, y);
    else {
        float shade = radius < 0.78F   ? 0.03F
                      : radius < 0.83F ? 0.36F - 0.24F * lit
                                       : 0.1F + 0.16F * lit;
        *color = (Rgb){0.85F * shade, shade, 1.05F * shade};
    }
    return radius < 0.96F;
}

static uint32_t shade_pixel(int column, int row) {
    Rgb sum = {0, 0, 0}, color;
    int coverage = 0;
    for (int y = row * SUBSAMPLES; y < (row + 1) * SUBSAMPLES; y++)
        for (int x = column * SUBSAMPLES; x < (column + 1) * SUBSAMPLES; x++)
            if (shade_sample((2.0F * x + 1) / (ICON_SIZE * SUBSAMPLES) - 1,
                             (2.0F * y + 1) / (ICON_SIZE * SUBSAMPLES) - 1, &color)) {
                sum = color_add(sum, color);
                coverage++;
            }
    sum = color_scale(sum, 255.0F / ng_max(coverage, 1));
    return (uint32_t)(255 * coverage / (SUBSAMPLES * SUBSAMPLES)) << 24 | (uint32_t)sum.r << 16 |
           (uint32_t)sum.g << 8 | (uint32_t)sum.b;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        g_printerr("usage: %s OUTPUT_DIRECTORY\n", argv[0]);
        return EXIT_STATUS_BAD_INPUT;
    }
    static uint32_t pixels[ICON_SIZE * ICON_SIZE];
    for (int i = 0; i < ICON_SIZE * ICON_SIZE; i++)
        pixels[i] = shade_pixel(i % ICON_SIZE, i / ICON_SIZE);
    g_autofree char *path = g_build_filename(argv[1], "icon.png", nullptr);
    g_autoptr(GError) error = nullptr;
    if (image_save(path, &(ng_image){pixels, ICON_SIZE, ICON_SIZE, ICON_SIZE},
                   IMAGE_ALPHA | IMAGE_HIGH_COMPRESSION, &error))
        return EXIT_STATUS_OK;
    g_printerr("%s\n", error->message);
    return EXIT_STATUS_BAD_INPUT;
}
