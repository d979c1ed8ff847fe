/* The TIFF decoder. libtiff's RGBA interface rounds to 8 bits, premultiplies alpha and flattens
 * CMYK, so it is used only for YCbCr, Lab and LogLuv. Other samples are unpacked here. */
#include <libdeflate.h>
#include <stdckdint.h>

#include "image/codecs.h"
#include "image/tiff_stream.h"

constexpr int MAX_PADDING_BYTES = 16 << 20;

typedef struct {
    uint32_t width, height;
    uint16_t bit_depth, sample_count, sample_format, photometric, compression, orientation;
    int color_sample_count; /* 0 if the page needs the RGBA interface */
    bool is_planar, has_alpha, is_premultiplied;
    const uint16_t *palette[3];
    /* A block is a strip or a tile. */
    uint32_t block_width, block_height, block_count;
    uint64_t block_bytes, block_row_bytes;
} Page;

static int count_color_samples(TIFF *tiff, const Page *page) {
    uint16_t ink_set = INKSET_CMYK;
    TIFFGetField(tiff, TIFFTAG_INKSET, &ink_set);
    switch (page->compression == COMPRESSION_OJPEG ? PHOTOMETRIC_YCBCR : page->photometric) {
    case PHOTOMETRIC_MINISWHITE:
    case PHOTOMETRIC_MINISBLACK:
    case PHOTOMETRIC_PALETTE:
        return 1;
    case PHOTOMETRIC_RGB:
        return 3;
    case PHOTOMETRIC_SEPARATED:
        return ink_set == INKSET_CMYK ? 4 : 0;
    default:
        return 0;
    }
}

static Page read_tags(TIFF *tiff) {
    Page page = {};
    uint16_t planar_config = 0, extra_count = 0;
    const uint16_t *extra_types = nullptr;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &page.width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &page.height);
    TIFFGetField(tiff, TIFFTAG_COMPRESSION, &page.compression);
    TIFFGetField(tiff, TIFFTAG_COLORMAP, &page.palette[0], &page.palette[1], &page.palette[2]);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &page.bit_depth);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &page.sample_count);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &page.sample_format);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_ORIENTATION, &page.orientation);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_PLANARCONFIG, &planar_config);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_EXTRASAMPLES, &extra_count, &extra_types);
    if (!TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &page.photometric))
        page.photometric = page.sample_count < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB;
    page.color_sample_count = count_color_samples(tiff, &page);
    page.is_planar = planar_config == PLANARCONFIG_SEPARATE;
    page.has_alpha = page.sample_count > page.color_sample_count;
    page.is_premultiplied =
        page.has_alpha && extra_count && extra_types[0] == EXTRASAMPLE_ASSOCALPHA;
    bool is_tiled = TIFFIsTiled(tiff);
    page.block_width = page.width;
    TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &page.block_width);
    TIFFGetFieldDefaulted(tiff, is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP,
                          &page.block_height);
    page.block_count = is_tiled ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
    page.block_bytes = is_tiled ? TIFFTileSize64(tiff) : TIFFStripSize64(tiff);
    page.block_row_bytes = is_tiled ? TIFFTileRowSize64(tiff) : TIFFScanlineSize64(tiff);
    return page;
}

/* Blocks can be larger than the image and can share their data, so neither the image's size nor the
 * file's bounds the work. This charges it to `frames`. */
static bool charge_blocks(TIFF *tiff, const Page *page, const Bitmap *bitmap, ImageFrames *frames,
                          GError **error) {
    uint64_t total_bytes = 0;
    if (!page->block_bytes || !page->block_count || !page->block_width || !page->block_height)
        return error_set(error, "the strips or tiles are empty");
    bool overflows = ckd_mul(&total_bytes, page->block_bytes, page->block_count);
    uint64_t stored_bytes = 0;
    for (uint32_t block = 0; block < page->block_count && !overflows; block++)
        overflows = ckd_add(&stored_bytes, stored_bytes, TIFFGetStrileByteCount(tiff, block));
    total_bytes = MAX(total_bytes, stored_bytes);
    if (overflows || total_bytes > IMAGE_MAX_DECODED_BYTES)
        return error_set(error, "the strips or tiles are past the limit of %zu GiB",
                         IMAGE_MAX_DECODED_BYTES >> 30);
    frames->byte_count += total_bytes - MIN(total_bytes, bitmap_get_byte_count(bitmap));
    return true;
}

static bool check_samples(const Page *page, GError **error) {
    if (!page->color_sample_count)
        return true;
    if (page->bit_depth < 1 || page->bit_depth > 16 || page->sample_format == SAMPLEFORMAT_IEEEFP)
        return error_set(error,
                         "%d-bit %s samples are unsupported; save it with 8-bit or 16-bit integers",
                         page->bit_depth,
                         page->sample_format == SAMPLEFORMAT_IEEEFP ? "floating-point" : "integer");
    if (page->sample_count < page->color_sample_count)
        return error_set(error, "expected %d samples per pixel, found %d", page->color_sample_count,
                         page->sample_count);
    return page->photometric != PHOTOMETRIC_PALETTE || page->palette[0] ||
           error_set(error, "the color map is missing");
}

