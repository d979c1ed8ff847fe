/* Loads, compares and updates golden frames, and encodes the images for the report. */
#include "commands/test/golden.h"

#include "base/files.h"
#include "image/color_profile.h"
#include "image/image_file.h"

constexpr int THUMBNAIL_SIDE = 192;

char *golden_get_directory(const char *scenario_path) {
    return g_strndup(scenario_path, strlen(scenario_path) - strlen(".lua"));
}

char *golden_get_path(const char *scenario_path, const char *frame_name) {
    g_autofree char *directory = golden_get_directory(scenario_path);
    GString *path = g_string_append_c(g_string_new(directory), '/');
    for (const char *c = frame_name; *c; c++) {
        if (*c == '/' || g_ascii_iscntrl(*c) || (*c == '.' && c == frame_name))
            g_string_append_printf(path, "%%%02X", (unsigned char)*c);
        else
            g_string_append_c(path, *c);
    }
    return g_string_free(g_string_append(path, ".png"), false);
}

/* Downsamples by point sampling, to reduce the report size for passing frames. */
static GBytes *encode_thumbnail(const ng_image *image) {
    int step = (MAX(image->width, image->height) + THUMBNAIL_SIDE - 1) / THUMBNAIL_SIDE;
    g_auto(ng_image) thumbnail = {};
    if (!ng_image_create(&thumbnail, MAX(image->width / step, 1), MAX(image->height / step, 1),
                         nullptr))
        return nullptr;
    for (int y = 0; y < thumbnail.height; y++)
        for (int x = 0; x < thumbnail.width; x++)
            ng_image_row(&thumbnail, y)[x] = ng_image_row(image, y * step)[x * step];
    return image_encode(&thumbnail, IMAGE_OPAQUE);
}

static void encode_report_images(FrameResult *frame, Bitmap *expected, const ng_image *actual,
                                 int tolerance) {
    if (frame->status == FRAME_MATCHES) {
        frame->actual = encode_thumbnail(actual);
        return;
    }
    frame->actual = image_encode(actual, IMAGE_OPAQUE);
    if (!expected->pixels)
        return;
    g_auto(ng_image) difference = {};
    Bitmap actual_bitmap = bitmap_from_image(actual);
    if (expected->width == actual->width && expected->height == actual->height &&
        difference_draw_image(expected, &actual_bitmap, tolerance, &difference, nullptr))
        frame->difference = image_encode(&difference, IMAGE_OPAQUE);
    if (bitmap_set_bit_depth(expected, 8, nullptr)) {
        ng_image expected_image = bitmap_as_image(expected);
        frame->expected = image_encode(&expected_image, IMAGE_ALPHA);
    }
}

/* Loads `path` as sRGB at its stored bit depth. The error message omits the path. */
static bool load_golden(const char *path, Bitmap *golden, GError **error) {
    g_auto(ImageFrames) frames = {};
    g_autoptr(GError) cause = nullptr;
    if (!image_load_frames(path, IMAGE_ALL_FRAMES, &frames, &cause))
        return error_set(error, "%s", cause->message + strlen(path) + strlen(": "));
    if (frames.frames->len != 1)
        return error_set(error, "the golden has %u frames, expected 1", frames.frames->len);
    ImageFrame *frame = image_frames_get(&frames, 0);
    if (!color_profile_convert_to_srgb(frame, error))
        return false;
    *golden = frame->color;
    frame->color = (Bitmap){};
    return true;
}

static void compare_with_golden(FrameResult *frame, Bitmap *expected, const ng_image *actual,
                                DifferenceThreshold threshold) {
    g_autoptr(GError) load_error = nullptr;
    if (!g_file_test(frame->golden_path, G_FILE_TEST_EXISTS)) {
        frame->status = FRAME_MISSING;
    } else if (!load_golden(frame->golden_path, expected, &load_error)) {
        frame->status = FRAME_DIFFERS;
        frame->message = g_strdup(load_error->message);
    } else {
        Bitmap actual_bitmap = bitmap_from_image(actual);
        Difference difference = difference_measure_bitmaps(expected, &actual_bitmap, threshold);
        frame->status = difference.is_within_threshold ? FRAME_MATCHES : FRAME_DIFFERS;
        frame->message = g_strdup(difference.summary);
    }
}

static bool write_golden(FrameResult *frame, const ng_image *actual, GError **error) {
    /* An untrusted suite could otherwise overwrite any file through a symbolic link. */
    g_autofree char *directory = g_path_get_dirname(frame->golden_path);
    if (g_file_test(frame->golden_path, G_FILE_TEST_IS_SYMLINK) ||
        g_file_test(directory, G_FILE_TEST_IS_SYMLINK))
        return error_set(error, "%s: refusing to write a golden through a symbolic link",
                         frame->golden_path);
    if (!files_create_directory(directory, error) ||
        !image_save(frame->golden_path, actual, IMAGE_HIGH_COMPRESSION, error))
        return false;
    frame->status = frame->status == FRAME_MISSING ? FRAME_CREATED : FRAME_UPDATED;
    return true;
}

bool golden_check(FrameResult *frame, const ng_image *actual, DifferenceThreshold threshold,
                  const Options *options, GError **error) {
    g_auto(Bitmap) expected = {};
    compare_with_golden(frame, &expected, actual, threshold);
    if (options->report_directory)
        encode_report_images(frame, &expected, actual, threshold.tolerance);
    return !options->update || frame->status == FRAME_MATCHES || write_golden(frame, actual, error);
}
