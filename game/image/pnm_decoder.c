/* The Netpbm decoder: PBM, PGM and PPM, plain (P1 to P3) and raw (P4 to P6). */
#include "image/byte_reader.h"
#include "image/codecs.h"

typedef struct {
    bool is_plain, is_bilevel;
    int channel_count;
    uint32_t width, height, max_value;
} Header;

/* -1 at the end of the file. */
static int peek_byte(const ByteReader *input) {
    return byte_reader_count_remaining(input) ? input->data[input->offset] : -1;
}

static bool is_whitespace(int byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static bool is_digit(int byte) {
    return byte >= '0' && byte <= '9';
}

/* Stops at the comment's line end. */
static void skip_comment(ByteReader *input) {
    if (peek_byte(input) != '#')
        return;
    while (peek_byte(input) >= 0 && peek_byte(input) != '\n' && peek_byte(input) != '\r')
        input->offset++;
}

static void skip_separators(ByteReader *input) {
    for (skip_comment(input); is_whitespace(peek_byte(input)); skip_comment(input))
        input->offset++;
}

static bool read_decimal(ByteReader *input, int max_digit_count, uint32_t *value, GError **error) {
    skip_separators(input);
    if (peek_byte(input) < 0)
        return error_set(error, IMAGE_TRUNCATED);
    if (!is_digit(peek_byte(input)))
        return error_set(error, "expected a number at offset %zu", input->offset);
    uint64_t number = 0;
    for (int i = 0; i < max_digit_count && is_digit(peek_byte(input)); i++) {
        number = number * 10 + (input->data[input->offset++] - '0');
        number = MIN(number, UINT32_MAX);
    }
    *value = number;
    return true;
}

static bool read_header(ByteReader *input, Header *header, GError **error) {
    const uint8_t *magic = byte_reader_take(input, 2);
    if (!magic || magic[0] != 'P' || magic[1] < '1' || magic[1] > '6')
        return error_set(error, "unexpected data after the last pixel");
    int kind = (magic[1] - '1') % 3;
    *header = (Header){.is_plain = magic[1] <= '3',
                       .is_bilevel = kind == 0,
                       .channel_count = kind == 2 ? 3 : 1,
                       .max_value = 1};
    if (!read_decimal(input, INT_MAX, &header->width, error) ||
        !read_decimal(input, INT_MAX, &header->height, error) ||
        (!header->is_bilevel && !read_decimal(input, INT_MAX, &header->max_value, error)))
        return false;
    if (header->max_value < 1 || header->max_value > UINT16_MAX)
        return error_set(error, "maxval %u is outside 1 to %d", header->max_value, UINT16_MAX);
    skip_comment(input);
    if (header->is_plain)
        return true;
    /* One whitespace byte ends the header, and the next byte is a sample whatever its value. */
    return is_whitespace(byte_reader_read_be(input, 1)) ||
           error_set(error, "%s",
                     input->is_truncated ? IMAGE_TRUNCATED
                                         : "expected whitespace after the header");
}

static bool read_row(ByteReader *input, const Header *header, const Bitmap *bitmap, int y,
                     GError **error) {
    int bit_depth = header->is_bilevel ? 1 : bitmap->bit_depth;
    size_t row_bytes = ((size_t)bitmap->width * header->channel_count * bit_depth + 7) / 8;
    const uint8_t *row = header->is_plain ? nullptr : byte_reader_take(input, row_bytes);
    if (input->is_truncated)
        return error_set(error, IMAGE_TRUNCATED);
    for (int x = 0; x < bitmap->width; x++) {
        uint16_t samples[3] = {};
        for (int c = 0; c < header->channel_count; c++) {
            uint32_t value = 0;
            if (row)
                value = unpack_sample(row, x * header->channel_count + c, bit_depth);
            else if (!read_decimal(input, header->is_bilevel ? 1 : INT_MAX, &value, error))
                return false;
            if (value > header->max_value)
                return error_set(error, "sample %u is above maxval %u", value, header->max_value);
            samples[c] = sample_scale_to_16(header->is_bilevel ? !value : value, header->max_value);
        }
        int last = header->channel_count - 1;
        bitmap_set_pixel(bitmap, x, y,
                         (Pixel16){samples[last], samples[last / 2], samples[0], UINT16_MAX});
    }
    return true;
}

bool image_decode_pnm(const uint8_t *data, size_t length, ImageFrames *frames, GError **error) {
    ByteReader input = {.data = data, .length = length};
    do {
        Header header = {};
        g_auto(ImageFrame) frame = {};
        if (!read_header(&input, &header, error) ||
            !bitmap_create(&frame.color, header.width, header.height,
                           header.max_value > UINT8_MAX ? 16 : 8, error))
            return false;
        for (int y = 0; y < frame.color.height; y++)
            if (!read_row(&input, &header, &frame.color, y, error))
                return false;
        if (!image_frames_append(frames, &frame, 0, error))
            return false;
        skip_separators(&input);
    } while (image_frames_accepts_more(frames) && byte_reader_count_remaining(&input));
    return true;
}
