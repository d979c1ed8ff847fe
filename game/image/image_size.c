#include "image/image_size.h"

#include "image/image_file.h"

#include <png.h>

bool image_read_size(const char *path, int *width, int *height, GError **error) {
    png_image header = {.version = PNG_IMAGE_VERSION};
    if (png_image_begin_read_from_file(&header, path)) {
        *width = (int)header.width;
        *height = (int)header.height;
        png_image_free(&header);
        return true;
    }
    g_auto(ng_image) image = {};
    if (!image_load(path, &image, error))
        return false;
    *width = image.width;
    *height = image.height;
    return true;
}