/* libtiff stops inflating when its buffer is full, and so can miss a wrong checksum. */
static bool verify_deflate_blocks(const TiffStream *stream, const Page *page, GError **error) {
    if (page->compression != COMPRESSION_ADOBE_DEFLATE && page->compression != COMPRESSION_DEFLATE)
        return true;
    /* With libdeflate, libtiff 4.5 returns garbage for a last strip that is padded. */
    TIFFSetField(stream->tiff, TIFFTAG_DEFLATE_SUBCODEC, DEFLATE_SUBCODEC_ZLIB);
    uint16_t fill_order = 0;
    TIFFGetFieldDefaulted(stream->tiff, TIFFTAG_FILLORDER, &fill_order);
    /* A writer may pad the last strip to RowsPerStrip, even past the image's height. */
    size_t capacity =
        MAX(page->block_bytes, MIN(page->block_row_bytes * page->block_height,
                                   2 * page->block_bytes + MAX_PADDING_BYTES / page->block_count));
    uint8_t *buffer = g_try_malloc(capacity);
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    bool ok = (buffer && decompressor) || error_set(error, "out of memory");
    for (uint32_t block = 0; ok && block < page->block_count; block++) {
        ByteReader input = stream->input;
        input.offset = TIFFGetStrileOffset(stream->tiff, block);
        size_t length = TIFFGetStrileByteCount(stream->tiff, block), output_length = 0;
        const uint8_t *data = byte_reader_take(&input, length);
        g_autofree uint8_t *reversed =
            fill_order == FILLORDER_LSB2MSB ? g_memdup2(data, length) : nullptr;
        if (reversed)
            TIFFReverseBits(reversed, length);
        if (!data)
            ok = error_set(error, IMAGE_TRUNCATED);
        else if (libdeflate_zlib_decompress(decompressor, reversed ? reversed : data, length,
                                            buffer, capacity, &output_length) != LIBDEFLATE_SUCCESS)
            ok = error_set(error, "the Deflate data of strip or tile %u is damaged", block);
    }
    libdeflate_free_decompressor(decompressor);
    g_free(buffer);
    return ok;
}

/* `rows` has the pixel's row in each plane, or only in the first if samples are interleaved. */
static uint32_t get_sample(const Page *page, const uint8_t *const *rows, size_t x, int channel) {
    const uint8_t *row = rows[page->is_planar ? channel : 0];
    size_t index = page->is_planar ? x : x * page->sample_count + channel;
    uint32_t sign_bit = page->sample_format == SAMPLEFORMAT_INT ? 1u << (page->bit_depth - 1) : 0;
    if (page->bit_depth == 16)
        return ((const uint16_t *)row)[index] ^ sign_bit;
    return (page->bit_depth == 8 ? row[index] : unpack_sample(row, index, page->bit_depth)) ^
           sign_bit;
}

static uint16_t widen_sample(const Page *page, uint32_t sample) {
    if (page->bit_depth == 16)
        return sample;
    return page->bit_depth == 8 ? sample * SAMPLE_8_TO_16
                                : sample_scale_to_16(sample, MAX((1u << page->bit_depth) - 1, 1));
}

/* Old writers put 8-bit values in the color map. */
static int get_palette_scale(const Page *page) {
    for (int c = 0; c < 3 && page->photometric == PHOTOMETRIC_PALETTE; c++)
        for (int i = 0; i < 1 << page->bit_depth; i++)
            if (page->palette[c][i] > UINT8_MAX)
                return 1;
    return SAMPLE_8_TO_16;
}

static void unpack_row(const Page *page, int palette_scale, const uint8_t *const *rows,
                       const ImageFrame *frame, int left, int y) {
    int color_count = page->color_sample_count;
    bool is_complemented =
        page->photometric == PHOTOMETRIC_MINISWHITE || page->photometric == PHOTOMETRIC_SEPARATED;
    for (uint32_t x = 0; x < MIN(page->block_width, page->width - left); x++) {
        uint16_t alpha = page->has_alpha
                             ? widen_sample(page, get_sample(page, rows, x, color_count))
                             : UINT16_MAX;
        uint16_t samples[4];
        for (int c = 0; c < MAX(color_count, 3); c++) {
            uint32_t stored = get_sample(page, rows, x, color_count == 1 ? 0 : c);
            /* Writers scale 8-bit colors by 256 or by 257, so the high byte is the color. */
            uint16_t value = page->photometric == PHOTOMETRIC_PALETTE
                                 ? (page->palette[c][stored] * palette_scale >> 8) * SAMPLE_8_TO_16
                                 : widen_sample(page, stored);
            if (page->is_premultiplied && alpha)
                value = sample_scale_to_16(MIN(value, alpha), alpha);
            samples[c] = is_complemented ? UINT16_MAX - value : value;
        }
        bitmap_set_pixel(&frame->color, left + x, y,
                         (Pixel16){samples[2], samples[1], samples[0], alpha});
        if (color_count == 4)
            bitmap_set_pixel(&frame->black, left + x, y,
                             (Pixel16){samples[3], samples[3], samples[3], UINT16_MAX});
    }
}

