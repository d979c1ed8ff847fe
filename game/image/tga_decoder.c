/* The TGA decoder: color-mapped, true-color and gray, each raw or run-length encoded. */
#include "image/byte_reader.h"
#include "image/codecs.h"

enum { TYPE_COLOR_MAPPED = 1, TYPE_TRUE_COLOR, TYPE_GRAY, TYPE_RLE_FLAG = 8 };
enum { DESCRIPTOR_ALPHA_BITS = 0x0F, DESCRIPTOR_ORIGIN_SHIFT = 4, PACKET_RUN_FLAG = 0x80 };

typedef struct {
    int id_length, has_palette, type;
    bool is_rle;
    int first_index, color_count, palette_bit_depth;
    int width, height, bit_depth, descriptor;
    const uint8_t *palette;
} Header;

static Header read_header(ByteReader *input) {
    Header header = {};
    header.id_length = byte_reader_read_le(input, 1);
    header.has_palette = byte_reader_read_le(input, 1);
    int type = byte_reader_read_le(input, 1);
    header.type = type & ~TYPE_RLE_FLAG;
    header.is_rle = type & TYPE_RLE_FLAG;
    header.first_index = byte_reader_read_le(input, 2);
    header.color_count = byte_reader_read_le(input, 2);
    header.palette_bit_depth = byte_reader_read_le(input, 1);
    byte_reader_take(input, 4); /* the position on the screen */
    header.width = byte_reader_read_le(input, 2);
    header.height = byte_reader_read_le(input, 2);
    header.bit_depth = byte_reader_read_le(input, 1);
    header.descriptor = byte_reader_read_le(input, 1);
    return header;
}

bool image_is_tga(const uint8_t *data, size_t length) {
    Header header = read_header(&(ByteReader){.data = data, .length = length});
    return header.has_palette <= 1 && header.type >= TYPE_COLOR_MAPPED && header.type <= TYPE_GRAY;
}

static int count_bytes(int bit_depth) {
    return (bit_depth + 7) / 8;
}

static bool is_color_depth(int bit_depth) {
    return bit_depth == 15 || bit_depth == 16 || bit_depth == 24 || bit_depth == 32;
}

static bool check_format(const Header *header, GError **error) {
    if (header->type == TYPE_COLOR_MAPPED &&
        (!header->palette || !is_color_depth(header->palette_bit_depth)))
        return error_set(error, "the color map is missing, or its bit depth %d is unsupported",
                         header->palette_bit_depth);
    bool is_supported = header->type == TYPE_TRUE_COLOR
                            ? is_color_depth(header->bit_depth)
                            : header->bit_depth == 8 || header->bit_depth == 16;
    return is_supported || error_set(error, "image type %d with %d bits per pixel is unsupported",
                                     header->type, header->bit_depth);
}

static Pixel16 unpack_color(const Header *header, const uint8_t *bytes, int bit_depth) {
    if (bit_depth > 16)
        return pixel16_from_8(bytes[2], bytes[1], bytes[0], bit_depth == 32 ? bytes[3] : 255);
    int bits = bytes[0] | bytes[1] << 8;
    bool is_opaque = bit_depth == 15 || !(header->descriptor & DESCRIPTOR_ALPHA_BITS) || bits >> 15;
    return (Pixel16){sample_scale_to_16(bits & 31, 31), sample_scale_to_16(bits >> 5 & 31, 31),
                     sample_scale_to_16(bits >> 10 & 31, 31), is_opaque ? UINT16_MAX : 0};
}

static bool read_pixel(ByteReader *input, const Header *header, Pixel16 *pixel, GError **error) {
    const uint8_t *bytes = byte_reader_take(input, count_bytes(header->bit_depth));
    if (!bytes)
        return error_set(error, IMAGE_TRUNCATED);
    if (header->type == TYPE_TRUE_COLOR) {
        *pixel = unpack_color(header, bytes, header->bit_depth);
    } else if (header->type == TYPE_GRAY) {
        *pixel =
            pixel16_from_8(bytes[0], bytes[0], bytes[0], header->bit_depth == 16 ? bytes[1] : 255);
    } else {
        int index =
            (bytes[0] | (header->bit_depth == 16 ? bytes[1] << 8 : 0)) - header->first_index;
        if (!header->palette || index < 0 || index >= header->color_count)
            return error_set(error, "index %d is outside the palette of %d colors", index,
                             header->color_count);
        *pixel =
            unpack_color(header, header->palette + index * count_bytes(header->palette_bit_depth),
                         header->palette_bit_depth);
    }
    return true;
}

/* A packet may span rows. Raw data is one packet with no header. */
static bool read_pixels(ByteReader *input, const Header *header, const Bitmap *bitmap,
                        GError **error) {
    int packet_length = header->is_rle ? 0 : bitmap->width * bitmap->height;
    bool is_run = false;
    Pixel16 pixel = {};
    for (int y = 0; y < bitmap->height; y++) {
        for (int x = 0; x < bitmap->width; x++) {
            bool starts_packet = packet_length == 0;
            if (starts_packet) {
                int packet = byte_reader_read_le(input, 1);
                is_run = packet & PACKET_RUN_FLAG;
                packet_length = (packet & ~PACKET_RUN_FLAG) + 1;
            }
            if ((starts_packet || !is_run) && !read_pixel(input, header, &pixel, error))
                return false;
            bitmap_set_pixel(bitmap, x, y, pixel);
            packet_length--;
        }
    }
    return packet_length == 0 || error_set(error, "a run continues after the last pixel");
}

bool image_decode_tga(const uint8_t *data, size_t length, ImageFrames *frames, GError **error) {
    /* The EXIF orientations of the origins: bottom left, bottom right, top left and top right. */
    static const int orientations[] = {4, 3, 1, 2};
    ByteReader input = {.data = data, .length = length};
    Header header = read_header(&input);
    byte_reader_take(&input, header.id_length);
    if (header.has_palette)
        header.palette =
            byte_reader_take(&input, header.color_count * count_bytes(header.palette_bit_depth));
    if (input.is_truncated)
        return error_set(error, IMAGE_TRUNCATED);
    g_auto(ImageFrame) frame = {};
    if (!check_format(&header, error) ||
        !bitmap_create(&frame.color, header.width, header.height, 8, error) ||
        !read_pixels(&input, &header, &frame.color, error))
        return false;
    if (header.bit_depth <= 16 || !(header.descriptor & DESCRIPTOR_ALPHA_BITS))
        bitmap_fill_unused_alpha(&frame.color);
    return image_frames_append(
        frames, &frame, orientations[header.descriptor >> DESCRIPTOR_ORIGIN_SHIFT & 3], error);
}
