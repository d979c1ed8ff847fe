/* Parses Autodesk .3dl files: an optional mesh line with the input value of each grid point, then
 * rows of three integers, with blue varying fastest. */
#include "core/asset.h"
#include "core/lut_text.h"
#include "simd/scalar_math.h"

constexpr int MIN_BIT_DEPTH = 8;
constexpr int MAX_BIT_DEPTH = 16;
constexpr int MAX_CODE_VALUE = (1 << MAX_BIT_DEPTH) - 1;

/* The result of the first pass over the text. */
typedef struct {
    int size;
    bool has_mesh;
    int output_max; /* 0 unless a Mesh keyword gives the bit depth */
} file_summary;

/* The format does not state its bit depths. A table may overshoot white, so this allows up to
 * twice the maximum. */
static int infer_code_max(float largest_value) {
    int bit_depth = MIN_BIT_DEPTH;
    while (bit_depth < MAX_BIT_DEPTH && largest_value >= (float)(2 << bit_depth))
        bit_depth += 2;
    return (1 << bit_depth) - 1;
}

static bool is_numeric_line(ng_lut_text text) {
    return ng_lut_text_is_at_number(&text) &&
           !ng_token_equals(ng_lut_text_read_token(&text), "3DMESH");
}

static bool read_keyword(ng_lut_text *text, file_summary *summary) {
    ng_token keyword = ng_lut_text_read_token(text);
    if (ng_token_equals(keyword, "3DMESH") || ng_token_equals(keyword, "LUT8") ||
        ng_token_equals(keyword, "gamma"))
        return true;
    if (!ng_token_equals(keyword, "Mesh"))
        return ng_lut_text_reject_token(text, keyword,
                                        "is not a keyword that Nightglass reads in a .3dl file");
    float bit_depths[2] = {};
    if (!ng_lut_text_read_numbers(text, bit_depths, 2))
        return false;
    if (bit_depths[1] < MIN_BIT_DEPTH || bit_depths[1] > MAX_BIT_DEPTH)
        return NG_SYNTAX_ERROR(text, "the output bit depth %g is outside %d to %d", bit_depths[1],
                               MIN_BIT_DEPTH, MAX_BIT_DEPTH);
    summary->output_max = (1 << (int)bit_depths[1]) - 1;
    return true;
}

static bool summarize_file(ng_lut_text text, file_summary *summary) {
    int line_count = 0, first_line_length = 3;
    while (ng_lut_text_read_line(&text)) {
        if (!is_numeric_line(text)) {
            if (!read_keyword(&text, summary))
                return false;
        } else if (line_count++ == 0) {
            first_line_length = ng_lut_text_count_tokens(&text);
        }
    }
    /* A mesh of three points looks like a row, so the line count identifies it. */
    summary->has_mesh = first_line_length != 3 || line_count == 1 + 3 * 3 * 3;
    int row_count = line_count - summary->has_mesh;
    int size = 2;
    while (size < NG_MAX_LUT_SIDE &&
           (summary->has_mesh ? size < first_line_length : size * size * size < row_count))
        size++;
    summary->size = size;
    if (summary->has_mesh && size != first_line_length)
        return NG_SYNTAX_ERROR(&text, "a mesh of %d points is outside the limit of 2 to %d",
                               first_line_length, NG_MAX_LUT_SIDE);
    if (row_count == size * size * size)
        return true;
    if (summary->has_mesh)
        return NG_SYNTAX_ERROR(&text, "expected %d rows for a mesh of %d points, found %d",
                               size * size * size, size, row_count);
    return ng_set_error(text.error,
                        "line %d: %d rows are not a cube within the limit of 2 to %d points a side",
                        ng_max(text.line, 1), row_count, NG_MAX_LUT_SIDE);
}

/* Reads the next line of numbers, which summarize_file has counted. */
static bool read_code_values(ng_lut_text *text, float *values, int count) {
    while (ng_lut_text_read_line(text) && !is_numeric_line(*text))
        continue;
    if (!ng_lut_text_read_numbers(text, values, count))
        return false;
    for (int i = 0; i < count; i++) {
        if (values[i] < 0 || values[i] > MAX_CODE_VALUE || values[i] != floorf(values[i]))
            return NG_SYNTAX_ERROR(text, "%g is not an integer from 0 to %d", values[i],
                                   MAX_CODE_VALUE);
    }
    return true;
}

/* The shaper maps each input code value to its position in an unevenly spaced mesh. */
static bool create_shaper(ng_asset *asset, const float *mesh, int input_max, ng_error *error) {
    int last = asset->cube.size - 1;
    asset->shaper.size = input_max + 1;
    if (!ng_asset_allocate_table(asset, &asset->shaper, asset->shaper.size, error))
        return false;
    for (int code = 0, cell = 0; code <= input_max; code++) {
        while (cell < last - 1 && (float)code > mesh[cell + 1])
            cell++;
        double fraction = ((double)code - mesh[cell]) / (mesh[cell + 1] - mesh[cell]);
        for (int c = 0; c < 3; c++)
            asset->shaper.points[3 * code + c] =
                (float)((cell + ng_clamp_double(fraction, 0, 1)) / last);
    }
    return true;
}

static bool read_mesh(ng_lut_text *text, ng_asset *asset) {
    float mesh[NG_MAX_LUT_SIDE] = {};
    int last = asset->cube.size - 1;
    if (!read_code_values(text, mesh, last + 1))
        return false;
    int input_max = infer_code_max(mesh[last]);
    bool is_uniform = true;
    for (int i = 0; i <= last; i++) {
        if (i > 0 && mesh[i] <= mesh[i - 1])
            return NG_SYNTAX_ERROR(text, "the mesh points must increase, but %g follows %g",
                                   mesh[i], mesh[i - 1]);
        /* Writers round a uniform mesh, as in 0 64 ... 960 1023. */
        is_uniform &= fabs(mesh[i] - (double)i * input_max / last) <= 1;
    }
    return is_uniform || create_shaper(asset, mesh, input_max, text->error);
}

static bool read_rows(ng_lut_text *text, ng_asset *asset, int output_max) {
    int size = asset->cube.size, row_count = size * size * size;
    if (!ng_asset_allocate_table(asset, &asset->cube, row_count, text->error))
        return false;
    float *points = asset->cube.points;
    float largest_value = 0;
    for (int row = 0; row < row_count; row++) {
        int r = row / size / size, g = row / size % size, b = row % size;
        float *point = points + 3 * (size_t)((b * size + g) * size + r);
        if (!read_code_values(text, point, 3))
            return false;
        for (int c = 0; c < 3; c++)
            largest_value = fmaxf(largest_value, point[c]);
    }
    float white = (float)(output_max ? output_max : infer_code_max(largest_value));
    for (int i = 0; i < 3 * row_count; i++)
        points[i] /= white;
    return true;
}

ng_asset *ng_asset_from_3dl(const char *text, size_t length, ng_error *error) {
    ng_lut_text lines = ng_lut_text_open(text, length, error);
    file_summary summary = {};
    ng_asset *asset = summarize_file(lines, &summary) ? ng_asset_create(error) : nullptr;
    if (!asset)
        return nullptr;
    asset->shaper = (ng_cube_table){.high = {1, 1, 1}};
    asset->cube = (ng_cube_table){.size = summary.size, .high = {1, 1, 1}};
    if ((!summary.has_mesh || read_mesh(&lines, asset)) &&
        read_rows(&lines, asset, summary.output_max))
        return asset;
    ng_asset_release(asset);
    return nullptr;
}