static bool read_block(const TiffStream *stream, uint32_t left, uint32_t top, int plane,
                       uint8_t *buffer) {
    TIFF *tiff = stream->tiff;
    tmsize_t length =
        TIFFIsTiled(tiff)
            ? TIFFReadTile(tiff, buffer, left, top, 0, plane)
            : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, top, plane), buffer, -1);
    return length > 0 && !stream->message[0];
}

/* `buffer` holds one block of each plane. */
static bool read_blocks(const TiffStream *stream, const Page *page, int plane_count,
                        uint8_t *buffer, const ImageFrame *frame, GError **error) {
    constexpr int MAX_PLANE_COUNT = 5;
    int palette_scale = get_palette_scale(page);
    for (uint64_t top = 0; top < page->height; top += page->block_height) {
        for (uint64_t left = 0; left < page->width; left += page->block_width) {
            for (int plane = 0; plane < plane_count; plane++)
                if (!read_block(stream, left, top, plane, buffer + plane * page->block_bytes))
                    return tiff_stream_report_error(stream, error);
            for (uint32_t y = 0; y < MIN(page->block_height, page->height - top); y++) {
                const uint8_t *rows[MAX_PLANE_COUNT];
                for (int plane = 0; plane < MAX_PLANE_COUNT; plane++)
                    rows[plane] = buffer + MIN(plane, plane_count - 1) * page->block_bytes +
                                  y * page->block_row_bytes;
                unpack_row(page, palette_scale, rows, frame, left, top + y);
            }
        }
    }
    return true;
}

static bool read_samples(const TiffStream *stream, const Page *page, ImageFrame *frame,
                         GError **error) {
    if (page->color_sample_count == 4 &&
        !bitmap_create(&frame->black, page->width, page->height, frame->color.bit_depth, error))
        return false;
    int plane_count = page->is_planar ? page->color_sample_count + page->has_alpha : 1;
    uint8_t *buffer = g_try_malloc0_n(plane_count, page->block_bytes);
    bool ok = buffer ? read_blocks(stream, page, plane_count, buffer, frame, error)
                     : error_set(error, "out of memory");
    g_free(buffer);
    return ok;
}

static bool read_rgba(const TiffStream *stream, const Page *page, const Bitmap *bitmap,
                      GError **error) {
    uint32_t *raster = g_try_malloc0_n(page->height, page->width * sizeof *raster);
    if (!raster)
        return error_set(error, "out of memory");
    /* Requesting the page's own orientation keeps the stored order. */
    bool ok = TIFFReadRGBAImageOriented(stream->tiff, page->width, page->height, raster,
                                        page->orientation, true) &&
              !stream->message[0];
    for (int y = 0; ok && y < bitmap->height; y++) {
        for (int x = 0; x < bitmap->width; x++) {
            uint32_t abgr = raster[y * bitmap->width + x];
            bitmap_set_pixel(
                bitmap, x, y,
                pixel16_from_8(TIFFGetR(abgr), TIFFGetG(abgr), TIFFGetB(abgr), TIFFGetA(abgr)));
        }
    }
    g_free(raster);
    return ok || tiff_stream_report_error(stream, error);
}

static bool decode_page(TiffStream *stream, ImageFrames *frames, GError **error) {
    Page page = read_tags(stream->tiff);
    /* libtiff skips a tag whose data is past the end, and that may be the color profile. */
    if (stream->input.is_truncated)
        return error_set(error, IMAGE_TRUNCATED);
    stream->message[0] = '\0'; /* errors in tags that libtiff recovered from */
    g_auto(ImageFrame) frame = {};
    uint32_t profile_length = 0;
    const void *profile = nullptr;
    if (TIFFGetField(stream->tiff, TIFFTAG_ICCPROFILE, &profile_length, &profile))
        frame.icc_profile = g_bytes_new(profile, profile_length);
    int bit_depth = page.color_sample_count && page.bit_depth > 8 ? 16 : 8;
    return bitmap_create(&frame.color, page.width, page.height, bit_depth, error) &&
           charge_blocks(stream->tiff, &page, &frame.color, frames, error) &&
           check_samples(&page, error) && verify_deflate_blocks(stream, &page, error) &&
           (page.color_sample_count ? read_samples(stream, &page, &frame, error)
                                    : read_rgba(stream, &page, &frame.color, error)) &&
           image_frames_append(frames, &frame, page.orientation, error);
}

bool image_decode_tiff(const uint8_t *data, size_t length, ImageFrames *frames, GError **error) {
    g_auto(TiffStream) stream = {};
    if (!tiff_stream_open(&stream, data, length, error) || !decode_page(&stream, frames, error))
        return false;
    while (image_frames_accepts_more(frames) && !TIFFLastDirectory(stream.tiff)) {
        if (!TIFFReadDirectory(stream.tiff))
            return tiff_stream_report_error(&stream, error);
        if (!decode_page(&stream, frames, error))
            return false;
    }
    return true;
}
