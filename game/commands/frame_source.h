/* Frame iteration: advances a session according to --frames, --skip, --fps and --input. */
#pragma once

#include "commands/options.h"
#include "session/session.h"

typedef struct {
    const Options *options;
    Session *session;
    ng_image stream_frame; /* the last frame read; allocated only with `--input -` */
    int64_t next_index;    /* includes skipped frames */
    int64_t frame_count;   /* excludes skipped frames; INT64_MAX reads a stream to its end */
} FrameSource;

/* `default_count` applies without --frames, a replay or a stream. */
bool frame_source_open(FrameSource *source, const Options *options, int default_count,
                       GError **error);
void frame_source_close(FrameSource *source);

/* Advances the session to the next frame time. Returns false at the end or on an error. */
bool frame_source_advance(FrameSource *source, GError **error);
/* Whether --skip excludes the current frame. */
bool frame_source_is_skipping(const FrameSource *source);
/* Sets the error for an input stream that ended before the first output frame. */
void frame_source_set_empty_error(const FrameSource *source, GError **error);

/* Allocates an image with stride == width, as in raw video. Free with ng_image_destroy. */
bool frame_create_packed(ng_image *frame, int width, int height, GError **error);
size_t frame_get_packed_size(const ng_image *frame);
