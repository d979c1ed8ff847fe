/* The image decoders, on valid, damaged, oriented and animated files. */
#include "base/files.h"
#include "commands/difference.h"
#include "image/image_file.h"
#include "support/image_encoders.h"
#include "support/images.h"
#include "support/shell.h"
#include "support/suite.h"

#define BYTES(literal) literal, sizeof(literal) - 1

/* A 2x1 BMP's file header and BITMAPINFOHEADER. Each argument is a one-byte string. */
#define BMP(pixel_offset, bit_depth, compression, color_count)                                     \
    "BM\0\0\0\0\0\0\0\0" pixel_offset "\0\0\0\x28\0\0\0\2\0\0\0\1\0\0\0\1\0" bit_depth             \
    "\0" compression "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0" color_count "\0\0\0\0\0\0\0"
#define PALETTED_BMP(bit_depth, compression)                                                       \
    BMP("\x3E", bit_depth, compression, "\2") "\1\2\3\0\4\5\6\0"
/* The header of a 2x1 TGA file, without a palette or with two colors. */
#define TGA(type, bit_depth, descriptor)                                                           \
    "\0\0" type "\0\0\0\0\0\0\0\0\0\2\0\1\0" bit_depth descriptor
#define PALETTED_TGA "\0\1\1\0\0\2\0\x18\0\0\0\0\2\0\1\0\x08\0\1\2\3\4\5\6"
/* A 2x1 GIF with two colors, up to its LZW codes, which have 3 bits. */
#define GIF "GIF89a\2\0\1\0\x80\0\0\3\2\1\6\5\4,\0\0\0\0\2\0\1\0\0\2"

static const struct {
    const char *data;
    size_t length;
    uint32_t expected[2];
} valid_files[] = {
    {BYTES("P2 2 1 255\n10 200"), {0xFF0A0A0A, 0xFFC8C8C8}},
    {BYTES("P5 2 1 65535\n\x80\x80\xFF\xFF"), {0xFF808080, 0xFFFFFFFF}},
    {BYTES("P5 2 1 1023\n\2\0\0\0"), {0xFF808080, 0xFF000000}},
    {BYTES("P5\n# comment\n2 1\n255\n #"), {0xFF202020, 0xFF232323}},
    {BYTES("P3\r\n2 1\r\n15\r\n1 2 3 # comment\r\n15 0 0\r\n"), {0xFF112233, 0xFFFF0000}},
    {BYTES("P6 2 1 255\n\1\2\3\4\5\6"), {0xFF010203, 0xFF040506}},
    {BYTES("P1 2 1\n10"), {0xFF000000, 0xFFFFFFFF}},
    {BYTES("P4 2 1\n\x40"), {0xFFFFFFFF, 0xFF000000}},
    {BYTES(PALETTED_BMP("\1", "\0") "\x80\0\0\0"), {0xFF060504, 0xFF030201}},
    {BYTES(PALETTED_BMP("\4", "\2") "\2\x10\0\1"), {0xFF060504, 0xFF030201}},
    {BYTES(PALETTED_BMP("\x08", "\1") "\0\2\1\0\1\1\0\0\0\1"), {0xFF030201, 0xFF060504}},
    {BYTES(PALETTED_BMP("\x08", "\1") "\0\3\1\0\0\0\0\1"), {0xFF060504, 0xFF030201}},
    {BYTES(BMP("\x36", "\x10", "\0", "\0") "\0\x7C\x1F\0"), {0xFFFF0000, 0xFF0000FF}},
    {BYTES(BMP("\x42", "\x10", "\3", "\0") "\0\xF8\0\0\xE0\7\0\0\x1F\0\0\0\xE0\7\0\x80"),
     {0xFF00FF00, 0xFF840000}},
    {BYTES(BMP("\x36", "\x20", "\0", "\0") "\1\2\3\0\4\5\6\0"), {0xFF030201, 0xFF060504}},
    {BYTES(BMP("\x36", "\x20", "\0", "\0") "\1\2\3\0\4\5\6\7"), {0x00030201, 0x07060504}},
    {BYTES(TGA("\2", "\x18", "\x10") "\1\2\3\4\5\6"), {0xFF060504, 0xFF030201}},
    {BYTES(TGA("\x0A", "\x20", "\x08") "\x81\1\2\3\4"), {0x04030201, 0x04030201}},
    {BYTES(TGA("\2", "\x10", "\1") "\0\xFC\x1F\0"), {0xFFFF0000, 0x000000FF}},
    {BYTES(TGA("\3", "\x08", "\0") "\1\2"), {0xFF010101, 0xFF020202}},
    {BYTES(PALETTED_TGA "\1\0"), {0xFF060504, 0xFF030201}},
    {BYTES(GIF "\2\x0C\x0A\0;"), {0xFF060504, 0xFF030201}},
    {BYTES(GIF "\2\x0C\0\0;"), {0xFF060504, 0xFF030201}}, /* no end code */
};

