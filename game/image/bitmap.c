#include "image/bitmap.h"

bool bitmap_create(Bitmap *bitmap, int64_t width, int64_t height, int bit_depth, GError **error) {
    *bitmap = (Bitmap){};
    ng_error cause;
    if (!ng_size_check(width, height, &cause))
        return error_set_from_engine(error, &cause);
    if (bit_depth == 8) {
        ng_image image;
        if (!ng_image_create(&image, width, height, &cause))
            return error_set_from_engine(error, &cause);
        *bitmap = bitmap_from_image(&image);
        return true;
    }
    Pixel16 *pixels = g_try_new0(Pixel16, width * height);
    if (!pixels)
        return error_set(error, "out of memory for %dx%d 16-bit pixels", (int)width, (int)height);
    *bitmap = (Bitmap){pixels, width, height, width, bit_depth};
    return true;
}

bool bitmap_copy(Bitmap *copy, const Bitmap *source, GError **error) {
    if (!bitmap_create(copy, source->width, source->height, source->bit_depth, error))
        return false;
    for (int y = 0; y < source->height; y++)
        memcpy(bitmap_get_address(copy, 0, y), bitmap_get_address(source, 0, y),
               source->width * source->bit_depth / 2);
    return true;
}

void bitmap_destroy(Bitmap *bitmap) {
    if (bitmap->bit_depth == 8) {
        ng_image image = bitmap_as_image(bitmap);
        ng_image_destroy(&image);
    } else {
        g_free(bitmap->pixels);
    }
    *bitmap = (Bitmap){};
}

bool bitmap_set_bit_depth(Bitmap *bitmap, int bit_depth, GError **error) {
    if (bitmap->bit_depth == bit_depth)
        return true;
    Bitmap result;
    if (!bitmap_create(&result, bitmap->width, bitmap->height, bit_depth, error))
        return false;
    for (int y = 0; y < result.height; y++)
        for (int x = 0; x < result.width; x++)
            bitmap_set_pixel(&result, x, y, bitmap_get_pixel(bitmap, x, y));
    bitmap_destroy(bitmap);
    *bitmap = result;
    return true;
}

size_t bitmap_get_byte_count(const Bitmap *bitmap) {
    return bitmap->stride * bitmap->height * (bitmap->bit_depth / 2);
}

void bitmap_fill_unused_alpha(const Bitmap *bitmap) {
    for (int y = 0; y < bitmap->height; y++)
        for (int x = 0; x < bitmap->width; x++)
            if (bitmap_get_pixel(bitmap, x, y).a)
                return;
    for (int y = 0; y < bitmap->height; y++) {
        for (int x = 0; x < bitmap->width; x++) {
            Pixel16 pixel = bitmap_get_pixel(bitmap, x, y);
            pixel.a = UINT16_MAX;
            bitmap_set_pixel(bitmap, x, y, pixel);
        }
    }
}
