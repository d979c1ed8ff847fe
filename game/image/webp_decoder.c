/* The WebP decoder, for still images and animations, on libwebp. */
#include <webp/demux.h>

#include "image/codecs.h"
#include "image/orientation.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WebPDemuxer, WebPDemuxDelete)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WebPAnimDecoder, WebPAnimDecoderDelete)

#define DAMAGED_PIXELS "the pixel data is damaged"

typedef struct {
    WebPData file;
    uint32_t width, height;
    int orientation;
    GBytes *icc_profile;
} Container;

/* Null if the file has no such chunk. */
static GBytes *copy_chunk(const WebPDemuxer *demuxer, const char *type) {
    WebPChunkIterator iterator;
    if (!WebPDemuxGetChunk(demuxer, type, 1, &iterator))
        return nullptr;
    GBytes *contents = g_bytes_new(iterator.chunk.bytes, iterator.chunk.size);
    WebPDemuxReleaseChunkIterator(&iterator);
    return contents;
}

static bool create_frame(const Container *container, ImageFrame *frame, GError **error) {
    frame->icc_profile = container->icc_profile ? g_bytes_ref(container->icc_profile) : nullptr;
    return bitmap_create(&frame->color, container->width, container->height, 8, error);
}

static bool decode_still(const Container *container, ImageFrames *frames, GError **error) {
    g_auto(ImageFrame) frame = {};
    if (!create_frame(container, &frame, error))
        return false;
    if (!WebPDecodeBGRAInto(container->file.bytes, container->file.size, frame.color.pixels,
                            bitmap_get_byte_count(&frame.color),
                            frame.color.stride * sizeof(uint32_t)))
        return error_set(error, DAMAGED_PIXELS);
    return image_frames_append(frames, &frame, container->orientation, error);
}

static bool decode_animation(const Container *container, ImageFrames *frames, GError **error) {
    WebPAnimDecoderOptions options;
    WebPAnimDecoderOptionsInit(&options);
    options.color_mode = MODE_BGRA;
    g_autoptr(WebPAnimDecoder) decoder = WebPAnimDecoderNew(&container->file, &options);
    if (!decoder)
        return error_set(error, DAMAGED_PIXELS);
    int64_t start_ms = 0;
    do {
        g_auto(ImageFrame) frame = {};
        uint8_t *canvas = nullptr;
        int end_ms = 0;
        if (!create_frame(container, &frame, error))
            return false;
        if (!WebPAnimDecoderGetNext(decoder, &canvas, &end_ms))
            return error_set(error, DAMAGED_PIXELS);
        size_t row_bytes = container->width * sizeof(uint32_t);
        for (int y = 0; y < frame.color.height; y++)
            memcpy(bitmap_get_address(&frame.color, 0, y), canvas + y * row_bytes, row_bytes);
        frame.duration_ms = end_ms - start_ms;
        start_ms = end_ms;
        if (!image_frames_append(frames, &frame, container->orientation, error))
            return false;
    } while (image_frames_accepts_more(frames) && WebPAnimDecoderHasMoreFrames(decoder));
    return true;
}

bool image_decode_webp(const uint8_t *data, size_t length, ImageFrames *frames, GError **error) {
    Container container = {.file = {data, length}};
    WebPDemuxState state = WEBP_DEMUX_PARSE_ERROR;
    g_autoptr(WebPDemuxer) demuxer = WebPDemuxPartial(&container.file, &state);
    if (!demuxer || state != WEBP_DEMUX_DONE)
        return error_set(error, "%s",
                         state == WEBP_DEMUX_PARSE_ERROR ? "the chunks are damaged"
                                                         : IMAGE_TRUNCATED);
    container.width = WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_WIDTH);
    container.height = WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_HEIGHT);
    /* WebPAnimDecoderNew allocates a canvas of any size. */
    ng_error cause;
    if (!ng_size_check(container.width, container.height, &cause))
        return error_set_from_engine(error, &cause);
    g_autoptr(GBytes) exif = copy_chunk(demuxer, "EXIF"), profile = copy_chunk(demuxer, "ICCP");
    if (exif)
        container.orientation =
            orientation_read_exif(g_bytes_get_data(exif, nullptr), g_bytes_get_size(exif));
    container.icc_profile = profile;
    if (!(WebPDemuxGetI(demuxer, WEBP_FF_FORMAT_FLAGS) & ANIMATION_FLAG))
        return decode_still(&container, frames, error);
    frames->play_count = WebPDemuxGetI(demuxer, WEBP_FF_LOOP_COUNT);
    return decode_animation(&container, frames, error);
}
