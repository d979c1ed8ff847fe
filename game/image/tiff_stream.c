#include "image/tiff_stream.h"

#include <stdio.h>

#include "image/codecs.h"

static tmsize_t read_input(thandle_t handle, void *destination, tmsize_t count) {
    const uint8_t *bytes = byte_reader_take(handle, count);
    if (bytes)
        memcpy(destination, bytes, count);
    return bytes ? count : 0;
}

static tmsize_t reject_write(thandle_t, void *, tmsize_t) {
    return -1;
}

static toff_t seek_input(thandle_t handle, toff_t offset, int whence) {
    ByteReader *input = handle;
    input->offset = offset + (whence == SEEK_CUR   ? input->offset
                              : whence == SEEK_END ? input->length
                                                   : 0);
    return input->offset;
}

static int close_input(thandle_t) {
    return 0;
}

static toff_t get_input_size(thandle_t handle) {
    return ((const ByteReader *)handle)->length;
}

[[gnu::format(printf, 4, 0)]]
static int handle_error(TIFF *, void *context, const char *, const char *format,
                        va_list arguments) {
    TiffStream *stream = context;
    if (!stream->message[0])
        g_vsnprintf(stream->message, sizeof stream->message, format, arguments);
    return 1;
}

/* The JPEG, fax and PackBits codecs only warn about damage. Other warnings are about tags. */
[[gnu::format(printf, 4, 0)]]
static int handle_warning(TIFF *tiff, void *context, const char *module, const char *format,
                          va_list arguments) {
    if (module && (g_str_equal(module, "JPEGLib") || g_str_has_prefix(module, "Fax") ||
                   g_str_equal(module, "PackBitsDecode")))
        handle_error(tiff, context, module, format, arguments);
    return 1;
}

bool tiff_stream_open(TiffStream *stream, const uint8_t *data, size_t length, GError **error) {
    *stream = (TiffStream){.input = {.data = data, .length = length}};
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options)
        return error_set(error, "out of memory");
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, IMAGE_MAX_DECODED_BYTES);
    TIFFOpenOptionsSetErrorHandlerExtR(options, handle_error, stream);
    TIFFOpenOptionsSetWarningHandlerExtR(options, handle_warning, stream);
    stream->tiff =
        TIFFClientOpenExt("image", "rm", &stream->input, read_input, reject_write, seek_input,
                          close_input, get_input_size, nullptr, nullptr, options);
    TIFFOpenOptionsFree(options);
    return stream->tiff || tiff_stream_report_error(stream, error);
}

void tiff_stream_close(TiffStream *stream) {
    g_clear_pointer(&stream->tiff, TIFFClose);
}

bool tiff_stream_report_error(const TiffStream *stream, GError **error) {
    return error_set(error, "%s",
                     stream->input.is_truncated ? IMAGE_TRUNCATED
                     : stream->message[0]       ? stream->message
                                                : "the file is damaged");
}
