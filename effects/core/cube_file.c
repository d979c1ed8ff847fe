/* Parses .cube color lookup tables, in the Adobe and DaVinci Resolve dialects. */
#include "core/asset.h"
#include "core/lut_text.h"
#include "simd/scalar_math.h"

constexpr int MAX_SHAPER_POINTS = 65536;

typedef struct {
    ng_lut_text text;
    ng_asset *asset;
    int rows_read;
    ng_cube_table domain; /* DOMAIN_MIN and DOMAIN_MAX, which apply to the first table */
    int domain_line;
    bool has_video_input, has_video_output;
} cube_parser;

static int count_cube_rows(const ng_asset *asset) {
    return asset->cube.size * asset->cube.size * asset->cube.size;
}

static bool read_size(cube_parser *parser, ng_cube_table *table, int limit) {
    float size = 0;
    if (!ng_lut_text_read_numbers(&parser->text, &size, 1))
        return false;
    if (table->size)
        return NG_SYNTAX_ERROR(&parser->text, "the size is given twice");
    if (size < 2 || size > (float)limit || size != floorf(size))
        return NG_SYNTAX_ERROR(&parser->text, "size %g is not an integer from 2 to %d", size,
                               limit);
    table->size = (int)size;
    return true;
}

static bool check_range(const cube_parser *parser, const ng_cube_table *table, int line) {
    for (int c = 0; c < 3; c++) {
        if (table->low[c] >= table->high[c])
            return ng_set_error(parser->text.error,
                                "line %d: the input range's minimum %g is not below its maximum %g",
                                line, table->low[c], table->high[c]);
    }
    return true;
}

static bool read_range(cube_parser *parser, ng_cube_table *table) {
    float range[2] = {};
    if (!ng_lut_text_read_numbers(&parser->text, range, 2))
        return false;
    for (int c = 0; c < 3; c++) {
        table->low[c] = range[0];
        table->high[c] = range[1];
    }
    return check_range(parser, table, parser->text.line);
}

static bool read_keyword(cube_parser *parser, ng_token keyword) {
    if (ng_token_equals(keyword, "TITLE"))
        return true;
    if (parser->rows_read)
        return ng_lut_text_reject_token(&parser->text, keyword, "is not a number");
    if (ng_token_equals(keyword, "LUT_1D_SIZE"))
        return read_size(parser, &parser->asset->shaper, MAX_SHAPER_POINTS);
    if (ng_token_equals(keyword, "LUT_3D_SIZE"))
        return read_size(parser, &parser->asset->cube, NG_MAX_LUT_SIDE);
    if (ng_token_equals(keyword, "LUT_1D_INPUT_RANGE"))
        return read_range(parser, &parser->asset->shaper);
    if (ng_token_equals(keyword, "LUT_3D_INPUT_RANGE"))
        return read_range(parser, &parser->asset->cube);
    if (ng_token_equals(keyword, "LUT_IN_VIDEO_RANGE")) {
        parser->has_video_input = true;
        return ng_lut_text_read_numbers(&parser->text, nullptr, 0);
    }
    if (ng_token_equals(keyword, "LUT_OUT_VIDEO_RANGE")) {
        parser->has_video_output = true;
        return ng_lut_text_read_numbers(&parser->text, nullptr, 0);
    }
    bool is_low = ng_token_equals(keyword, "DOMAIN_MIN");
    if (!is_low && !ng_token_equals(keyword, "DOMAIN_MAX"))
        return ng_lut_text_reject_token(&parser->text, keyword,
                                        "is not a keyword that Nightglass reads in a .cube file");
    parser->domain_line = parser->text.line;
    return ng_lut_text_read_numbers(&parser->text,
                                    is_low ? parser->domain.low : parser->domain.high, 3);
}

static bool allocate_tables(cube_parser *parser) {
    ng_asset *asset = parser->asset;
    if (!asset->shaper.size && !asset->cube.size)
        return NG_SYNTAX_ERROR(&parser->text,
                               "LUT_3D_SIZE or LUT_1D_SIZE must come before the rows");
    if (parser->domain_line) {
        ng_cube_table *first = asset->shaper.size ? &asset->shaper : &asset->cube;
        parser->domain.size = first->size;
        *first = parser->domain;
        if (!check_range(parser, first, parser->domain_line))
            return false;
    }
    ng_error *error = parser->text.error;
    return ng_asset_allocate_table(asset, &asset->shaper, asset->shaper.size, error) &&
           ng_asset_allocate_table(asset, &asset->cube, count_cube_rows(asset), error);
}

static bool read_row(cube_parser *parser) {
    if (!parser->rows_read && !allocate_tables(parser))
        return false;
    const ng_asset *asset = parser->asset;
    int row = parser->rows_read++;
    int cube_row = row - asset->shaper.size;
    if (cube_row >= count_cube_rows(asset))
        return NG_SYNTAX_ERROR(&parser->text, "more than the %d rows that the size specifies", row);
    return ng_lut_text_read_numbers(&parser->text,
                                    cube_row < 0 ? asset->shaper.points + 3 * (size_t)row
                                                 : asset->cube.points + 3 * (size_t)cube_row,
                                    3);
}

static bool read_file(cube_parser *parser) {
    while (ng_lut_text_read_line(&parser->text)) {
        bool ok = ng_lut_text_is_at_number(&parser->text)
                      ? read_row(parser)
                      : read_keyword(parser, ng_lut_text_read_token(&parser->text));
        if (!ok)
            return false;
    }
    int row_count = parser->asset->shaper.size + count_cube_rows(parser->asset);
    if (!row_count)
        return ng_set_error(parser->text.error,
                            "line %d: the file ends with no LUT_3D_SIZE or LUT_1D_SIZE",
                            ng_max(parser->text.line, 1));
    return parser->rows_read == row_count ||
           NG_SYNTAX_ERROR(&parser->text, "the file ends after %d of %d rows", parser->rows_read,
                           row_count);
}

/* Video range puts black at 64 and white at 940, of 1023. */
static float video_to_full_range(float value) {
    return (float)((value * 1023.0 - 64) / (940 - 64));
}

static void expand_input_range(ng_asset *asset) {
    ng_cube_table *first = asset->shaper.size ? &asset->shaper : &asset->cube;
    for (int c = 0; c < 3; c++) {
        first->low[c] = video_to_full_range(first->low[c]);
        first->high[c] = video_to_full_range(first->high[c]);
    }
}

static void expand_output_range(ng_asset *asset) {
    float *points = asset->cube.size ? asset->cube.points : asset->shaper.points;
    int row_count = asset->cube.size ? count_cube_rows(asset) : asset->shaper.size;
    for (int i = 0; i < 3 * row_count; i++)
        points[i] = video_to_full_range(points[i]);
}

ng_asset *ng_asset_from_cube(const char *text, size_t length, ng_error *error) {
    ng_asset *asset = ng_asset_create(error);
    if (!asset)
        return nullptr;
    asset->shaper = asset->cube = (ng_cube_table){.high = {1, 1, 1}};
    cube_parser parser = {
        .text = ng_lut_text_open(text, length, error), .asset = asset, .domain = asset->cube};
    if (read_file(&parser)) {
        if (parser.has_video_input)
            expand_input_range(asset);
        if (parser.has_video_output)
            expand_output_range(asset);
        return asset;
    }
    ng_asset_release(asset);
    return nullptr;
}
