/* Opens a TIFF file in memory, and collects libtiff's diagnostics. */
#pragma once

#include <tiffio.h>

#include "base/error.h"
#include "image/byte_reader.h"

typedef struct {
    TIFF *tiff;
    ByteReader input;
    char message[256]; /* the first error, or the first warning of damaged pixels; else empty */
} TiffStream;

/* `stream` must not move while it is open. */
bool tiff_stream_open(TiffStream *stream, const uint8_t *data, size_t length, GError **error);
void tiff_stream_close(TiffStream *stream);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TiffStream, tiff_stream_close)

/* Sets the error from the stream's message, and returns false. */
bool tiff_stream_report_error(const TiffStream *stream, GError **error);
