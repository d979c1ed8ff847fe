/* Tests of the lut effect, and of its .cube, .3dl and image formats. */
#include <glib.h>
#include <math.h>

#include "support/pipeline_fixture.h"
#include "support/shell.h"

typedef void Grade(const double in[3], double out[3]);

static void grade_neutral(const double in[3], double out[3]) {
    memcpy(out, in, sizeof(double[3]));
}

static void grade_warm(const double in[3], double out[3]) {
    out[0] = 0.1 + 0.9 * in[0] * (1.5 - 0.5 * in[0]);
    out[1] = 0.8 * in[1] + 0.2 * in[0] * in[2];
    out[2] = in[2] * (0.7 + 0.3 * in[2]);
}

/* Exceeds 0..1 at both ends. */
static void grade_out_of_range(const double in[3], double out[3]) {
    for (int c = 0; c < 3; c++)
        out[c] = 5 * in[c] - 3 * in[(c + 1) % 3] - 0.5;
}

static void evaluate_point(Grade *grade, int size, int index, double out[3]) {
    int steps[] = {index % size, index / size % size, index / size / size};
    grade((double[]){steps[0] / (size - 1.0), steps[1] / (size - 1.0), steps[2] / (size - 1.0)},
          out);
}

static uint32_t pack_pixel(const double color[3]) {
    uint32_t pixel = 0xFF;
    for (int c = 0; c < 3; c++)
        pixel = pixel << 8 | (uint32_t)round(255 * CLAMP(color[c], 0, 1));
    return pixel;
}

static char *format_cube(Grade *grade, int size) {
    GString *text = g_string_new(nullptr);
    g_string_printf(text, "LUT_3D_SIZE %d\n", size);
    for (int i = 0; i < size * size * size; i++) {
        double out[3];
        evaluate_point(grade, size, i, out);
        g_string_append_printf(text, "%f %f %f\n", out[0], out[1], out[2]);
    }
    return g_string_free(text, FALSE);
}

static ng_image create_test_colors(void) {
    ng_image colors = test_image_create_noise(64, 64, 1);
    for (int i = 0; i < 256; i++)
        colors.pixels[i] =
            i < 8 ? (i & 1) * 0xFF | (i & 2) * 0x7F80 | (i & 4) * 0x3FC000 : i * 0x010101;
    return colors;
}

static int get_max_error(PipelineFixture *fixture, Grade *grade) {
    ng_image colors = create_test_colors(), output = pipeline_fixture_render(fixture, &colors, 0);
    for (int i = 0; i < 64 * 64; i++) {
        double in[3], out[3];
        for (int c = 0; c < 3; c++)
            in[c] = test_image_get_sample(&colors, i % 64, i / 64, c) / 255.0;
        grade(in, out);
        colors.pixels[i] = pack_pixel(out);
    }
    return test_image_get_max_error(&output, &colors);
}

TEST_EACH(a_cube_reproduces_its_grade, 6) {
    Grade *grade = (Grade *[]){grade_neutral, grade_neutral,      grade_neutral,
                               grade_warm,    grade_out_of_range, grade_out_of_range}[_i];
    g_autofree char *text = format_cube(grade, (int[]){2, 17, 52, 33, 2, 9}[_i]);
    PipelineFixture *fixture = pipeline_fixture_create("lut");
    pipeline_fixture_set_cube(fixture, text);
    ck_assert_int_le(get_max_error(fixture, grade), grade == grade_neutral ? 0 : 1);
}

enum { STRIP, HALD, TILES };

static ng_image create_lut_image(Grade *grade, int layout, int level) {
    int size = level * level, side = level * size;
    ng_image image = layout == STRIP ? test_image_create_solid(size * size, size, 0)
                                     : test_image_create_solid(side, side, 0);
    for (int i = 0; i < size * size * size; i++) {
        int r = i % size, g = i / size % size, b = i / size / size;
        int indices[] = {g * size * size + b * size + r, i,
                         (b / level * size + g) * side + b % level * size + r};
        double out[3];
        evaluate_point(grade, size, i, out);
        image.pixels[indices[layout]] = pack_pixel(out);
    }
    return image;
}

