#include "image/color_profile.h"

#include "image/icc_context.h"
#include "image/matrix_profile.h"

/* What lcms2's handles point to, for g_autoptr. */
typedef typeof(*(cmsContext) nullptr) IccContext;
typedef void IccProfile, IccTransform;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IccContext, cmsDeleteContext)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IccProfile, cmsCloseProfile)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IccTransform, cmsDeleteTransform)

constexpr int GRAY_GRID_POINT_COUNT = 255;

static void multiply_black(const ImageFrame *frame) {
    for (int y = 0; y < frame->color.height; y++) {
        for (int x = 0; x < frame->color.width; x++) {
            Pixel16 pixel = bitmap_get_pixel(&frame->color, x, y);
            uint32_t black = bitmap_get_pixel(&frame->black, x, y).r;
            pixel.r = (pixel.r * black + UINT16_MAX / 2) / UINT16_MAX;
            pixel.g = (pixel.g * black + UINT16_MAX / 2) / UINT16_MAX;
            pixel.b = (pixel.b * black + UINT16_MAX / 2) / UINT16_MAX;
            bitmap_set_pixel(&frame->color, x, y, pixel);
        }
    }
}

static bool is_grayscale(const Bitmap *bitmap) {
    for (int y = 0; y < bitmap->height; y++) {
        for (int x = 0; x < bitmap->width; x++) {
            Pixel16 pixel = bitmap_get_pixel(bitmap, x, y);
            if (pixel.r != pixel.g || pixel.g != pixel.b)
                return false;
        }
    }
    return true;
}

/* Converters often leave the source's profile on an image of another color model. */
static bool matches_color_model(cmsHPROFILE profile, const ImageFrame *frame) {
    cmsColorSpaceSignature space = cmsGetColorSpace(profile);
    if (frame->black.pixels)
        return space == cmsSigCmykData;
    return space == cmsSigRgbData || (space == cmsSigGrayData && is_grayscale(&frame->color));
}

/* ProPhoto's primaries enclose every printable color. */
static cmsHPROFILE create_wide_gamut_profile(cmsContext context) {
    const cmsCIExyYTRIPLE primaries = {
        {0.7347, 0.2653, 1}, {0.1596, 0.8404, 1}, {0.0366, 0.0001, 1}};
    cmsToneCurve *curve = cmsBuildGamma(context, 2.2);
    if (!curve)
        return nullptr;
    cmsHPROFILE profile =
        cmsCreateRGBProfileTHR(context, &(cmsCIExyY){0.3457, 0.3585, 1}, &primaries,
                               (cmsToneCurve *[]){curve, curve, curve});
    cmsFreeToneCurve(curve);
    return profile;
}

/* The pipeline is resampled to one 16-bit table, which lcms2 interpolates in integers. That keeps
 * floating point out of its pixel loop, and bounds its cost for any profile. */
static cmsHTRANSFORM create_transform(cmsContext context, cmsHPROFILE profile, cmsHPROFILE target) {
    cmsColorSpaceSignature space = cmsGetColorSpace(profile);
    /* Each input pixel is r, g, b and black, of which a profile reads the first 1, 3 or 4. */
    int channel_count = cmsChannelsOf(space);
    cmsUInt32Number format =
        space == cmsSigCmykData
            ? TYPE_CMYK_16_REV
            : (space == cmsSigRgbData ? TYPE_RGB_16 : TYPE_GRAY_16) | EXTRA_SH(4 - channel_count);
    cmsUInt32Number grid =
        channel_count == 1 ? cmsFLAGS_GRIDPOINTS(GRAY_GRID_POINT_COUNT) : cmsFLAGS_HIGHRESPRECALC;
    return cmsCreateTransformTHR(context, profile, format, target, TYPE_RGB_16, INTENT_PERCEPTUAL,
                                 cmsFLAGS_FORCE_CLUT | grid);
}

static void transform_pixels(cmsHTRANSFORM transform, const ImageFrame *frame) {
    const Bitmap *color = &frame->color;
    g_autofree uint16_t *input = g_new(uint16_t, 4 * color->width);
    g_autofree uint16_t *output = g_new(uint16_t, 3 * color->width);
    for (int y = 0; y < color->height; y++) {
        for (int x = 0; x < color->width; x++) {
            Pixel16 pixel = bitmap_get_pixel(color, x, y);
            uint16_t black = frame->black.pixels ? bitmap_get_pixel(&frame->black, x, y).r : 0;
            memcpy(input + 4 * x, (uint16_t[]){pixel.r, pixel.g, pixel.b, black},
                   sizeof(uint16_t[4]));
        }
        cmsDoTransform(transform, input, output, color->width);
        for (int x = 0; x < color->width; x++) {
            const uint16_t *rgb = output + 3 * x;
            bitmap_set_pixel(color, x, y,
                             (Pixel16){rgb[2], rgb[1], rgb[0], bitmap_get_pixel(color, x, y).a});
        }
    }
}

/* A table that ended in sRGB would interpolate between clipped points, and be several levels off
 * near the gamut's boundary. It therefore ends in a wider space, at 16 bits. */
static bool convert_by_table(cmsContext context, cmsHPROFILE profile, ImageFrame *frame,
                             GError **error) {
    int bit_depth = frame->color.bit_depth;
    g_autoptr(IccProfile) wide_gamut = create_wide_gamut_profile(context);
    g_autoptr(IccTransform) transform =
        wide_gamut ? create_transform(context, profile, wide_gamut) : nullptr;
    if (!transform)
        return error_set(error, ICC_PROFILE_DAMAGED);
    if (!bitmap_set_bit_depth(&frame->color, 16, error))
        return false;
    transform_pixels(transform, frame);
    bitmap_destroy(&frame->black);
    return matrix_profile_convert(wide_gamut, frame, error) &&
           bitmap_set_bit_depth(&frame->color, bit_depth, error);
}

static bool apply_profile(ImageFrame *frame, GError **error) {
    g_autoptr(IccContext) context = icc_context_create();
    if (!context)
        return error_set(error, "out of memory");
    size_t length = 0;
    const void *data = g_bytes_get_data(frame->icc_profile, &length);
    g_autoptr(IccProfile) profile =
        length ? cmsOpenProfileFromMemTHR(context, data, length) : nullptr;
    if (!profile)
        return error_set(error, ICC_PROFILE_DAMAGED);
    if (!matches_color_model(profile, frame))
        return true;
    return matrix_profile_is_supported(profile) ? matrix_profile_convert(profile, frame, error)
                                                : convert_by_table(context, profile, frame, error);
}

bool color_profile_convert_to_srgb(ImageFrame *frame, GError **error) {
    if (frame->icc_profile && !apply_profile(frame, error))
        return false;
    g_clear_pointer(&frame->icc_profile, g_bytes_unref);
    if (frame->black.pixels)
        multiply_black(frame);
    bitmap_destroy(&frame->black);
    return true;
}

bool color_profile_is_equal(const ImageFrame *a, const ImageFrame *b) {
    if (!a->black.pixels != !b->black.pixels)
        return false;
    if (!a->icc_profile || !b->icc_profile)
        return a->icc_profile == b->icc_profile;
    /* The header is excluded, because it has a creation time. */
    const size_t start = sizeof(cmsICCHeader);
    size_t length = 0;
    const uint8_t *first = g_bytes_get_data(a->icc_profile, &length);
    const uint8_t *second = g_bytes_get_data(b->icc_profile, nullptr);
    return length > start && length == g_bytes_get_size(b->icc_profile) &&
           memcmp(first + start, second + start, length - start) == 0;
}
