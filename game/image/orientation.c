#include "image/orientation.h"

#include <libexif/exif-data.h>

constexpr int MAX_EXIF_BYTES = 0xFFFF; /* libexif reads no further */
constexpr int BAND_ROW_COUNT = 16;     /* a cache line of each output row, when the axes swap */

/* How stored pixels map to oriented ones: the axes swap first, then the mirrors apply. */
typedef struct {
    bool swap_axes, mirror_x, mirror_y;
} Mapping;

static const Mapping mappings[] = {
    [2] = {0, 1, 0}, [3] = {0, 1, 1}, [4] = {0, 0, 1}, [5] = {1, 0, 0},
    [6] = {1, 1, 0}, [7] = {1, 1, 1}, [8] = {1, 0, 1},
};

int orientation_read_exif(const uint8_t *data, size_t length) {
    static const uint8_t header[] = {'E', 'x', 'i', 'f', 0, 0};
    g_autoptr(GByteArray) segment = g_byte_array_new();
    if (length < sizeof header || memcmp(data, header, sizeof header) != 0)
        g_byte_array_append(segment, header, sizeof header);
    g_byte_array_append(segment, data, MIN(length, MAX_EXIF_BYTES));
    ExifData *exif = exif_data_new_from_data(segment->data, segment->len);
    if (!exif)
        return 0;
    int orientation = 0;
    ExifEntry *entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= sizeof(ExifShort))
        orientation = exif_get_short(entry->data, exif_data_get_byte_order(exif));
    exif_data_unref(exif);
    return orientation;
}

/* Always inlined, so that each pixel size gets a loop of its own. */
[[gnu::always_inline]] static inline void copy_pixels(Bitmap source, Bitmap target, Mapping mapping,
                                                      ptrdiff_t pixel_size) {
    ptrdiff_t right = mapping.mirror_x ? -pixel_size : pixel_size;
    ptrdiff_t down = (mapping.mirror_y ? -pixel_size : pixel_size) * target.stride;
    ptrdiff_t x_step = mapping.swap_axes ? down : right, y_step = mapping.swap_axes ? right : down;
    uint8_t *origin = bitmap_get_address(&target, mapping.mirror_x ? target.width - 1 : 0,
                                         mapping.mirror_y ? target.height - 1 : 0);
    int band_height = mapping.swap_axes ? BAND_ROW_COUNT : 1;
    for (int top = 0; top < source.height; top += band_height)
        for (int x = 0; x < source.width; x++)
            for (int y = top; y < MIN(top + band_height, source.height); y++)
                memcpy(origin + x * x_step + y * y_step,
                       (uint8_t *)source.pixels + (y * source.stride + x) * pixel_size, pixel_size);
}

bool orientation_apply(Bitmap *bitmap, int orientation, GError **error) {
    if (orientation < 2 || orientation >= (int)G_N_ELEMENTS(mappings))
        return true;
    Mapping mapping = mappings[orientation];
    Bitmap oriented;
    if (!bitmap_create(&oriented, mapping.swap_axes ? bitmap->height : bitmap->width,
                       mapping.swap_axes ? bitmap->width : bitmap->height, bitmap->bit_depth,
                       error))
        return false;
    if (bitmap->bit_depth == 8)
        copy_pixels(*bitmap, oriented, mapping, sizeof(uint32_t));
    else
        copy_pixels(*bitmap, oriented, mapping, sizeof(Pixel16));
    bitmap_destroy(bitmap);
    *bitmap = oriented;
    return true;
}
