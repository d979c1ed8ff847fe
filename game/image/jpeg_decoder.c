/* The JPEG decoder, on libjpeg. */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>

#include <jerror.h>

#include "image/codecs.h"
#include "image/orientation.h"

constexpr int EXIF_MARKER = JPEG_APP0 + 1;
constexpr int ICC_MARKER = JPEG_APP0 + 2;
constexpr int MARKER_BYTES = 0xFFFF;
/* Each scan of a progressive file costs a pass over the whole image. */
constexpr int MAX_SCAN_COUNT = 500;

typedef struct {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf jump_buffer;
    const uint8_t *data;
    ImageFrame frame;
    int orientation;
    GError **error;
} Decoder;

static void handle_error(j_common_ptr jpeg) {
    Decoder *decoder = jpeg->client_data;
    char message[JMSG_LENGTH_MAX] = IMAGE_TRUNCATED;
    if (jpeg->err->msg_code != JWRN_JPEG_EOF)
        jpeg->err->format_message(jpeg, message);
    error_set(decoder->error, "%s", message);
    longjmp(decoder->jump_buffer, 1);
}

/* A damaged scan loses synchronization and can end early, with data left over. Bytes between the
 * header's segments, and the zeros that some cameras pad a scan with, do not affect the pixels. */
static bool has_unread_scan_data(const Decoder *decoder) {
    if (decoder->jpeg.input_scan_number == 0)
        return false;
    const uint8_t *marker = decoder->jpeg.src->next_input_byte;
    ptrdiff_t skipped_count = MIN(decoder->errors.msg_parm.i[0], marker - decoder->data);
    for (const uint8_t *byte = marker - skipped_count; byte < marker; byte++)
        if (*byte != 0)
            return true;
    return false;
}

/* libjpeg only warns about damage, and then synthesizes the pixels. */
static void handle_message(j_common_ptr jpeg, int level) {
    int code = jpeg->err->msg_code;
    bool is_harmless = level >= 0 || code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM ||
                       code == JWRN_NOT_SEQUENTIAL ||
                       (code == JWRN_EXTRANEOUS_DATA && !has_unread_scan_data(jpeg->client_data));
    if (!is_harmless)
        handle_error(jpeg);
}

static void check_scan_count(j_common_ptr jpeg) {
    Decoder *decoder = jpeg->client_data;
    if (decoder->jpeg.input_scan_number <= MAX_SCAN_COUNT)
        return;
    error_set(decoder->error, "more scans than the limit of %d", MAX_SCAN_COUNT);
    longjmp(decoder->jump_buffer, 1);
}

static void read_metadata(Decoder *decoder) {
    for (jpeg_saved_marker_ptr marker = decoder->jpeg.marker_list; marker; marker = marker->next)
        if (marker->marker == EXIF_MARKER && !decoder->orientation)
            decoder->orientation = orientation_read_exif(marker->data, marker->data_length);
    JOCTET *profile = nullptr;
    unsigned length = 0;
    if (jpeg_read_icc_profile(&decoder->jpeg, &profile, &length))
        decoder->frame.icc_profile = g_bytes_new_with_free_func(profile, length, free, profile);
}

/* Files hold the complement of each ink, as Photoshop writes them. */
static void split_cmyk_row(const ImageFrame *frame, int y) {
    for (int x = 0; x < frame->color.width; x++) {
        const uint8_t *cmyk = bitmap_get_address(&frame->color, x, y);
        bitmap_set_pixel(&frame->black, x, y, pixel16_from_8(cmyk[3], cmyk[3], cmyk[3], 255));
        bitmap_set_pixel(&frame->color, x, y, pixel16_from_8(cmyk[0], cmyk[1], cmyk[2], 255));
    }
}

/* Not inlined, so that longjmp cannot clobber its variables. */
[[gnu::noinline]] static bool read_image(Decoder *decoder) {
    j_decompress_ptr jpeg = &decoder->jpeg;
    ImageFrame *frame = &decoder->frame;
    jpeg_save_markers(jpeg, EXIF_MARKER, MARKER_BYTES);
    jpeg_save_markers(jpeg, ICC_MARKER, MARKER_BYTES);
    jpeg_read_header(jpeg, TRUE);
    read_metadata(decoder);
    bool is_cmyk = jpeg->out_color_space == JCS_CMYK;
    if (!bitmap_create(&frame->color, jpeg->image_width, jpeg->image_height, 8, decoder->error) ||
        (is_cmyk &&
         !bitmap_create(&frame->black, jpeg->image_width, jpeg->image_height, 8, decoder->error)))
        return false;
    if (!is_cmyk)
        jpeg->out_color_space = JCS_EXT_BGRA;
    jpeg_start_decompress(jpeg);
    for (int y = 0; y < frame->color.height; y++) {
        JSAMPROW row = bitmap_get_address(&frame->color, 0, y);
        jpeg_read_scanlines(jpeg, &row, 1);
        if (is_cmyk)
            split_cmyk_row(frame, y);
    }
    return jpeg_finish_decompress(jpeg);
}

static bool try_read_image(Decoder *decoder, size_t length) {
    if (setjmp(decoder->jump_buffer))
        return false;
    jpeg_create_decompress(&decoder->jpeg);
    decoder->jpeg.progress = &decoder->progress;
    jpeg_mem_src(&decoder->jpeg, decoder->data, length);
    return read_image(decoder);
}

bool image_decode_jpeg(const uint8_t *data, size_t length, ImageFrames *frames, GError **error) {
    Decoder decoder = {.progress.progress_monitor = check_scan_count, .data = data, .error = error};
    decoder.jpeg.client_data = &decoder;
    decoder.jpeg.err = jpeg_std_error(&decoder.errors);
    decoder.errors.error_exit = handle_error;
    decoder.errors.emit_message = handle_message;
    bool ok = try_read_image(&decoder, length);
    jpeg_destroy_decompress(&decoder.jpeg);
    ok = ok && image_frames_append(frames, &decoder.frame, decoder.orientation, error);
    image_frame_clear(&decoder.frame);
    return ok;
}
