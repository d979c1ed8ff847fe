/* Computes the frame count, reads raw video from standard input and advances the session. */
#include "commands/frame_source.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "base/descriptor.h"
#include "base/files.h"
#include "image/image_file.h"
#include "platform/quit_request.h"
#include "world/actions.h"

/* Prevents a rounding error from adding a frame to a replay that ends exactly on a frame time. */
constexpr double FRAME_COUNT_EPSILON = 1e-6;

bool frame_create_packed(ng_image *frame, int width, int height, GError **error) {
    if (!image_allocate(frame, width, height, error))
        return false;
    frame->stride = width;
    return true;
}

size_t frame_get_packed_size(const ng_image *frame) {
    return (size_t)frame->width * frame->height * sizeof(uint32_t);
}

static bool open_stream(FrameSource *source, GError **error) {
    const SessionOptions *options = &source->options->session;
    if (!options->width)
        return error_set(error, "--input - needs --size WxH, because raw frames have no header");
    if (descriptor_is_terminal(STDIN_FILENO))
        return error_set(error, "--input - reads raw frames, but standard input is a terminal");
    descriptor_grow_pipe_buffer(STDIN_FILENO);
    return frame_create_packed(&source->stream_frame, options->width, options->height, error);
}

static bool count_replay_frames(FrameSource *source, GError **error) {
    const Options *options = source->options;
    double seconds = simulation_get_replay_length(&source->session->simulation) * TICK_SECONDS;
    int64_t frame_count =
        MAX(1, (int64_t)ceil(seconds / options_get_frame_time(options, 1) - FRAME_COUNT_EPSILON));
    source->frame_count = frame_count - options->skip_count;
    return source->frame_count > 0 ||
           error_set(error, "%s: --skip %d skips all of the replay's %" G_GINT64_FORMAT " frames",
                     options->session.replay, options->skip_count, frame_count);
}

bool frame_source_open(FrameSource *source, const Options *options, int default_count,
                       GError **error) {
    *source = (FrameSource){.options = options, .frame_count = default_count};
    const SessionOptions *requested = &options->session;
    if (g_strcmp0(requested->input, "-") == 0 && !open_stream(source, error))
        return false;
    SessionOptions session_options = options->session;
    if (session_options.mode == SESSION_PLAY)
        session_options.is_interrupted = quit_request_is_pending;
    Session *session = session_open(&session_options, error);
    source->session = session;
    if (!session)
        return false;
    if (requested->width && (requested->width != session->renderer.width ||
                             requested->height != session->renderer.height))
        fprintf(stderr, "nightglass: --size is ignored: the size of %s is %dx%d\n",
                requested->input, session->renderer.width, session->renderer.height);
    if (options->frame_count)
        source->frame_count = options->frame_count;
    else if (source->stream_frame.pixels)
        source->frame_count = INT64_MAX;
    else if (requested->replay)
        return count_replay_frames(source, error);
    return true;
}

void frame_source_close(FrameSource *source) {
    g_clear_pointer(&source->session, session_close);
    ng_image_destroy(&source->stream_frame);
}

static bool read_frame(FrameSource *source, GError **error) {
    const ng_image *frame = &source->stream_frame;
    size_t expected_size = frame_get_packed_size(frame);
    size_t actual_size;
    if (!files_read_from(STDIN_FILENO, "standard input", frame->pixels, expected_size, &actual_size,
                         error))
        return false;
    if (actual_size > 0 && actual_size < expected_size)
        return error_set(error,
                         "standard input: partial last frame, %zu of %zu bytes, after "
                         "%" G_GINT64_FORMAT " complete frames; is the stream BGRA at %dx%d?",
                         actual_size, expected_size, source->next_index, frame->width,
                         frame->height);
    source->session->renderer.stream_frame = *frame;
    return actual_size > 0;
}

/* Runs the replay's ticks after the last frame time, so that their checksums are verified. */
static void finish_replay(const FrameSource *source, GError **error) {
    int tick_count = simulation_get_replay_length(&source->session->simulation);
    if (tick_count > 0 && !source->options->frame_count)
        simulation_run_until(&source->session->simulation, (double)tick_count / TICKS_PER_SECOND,
                             error);
}

bool frame_source_advance(FrameSource *source, GError **error) {
    if (source->next_index - source->options->skip_count >= source->frame_count) {
        finish_replay(source, error);
        return false;
    }
    if (source->stream_frame.pixels && !read_frame(source, error))
        return false;
    double frame_time = options_get_frame_time(source->options, source->next_index++);
    return simulation_run_until(&source->session->simulation, frame_time, error);
}

bool frame_source_is_skipping(const FrameSource *source) {
    return source->next_index <= source->options->skip_count;
}

void frame_source_set_empty_error(const FrameSource *source, GError **error) {
    if (source->next_index == 0)
        error_set(error, "standard input ended before the first frame");
    else
        error_set(error, "--skip %d skips all of standard input's %" G_GINT64_FORMAT " frames",
                  source->options->skip_count, source->next_index);
}
