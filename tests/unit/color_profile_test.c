/* ICC profile conversion, with lcms2 as the reference. */
#include "image/color_profile.h"

#include <lcms2.h>

#include "commands/difference.h"
#include "image/icc_context.h"
#include "image/image_file.h"
#include "support/image_encoders.h"
#include "support/images.h"
#include "support/shell.h"
#include "support/suite.h"

static const cmsCIExyY D65 = {0.3127, 0.3290, 1};
static const cmsCIExyYTRIPLE ADOBE_PRIMARIES = {{0.64, 0.33, 1}, {0.21, 0.71, 1}, {0.15, 0.06, 1}};

/* Closes the profile. */
static GBytes *serialize_profile(cmsHPROFILE profile) {
    cmsUInt32Number length = 0;
    ck_assert(cmsSaveProfileToMem(profile, nullptr, &length));
    void *data = g_malloc(length);
    ck_assert(cmsSaveProfileToMem(profile, data, &length));
    cmsCloseProfile(profile);
    return g_bytes_new_take(data, length);
}

static GBytes *make_rgb_profile(int curve_type, const double *parameters) {
    cmsToneCurve *curve = cmsBuildParametricToneCurve(nullptr, curve_type, parameters);
    cmsHPROFILE profile =
        cmsCreateRGBProfile(&D65, &ADOBE_PRIMARIES, (cmsToneCurve *[]){curve, curve, curve});
    cmsFreeToneCurve(curve);
    return serialize_profile(profile);
}

static GBytes *make_adobe_rgb_profile(void) {
    return make_rgb_profile(1, (double[]){563.0 / 256});
}

static GBytes *make_linear_gray_profile(void) {
    cmsToneCurve *curve = cmsBuildGamma(nullptr, 1);
    cmsHPROFILE profile = cmsCreateGrayProfile(cmsD50_xyY(), curve);
    cmsFreeToneCurve(curve);
    return serialize_profile(profile);
}

/* Each ink has its own effect on Lab, so that a swapped or inverted channel is detected. */
static int sample_cmyk_to_lab(const cmsUInt16Number cmyk[], cmsUInt16Number lab[], void *) {
    lab[0] = (1 - cmyk[3] / 65535.0) * (65535 - 0.3 * cmyk[0] - 0.2 * cmyk[1] - 0.1 * cmyk[2]);
    lab[1] = 0x8080 + (cmyk[1] - cmyk[0]) / 10;
    lab[2] = 0x8080 + (cmyk[2] - cmyk[0]) / 10;
    return true;
}

static GBytes *make_cmyk_profile(void) {
    cmsHPROFILE profile = cmsCreateProfilePlaceholder(nullptr);
    cmsSetProfileVersion(profile, 4.3);
    cmsSetDeviceClass(profile, cmsSigInputClass);
    cmsSetColorSpace(profile, cmsSigCmykData);
    cmsSetPCS(profile, cmsSigLabData);
    cmsPipeline *pipeline = cmsPipelineAlloc(nullptr, 4, 3);
    cmsStage *table = cmsStageAllocCLut16bit(nullptr, 5, 4, 3, nullptr);
    cmsStageSampleCLut16bit(table, sample_cmyk_to_lab, nullptr, 0);
    cmsPipelineInsertStage(pipeline, cmsAT_END, cmsStageAllocToneCurves(nullptr, 4, nullptr));
    cmsPipelineInsertStage(pipeline, cmsAT_END, table);
    cmsPipelineInsertStage(pipeline, cmsAT_END, cmsStageAllocToneCurves(nullptr, 3, nullptr));
    ck_assert(cmsWriteTag(profile, cmsSigAToB0Tag, pipeline));
    cmsPipelineFree(pipeline);
    return serialize_profile(profile);
}

/* The reference: lcms2 with no optimization, and with libm. */
static void convert_exactly(GBytes *icc, int input_format, const void *input, int output_format,
                            void *output, int pixel_count) {
    cmsHPROFILE profile =
        cmsOpenProfileFromMem(g_bytes_get_data(icc, nullptr), g_bytes_get_size(icc));
    cmsHPROFILE srgb = cmsCreate_sRGBProfile();
    int intent = input_format == TYPE_CMYK_8 ? INTENT_PERCEPTUAL : INTENT_RELATIVE_COLORIMETRIC;
    cmsHTRANSFORM transform =
        cmsCreateTransform(profile, input_format, srgb, output_format, intent, cmsFLAGS_NOOPTIMIZE);
    cmsDoTransform(transform, input, output, pixel_count);
    cmsDeleteTransform(transform);
    cmsCloseProfile(srgb);
    cmsCloseProfile(profile);
}

