/* The GIF decoder. giflib parses the file and unpacks the LZW codes. They are expanded here,
 * because DGifGetLine accepts undefined codes and surplus data, the only signs of corruption. */
#include <gif_lib.h>

#include "image/animation.h"
#include "image/byte_reader.h"
#include "image/codecs.h"

constexpr int MAX_CODE_COUNT = 4096;
constexpr int END_OF_CODES = -1;
constexpr int MILLISECONDS_PER_TICK = 10;

typedef struct {
    ByteReader input;
    GifFileType *gif;
    GraphicsControlBlock graphics; /* of the next frame */
    Bitmap canvas;
    GBytes *icc_profile;
    ImageFrames *frames;
    GError **error;
} Decoder;

/* An LZW dictionary entry: a range of the indices that were already decoded. */
typedef struct {
    int offset, length;
} DictionaryEntry;

static const GraphicsControlBlock default_graphics = {.TransparentColor = NO_TRANSPARENT_COLOR};

static int read_input(GifFileType *gif, GifByteType *destination, int count) {
    const uint8_t *bytes = byte_reader_take(gif->UserData, count);
    if (bytes)
        memcpy(destination, bytes, count);
    return bytes ? count : 0;
}

static bool report_error(const Decoder *decoder, int code) {
    return error_set(decoder->error, "%s",
                     decoder->input.is_truncated ? IMAGE_TRUNCATED : GifErrorString(code));
}

static bool check_status(const Decoder *decoder, int status) {
    return status == GIF_OK || report_error(decoder, decoder->gif->Error);
}

/* Consumes the end of the LZW data. Where a writer omits the end code, giflib reports a defect at
 * the block terminator, and the last byte's padding can read as two more codes. */
static bool finish_codes(const Decoder *decoder, int clear_code) {
    for (int surplus_count = 0; surplus_count <= 2;) {
        int code = END_OF_CODES;
        if (DGifGetLZCodes(decoder->gif, &code) != GIF_OK)
            return decoder->gif->Error == D_GIF_ERR_IMAGE_DEFECT ||
                   report_error(decoder, decoder->gif->Error);
        if (code == END_OF_CODES)
            return true;
        surplus_count += code != clear_code;
    }
    return error_set(decoder->error, "the LZW data continues after the last pixel");
}

static bool expand_codes(const Decoder *decoder, uint8_t *indices, int pixel_count) {
    /* The minimum code size is the last byte that DGifGetImageHeader read. */
    int clear_code = 1 << decoder->input.data[decoder->input.offset - 1];
    DictionaryEntry dictionary[MAX_CODE_COUNT] = {}, previous = {};
    int next_code = clear_code + 2;
    for (int offset = 0; offset < pixel_count;) {
        int code = END_OF_CODES;
        if (!check_status(decoder, DGifGetLZCodes(decoder->gif, &code)))
            return false;
        if (code == END_OF_CODES)
            return error_set(decoder->error, "the LZW data ends after %d of %d pixels", offset,
                             pixel_count);
        if (code == clear_code) {
            next_code = clear_code + 2;
            previous.length = 0;
            continue;
        }
        if (previous.length && next_code < MAX_CODE_COUNT)
            dictionary[next_code++] = (DictionaryEntry){previous.offset, previous.length + 1};
        if (code >= next_code)
            return error_set(decoder->error, "LZW code %d is undefined", code);
        int length = code < clear_code ? 1 : dictionary[code].length;
        if (length > pixel_count - offset)
            return error_set(decoder->error, "the LZW data continues after the last pixel");
        for (int i = 0; i < length; i++)
            indices[offset + i] = code < clear_code ? code : indices[dictionary[code].offset + i];
        previous = (DictionaryEntry){offset, length};
        offset += length;
    }
    return finish_codes(decoder, clear_code);
}

static bool apply_palette_to_row(const Decoder *decoder, const uint8_t *indices,
                                 const Bitmap *patch, int y) {
    const GifFileType *gif = decoder->gif;
    const ColorMapObject *palette = gif->Image.ColorMap ? gif->Image.ColorMap : gif->SColorMap;
    int color_count = palette ? palette->ColorCount : 0;
    for (int x = 0; x < patch->width; x++) {
        bool is_transparent = indices[x] == decoder->graphics.TransparentColor;
        if (indices[x] >= color_count && !is_transparent)
            return error_set(decoder->error, "index %d is outside the palette of %d colors",
                             indices[x], color_count);
        GifColorType color =
            indices[x] < color_count ? palette->Colors[indices[x]] : (GifColorType){};
        bitmap_set_pixel(
            patch, x, y,
            pixel16_from_8(color.Red, color.Green, color.Blue, is_transparent ? 0 : 255));
    }
    return true;
}

static bool decode_patch(const Decoder *decoder, Bitmap *patch) {
    static const struct {
        int first_row, row_step;
    } passes[] = {{0, 1}, {0, 8}, {4, 8}, {2, 4}, {1, 2}}; /* sequential, then interlaced */
    const GifImageDesc *image = &decoder->gif->Image;
    if (!bitmap_create(patch, image->Width, image->Height, 8, decoder->error))
        return false;
    g_autofree uint8_t *indices = g_try_malloc0_n(patch->width, patch->height);
    if (!indices)
        return error_set(decoder->error, "out of memory");
    if (!expand_codes(decoder, indices, patch->width * patch->height))
        return false;
    const uint8_t *row = indices;
    for (int pass = image->Interlace; pass <= (image->Interlace ? 4 : 0); pass++) {
        for (int y = passes[pass].first_row; y < patch->height; y += passes[pass].row_step) {
            if (!apply_palette_to_row(decoder, row, patch, y))
                return false;
            row += patch->width;
        }
    }
    return true;
}

