/* libpng compresses with zlib, and libdeflate is several times as fast, so the three chunks of a
 * minimal PNG file are assembled here. */
#include "image/png_encoder.h"

#include <libdeflate.h>

#include "image/png_format.h"

constexpr int FAST_LEVEL = 1;
constexpr int HIGH_LEVEL = 9;
/* For repetitive content, such as dither: any that reaches PATTERN_RATIO at FAST_LEVEL. */
constexpr int PATTERN_LEVEL = 4;
constexpr int PATTERN_RATIO = 12;
constexpr int FRAMING_BYTES = 64; /* the file size, excluding the compressed pixels */
/* Filters are evaluated on BAND_ROW_COUNT rows in every BAND_SPACING. */
constexpr int BAND_ROW_COUNT = 8;
constexpr int BAND_SPACING = 256;

enum { COLOR_TYPE_RGB = 2, COLOR_TYPE_RGBA = 6 };

/* A row stores its filter type, then its bytes minus the prediction of that filter. */
typedef enum { FILTER_NONE = 0, FILTER_UP = 2, FILTER_PAETH = 4 } Filter;

typedef uint8_t ByteVector __attribute__((vector_size(16), aligned(1), may_alias));

static inline ByteVector select_bytes(ByteVector mask, ByteVector if_set, ByteVector if_clear) {
    return (mask & if_set) | (~mask & if_clear);
}

static inline ByteVector compute_distance(ByteVector a, ByteVector b) {
    ByteVector b_is_larger = (ByteVector)(a < b);
    return ((a - b) ^ b_is_larger) - b_is_larger;
}

/* The neighbor nearest to left + above - corner, computed in 8 bits. */
static inline ByteVector predict_paeth(ByteVector left, ByteVector above, ByteVector corner) {
    ByteVector to_left = compute_distance(above, corner), to_above = compute_distance(left, corner);
    ByteVector same_side = (ByteVector)((above < corner) == (left < corner));
    ByteVector to_corner = same_side | compute_distance(to_left, to_above);
    return select_bytes((ByteVector)((to_left <= to_above) & (to_left <= to_corner)), left,
                        select_bytes((ByteVector)(to_above <= to_corner), above, corner));
}

static inline ByteVector predict_bytes(Filter filter, ByteVector left, ByteVector above,
                                       ByteVector corner) {
    switch (filter) {
    case FILTER_UP:
        return above;
    case FILTER_PAETH:
        return predict_paeth(left, above, corner);
    default:
        return (ByteVector){};
    }
}

typedef struct {
    Filter filter;
    struct libdeflate_compressor *compressor;
} Strategy;

struct PngEncoder {
    int channel_count;
    size_t row_bytes, idat_capacity;
    struct libdeflate_compressor *compressor, *pattern_compressor;
    uint8_t *rows[2]; /* each padded with a vector of zeros at both ends */
    uint8_t *filtered, *file;
};

PngEncoder *png_encoder_create(int width, int height, ImageFlags flags) {
    PngEncoder *encoder = g_new0(PngEncoder, 1);
    encoder->channel_count = flags & IMAGE_ALPHA ? 4 : 3;
    encoder->row_bytes = (size_t)width * encoder->channel_count;
    encoder->compressor =
        libdeflate_alloc_compressor(flags & IMAGE_HIGH_COMPRESSION ? HIGH_LEVEL : FAST_LEVEL);
    encoder->pattern_compressor =
        libdeflate_alloc_compressor(flags & IMAGE_HIGH_COMPRESSION ? HIGH_LEVEL : PATTERN_LEVEL);
    size_t filtered_bytes = (encoder->row_bytes + 1) * height;
    encoder->idat_capacity = libdeflate_zlib_compress_bound(nullptr, filtered_bytes);
    for (int i = 0; i < 2; i++)
        encoder->rows[i] = g_malloc0(encoder->row_bytes + 2 * sizeof(ByteVector));
    encoder->filtered = g_malloc(filtered_bytes + sizeof(ByteVector));
    encoder->file = g_malloc(encoder->idat_capacity + FRAMING_BYTES);
    return encoder;
}

void png_encoder_destroy(PngEncoder *encoder) {
    if (!encoder)
        return;
    libdeflate_free_compressor(encoder->compressor);
    libdeflate_free_compressor(encoder->pattern_compressor);
    g_free(encoder->rows[0]);
    g_free(encoder->rows[1]);
    g_free(encoder->filtered);
    g_free(encoder->file);
    g_free(encoder);
}

/* Writes R, G, B, A for each pixel; with three channels the next pixel overwrites the A. */
static void pack_row(const ng_image *image, int y, int channel_count, uint8_t *out) {
    const uint32_t *pixels = ng_image_row(image, y);
    for (int x = 0, width = image->width; x < width; x++, out += channel_count) {
        uint32_t packed = GUINT32_TO_BE(pixels[x] << 8 | pixels[x] >> 24);
        memcpy(out, &packed, sizeof packed);
    }
}

