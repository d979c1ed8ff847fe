/* lcms2's fast paths for these profiles use 14-bit fixed point or a resampled 3D LUT, and its exact
 * path calls pow six times a pixel. So lcms2 supplies the tags, and the arithmetic is here, where
 * the build forbids fused operations. */
#include "image/matrix_profile.h"

#include <math.h>

/* Linear interpolation in a table of this size is exact to 0.1 of a 16-bit level. */
constexpr int ENCODING_INTERVAL_COUNT = 16384;

/* The sRGB profiles of different vendors agree this closely. Gamma 2.2 is 9 levels off. */
constexpr double SRGB_MATRIX_TOLERANCE = 0.003;
constexpr double SRGB_CURVE_TOLERANCE = 1.0 / 255;

/* In linear light: the rounding error of a profile's colorants. */
constexpr float GAMUT_TOLERANCE = 0.0005f;

/* From the connection space, with Bradford adaptation from D50, to linear sRGB. */
static const double XYZ_TO_SRGB[3][3] = {{3.1341864, -1.6172089, -0.4906941},
                                         {-0.9787485, 1.9161301, 0.0334334},
                                         {0.0719639, -0.2289939, 1.4057537}};

typedef struct {
    const cmsToneCurve *curves[3];
    float matrix[3][3]; /* from linear device RGB to linear sRGB */
} MatrixShaper;

typedef struct {
    float linear[3][UINT16_MAX + 1];
    float encoded[ENCODING_INTERVAL_COUNT + 2];
} Tables;

static bool is_gray(cmsHPROFILE profile) {
    return cmsGetColorSpace(profile) == cmsSigGrayData;
}

bool matrix_profile_is_supported(cmsHPROFILE profile) {
    return cmsIsMatrixShaper(profile) && !cmsIsTag(profile, cmsSigAToB0Tag) &&
           (!is_gray(profile) || cmsGetPCS(profile) == cmsSigXYZData);
}

static bool read_shaper(cmsHPROFILE profile, MatrixShaper *shaper) {
    static const cmsTagSignature curve_tags[] = {cmsSigRedTRCTag, cmsSigGreenTRCTag,
                                                 cmsSigBlueTRCTag};
    static const cmsTagSignature colorant_tags[] = {cmsSigRedColorantTag, cmsSigGreenColorantTag,
                                                    cmsSigBlueColorantTag};
    bool gray = is_gray(profile);
    for (int c = 0; c < 3; c++) {
        shaper->curves[c] = cmsReadTag(profile, gray ? cmsSigGrayTRCTag : curve_tags[c]);
        const cmsCIEXYZ *xyz = cmsReadTag(profile, colorant_tags[c]);
        if (!shaper->curves[c] || (!xyz && !gray))
            return false;
        for (int row = 0; row < 3; row++)
            shaper->matrix[row][c] = gray ? row == c
                                          : XYZ_TO_SRGB[row][0] * xyz->X +
                                                XYZ_TO_SRGB[row][1] * xyz->Y +
                                                XYZ_TO_SRGB[row][2] * xyz->Z;
    }
    /* The colorants are rounded, and each row must sum to 1. */
    for (int row = 0; row < 3; row++) {
        float white = shaper->matrix[row][0] + shaper->matrix[row][1] + shaper->matrix[row][2];
        if (white <= 0)
            return false;
        for (int c = 0; c < 3; c++)
            shaper->matrix[row][c] /= white;
    }
    return true;
}

static double encode_srgb(double linear) {
    return linear > 0.0031308 ? 1.055 * ng_pow(linear, 1 / 2.4) - 0.055 : 12.92 * linear;
}

static bool is_srgb(const MatrixShaper *shaper) {
    for (int c = 0; c < 3; c++) {
        for (int row = 0; row < 3; row++)
            if (fabs(shaper->matrix[row][c] - (double)(row == c)) > SRGB_MATRIX_TOLERANCE)
                return false;
        for (int level = 0; level <= UINT8_MAX; level++) {
            float value = (float)level / UINT8_MAX;
            if (fabs(encode_srgb(cmsEvalToneCurveFloat(shaper->curves[c], value)) - value) >
                SRGB_CURVE_TOLERANCE)
                return false;
        }
    }
    return true;
}

static void fill_tables(Tables *tables, const MatrixShaper *shaper, int bit_depth) {
    for (int c = 0; c < 3; c++)
        for (int sample = 0; sample <= UINT16_MAX; sample += bit_depth == 8 ? SAMPLE_8_TO_16 : 1)
            tables->linear[c][sample] =
                cmsEvalToneCurveFloat(shaper->curves[c], (float)sample / UINT16_MAX);
    for (int i = 0; i < (int)G_N_ELEMENTS(tables->encoded); i++)
        tables->encoded[i] = UINT16_MAX * encode_srgb((double)i / ENCODING_INTERVAL_COUNT);
}

static inline uint16_t compute_sample(const Tables *tables, const float weights[3],
                                      const float rgb[3], bool *is_clipped) {
    float linear = weights[0] * rgb[0] + weights[1] * rgb[1] + weights[2] * rgb[2];
    *is_clipped |= fabsf(linear - 0.5f) > 0.5f + GAMUT_TOLERANCE;
    float position = (linear > 0 ? MIN(linear, 1) : 0) * ENCODING_INTERVAL_COUNT; /* NaN gives 0 */
    int index = (int)position;
    const float *ends = tables->encoded + index;
    float sample = ends[0] + (ends[1] - ends[0]) * (position - (float)index) + 0.5f;
    return (uint16_t)sample;
}

bool matrix_profile_convert(cmsHPROFILE profile, ImageFrame *frame, GError **error) {
    const Bitmap *bitmap = &frame->color;
    MatrixShaper shaper;
    if (!read_shaper(profile, &shaper))
        return error_set(error, ICC_PROFILE_DAMAGED);
    if (is_srgb(&shaper))
        return true;
    g_autofree Tables *tables = g_new(Tables, 1);
    fill_tables(tables, &shaper, bitmap->bit_depth);
    for (int y = 0; y < bitmap->height; y++) {
        for (int x = 0; x < bitmap->width; x++) {
            Pixel16 pixel = bitmap_get_pixel(bitmap, x, y);
            const float rgb[3] = {tables->linear[0][pixel.r], tables->linear[1][pixel.g],
                                  tables->linear[2][pixel.b]};
            bool is_clipped = false;
            pixel.r = compute_sample(tables, shaper.matrix[0], rgb, &is_clipped);
            pixel.g = compute_sample(tables, shaper.matrix[1], rgb, &is_clipped);
            pixel.b = compute_sample(tables, shaper.matrix[2], rgb, &is_clipped);
            bitmap_set_pixel(bitmap, x, y, pixel);
            frame->clipped_count += is_clipped;
        }
    }
    return true;
}