TEST_EACH(an_image_reproduces_its_grade_in_any_layout, 6) {
    Grade *grade = _i < 3 ? grade_neutral : grade_warm;
    ng_image image = create_lut_image(grade, _i % 3, _i < 3 ? 4 : 8);
    PipelineFixture *fixture = pipeline_fixture_create("lut");
    pipeline_fixture_set_image(fixture, "file", &image);
    ck_assert_int_le(get_max_error(fixture, grade), grade == grade_neutral ? 0 : 1);
}

TEST(the_layout_overrides_detection_and_must_match_the_shape) {
    ng_image hald = create_lut_image(grade_neutral, HALD, 4),
             invalid = test_image_create_solid(100, 50, 0);
    PipelineFixture *fixture = pipeline_fixture_create("lut layout=tiles");
    pipeline_fixture_set_image(fixture, "file", &hald);
    ck_assert_int_gt(get_max_error(fixture, grade_neutral), 50);
    pipeline_fixture_apply(fixture, "layout=hald");
    ng_error error;
    ck_assert(!ng_pass_set_number(fixture->pass, "layout", 1, &error));
    ck_assert_ptr_nonnull(strstr(error.message, "a strip is"));
    ng_asset *asset = ng_asset_from_picture(&invalid, nullptr);
    ck_assert(!ng_pass_set(fixture->pass, 0, (ng_value){.asset = asset}, &error));
    ng_asset_release(asset);
    ck_assert_ptr_nonnull(strstr(error.message, "100x50 image is not a LUT"));
    ck_assert_int_eq(get_max_error(fixture, grade_neutral), 0);
}

static void grade_negative(const double in[3], double out[3]) {
    for (int c = 0; c < 3; c++)
        out[c] = 1 - in[c];
}

static void invert_green(const double in[3], double out[3]) {
    grade_neutral(in, out);
    out[1] = 1 - in[1];
}

typedef struct {
    bool is_vertical, is_green_up, is_blue_up;
    int extra_strip_count; /* of noise, below the first */
} StripForm;

static ng_image create_strip(Grade *grade, int size, StripForm form) {
    ng_image image =
        form.is_vertical
            ? test_image_create_solid(size, size * size, 0)
            : test_image_create_noise(size * size, size * (1 + form.extra_strip_count), 1);
    for (int i = 0; i < size * size * size; i++) {
        int r = i % size, g = i / size % size, b = i / size / size;
        int row = form.is_green_up ? size - 1 - g : g;
        int tile = form.is_blue_up ? size - 1 - b : b;
        double out[3];
        evaluate_point(grade, size, i, out);
        if (form.is_vertical)
            ng_image_row(&image, tile * size + row)[r] = pack_pixel(out);
        else
            ng_image_row(&image, row)[tile * size + r] = pack_pixel(out);
    }
    return image;
}

static const StripForm strip_forms[] = {
    {.is_green_up = true},
    {.extra_strip_count = 2},
    {.extra_strip_count = 15},
    {.is_green_up = true, .extra_strip_count = 1},
    {.is_vertical = true},
    {.is_vertical = true, .is_green_up = true},
    {.is_vertical = true, .is_green_up = true, .is_blue_up = true},
};

TEST_EACH(every_strip_form_is_detected, 2 * G_N_ELEMENTS(strip_forms)) {
    Grade *grade = _i % 2 ? grade_warm : grade_neutral;
    ng_image strip = create_strip(grade, 16, strip_forms[_i / 2]);
    PipelineFixture *fixture = pipeline_fixture_create("lut");
    pipeline_fixture_set_image(fixture, "file", &strip);
    ck_assert_int_le(get_max_error(fixture, grade), grade == grade_neutral ? 0 : 1);
}

TEST_EACH(a_negative_is_not_detected_as_a_green_up_strip, 2) {
    ng_image strip = create_strip(grade_negative, 16, (StripForm){.is_vertical = _i});
    PipelineFixture *fixture = pipeline_fixture_create("lut");
    pipeline_fixture_set_image(fixture, "file", &strip);
    ck_assert_int_eq(get_max_error(fixture, grade_negative), 0);
}

