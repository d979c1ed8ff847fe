/* The diff image. A single differing pixel is hard to see, so the cells around it are outlined. */
#include "commands/difference.h"
#include "image/image_file.h"

constexpr int CELLS_PER_SIDE = 96;
constexpr int MIN_CELL_SIZE = 4;
constexpr int CELL_TO_LINE_RATIO = 8;
constexpr int OUTLINE_COLOR = 0x00C8FF;
constexpr int MIN_ERROR_COLOR = 0xFF2060; /* red; reaches yellow at SATURATION_ERROR */
constexpr int SATURATION_ERROR = 48;
constexpr uint32_t OPAQUE_ALPHA = 0xFF000000;

/* Marks the cells within one cell of a differing pixel. It has a one-cell border of padding. */
typedef struct {
    int cell_size, column_count, row_count;
    bool *cells;
} ChangeMask;

static bool *get_cell(const ChangeMask *mask, int column, int row) {
    return &mask->cells[(row + 1) * (mask->column_count + 2) + column + 1];
}

static void mark_neighborhood(const ChangeMask *mask, int column, int row) {
    for (int y = MAX(row - 1, 0); y <= MIN(row + 1, mask->row_count - 1); y++)
        for (int x = MAX(column - 1, 0); x <= MIN(column + 1, mask->column_count - 1); x++)
            *get_cell(mask, x, y) = true;
}

static uint32_t get_background_color(Pixel16 pixel) {
    uint32_t sum = (pixel.r + 2 * pixel.g + pixel.b) / SAMPLE_8_TO_16;
    return OPAQUE_ALPHA | sum / 16 * 0x010101;
}

static uint32_t get_error_color(int error) {
    return OPAQUE_ALPHA | (MIN_ERROR_COLOR + (MIN(error, SATURATION_ERROR) * 4 << 8));
}

static void draw_pixels(const Bitmap *a, const Bitmap *b, int tolerance, const ChangeMask *mask,
                        const ng_image *image) {
    for (int y = 0; y < a->height; y++) {
        uint32_t *output_row = ng_image_row(image, y);
        for (int column = 0, x = 0; column < mask->column_count; column++) {
            bool has_difference = false;
            for (int end = MIN(x + mask->cell_size, a->width); x < end; x++) {
                Pixel16 first = bitmap_get_pixel(a, x, y);
                int error_16 = difference_get_pixel_error(first, bitmap_get_pixel(b, x, y));
                /* In 8-bit levels, rounded up so that any 16-bit error counts. */
                int error = (error_16 + SAMPLE_8_TO_16 - 1) / SAMPLE_8_TO_16;
                has_difference |= error > tolerance;
                output_row[x] =
                    error > tolerance ? get_error_color(error) : get_background_color(first);
            }
            if (has_difference)
                mark_neighborhood(mask, column, y / mask->cell_size);
        }
    }
}

static void fill_outline_rect(const ng_image *image, int left, int top, int width, int height) {
    for (int y = top; y < MIN(top + height, image->height); y++)
        for (int x = left; x < MIN(left + width, image->width); x++)
            ng_image_row(image, y)[x] = OPAQUE_ALPHA | OUTLINE_COLOR;
}

/* Outlines are drawn in unmarked cells, so they never cover a differing pixel. */
static void draw_outlines(const ChangeMask *mask, const ng_image *image) {
    int cell_size = mask->cell_size, line_width = MAX(1, cell_size / CELL_TO_LINE_RATIO);
    for (int row = 0; row < mask->row_count; row++) {
        for (int column = 0; column < mask->column_count; column++) {
            int x = column * cell_size, y = row * cell_size;
            if (*get_cell(mask, column, row))
                continue;
            if (*get_cell(mask, column - 1, row))
                fill_outline_rect(image, x, y, line_width, cell_size);
            if (*get_cell(mask, column + 1, row))
                fill_outline_rect(image, x + cell_size - line_width, y, line_width, cell_size);
            if (*get_cell(mask, column, row - 1))
                fill_outline_rect(image, x, y, cell_size, line_width);
            if (*get_cell(mask, column, row + 1))
                fill_outline_rect(image, x, y + cell_size - line_width, cell_size, line_width);
        }
    }
}

bool difference_draw_image(const Bitmap *a, const Bitmap *b, int tolerance, ng_image *image,
                           GError **error) {
    if (!image_allocate(image, a->width, a->height, error))
        return false;
    int cell_size = MAX(MIN_CELL_SIZE, MAX(a->width, a->height) / CELLS_PER_SIDE);
    ChangeMask mask = {cell_size, (a->width + cell_size - 1) / cell_size,
                       (a->height + cell_size - 1) / cell_size, nullptr};
    mask.cells = g_new0(bool, (mask.column_count + 2) * (mask.row_count + 2));
    draw_pixels(a, b, tolerance, &mask, image);
    draw_outlines(&mask, image);
    g_free(mask.cells);
    return true;
}