static bool decode_frame(Decoder *decoder) {
    const GifFileType *gif = decoder->gif;
    /* As in browsers, the first frame enlarges a logical screen that is too small for it. */
    if (!decoder->canvas.pixels &&
        !bitmap_create(&decoder->canvas, MAX(gif->SWidth, gif->Image.Left + gif->Image.Width),
                       MAX(gif->SHeight, gif->Image.Top + gif->Image.Height), 8, decoder->error))
        return false;
    int disposal = decoder->graphics.DisposalMode;
    FrameControl control = {gif->Image.Left, gif->Image.Top, true,
                            disposal == DISPOSE_BACKGROUND ? DISPOSAL_CLEAR
                            : disposal == DISPOSE_PREVIOUS ? DISPOSAL_RESTORE
                                                           : DISPOSAL_NONE};
    g_auto(Bitmap) patch = {};
    g_auto(ImageFrame) frame = {.duration_ms = decoder->graphics.DelayTime * MILLISECONDS_PER_TICK};
    if (gif->Image.Width > decoder->canvas.width || gif->Image.Height > decoder->canvas.height)
        decoder->frames->byte_count += sizeof(uint32_t) * gif->Image.Width * gif->Image.Height;
    return decode_patch(decoder, &patch) &&
           animation_compose_frame(&decoder->canvas, &patch, control, &frame.color,
                                   decoder->error) &&
           image_frames_append(decoder->frames, &frame, 0, decoder->error);
}

static bool skip_frame(const Decoder *decoder) {
    GifByteType *block = nullptr;
    do {
        if (!check_status(decoder, DGifGetCodeNext(decoder->gif, &block)))
            return false;
    } while (block);
    return true;
}

static bool read_frame(Decoder *decoder) {
    bool ok =
        check_status(decoder, DGifGetImageHeader(decoder->gif)) &&
        (image_frames_accepts_more(decoder->frames) ? decode_frame(decoder) : skip_frame(decoder));
    decoder->graphics = default_graphics;
    return ok;
}

/* A block's first byte is its length. */
static bool is_application(int function, const GifByteType *block, const char *identifier) {
    return function == APPLICATION_EXT_FUNC_CODE && block && block[0] == strlen(identifier) &&
           memcmp(block + 1, identifier, block[0]) == 0;
}

static bool read_extension(Decoder *decoder) {
    int function = 0;
    GifByteType *block = nullptr;
    if (!check_status(decoder, DGifGetExtension(decoder->gif, &function, &block)))
        return false;
    if (function == GRAPHICS_EXT_FUNC_CODE &&
        (!block || DGifExtensionToGCB(block[0], block + 1, &decoder->graphics) != GIF_OK))
        return error_set(decoder->error, "a graphic control extension is damaged");
    bool is_profile = is_application(function, block, "ICCRGBG1012") && !decoder->icc_profile;
    bool is_loop = is_application(function, block, "NETSCAPE2.0");
    g_autoptr(GByteArray) contents = g_byte_array_new();
    while (block) {
        if (!check_status(decoder, DGifGetExtensionNext(decoder->gif, &block)))
            return false;
        if (block && (is_profile || is_loop))
            g_byte_array_append(contents, block + 1, block[0]);
    }
    if (is_profile)
        decoder->icc_profile = g_bytes_new(contents->data, contents->len);
    if (is_loop && contents->len == 3) {
        int repeat_count = contents->data[1] | contents->data[2] << 8;
        decoder->frames->play_count = repeat_count ? repeat_count + 1 : 0;
    }
    return true;
}

static bool read_records(Decoder *decoder) {
    for (GifRecordType type = UNDEFINED_RECORD_TYPE; type != TERMINATE_RECORD_TYPE;) {
        if (!check_status(decoder, DGifGetRecordType(decoder->gif, &type)) ||
            (type == IMAGE_DESC_RECORD_TYPE && !read_frame(decoder)) ||
            (type == EXTENSION_RECORD_TYPE && !read_extension(decoder)))
            return false;
    }
    return decoder->frames->frames->len > 0 || error_set(decoder->error, "the file has no frame");
}

bool image_decode_gif(const uint8_t *data, size_t length, ImageFrames *frames, GError **error) {
    Decoder decoder = {.input = {.data = data, .length = length},
                       .graphics = default_graphics,
                       .frames = frames,
                       .error = error};
    int code = D_GIF_ERR_READ_FAILED;
    decoder.gif = DGifOpen(&decoder.input, read_input, &code);
    if (!decoder.gif)
        return report_error(&decoder, code);
    frames->play_count = 1;
    bool ok = read_records(&decoder);
    for (guint i = 0; decoder.icc_profile && i < frames->frames->len; i++)
        image_frames_get(frames, i)->icc_profile = g_bytes_ref(decoder.icc_profile);
    g_clear_pointer(&decoder.icc_profile, g_bytes_unref);
    bitmap_destroy(&decoder.canvas);
    DGifCloseFile(decoder.gif, &code);
    return ok;
}