TEST(the_layout_sets_the_direction_of_green) {
    ng_image strip = create_strip(grade_neutral, 16, (StripForm){.is_green_up = true});
    PipelineFixture *fixture = pipeline_fixture_create("lut layout=strip");
    pipeline_fixture_set_image(fixture, "file", &strip);
    ck_assert_int_eq(get_max_error(fixture, invert_green), 0);
    strip = create_strip(grade_negative, 16, (StripForm){.is_green_up = true});
    pipeline_fixture_set_image(fixture, "file", &strip);
    pipeline_fixture_apply(fixture, "layout=strip_up");
    ck_assert_int_eq(get_max_error(fixture, grade_negative), 0);
}

TEST_EACH(a_photo_with_the_size_of_an_atlas_is_rejected, 2) {
    ng_image photo = _i ? test_image_create_photo(400, 300) : test_image_create_noise(256, 48, 1);
    ng_asset *asset = ng_asset_from_picture(&photo, nullptr);
    ng_error error;
    ck_assert(
        !ng_pass_set(pipeline_fixture_create("lut")->pass, 0, (ng_value){.asset = asset}, &error));
    ng_asset_release(asset);
    ASSERT_MATCHES(error.message, "*image is not a LUT*");
}

static const struct {
    const char *header, *footer;
    int size, output_max;
    bool is_quadratic; /* the spacing of the mesh */
} forms_3dl[] = {
    {"0 256 512 768 1023\n", "", 5, 4095, false},
    {"\xEF\xBB\xBF# comment\r\n0\t1023\r\n\r\n", "", 2, 1023, false},
    {"0 512 1023\n", "", 3, 65535, false},
    {"", "", 3, 4095, false},
    {"3DMESH\nMesh 2 14\n0 256 512 768 1023\n", "\nLUT8\ngamma 1.0", 5, 16383, false},
    {"0 64 256 575 1023\n", "", 5, 4095, true},
};

static void rotate_channels(const double in[3], double out[3]) {
    for (int c = 0; c < 3; c++)
        out[c] = in[(c + 1) % 3];
}

TEST_EACH(every_form_of_3dl_file_is_read, G_N_ELEMENTS(forms_3dl)) {
    int size = forms_3dl[_i].size;
    g_autoptr(GString) text = g_string_new(forms_3dl[_i].header);
    for (int i = 0; i < size * size * size; i++) {
        double bgr[3];
        evaluate_point(grade_neutral, size, i, bgr);
        for (int c = 0; c < 3; c++)
            bgr[c] = pow(bgr[c], 1 + forms_3dl[_i].is_quadratic) * forms_3dl[_i].output_max;
        g_string_append_printf(text, "%.0f %.0f %.0f\n", bgr[1], bgr[0], bgr[2]);
    }
    g_string_append(text, forms_3dl[_i].footer);
    ng_error error;
    ng_asset *asset = ng_asset_from_3dl(text->str, text->len, &error);
    ck_assert_msg(asset != nullptr, "%s", error.message);
    PipelineFixture *fixture = pipeline_fixture_create("lut");
    ck_assert(ng_pass_set(fixture->pass, 0, (ng_value){.asset = asset}, nullptr));
    ng_asset_release(asset);
    ck_assert_int_eq(get_max_error(fixture, rotate_channels), 0);
}

#define SEVEN_ROWS "0 0 0\n0 0 0\n0 0 0\n0 0 0\n0 0 0\n0 0 0\n0 0 0\n"