TEST_EACH(valid_file_decodes_to_the_expected_pixels, G_N_ELEMENTS(valid_files)) {
    g_auto(ng_image) image = {};
    ASSERT_OK(image_decode(valid_files[_i].data, valid_files[_i].length, &image, &error));
    ck_assert_int_eq(image.width, 2);
    ck_assert_mem_eq(image.pixels, valid_files[_i].expected, sizeof valid_files[_i].expected);
}

static const struct {
    const char *data;
    size_t length;
    const char *message;
} damaged_files[] = {
    {BYTES("P2 2 1 255\n10"), "bad PNM: *truncated"},
    {BYTES("P2 2 1 255\n10 x"), "bad PNM: expected a number*"},
    {BYTES("P2 2 1 100\n10 101"), "bad PNM: sample 101 is above maxval 100"},
    {BYTES("P5 2 1 0\n\0\0"), "bad PNM: maxval 0 *"},
    {BYTES("P5 99999999999 1 255\n"), "bad PNM: *limit*"},
    {BYTES(PALETTED_BMP("\x08", "\0") "\0\2\0\0"), "bad BMP: index 2 is outside the palette*"},
    {BYTES(PALETTED_BMP("\x08", "\1") "\x09\0\0\1"), "bad BMP: a run continues*"},
    {BYTES(PALETTED_BMP("\x08", "\1") "\1\0"), "bad BMP: *truncated"},
    {BYTES(BMP("\x20", "\x18", "\0", "\0") "\1\2\3\4\5\6\0\0"), "bad BMP: the pixel offset*"},
    {BYTES(TGA("\x0B", "\x08", "\0") "\x82\1"), "bad TGA: a run continues*"},
    {BYTES(TGA("\1", "\x08", "\0") "\0\0"), "bad TGA: the color map is missing*"},
    {BYTES(PALETTED_TGA "\1\2"), "bad TGA: index 2 is outside the palette*"},
    {BYTES(GIF "\2\x4C\1\0;"), "bad GIF: the LZW data ends after 1 of 2 pixels"},
    {BYTES(GIF "\2\xCC\x0B\0;"), "bad GIF: LZW code 7 is undefined"},
    {BYTES(GIF "\4\x0C\0\0\5\0;"), "bad GIF: the LZW data continues*"},
    {BYTES(GIF "\2\x1C\x0A\0;"), "bad GIF: index 3 is outside the palette*"},
};

TEST_EACH(damaged_file_is_rejected_with_the_cause, G_N_ELEMENTS(damaged_files)) {
    g_auto(ng_image) image = {};
    g_autoptr(GError) error = nullptr;
    ck_assert(!image_decode(damaged_files[_i].data, damaged_files[_i].length, &image, &error));
    ASSERT_MATCHES(error->message, damaged_files[_i].message);
}

TEST(capture_names_a_file_with_damaged_compressed_data) {
    shell_assert_error(
        "nightglass capture --input \"$ROOT\"/tests/data/images/damaged.tif --out a.png",
        "damaged.tif: bad TIFF");
    shell_assert_error(
        "nightglass capture --input \"$ROOT\"/tests/data/images/damaged.gif --out a.png",
        "damaged.gif: bad GIF");
    shell_assert_error(
        "nightglass capture --input \"$ROOT\"/tests/data/images/damaged.jpg --out a.png",
        "damaged.jpg: bad JPEG");
}

