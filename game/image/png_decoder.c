/* The PNG decoder. libpng decodes the pixels, but lacks APNG and drops an ICC profile that
 * conflicts with another chunk, so the metadata chunks are read here. */
#include <libdeflate.h>
#include <png.h>

#include "image/animation.h"
#include "image/byte_reader.h"
#include "image/codecs.h"
#include "image/orientation.h"
#include "image/png_format.h"

constexpr int MAX_PROFILE_BYTES = 32 << 20;
constexpr int IHDR_BYTES = 13;
constexpr int IHDR_SIZE_BYTES = 8;
constexpr int SEQUENCE_NUMBER_BYTES = 4;

typedef struct {
    const uint8_t *type;
    ByteReader contents;
} Chunk;

typedef struct {
    uint32_t width, height;
    FrameControl control;
    double duration_ms;
} FrameHeader;

static void read_input(png_structp png, png_bytep destination, size_t count) {
    const uint8_t *bytes = byte_reader_take(png_get_io_ptr(png), count);
    if (!bytes)
        png_error(png, IMAGE_TRUNCATED);
    memcpy(destination, bytes, count);
}

static void handle_error(png_structp png, png_const_charp message) {
    error_set(png_get_error_ptr(png), "%s", message);
    png_longjmp(png, 1);
}

/* After the last row, libpng only warns of a wrong checksum or of surplus pixels. */
static void handle_warning(png_structp png, png_const_charp message) {
    if (g_str_has_prefix(message, "IDAT") && !strstr(message, "Extra compressed data"))
        handle_error(png, message);
}

/* Not inlined, so that longjmp cannot clobber its variables. */
[[gnu::noinline]] static bool read_pixels(png_structp png, png_infop info, Bitmap *bitmap,
                                          GError **error) {
    /* bitmap_create checks the size, with a clearer message. */
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_read_info(png, info);
    if (!bitmap_create(bitmap, png_get_image_width(png, info), png_get_image_height(png, info),
                       MAX(png_get_bit_depth(png, info), 8), error))
        return false;
    png_set_expand(png);
    png_set_swap(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
    png_set_bgr(png);
    int pass_count = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < pass_count; pass++)
        for (int y = 0; y < bitmap->height; y++)
            png_read_row(png, bitmap_get_address(bitmap, 0, y), nullptr);
    png_read_end(png, nullptr);
    return true;
}

static bool try_read_pixels(png_structp png, png_infop info, Bitmap *bitmap, GError **error) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    return read_pixels(png, info, bitmap, error);
}

/* Also verifies the CRC of every chunk. */
static bool decode_default_image(const uint8_t *data, size_t length, Bitmap *bitmap,
                                 GError **error) {
    ByteReader input = {.data = data, .length = length};
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, error, handle_error, handle_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &input, read_input);
    bool ok = info ? try_read_pixels(png, info, bitmap, error) : error_set(error, "out of memory");
    png_destroy_read_struct(&png, &info, nullptr);
    return ok;
}

static bool has_type(const Chunk *chunk, const char *type) {
    return memcmp(chunk->type, type, 4) == 0;
}

/* Returns false at IEND. */
static bool read_chunk(ByteReader *file, Chunk *chunk) {
    size_t length = byte_reader_read_be(file, 4);
    chunk->type = byte_reader_take(file, 4);
    chunk->contents = (ByteReader){.data = byte_reader_take(file, length), .length = length};
    byte_reader_take(file, CHUNK_CRC_BYTES);
    return !file->is_truncated && !has_type(chunk, "IEND");
}

static bool find_chunk(ByteReader file, const char *type, Chunk *chunk) {
    while (read_chunk(&file, chunk))
        if (has_type(chunk, type))
            return true;
    return false;
}

static bool read_profile(ByteReader file, GBytes **profile, GError **error) {
    Chunk chunk;
    if (!find_chunk(file, "iCCP", &chunk))
        return true;
    while (byte_reader_read_be(&chunk.contents, 1)) /* the profile's name */
        continue;
    byte_reader_take(&chunk.contents, 1); /* the compression method */
    size_t compressed_length = byte_reader_count_remaining(&chunk.contents), length = 0;
    uint8_t *buffer = g_try_malloc(MAX_PROFILE_BYTES);
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    bool ok = buffer && decompressor &&
              libdeflate_zlib_decompress(decompressor, chunk.contents.data + chunk.contents.offset,
                                         compressed_length, buffer, MAX_PROFILE_BYTES,
                                         &length) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(decompressor);
    if (ok)
        *profile = g_bytes_new(buffer, length);
    g_free(buffer);
    return ok || error_set(error, "iCCP: the color profile is damaged, or past the limit of %d MiB",
                           MAX_PROFILE_BYTES >> 20);
}

static int read_orientation(ByteReader file) {
    Chunk chunk;
    return find_chunk(file, "eXIf", &chunk)
               ? orientation_read_exif(chunk.contents.data, chunk.contents.length)
               : 0;
}

static bool read_frame_header(ByteReader contents, const Bitmap *canvas, FrameHeader *header,
                              GError **error) {
    byte_reader_take(&contents, SEQUENCE_NUMBER_BYTES);
    uint64_t width = byte_reader_read_be(&contents, 4), height = byte_reader_read_be(&contents, 4);
    uint64_t left = byte_reader_read_be(&contents, 4), top = byte_reader_read_be(&contents, 4);
    int numerator = byte_reader_read_be(&contents, 2);
    int denominator = byte_reader_read_be(&contents, 2);
    int disposal = byte_reader_read_be(&contents, 1), blend = byte_reader_read_be(&contents, 1);
    if (contents.is_truncated || disposal > DISPOSAL_RESTORE ||
        left + width > (uint64_t)canvas->width || top + height > (uint64_t)canvas->height)
        return error_set(error, "fcTL: invalid frame rectangle or disposal");
    *header = (FrameHeader){width,
                            height,
                            {left, top, blend, disposal},
                            1000.0 * numerator / (denominator ? denominator : 100)};
    return true;
}

