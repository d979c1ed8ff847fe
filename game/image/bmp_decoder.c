/* The BMP decoder (Windows and OS/2): paletted, run-length encoded, and true-color. */
#include "image/byte_reader.h"
#include "image/codecs.h"

constexpr int FILE_HEADER_BYTES = 14;
constexpr int CORE_HEADER_BYTES = 12;
constexpr int INFO_HEADER_BYTES = 40;
constexpr int V3_HEADER_BYTES = 56;
constexpr int V5_HEADER_BYTES = 124;
/* From the start of the file. */
constexpr int PIXEL_OFFSET_FIELD = 10;
constexpr int COLOR_SPACE_FIELD = 70;
constexpr int PROFILE_OFFSET_FIELD = 126;
enum { BI_RGB, BI_RLE8, BI_RLE4, BI_BITFIELDS, BI_ALPHABITFIELDS = 6 };
enum { RLE_END_OF_LINE, RLE_END_OF_BITMAP, RLE_DELTA };
constexpr int PROFILE_EMBEDDED = 0x4D424544;
constexpr int MAX_COLOR_COUNT = 256;

typedef struct {
    uint32_t pixel_offset, header_size, compression, color_count;
    int64_t width, height; /* a negative height means top-down rows */
    int bit_depth;
    uint32_t masks[4]; /* red, green, blue and alpha */
    Pixel16 palette[MAX_COLOR_COUNT];
} Header;

static void read_fields(ByteReader *input, Header *header) {
    input->offset = PIXEL_OFFSET_FIELD;
    header->pixel_offset = byte_reader_read_le(input, 4);
    header->header_size = byte_reader_read_le(input, 4);
    bool is_core = header->header_size == CORE_HEADER_BYTES;
    header->width = (int32_t)byte_reader_read_le(input, is_core ? 2 : 4);
    header->height = (int32_t)byte_reader_read_le(input, is_core ? 2 : 4);
    byte_reader_take(input, 2); /* the plane count */
    header->bit_depth = byte_reader_read_le(input, 2);
    if (header->header_size < INFO_HEADER_BYTES)
        return;
    header->compression = byte_reader_read_le(input, 4);
    byte_reader_take(input, 12); /* the data size and the resolution */
    header->color_count = byte_reader_read_le(input, 4);
    byte_reader_take(input, 4); /* the count of important colors */
}

static void read_masks(ByteReader *input, Header *header) {
    static const uint32_t masks_16[4] = {0x7C00, 0x03E0, 0x001F, 0};
    static const uint32_t masks_32[4] = {0xFF0000, 0x00FF00, 0x0000FF, 0xFF000000};
    if (header->compression == BI_RGB) {
        memcpy(header->masks, header->bit_depth == 16 ? masks_16 : masks_32, sizeof header->masks);
        return;
    }
    bool has_alpha =
        header->compression == BI_ALPHABITFIELDS || header->header_size >= V3_HEADER_BYTES;
    for (int c = 0; c < 3 + has_alpha; c++)
        header->masks[c] = byte_reader_read_le(input, 4);
}

static void read_palette(ByteReader *input, Header *header) {
    int entry_bytes = header->header_size == CORE_HEADER_BYTES ? 3 : 4;
    uint32_t max_count = 1u << header->bit_depth;
    input->offset = FILE_HEADER_BYTES + (size_t)header->header_size;
    if (header->color_count == 0 || header->color_count > max_count)
        header->color_count = max_count;
    if (header->pixel_offset > input->offset)
        header->color_count =
            MIN(header->color_count, (header->pixel_offset - input->offset) / entry_bytes);
    for (uint32_t i = 0; i < header->color_count; i++) {
        uint32_t color = byte_reader_read_le(input, entry_bytes);
        header->palette[i] = pixel16_from_8(color >> 16 & 255, color >> 8 & 255, color & 255, 255);
    }
}

static bool is_supported(const Header *header) {
    int depth = header->bit_depth;
    switch (header->compression) {
    case BI_RGB:
        return depth == 1 || depth == 2 || depth == 4 || depth == 8 || depth == 16 || depth == 24 ||
               depth == 32;
    case BI_RLE8:
        return depth == 8;
    case BI_RLE4:
        return depth == 4;
    case BI_BITFIELDS:
    case BI_ALPHABITFIELDS:
        return depth == 16 || depth == 24 || depth == 32;
    default:
        return false;
    }
}

/* Leaves `input` at the pixels. */
static bool read_header(ByteReader *input, Header *header, GError **error) {
    read_fields(input, header);
    if (input->is_truncated)
        return error_set(error, IMAGE_TRUNCATED);
    if (header->header_size < CORE_HEADER_BYTES || !is_supported(header))
        return error_set(error,
                         "header size %u with compression %u and %d bits per pixel is unsupported",
                         header->header_size, header->compression, header->bit_depth);
    if (header->bit_depth <= 8)
        read_palette(input, header);
    else
        read_masks(input, header);
    if (input->is_truncated)
        return error_set(error, IMAGE_TRUNCATED);
    input->offset = MAX(input->offset, FILE_HEADER_BYTES + (size_t)header->header_size);
    if (header->pixel_offset && header->pixel_offset < input->offset)
        return error_set(error, "the pixel offset %u is inside the header", header->pixel_offset);
    input->offset = MAX(input->offset, header->pixel_offset);
    return true;
}

