/* Writes textures/ and sky/: a color map and a surface map for each material. */
#include "base/files.h"
#include "image/image_file.h"
#include "pattern.h"

/* Quantization steps, in 8-bit levels. They are invisible in a texture, and halve the file size. */
constexpr int COLOR_STEP = 3;
constexpr int GLOSS_STEP = 15;
constexpr int GLOW_STEP = 3;

static uint32_t quantize(float unit, int step) {
    return (uint32_t)(saturate(unit) * (255.0F / step) + 0.5F) * step;
}

/* Baked cavity shading: darkens concave texels and brightens convex ones, under any lighting. */
static float get_cavity_factor(const Texel *texels, const MaterialSource *material, int x, int y) {
    static const int taps[][2] = {{1, 1}, {3, 1}, {2, 5}, {8, 3}};
    float neighbor_sum = 0;
    for (int i = 0; i < 4 * NG_COUNT(taps); i++) {
        int a = taps[i / 4][i % 2] * (i % 4 == 1 || i % 4 == 2 ? -1 : 1);
        int b = taps[i / 4][1 - i % 2] * (i % 4 >= 2 ? -1 : 1);
        int row = ng_wrap(y + b, material->height), column = ng_wrap(x + a, material->width);
        neighbor_sum += texels[row * material->width + column].height;
    }
    float rise = texels[y * material->width + x].height - neighbor_sum / (4 * NG_COUNT(taps));
    return clampf(1 + (rise < 0 ? 1.7F : 0.7F) * rise, 0.35F, 1.2F);
}

static bool save_image(const char *directory, const char *name, const char *suffix,
                       const ng_image *image, GError **error) {
    g_autofree char *path = g_strconcat(directory, "/", name, suffix, nullptr);
    return image_save(path, image, IMAGE_HIGH_COMPRESSION, error);
}

static bool write_material(const char *directory, const MaterialSource *material, int color_step,
                           GError **error) {
    int width = material->width, height = material->height;
    Texel *texels = g_new0(Texel, width * height);
    uint32_t *pixels = g_new(uint32_t, 2 * width * height);
    float meters = 2.0F / width;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            texels[y * width + x] = material->shade(
                (TexCoord){(x + 0.5F) * meters, (y + 0.5F) * meters, height * meters});
    ng_image colors = {pixels, width, height, width},
             surface = {pixels + width * height, width, height, width};
    for (int i = 0; i < width * height; i++) {
        Texel texel = texels[i];
        Rgb color =
            color_scale(texel.color, get_cavity_factor(texels, material, i % width, i / width));
        colors.pixels[i] = quantize(color.r, color_step) << 16 |
                           quantize(color.g, color_step) << 8 | quantize(color.b, color_step);
        surface.pixels[i] = quantize(texel.height, 1) << 16 |
                            quantize(texel.gloss, GLOSS_STEP) << 8 |
                            quantize(texel.glow, GLOW_STEP);
    }
    bool saved = save_image(directory, material->name, ".png", &colors, error) &&
                 save_image(directory, material->name, "_surface.png", &surface, error);
    g_free(texels);
    g_free(pixels);
    return saved;
}

/* If argv lists material names after the directory, writes only those. */
static bool write_materials(char **argv, const char *subdirectory, const MaterialSource *list,
                            int color_step, GError **error) {
    g_autofree char *directory = g_build_filename(argv[1], subdirectory, nullptr);
    bool written = files_create_directory(directory, error);
    for (const MaterialSource *material = list; written && material->name; material++)
        if (!argv[2] || g_strv_contains((const char *const *)argv + 2, material->name))
            written = write_material(directory, material, color_step, error);
    return written;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        g_printerr("usage: %s OUTPUT_DIRECTORY [MATERIAL...]\n", argv[0]);
        return EXIT_STATUS_BAD_INPUT;
    }
    const MaterialSource *lists[] = {wall_materials, floor_materials, metal_materials,
                                     device_materials, gallery_materials};
    g_autoptr(GError) error = nullptr;
    bool written = write_materials(argv, "sky", sky_materials, 1, &error);
    for (int i = 0; written && i < NG_COUNT(lists); i++)
        written = write_materials(argv, "textures", lists[i], COLOR_STEP, &error);
    if (!written)
        g_printerr("%s\n", error->message);
    return written ? EXIT_STATUS_OK : EXIT_STATUS_BAD_INPUT;
}
