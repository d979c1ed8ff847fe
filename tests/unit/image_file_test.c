/* PNG encoding and decoding, format detection and size limits. */
#include "image/image_file.h"

#include <png.h>
#include <stdio.h>

#include "base/files.h"
#include "commands/difference.h"
#include "support/shell.h"
#include "support/suite.h"

typedef enum { NOISE, VERTICAL_GRADIENT, ROW_COLUMN_SUM, CONTENT_COUNT } Content;

/* Each kind of content makes the encoder choose another filter. */
static ng_image make_image(int width, int height, Content content, uint32_t forced_bits) {
    ng_image image;
    ck_assert(ng_image_create(&image, width, height, nullptr));
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            uint32_t noise = ng_random(1, y * width + x), column = ng_random(2, x);
            uint32_t steps = (column & 0x3F3F3F3F) + (ng_random(3, y) & 0x03030303);
            const uint32_t pixels[] = {noise & 0x80808080, column + y, steps + (noise & 1)};
            ng_image_row(&image, y)[x] = pixels[content] | forced_bits;
        }
    }
    return image;
}

static void assert_images_match(const ng_image *a, const ng_image *b, int tolerance) {
    Difference difference = difference_measure(a, b, (DifferenceThreshold){.tolerance = tolerance});
    ck_assert_msg(difference.is_within_threshold, "%s", difference.summary);
}

static void assert_rejected(const void *file, size_t length, const char *cause) {
    g_autoptr(GError) error = nullptr;
    ng_image image;
    ck_assert(!image_decode(file, length, &image, &error));
    ck_assert_msg(strstr(error->message, cause), "%s", error->message);
    ck_assert_ptr_null(image.pixels);
}

TEST_EACH(png_round_trip_is_lossless, CONTENT_COUNT * 4) {
    const int sizes[][2] = {{1, 1}, {5, 2}, {16, 3}, {67, 300}};
    ImageFlags flags = _i % 4;
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_auto(ng_image) loaded = {};
        g_auto(ng_image) saved =
            make_image(sizes[i][0], sizes[i][1], _i / 4, flags & IMAGE_ALPHA ? 0 : 0xFF000000);
        ck_assert(image_save(scratch_get_path("a.png"), &saved, flags, nullptr));
        ck_assert(image_load(scratch_get_path("a.png"), &loaded, nullptr));
        assert_images_match(&saved, &loaded, 0);
    }
}

/* A PNG file of one row. If `row` is nullptr, it ends after the header. */
static const char *write_png(int width, int height, int depth, int type, const uint8_t *row,
                             png_color_16 *transparent) {
    FILE *file = fopen(scratch_get_path("generated.png"), "wbe");
    ck_assert_ptr_nonnull(file);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, width, height, depth, type, 0, 0, 0);
    png_set_gAMA(png, info, 1.0);
    if (type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, (png_color[]){{1, 2, 3}, {200, 100, 50}}, 2);
    if (transparent)
        png_set_tRNS(png, info, (png_byte[]){0}, 1, transparent);
    png_write_info(png, info);
    if (row) {
        png_write_row(png, row);
        png_write_end(png, nullptr);
    } else {
        png_write_chunk(png, (png_const_bytep) "IDAT", nullptr, 0);
    }
    png_destroy_write_struct(&png, &info);
    fclose(file);
    return scratch_get_path("generated.png");
}

static const struct {
    int depth, type;
    uint8_t row[12];
    bool has_color_key;
    uint32_t expected[2];
} png_cases[] = {
    {1, PNG_COLOR_TYPE_GRAY, {0x40}, false, {0xFF000000, 0xFFFFFFFF}},
    {4, PNG_COLOR_TYPE_GRAY, {0x08}, true, {0x00000000, 0xFF888888}},
    {16, PNG_COLOR_TYPE_GRAY, {0, 0, 0x40, 0x40}, true, {0x00000000, 0xFF404040}},
    {8, PNG_COLOR_TYPE_GRAY_ALPHA, {10, 20, 30, 40}, false, {0x140A0A0A, 0x281E1E1E}},
    {2, PNG_COLOR_TYPE_PALETTE, {0x10}, true, {0x00010203, 0xFFC86432}},
    {8, PNG_COLOR_TYPE_RGB, {0, 0, 0, 4, 5, 6}, true, {0x00000000, 0xFF040506}},
    {16, PNG_COLOR_TYPE_RGB, {1, 1, 2, 2, 3, 3, 255, 255}, false, {0xFF010203, 0xFFFF0000}},
};

TEST_EACH(every_png_color_type_decodes_to_its_stored_colors, G_N_ELEMENTS(png_cases)) {
    const char *path = write_png(2, 1, png_cases[_i].depth, png_cases[_i].type, png_cases[_i].row,
                                 png_cases[_i].has_color_key ? &(png_color_16){} : nullptr);
    g_auto(ng_image) image = {};
    ck_assert(image_load(path, &image, nullptr));
    ck_assert_mem_eq(image.pixels, png_cases[_i].expected, sizeof png_cases[_i].expected);
}

TEST_EACH(oversized_png_is_rejected_from_its_header, 3) {
    const int sizes[][2] = {{60000, 60000}, {NG_MAX_SIDE + 1, 1}, {9000, 9000}};
    size_t length = 0;
    const char *path =
        write_png(sizes[_i][0], sizes[_i][1], 8, PNG_COLOR_TYPE_RGB, nullptr, nullptr);
    g_autofree char *file = files_read(path, MEBIBYTE, &length, nullptr);
    assert_rejected(file, length, "limit");
}

TEST(oversized_bmp_is_rejected_before_allocation) {
    const uint8_t header[54] = {'B',       'M',       [10] = 54, [14] = 40,
                                [19] = 64, [23] = 64, [26] = 1,  [28] = 24};
    assert_rejected(header, sizeof header, "limit of 64 megapixels");
}

TEST(corrupt_or_unknown_file_is_rejected) {
    g_auto(ng_image) image = make_image(9, 9, NOISE, 0);
    size_t length = 0;
    g_autofree char *file = g_bytes_unref_to_data(image_encode(&image, IMAGE_ALPHA), &length);
    for (size_t prefix_length = 8; prefix_length < length; prefix_length++)
        assert_rejected(file, prefix_length, "truncated");
    file[length / 2] ^= 1;
    assert_rejected(file, length, "bad PNG");
    assert_rejected("", 0, "empty");
    assert_rejected("hello, world", 12, "not an image");
}

TEST(other_formats_decode_and_reject_truncation) {
    const char *names[] = {"a.jpg", "a.bmp", "a.tga", "a.ppm", "a.tiff", "a.gif", "a.webp"};
    shell_run_checked(
        "ffmpeg -v error -f lavfi -i "
        "color=0x4890AA:48x32,format=rgb24,drawbox=0:0:16:32:white:t=fill "
        "-frames 1 a.png && ffmpeg -v error -i a.png -pix_fmt yuvj444p -q 1 a.jpg a.bmp a.tga "
        "a.ppm "
        "a.tiff -sws_dither none a.gif -lossless 1 a.webp");
    g_auto(ng_image) expected = {};
    ck_assert(image_load(scratch_get_path("a.png"), &expected, nullptr));
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        size_t length = 0;
        g_autofree char *file = files_read(scratch_get_path(names[i]), MEBIBYTE, &length, nullptr);
        g_auto(ng_image) image = {};
        ck_assert_msg(image_decode(file, length, &image, nullptr), "%s", names[i]);
        assert_images_match(&expected, &image, 3);
        assert_rejected(file, length * 3 / 4, "bad ");
    }
}
