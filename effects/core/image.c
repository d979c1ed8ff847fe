/* Image allocation and size validation. */
#include <inttypes.h>
#include <stdlib.h>

#include "core/error.h"
#include "simd/isa.h"
#include "simd/memory.h"

bool ng_size_check(int64_t width, int64_t height, ng_error *error) {
    const char *reason = nullptr;
    if (width < 1 || height < 1)
        reason = "is empty";
    else if (width > NG_MAX_SIDE || height > NG_MAX_SIDE)
        reason = "exceeds the limit of 16384 pixels a side";
    else if (width * height > NG_MAX_PIXELS)
        reason = "exceeds the limit of 64 megapixels";
    return !reason || ng_set_error(error, "%" PRId64 "x%" PRId64 " %s", width, height, reason);
}

bool ng_image_check(const ng_image *image, ng_error *error) {
    if (!image->pixels)
        return ng_set_error(error, "an image has no pixels");
    if (image->height > 1 && imaxabs(image->stride) < image->width)
        return ng_set_error(error, "an image's stride, %td pixels, is less than its width, %d",
                            image->stride, image->width);
    return ng_size_check(image->width, image->height, error);
}

bool ng_image_create(ng_image *image, int width, int height, ng_error *error) {
    *image = (ng_image){};
    if (!ng_size_check(width, height, error))
        return false;
    int stride = ng_pad_width(width);
    uint32_t *pixels = ng_allocate_zeroed(sizeof *pixels * stride * height, error);
    if (pixels)
        *image = (ng_image){pixels, width, height, stride};
    return pixels != nullptr;
}

void ng_image_destroy(ng_image *image) {
    free(image->pixels);
    *image = (ng_image){};
}