TEST(padding_in_a_jpeg_is_not_damage) {
    size_t length = 0;
    g_autofree char *file =
        files_read("tests/data/images/adobe_rgb.jpg", MEBIBYTE, &length, nullptr);
    g_autoptr(GString) padded = g_string_new_len(file, length);
    g_string_insert_len(padded, length - 2, (char[32]){}, 32);
    g_string_insert(padded, 20, "after the JFIF segment");
    g_auto(ng_image) expected = {}, actual = {};
    ASSERT_OK(image_decode(file, length, &expected, &error));
    ASSERT_OK(image_decode(padded->str, padded->len, &actual, &error));
    ck_assert(test_image_is_equal(&expected, &actual));
}

TEST_EACH(every_truncation_is_rejected, FORMAT_COUNT) {
    ng_image noise = test_image_create_noise(9, 9, 1);
    size_t length = 0;
    g_autofree char *file =
        files_read(write_test_image("a", _i, &noise, (ImageMetadata){.orientation = 6}), MEBIBYTE,
                   &length, nullptr);
    for (size_t prefix_length = 0; prefix_length < length; prefix_length++) {
        g_auto(ng_image) image = {};
        if (image_decode(file, prefix_length, &image, nullptr))
            ck_abort_msg("the first %zu of %zu bytes were accepted", prefix_length, length);
    }
}

TEST_EACH(every_format_applies_the_orientation_tag, 8 * FORMAT_COUNT) {
    /* Where the EXIF standard puts the first stored pixel, for orientations 1 to 8. */
    const bool at_right[] = {0, 1, 1, 0, 0, 1, 1, 0}, at_bottom[] = {0, 0, 1, 1, 0, 0, 1, 1};
    int index = _i % 8;
    bool swaps_axes = index >= 4;
    ng_image stored = test_image_create_solid(24, 40, 0xFF0000FF);
    test_image_fill_rect(&stored, 0, 0, 8, 16, 0xFFFF0000);
    ng_image expected =
        test_image_create_solid(swaps_axes ? 40 : 24, swaps_axes ? 24 : 40, 0xFF0000FF);
    int width = swaps_axes ? 16 : 8, height = swaps_axes ? 8 : 16;
    test_image_fill_rect(&expected, at_right[index] ? expected.width - width : 0,
                         at_bottom[index] ? expected.height - height : 0, width, height,
                         0xFFFF0000);
    g_auto(ng_image) actual = {};
    ASSERT_OK(image_load(
        write_test_image("a", _i / 8, &stored, (ImageMetadata){.orientation = index + 1}), &actual,
        &error));
    Difference difference = difference_measure(&expected, &actual, (DifferenceThreshold){});
    ck_assert_msg(difference.is_within_threshold, "%s", difference.summary);
}

TEST(a_tiff_has_straight_alpha) {
    g_auto(ng_image) straight = {}, premultiplied = {};
    ASSERT_OK(image_load("tests/data/images/alpha.tif", &straight, &error));
    ck_assert_uint_eq(straight.pixels[0], 0x80C86432);
    TIFF *tiff = TIFFOpen(scratch_get_path("a.tif"), "w");
    set_tiff_layout(tiff, 1, 1, PHOTOMETRIC_RGB, 4, 8);
    TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, (uint16_t[]){EXTRASAMPLE_ASSOCALPHA});
    TIFFWriteScanline(tiff, (uint8_t[]){40, 20, 10, 51}, 0, 0);
    TIFFClose(tiff);
    ASSERT_OK(image_load(scratch_get_path("a.tif"), &premultiplied, &error));
    ck_assert_uint_eq(premultiplied.pixels[0], 0x33C86432);
}

static uint16_t get_noise_sample(int x, int y, int channel) {
    return ng_random(channel, y * 1000 + x);
}