static void append_chunk(GByteArray *file, const void *type, const uint8_t *data, uint32_t length) {
    uint32_t length_field = GUINT32_TO_BE(length);
    uint32_t crc = GUINT32_TO_BE(libdeflate_crc32(libdeflate_crc32(0, type, 4), data, length));
    g_byte_array_append(file, (const uint8_t *)&length_field, sizeof length_field);
    g_byte_array_append(file, type, 4);
    g_byte_array_append(file, data, length);
    g_byte_array_append(file, (const uint8_t *)&crc, sizeof crc);
}

typedef struct {
    const uint8_t *ihdr;
    Chunk palette, transparency; /* `type` is null if the file has none */
} SharedChunks;

/* Wraps the data chunks that follow an fcTL chunk in a PNG file of their own, and decodes that. */
static bool decode_patch(const SharedChunks *shared, ByteReader file, const FrameHeader *header,
                         Bitmap *patch, GError **error) {
    g_autoptr(GByteArray) png = g_byte_array_new();
    g_byte_array_append(png, (const uint8_t *)PNG_SIGNATURE, strlen(PNG_SIGNATURE));
    uint8_t ihdr[IHDR_BYTES];
    memcpy(ihdr, shared->ihdr, sizeof ihdr);
    memcpy(ihdr, (uint32_t[]){GUINT32_TO_BE(header->width), GUINT32_TO_BE(header->height)},
           IHDR_SIZE_BYTES);
    append_chunk(png, "IHDR", ihdr, sizeof ihdr);
    const Chunk *copied[] = {&shared->palette, &shared->transparency};
    for (size_t i = 0; i < G_N_ELEMENTS(copied); i++)
        if (copied[i]->type)
            append_chunk(png, copied[i]->type, copied[i]->contents.data,
                         copied[i]->contents.length);
    for (Chunk chunk; read_chunk(&file, &chunk) && !has_type(&chunk, "fcTL");) {
        if (has_type(&chunk, "fdAT"))
            byte_reader_take(&chunk.contents, SEQUENCE_NUMBER_BYTES);
        else if (!has_type(&chunk, "IDAT"))
            continue;
        append_chunk(png, "IDAT", chunk.contents.data + chunk.contents.offset,
                     byte_reader_count_remaining(&chunk.contents));
    }
    append_chunk(png, "IEND", (const uint8_t *)"", 0);
    return decode_default_image(png->data, png->len, patch, error);
}

/* Appends the frames after the default image, which may itself be the first frame. */
static bool decode_animation(ByteReader file, const Bitmap *canvas, int orientation,
                             ImageFrames *frames, GError **error) {
    ImageFrame *default_image = image_frames_get(frames, 0);
    SharedChunks shared = {.ihdr = file.data + file.offset + CHUNK_HEADER_BYTES};
    if (memcmp(shared.ihdr - 4, "IHDR", 4) != 0)
        return error_set(error, "IHDR is not the first chunk");
    if (!find_chunk(file, "PLTE", &shared.palette))
        shared.palette.type = nullptr;
    if (!find_chunk(file, "tRNS", &shared.transparency))
        shared.transparency.type = nullptr;
    bool is_past_default_image = false;
    for (Chunk chunk; read_chunk(&file, &chunk);) {
        is_past_default_image |= has_type(&chunk, "IDAT");
        if (!has_type(&chunk, "fcTL"))
            continue;
        FrameHeader header = {};
        g_auto(Bitmap) patch = {};
        g_auto(ImageFrame) frame = {};
        if (!read_frame_header(chunk.contents, canvas, &header, error) ||
            !decode_patch(&shared, file, &header, &patch, error) ||
            !animation_compose_frame(canvas, &patch, header.control, &frame.color, error))
            return false;
        if (!is_past_default_image) {
            default_image->duration_ms = header.duration_ms;
            continue;
        }
        frame.duration_ms = header.duration_ms;
        frame.icc_profile =
            default_image->icc_profile ? g_bytes_ref(default_image->icc_profile) : nullptr;
        if (!image_frames_append(frames, &frame, orientation, error))
            return false;
    }
    return true;
}

bool image_decode_png(const uint8_t *data, size_t length, ImageFrames *frames, GError **error) {
    ByteReader file = {.data = data, .length = length, .offset = strlen(PNG_SIGNATURE)};
    g_auto(ImageFrame) frame = {};
    if (!decode_default_image(data, length, &frame.color, error) ||
        !read_profile(file, &frame.icc_profile, error))
        return false;
    int width = frame.color.width, height = frame.color.height, bit_depth = frame.color.bit_depth;
    int orientation = read_orientation(file);
    if (!image_frames_append(frames, &frame, orientation, error))
        return false;
    Chunk animation;
    if (!image_frames_accepts_more(frames) || !find_chunk(file, "acTL", &animation))
        return true;
    byte_reader_take(&animation.contents, 4); /* the frame count */
    frames->play_count = byte_reader_read_be(&animation.contents, 4);
    g_auto(Bitmap) canvas = {};
    return bitmap_create(&canvas, width, height, bit_depth, error) &&
           decode_animation(file, &canvas, orientation, frames, error);
}