static void filter_row(Filter filter, const uint8_t *row, const uint8_t *above, int channel_count,
                       size_t length, uint8_t *out) {
    for (size_t i = 0; i < length; i += sizeof(ByteVector))
        *(ByteVector *)(out + i) =
            *(const ByteVector *)(row + i) -
            predict_bytes(filter, *(const ByteVector *)(row + i - channel_count),
                          *(const ByteVector *)(above + i),
                          *(const ByteVector *)(above + i - channel_count));
}

/* Filters rows [begin, end) to `out`, and returns the end of the output. */
static uint8_t *filter_rows(PngEncoder *encoder, const ng_image *image, Filter filter, int begin,
                            int end, uint8_t *out) {
    uint8_t *above = encoder->rows[0] + sizeof(ByteVector),
            *row = encoder->rows[1] + sizeof(ByteVector);
    if (begin > 0)
        pack_row(image, begin - 1, encoder->channel_count, above);
    else
        memset(above, 0, encoder->row_bytes);
    for (int y = begin; y < end; y++) {
        pack_row(image, y, encoder->channel_count, row);
        *out++ = filter;
        filter_row(filter, row, above, encoder->channel_count, encoder->row_bytes, out);
        out += encoder->row_bytes;
        uint8_t *previous_row = above;
        above = row;
        row = previous_row;
    }
    return out;
}

static size_t compress_rows(PngEncoder *encoder, Strategy strategy, const uint8_t *filtered_end,
                            uint8_t *out) {
    return libdeflate_zlib_compress(strategy.compressor, encoder->filtered,
                                    filtered_end - encoder->filtered, out, encoder->idat_capacity);
}

/* Smooth images need a filter; noise and images with few colors compress better without one. */
static Strategy choose_strategy(PngEncoder *encoder, const ng_image *image) {
    const Filter filters[] = {FILTER_NONE, FILTER_UP, FILTER_PAETH};
    Strategy best = {};
    size_t best_size = SIZE_MAX, sample_size = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(filters); i++) {
        Strategy strategy = {filters[i], encoder->compressor};
        uint8_t *end = encoder->filtered;
        for (int y = MIN(BAND_SPACING, image->height) / 2; y < image->height; y += BAND_SPACING)
            end = filter_rows(encoder, image, strategy.filter, y,
                              MIN(y + BAND_ROW_COUNT, image->height), end);
        size_t size = compress_rows(encoder, strategy, end, encoder->file);
        sample_size = end - encoder->filtered;
        if (size < best_size) {
            best = strategy;
            best_size = size;
        }
    }
    if (best_size * PATTERN_RATIO < sample_size)
        best.compressor = encoder->pattern_compressor;
    return best;
}

static uint8_t *write_uint32(uint8_t *cursor, uint32_t number) {
    number = GUINT32_TO_BE(number);
    return mempcpy(cursor, &number, sizeof number);
}

/* Adds header and CRC to `length` bytes at chunk + CHUNK_HEADER_BYTES, and returns the next chunk.
 */
static uint8_t *finish_chunk(uint8_t *chunk, const char type[4], size_t length) {
    uint8_t *crc_start = write_uint32(chunk, length);
    uint8_t *end = (uint8_t *)mempcpy(crc_start, type, 4) + length;
    return write_uint32(end, libdeflate_crc32(0, crc_start, end - crc_start));
}

const uint8_t *png_encoder_encode_image(PngEncoder *encoder, const ng_image *image,
                                        size_t *length) {
    Strategy strategy = choose_strategy(encoder, image);
    uint8_t *filtered_end =
        filter_rows(encoder, image, strategy.filter, 0, image->height, encoder->filtered);

    uint8_t *chunk = mempcpy(encoder->file, PNG_SIGNATURE, strlen(PNG_SIGNATURE));
    const uint8_t format[] = {8, encoder->channel_count == 4 ? COLOR_TYPE_RGBA : COLOR_TYPE_RGB, 0,
                              0, 0};
    uint8_t *field =
        write_uint32(write_uint32(chunk + CHUNK_HEADER_BYTES, image->width), image->height);
    field = mempcpy(field, format, sizeof format);
    chunk = finish_chunk(chunk, "IHDR", field - chunk - CHUNK_HEADER_BYTES);
    chunk = finish_chunk(
        chunk, "IDAT", compress_rows(encoder, strategy, filtered_end, chunk + CHUNK_HEADER_BYTES));
    *length = finish_chunk(chunk, "IEND", 0) - encoder->file;
    return encoder->file;
}