TEST_EACH(tiff_preserves_16_bit_samples_in_any_layout, 8) {
    constexpr int WIDTH = 21;
    constexpr int HEIGHT = 35;
    constexpr int BLOCK_SIDE = 16;
    bool is_tiled = _i & 1, is_planar = _i & 2, is_big_endian = _i & 4;
    int block_width = is_tiled ? BLOCK_SIDE : WIDTH, interleaved_count = is_planar ? 1 : 3;
    TIFF *tiff = TIFFOpen(scratch_get_path("a.tif"), is_big_endian ? "wb8" : "wl");
    set_tiff_layout(tiff, WIDTH, HEIGHT, PHOTOMETRIC_RGB, 3, 16);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION,
                 is_big_endian ? COMPRESSION_LZW : COMPRESSION_ADOBE_DEFLATE);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG,
                 is_planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_ORIENTATION, ORIENTATION_LEFTTOP);
    TIFFSetField(tiff, is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, BLOCK_SIDE);
    if (is_tiled)
        TIFFSetField(tiff, TIFFTAG_TILEWIDTH, BLOCK_SIDE);
    for (int plane = 0, block = 0; plane < 3 / interleaved_count; plane++) {
        for (int top = 0; top < HEIGHT; top += BLOCK_SIDE) {
            for (int left = 0; left < WIDTH; left += block_width) {
                uint16_t samples[BLOCK_SIDE * WIDTH * 3];
                int count = BLOCK_SIDE * block_width * interleaved_count;
                for (int i = 0; i < count; i++)
                    samples[i] = get_noise_sample(left + i / interleaved_count % block_width,
                                                  top + i / interleaved_count / block_width,
                                                  plane + i % interleaved_count);
                (is_tiled ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip)(tiff, block++, samples,
                                                                          count * sizeof *samples);
            }
        }
    }
    TIFFClose(tiff);
    g_auto(ImageFrames) frames = {};
    ASSERT_OK(image_load_frames(scratch_get_path("a.tif"), IMAGE_ALL_FRAMES, &frames, &error));
    int max_error = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            Pixel16 expected = {get_noise_sample(x, y, 2), get_noise_sample(x, y, 1),
                                get_noise_sample(x, y, 0), UINT16_MAX};
            max_error =
                MAX(max_error,
                    difference_get_pixel_error(
                        expected, bitmap_get_pixel(&image_frames_get(&frames, 0)->color, y, x)));
        }
    }
    ck_assert_int_eq(max_error, 0);
}

TEST(tiff_color_models_agree_with_ffmpeg) {
    shell_run_checked(
        "for model in monow pal8 ya8 gray16le; do "
        "ffmpeg -v error -y -f lavfi -i testsrc=37x20 -frames 1 -pix_fmt $model a.tif && "
        "ffmpeg -v error -y -i a.tif a.png && nightglass compare a.tif a.png || exit 1; done");
}

TEST(ycbcr_tiff_is_converted_and_oriented) {
    TIFF *tiff = TIFFOpen(scratch_get_path("a.tif"), "w");
    set_tiff_layout(tiff, 2, 1, PHOTOMETRIC_YCBCR, 3, 8);
    TIFFSetField(tiff, TIFFTAG_YCBCRSUBSAMPLING, 1, 1);
    TIFFSetField(tiff, TIFFTAG_ORIENTATION, ORIENTATION_LEFTBOT);
    TIFFWriteScanline(tiff, (uint8_t[]){76, 85, 255, 255, 128, 128}, 0, 0);
    TIFFClose(tiff);
    scratch_write_file("expected.ppm", "P3 1 2 255 255 255 255 255 0 0");
    shell_run_checked("nightglass compare --tolerance 2 a.tif expected.ppm");
}

/* The encoder stores only the rectangle that changed, with transparency inside it. */
TEST_EACH(animation_frames_agree_with_ffmpeg, 2) {
    constexpr int FRAME_COUNT = 4;
    const char *name = _i ? "a.gif" : "a.apng";
    shell_run_checked(
        "ffmpeg -v error -f lavfi -i testsrc=48x36:r=2,format=rgba -frames %d %s && ffmpeg -v "
        "error -i %s -vsync 0 -pix_fmt rgba %%d.png",
        FRAME_COUNT, name, name);
    g_auto(ImageFrames) frames = {};
    ASSERT_OK(image_load_frames(scratch_get_path(name), IMAGE_ALL_FRAMES, &frames, &error));
    ck_assert_uint_eq(frames.frames->len, FRAME_COUNT);
    ck_assert_double_eq(image_frames_get(&frames, 0)->duration_ms, 500);
    for (int i = 0; i < FRAME_COUNT; i++) {
        g_autofree char *expected_name = g_strdup_printf("%d.png", i + 1);
        g_auto(ng_image) expected = {};
        ASSERT_OK(image_load(scratch_get_path(expected_name), &expected, &error));
        ng_image actual = bitmap_as_image(&image_frames_get(&frames, i)->color);
        ck_assert_msg(test_image_is_equal(&expected, &actual), "frame %d differs", i + 1);
    }
}