static uint32_t load_first_pixel(const char *path) {
    g_auto(ng_image) image = {};
    ASSERT_OK(image_load(path, &image, &error));
    return image.pixels[0];
}

static const char *write_flat_image(const char *name, TestFormat format, uint32_t pixel,
                                    ImageMetadata metadata) {
    ng_image image = test_image_create_solid(8, 8, pixel);
    return write_test_image(name, format, &image, metadata);
}

TEST(an_adobe_rgb_photo_is_converted) {
    ck_assert_uint_eq(load_first_pixel("tests/data/images/adobe_rgb.jpg"), 0xFF1FC03F);
}

TEST_EACH(every_format_is_converted_and_preserves_alpha, FORMAT_COUNT) {
    g_autoptr(GBytes) profile = make_adobe_rgb_profile();
    const char *path =
        write_flat_image("a", _i, 0x806FBF4C, (ImageMetadata){.icc_profile = profile});
    ck_assert_uint_eq(load_first_pixel(path), _i == FORMAT_JPEG ? 0xFF1FC03F : 0x801FC03F);
}

TEST_EACH(an_srgb_profile_changes_no_byte, FORMAT_COUNT) {
    g_autoptr(GBytes) profile = serialize_profile(cmsCreate_sRGBProfile());
    ng_image noise = test_image_create_noise(64, 64, 1);
    g_auto(ng_image) tagged = {}, untagged = {};
    ASSERT_OK(image_load(write_test_image("a", _i, &noise, (ImageMetadata){.icc_profile = profile}),
                         &tagged, &error));
    ASSERT_OK(image_load(write_test_image("b", _i, &noise, (ImageMetadata){}), &untagged, &error));
    ck_assert(test_image_is_equal(&tagged, &untagged));
}

static const double curve_parameters[5][7] = {{1.8},
                                              {2.2, 1.1, -0.1},
                                              {2.2, 1.05, -0.1, 0.05},
                                              {2.4, 0.948, 0.052, 0.077, 0.04},
                                              {2.4, 0.94, 0.052, 0.077, 0.05, 0.01, 0.01}};

TEST_EACH(every_curve_type_agrees_with_lcms2_at_16_bits, 5) {
    constexpr int WIDTH = 2000;
    g_auto(ImageFrame) frame = {.icc_profile = make_rgb_profile(_i + 1, curve_parameters[_i])};
    g_auto(Bitmap) expected = {};
    ASSERT_OK(bitmap_create(&frame.color, WIDTH, 1, 16, &error));
    for (int x = 0; x < WIDTH; x++)
        ((uint64_t *)frame.color.pixels)[x] = ng_random(_i, x);
    ASSERT_OK(bitmap_copy(&expected, &frame.color, &error));
    convert_exactly(frame.icc_profile, TYPE_BGRA_16, frame.color.pixels, TYPE_BGRA_16,
                    expected.pixels, WIDTH);
    ASSERT_OK(color_profile_convert_to_srgb(&frame, &error));
    int max_error = 0;
    for (int x = 0; x < WIDTH; x++)
        max_error =
            MAX(max_error, difference_get_pixel_error(bitmap_get_pixel(&expected, x, 0),
                                                      bitmap_get_pixel(&frame.color, x, 0)));
    ck_assert_int_le(max_error, 64);
}

TEST_EACH(the_curve_plugin_inverts_every_curve_type, 5) {
    cmsContext context = icc_context_create();
    cmsToneCurve *curve = cmsBuildParametricToneCurve(context, _i + 1, curve_parameters[_i]);
    cmsToneCurve *inverse = cmsReverseToneCurve(curve);
    for (int i = _i >= 3 ? 0 : 8; i <= 50; i++)
        ck_assert_float_eq_tol(
            cmsEvalToneCurveFloat(inverse, cmsEvalToneCurveFloat(curve, i / 50.0f)), i / 50.0f,
            1e-4);
    cmsFreeToneCurve(inverse);
    cmsFreeToneCurve(curve);
    cmsDeleteContext(context);
}

TEST(a_gray_profile_applies_only_to_gray_pixels) {
    g_autoptr(GBytes) profile = make_linear_gray_profile();
    ImageMetadata metadata = {.icc_profile = profile};
    ck_assert_uint_eq(load_first_pixel(write_flat_image("a", FORMAT_TIFF, 0xFF808080, metadata)),
                      0xFFBCBCBC);
    ck_assert_uint_eq(load_first_pixel(write_flat_image("b", FORMAT_TIFF, 0xFF804020, metadata)),
                      0xFF804020);
}