static const char *const errors_3dl[][2] = {
    {"", "line 1: 0 rows are not a cube"},
    {SEVEN_ROWS, "line 7: 7 rows are not a cube"},
    {"0 1023\n" SEVEN_ROWS, "line 8: expected 8 rows for a mesh of 2 points, found 7"},
    {"0 300 600 1023\n" SEVEN_ROWS "0 0 0\n", "line 9: expected 64 rows"},
    {"1023 0\n" SEVEN_ROWS "0 0 0\n", "line 1: the mesh points must increase"},
    {SEVEN_ROWS "0 0\n", "line 8: expected 3 numbers, found 2"},
    {SEVEN_ROWS "0 0.5 0\n", "line 8: 0.5 is not an integer from 0 to 65535"},
    {SEVEN_ROWS "0 -1 0\n", "line 8: -1 is not an integer"},
    {"Mesh 4 40\n", "line 1: the output bit depth 40 is outside"},
    {"LUT_3D_SIZE 2\n", "line 1: 'LUT_3D_SIZE' is not a keyword"},
};

TEST_EACH(a_malformed_3dl_is_rejected_with_its_line, G_N_ELEMENTS(errors_3dl)) {
    ng_error error;
    ck_assert_ptr_null(ng_asset_from_3dl(errors_3dl[_i][0], strlen(errors_3dl[_i][0]), &error));
    ck_assert_msg(g_str_has_prefix(error.message, errors_3dl[_i][1]), "got: %s", error.message);
}

#define SWAPPED_ROWS "0 0 0\n0 0 1\n0 1 0\n0 1 1\n1 0 0\n1 0 1\n1 1 0\n1 1 1\n"

/* Each is applied to the input (0.2, 0.4, 0.8). */
static const struct {
    const char *text;
    uint32_t pixel;
} cube_forms[] = {
    {"LUT_3D_SIZE 2\n" SWAPPED_ROWS, 0xCC6633},
    {"\xEF\xBB\xBF# made by hand\r\nTITLE My #1 look\r\n\r\n lut_3d_size\t2 # "
     "points\r\n" SWAPPED_ROWS "\r\n",
     0xCC6633},
    {"LUT_1D_SIZE 2\r0. -0 .0\r+5e-1 1.0E+0 25e-2", 0x1A6633},
    {"LUT_1D_SIZE 3\n0 0 0\n1 1 1\n0 0 0\n", 0x66CC66},
    {"LUT_1D_SIZE 2\nDOMAIN_MIN 0 -0.4 0\nDOMAIN_MAX 2 1.2 0.5\n0 0 0\n1 1 1\n", 0x1A80FF},
    {"DOMAIN_MAX 2 2 2\nLUT_3D_SIZE 2\n" SWAPPED_ROWS, 0x66331A},
    {"LUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0.2 0.7\n" SWAPPED_ROWS, 0xFF6600},
    {"LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE 0 2\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 4\n4 0 0\n0 4 "
     "8\n" SWAPPED_ROWS,
     0xCC33E6},
    {"LUT_3D_SIZE 2\nLUT_IN_VIDEO_RANGE\nLUT_OUT_VIDEO_RANGE\n" SWAPPED_ROWS, 0xCC6633},
    {"LUT_3D_SIZE 2\nLUT_IN_VIDEO_RANGE\n" SWAPPED_ROWS, 0xBF673C},
    {"LUT_OUT_VIDEO_RANGE\nLUT_1D_SIZE 2\n0 0 0\n1 1 1\n", 0x2964DC},
};

TEST_EACH(every_form_of_cube_file_is_read, G_N_ELEMENTS(cube_forms)) {
    PipelineFixture *fixture = pipeline_fixture_create("lut");
    pipeline_fixture_set_cube(fixture, cube_forms[_i].text);
    ng_image input = test_image_create_solid(1, 1, 0x3366CC),
             output = pipeline_fixture_render(fixture, &input, 0),
             expected = test_image_create_solid(1, 1, cube_forms[_i].pixel);
    ck_assert_msg(test_image_get_max_error(&output, &expected) <= 1, "got %08x", output.pixels[0]);
}