static bool read_profile(ByteReader input, const Header *header, GBytes **profile, GError **error) {
    input.offset = COLOR_SPACE_FIELD;
    if (header->header_size < V5_HEADER_BYTES || byte_reader_read_le(&input, 4) != PROFILE_EMBEDDED)
        return true;
    input.offset = PROFILE_OFFSET_FIELD;
    size_t offset = byte_reader_read_le(&input, 4), length = byte_reader_read_le(&input, 4);
    input.offset = FILE_HEADER_BYTES + offset;
    const uint8_t *data = byte_reader_take(&input, length);
    if (!data)
        return error_set(error, IMAGE_TRUNCATED);
    *profile = g_bytes_new(data, length);
    return true;
}

/* `row` counts in the file's order. */
static int map_row_to_y(const Header *header, int row) {
    return header->height < 0 ? row : header->height - 1 - row;
}

static bool set_indexed_pixel(const Header *header, const Bitmap *bitmap, int x, int row,
                              uint32_t index, GError **error) {
    if (index >= header->color_count)
        return error_set(error, "index %u is outside the palette of %u colors", index,
                         header->color_count);
    bitmap_set_pixel(bitmap, x, map_row_to_y(header, row), header->palette[index]);
    return true;
}

static uint16_t extract_sample(uint32_t bits, uint32_t mask) {
    if (!mask)
        return 0;
    int shift = __builtin_ctz(mask);
    uint32_t value = (bits & mask) >> shift;
    return mask >> shift == UINT8_MAX ? value * SAMPLE_8_TO_16
                                      : sample_scale_to_16(value, mask >> shift);
}

static bool read_rows(ByteReader *input, const Header *header, const Bitmap *bitmap,
                      GError **error) {
    size_t row_bytes = ((size_t)bitmap->width * header->bit_depth + 7) / 8;
    const uint32_t *masks = header->masks;
    for (int row = 0; row < bitmap->height; row++) {
        ByteReader pixels = {.data = byte_reader_take(input, row_bytes), .length = row_bytes};
        if (!pixels.data)
            return error_set(error, IMAGE_TRUNCATED);
        input->offset += -row_bytes % 4;
        for (int x = 0; x < bitmap->width; x++) {
            if (header->bit_depth > 8) {
                uint32_t bits = byte_reader_read_le(&pixels, header->bit_depth / 8);
                bitmap_set_pixel(
                    bitmap, x, map_row_to_y(header, row),
                    (Pixel16){extract_sample(bits, masks[2]), extract_sample(bits, masks[1]),
                              extract_sample(bits, masks[0]), extract_sample(bits, masks[3])});
            } else if (!set_indexed_pixel(header, bitmap, x, row,
                                          unpack_sample(pixels.data, x, header->bit_depth),
                                          error)) {
                return false;
            }
        }
    }
    if (header->compression == BI_RGB || !masks[3] || header->bit_depth == 24)
        bitmap_fill_unused_alpha(bitmap);
    return true;
}

/* Pixels that the runs skip have the palette's first color. */
static bool read_runs(ByteReader *input, const Header *header, const Bitmap *bitmap,
                      GError **error) {
    for (int y = 0; y < bitmap->height; y++)
        for (int x = 0; x < bitmap->width; x++)
            bitmap_set_pixel(bitmap, x, y, header->palette[0]);
    int depth = header->bit_depth;
    /* Encoders may include the row padding in a run. */
    int padded_width = (bitmap->width * depth + 31) / 32 * 32 / depth;
    for (int64_t x = 0, row = 0; row < bitmap->height;) {
        const uint8_t *command = byte_reader_take(input, 2);
        if (!command)
            return error_set(error, IMAGE_TRUNCATED);
        bool is_run = command[0] > 0;
        int count = is_run ? command[0] : command[1];
        if (!is_run && command[1] == RLE_END_OF_BITMAP)
            return true;
        if (!is_run && command[1] == RLE_END_OF_LINE) {
            x = 0;
            row++;
            continue;
        }
        if (!is_run && command[1] == RLE_DELTA) {
            x += byte_reader_read_le(input, 1);
            row += byte_reader_read_le(input, 1);
            continue;
        }
        const uint8_t *indices =
            is_run ? command + 1 : byte_reader_take(input, (count * depth + 15) / 16 * 2);
        if (!indices)
            return error_set(error, IMAGE_TRUNCATED);
        if (x + count > padded_width)
            return error_set(error, "a run continues past the end of row %d", (int)row);
        for (int i = 0; i < count && x + i < bitmap->width; i++)
            if (!set_indexed_pixel(header, bitmap, x + i, row,
                                   unpack_sample(indices, is_run ? i % (8 / depth) : i, depth),
                                   error))
                return false;
        x += count;
    }
    bool is_at_end = byte_reader_count_remaining(input) < 2 ||
                     byte_reader_read_be(input, 2) <= RLE_END_OF_BITMAP;
    return is_at_end || error_set(error, "the runs continue after the last row");
}

static int get_output_bit_depth(const Header *header) {
    for (int c = 0; c < 4; c++)
        if (__builtin_popcount(header->masks[c]) > 8)
            return 16;
    return 8;
}

bool image_decode_bmp(const uint8_t *data, size_t length, ImageFrames *frames, GError **error) {
    ByteReader input = {.data = data, .length = length};
    Header header = {};
    g_auto(ImageFrame) frame = {};
    if (!read_header(&input, &header, error) ||
        !read_profile(input, &header, &frame.icc_profile, error) ||
        !bitmap_create(&frame.color, header.width, ABS(header.height),
                       get_output_bit_depth(&header), error))
        return false;
    bool is_rle = header.compression == BI_RLE8 || header.compression == BI_RLE4;
    return (is_rle ? read_runs : read_rows)(&input, &header, &frame.color, error) &&
           image_frames_append(frames, &frame, 0, error);
}