TEST_EACH(cmyk_is_converted_with_or_without_a_profile, 2) {
    TestFormat format = _i ? FORMAT_JPEG : FORMAT_TIFF;
    const uint32_t cmyk = 0x33CC6600; /* C 0, M 0.4, Y 0.8, K 0.2 */
    ck_assert_uint_eq(
        load_first_pixel(write_flat_image("a", format, cmyk, (ImageMetadata){.is_cmyk = true})),
        0xFFCC7A29);
    g_autoptr(GBytes) profile = make_cmyk_profile();
    ng_image expected = test_image_create_solid(1, 1, 0);
    convert_exactly(profile, TYPE_CMYK_8, &cmyk, TYPE_BGRA_8, expected.pixels, 1);
    const char *path = write_flat_image("b", format, cmyk,
                                        (ImageMetadata){.icc_profile = profile, .is_cmyk = true});
    ng_image actual = test_image_create_solid(1, 1, load_first_pixel(path));
    ck_assert_int_le(test_image_get_max_error(&actual, &expected), 1);
}

TEST(damaged_profile_is_rejected) {
    g_autoptr(GBytes) profile = make_adobe_rgb_profile();
    g_autoptr(GBytes) truncated = g_bytes_new_from_bytes(profile, 0, 300);
    write_flat_image("a.tif", FORMAT_TIFF, 0xFF6FBF4C, (ImageMetadata){.icc_profile = truncated});
    shell_assert_error("nightglass capture --input a.tif --out out.png",
                       "a.tif: the ICC color profile is damaged");
}

/* One file is a color texture and then a data texture of the same stack. */
TEST_EACH(only_color_textures_are_converted, 3) {
    static const char *const scripts[] = {
        "fx.add('blend', { texture = 'a.png', mode = 'normal' })",
        "fx.add('blend', { texture = 'a.png' }) fx.define('show', { params = { file = { type = "
        "'file', default = 'a.png' } }, shader = function(uv, p) return sl.texture(p.file, uv) end "
        "}) fx.add('show')",
        "fx.add('lut', { file = 'a.png' })",
    };
    g_autoptr(GBytes) profile = make_adobe_rgb_profile();
    write_flat_image("a.png", FORMAT_PNG, 0xFF6FBF4C, (ImageMetadata){.icc_profile = profile});
    shell_run_checked("nightglass capture --input a.png --script '%s' --out out.png",
                      scratch_write_file("main.lua", scripts[_i]));
    ck_assert_uint_eq(load_first_pixel(scratch_get_path("out.png")),
                      _i == 0 ? 0xFF1FC03F : 0xFF6FBF4C);
}

TEST(compare_detects_profile_and_out_of_gamut_differences) {
    g_autoptr(GBytes) profile = make_adobe_rgb_profile();
    ImageMetadata adobe_rgb = {.icc_profile = profile};
    write_flat_image("tagged", FORMAT_PNG, 0xFF6FBF4C, adobe_rgb);
    write_flat_image("untagged", FORMAT_PNG, 0xFF6FBF4C, (ImageMetadata){});
    write_flat_image("converted", FORMAT_PNG, 0xFF1FC03F, (ImageMetadata){});
    ck_assert_int_eq(shell_run("nightglass compare tagged untagged").status, 1);
    shell_run_checked("nightglass compare tagged converted");

    /* All three are (255, 0, 0) in sRGB. */
    write_flat_image("red", FORMAT_PNG, 0xFFFF0000, adobe_rgb);
    write_flat_image("darker_red", FORMAT_PNG, 0xFFF00000, adobe_rgb);
    write_flat_image("srgb_red", FORMAT_PNG, 0xFFFF0000, (ImageMetadata){});
    shell_run_checked("nightglass compare red red");
    ck_assert_int_eq(shell_run("nightglass compare red darker_red").status, 1);
    ShellResult result = shell_run("nightglass compare red srgb_red");
    ck_assert_int_eq(result.status, 1);
    ASSERT_MATCHES(result.out, "the color profiles differ, and 64 pixels are outside*");
}

TEST(compare_includes_the_k_channel) {
    write_flat_image("a", FORMAT_TIFF, 0x10FFFFFF, (ImageMetadata){.is_cmyk = true});
    write_flat_image("b", FORMAT_TIFF, 0x11FFFFFF, (ImageMetadata){.is_cmyk = true});
    ck_assert_int_eq(shell_run("nightglass compare a b").status, 1);
}