static const char *const cube_errors[][2] = {
    {"", "line 1: the file ends with no LUT_3D_SIZE"},
    {"0 0 0\n", "line 1: LUT_3D_SIZE or LUT_1D_SIZE must come before"},
    {"LUT_3D_SIZE 257\n", "line 1: size 257 is not an integer from 2 to 256"},
    {"LUT_3D_SIZE 256\n", "line 1: the file ends after 0 of 16777216 rows"},
    {"LUT_3D_SIZE 1\n", "line 1: size 1 is not an integer"},
    {"LUT_3D_SIZE 2.5\n", "line 1: size 2.5"},
    {"LUT_3D_SIZE 2\nLUT_3D_SIZE 2\n", "line 2: the size is given twice"},
    {"LUT_3D_SIZE 2\r\n0 0 0\r\n", "line 2: the file ends after 1 of 8 rows"},
    {"LUT_3D_SIZE 2\n" SWAPPED_ROWS "0 0 0\n", "line 10: more than the 8 rows"},
    {"LUT_1D_SIZE 2\n0 0\n", "line 2: expected 3 numbers, found 2"},
    {"LUT_1D_SIZE 2\n0 0 0 0\n", "line 2: expected 3 numbers, found 4"},
    {"LUT_1D_SIZE 2\n0,5 0 0\n", "line 2: '0,5' is not a number"},
    {"LUT_1D_SIZE 2\n0 0 0\nnan 0 0\n", "line 3: 'nan' is not a number"},
    {"LUT_1D_SIZE 2\n0 1e999 0\n", "line 2: '1e999' is not a number"},
    {"LUT_1D_SIZE 2\nDOMAIN_MIN 0 1 0\n0 0 0\n1 1 1\n",
     "line 2: the input range's minimum 1 is not below"},
    {"LUT_1D_SIZE 2\nLUT_IN_VIDEO_RANGE 0\n", "line 2: expected 0 numbers, found 1"},
    {"LUT_1D_SIZE 2\nLUT_2D_SIZE 2\n", "line 2: 'LUT_2D_SIZE' is not a keyword"},
    {"\x89PNG\r\n", "line 1: '?PNG'"},
};

TEST_EACH(a_malformed_cube_is_rejected_with_its_line, G_N_ELEMENTS(cube_errors)) {
    ng_error error;
    ck_assert_ptr_null(ng_asset_from_cube(cube_errors[_i][0], strlen(cube_errors[_i][0]), &error));
    ck_assert_msg(g_str_has_prefix(error.message, cube_errors[_i][1]), "got: %s", error.message);
}

static void grade_random(const double in[3], double out[3]) {
    for (int c = 0; c < 3; c++)
        out[c] = ng_random_unit(c, (uint64_t)(1e6 * in[0] + 1e4 * in[1] + 1e2 * in[2]));
}

/* Random points distinguish tetrahedral interpolation from any other. */
TEST(agrees_with_ffmpeg) {
    g_autofree char *text = format_cube(grade_random, 5);
    scratch_write_file("grade.CUBE", text);
    shell_run_checked(
        "ffmpeg -v error -f lavfi -i "
        "'nullsrc=128x96,format=gbrp,geq=r=2*X:g=2.6*Y:b=255*random(0)' -frames 1 in.png &&"
        "cp grade.CUBE grade.cube && ffmpeg -v error -i in.png -vf lut3d=grade.cube theirs.png &&"
        "nightglass capture --input in.png -e 'fx.add(\"lut\", {file = \"grade.CUBE\"})' --out "
        "ours.png &&"
        "nightglass compare --tolerance 2 ours.png theirs.png");
}

TEST(a_script_loads_a_3dl_file) {
    scratch_write_file("invert.3DL", "0 1023\n1023 1023 1023\n1023 1023 0\n1023 0 1023\n1023 0 0\n"
                                     "0 1023 1023\n0 1023 0\n0 0 1023\n0 0 0\n");
    scratch_write_file("in.ppm", "P3 1 1 255 200 60 30\n");
    scratch_write_file("expected.ppm", "P3 1 1 255 55 195 225\n");
    shell_run_checked(
        "nightglass capture --input in.ppm -e 'fx.add(\"lut\", {file = \"invert.3DL\"})' "
        "--out out.png && nightglass compare out.png expected.ppm");
}
