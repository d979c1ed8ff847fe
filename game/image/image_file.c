#include "image/image_file.h"

#include "base/files.h"
#include "image/codecs.h"
#include "image/color_profile.h"
#include "image/png_encoder.h"
#include "image/png_format.h"

typedef struct {
    const char *name;
    const char *signature; /* '?' matches any byte */
    ImageDecoder *decode;
} Format;

static const Format formats[] = {
    {"PNG", PNG_SIGNATURE, image_decode_png},
    {"JPEG", "\xFF\xD8\xFF", image_decode_jpeg},
    {"WebP", "RIFF????WEBP", image_decode_webp},
    {"GIF", "GIF8?a", image_decode_gif},
    {"BMP", "BM", image_decode_bmp},
    {"TIFF", "II*", image_decode_tiff},
    {"TIFF", "II+", image_decode_tiff},
    {"TIFF", "MM?*", image_decode_tiff},
    {"TIFF", "MM?+", image_decode_tiff},
    {"PNM", "P1", image_decode_pnm},
    {"PNM", "P2", image_decode_pnm},
    {"PNM", "P3", image_decode_pnm},
    {"PNM", "P4", image_decode_pnm},
    {"PNM", "P5", image_decode_pnm},
    {"PNM", "P6", image_decode_pnm},
};

bool image_allocate(ng_image *image, int64_t width, int64_t height, GError **error) {
    Bitmap bitmap;
    bool ok = bitmap_create(&bitmap, width, height, 8, error);
    *image = bitmap_as_image(&bitmap);
    return ok;
}

bool image_resize(ng_image *image, int width, int height, GError **error) {
    if (image->width == width && image->height == height)
        return true;
    ng_image_destroy(image);
    return image_allocate(image, width, height, error);
}

static bool has_signature(const char *data, size_t length, const char *signature) {
    for (size_t i = 0; signature[i]; i++)
        if (i == length || (signature[i] != '?' && signature[i] != data[i]))
            return false;
    return true;
}

static const Format *detect_format(const void *data, size_t length) {
    static const Format tga = {"TGA", "", image_decode_tga};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (has_signature(data, length, formats[i].signature))
            return &formats[i];
    return image_is_tga(data, length) ? &tga : nullptr;
}

bool image_decode_frames(const void *data, size_t length, FrameSelection selection,
                         ImageFrames *frames, GError **error) {
    image_frames_init(frames, selection);
    if (length == 0)
        return error_set(error, "the file is empty");
    const Format *format = detect_format(data, length);
    if (!format)
        return error_set(
            error, "not an image in a known format (PNG, JPEG, BMP, GIF, WebP, TIFF, PNM or TGA)");
    if (format->decode(data, length, frames, error))
        return true;
    g_prefix_error(error, "bad %s: ", format->name);
    return false;
}

bool image_load_frames(const char *path, FrameSelection selection, ImageFrames *frames,
                       GError **error) {
    *frames = (ImageFrames){};
    size_t length = 0;
    g_autofree char *data = files_read(path, IMAGE_MAX_FILE_BYTES, &length, error);
    if (!data)
        return false;
    if (image_decode_frames(data, length, selection, frames, error))
        return true;
    g_prefix_error(error, "%s: ", path);
    return false;
}

/* Moves the frame's pixels to `image`, as 8-bit sRGB. */
static bool convert_to_image(ImageFrame *frame, ng_image *image, GError **error) {
    if (!color_profile_convert_to_srgb(frame, error) ||
        !bitmap_set_bit_depth(&frame->color, 8, error))
        return false;
    *image = bitmap_as_image(&frame->color);
    frame->color = (Bitmap){};
    return true;
}

static bool decode_first_frame(const void *data, size_t length, bool is_color, ng_image *image,
                               GError **error) {
    *image = (ng_image){};
    g_auto(ImageFrames) frames = {};
    if (!image_decode_frames(data, length, IMAGE_FIRST_FRAME, &frames, error))
        return false;
    ImageFrame *frame = image_frames_get(&frames, 0);
    if (!is_color)
        g_clear_pointer(&frame->icc_profile, g_bytes_unref);
    return convert_to_image(frame, image, error);
}

bool image_decode(const void *data, size_t length, ng_image *image, GError **error) {
    return decode_first_frame(data, length, true, image, error);
}

bool image_decode_data(const void *data, size_t length, ng_image *image, GError **error) {
    return decode_first_frame(data, length, false, image, error);
}

bool image_load(const char *path, ng_image *image, GError **error) {
    *image = (ng_image){};
    g_auto(ImageFrames) frames = {};
    if (!image_load_frames(path, IMAGE_FIRST_FRAME, &frames, error))
        return false;
    if (convert_to_image(image_frames_get(&frames, 0), image, error))
        return true;
    g_prefix_error(error, "%s: ", path);
    return false;
}

GBytes *image_encode(const ng_image *image, ImageFlags flags) {
    g_autoptr(PngEncoder) encoder = png_encoder_create(image->width, image->height, flags);
    size_t length = 0;
    const uint8_t *file = png_encoder_encode_image(encoder, image, &length);
    return g_bytes_new(file, length);
}

bool image_save(const char *path, const ng_image *image, ImageFlags flags, GError **error) {
    g_autoptr(PngEncoder) encoder = png_encoder_create(image->width, image->height, flags);
    size_t length = 0;
    const uint8_t *file = png_encoder_encode_image(encoder, image, &length);
    return files_write(path, file, length, error);
}

bool image_has_non_png_extension(const char *path) {
    constexpr int MAX_EXTENSION_LENGTH = 4;
    const char *dot = strrchr(path, '.');
    return dot && strlen(dot + 1) <= MAX_EXTENSION_LENGTH && !strpbrk(dot, "%/") &&
           g_ascii_strcasecmp(dot, ".png") != 0;
}
