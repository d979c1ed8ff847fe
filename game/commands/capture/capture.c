/* nightglass capture: headless rendering to a PNG file, a PNG sequence or raw video. */
#include <glib/gstdio.h>
#include <stdio.h>
#include <unistd.h>

#include "base/descriptor.h"
#include "base/files.h"
#include "base/signals.h"
#include "commands/capture/output_pattern.h"
#include "commands/capture/png_queue.h"
#include "commands/capture/progress.h"
#include "commands/commands.h"
#include "commands/frame_source.h"
#include "image/image_file.h"

/* The number of sequence paths checked before rendering. Later ones are checked per frame. */
constexpr int PRECHECKED_PATH_COUNT = 1000;

typedef struct {
    const Options *options;
    OutputPattern output;
    FrameSource source;
    Progress progress;
    GString *frame_path;
    int64_t output_frame_count; /* excludes skipped frames */
} Capture;

static bool is_input_file(const Capture *capture, const char *path) {
    const SessionOptions *options = &capture->options->session;
    const char *input = capture->source.stream_frame.pixels ? "/dev/stdin" : options->input;
    if ((input && files_is_same_file(path, input)) ||
        (options->replay && files_is_same_file(path, options->replay)))
        return true;
    const GPtrArray *files = reloader_get_watched_paths(&capture->source.session->reloader);
    for (guint i = 0; i < files->len; i++)
        if (files_is_same_file(path, files->pdata[i]))
            return true;
    return false;
}

/* Returns the output path of frame `index`, or nullptr if that path is an input file. */
static const char *get_frame_path(Capture *capture, int64_t index, GError **error) {
    const char *path = output_pattern_format(&capture->output, index, capture->frame_path);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !is_input_file(capture, path))
        return path;
    error_set(error, "%s: refusing to overwrite an input of this capture", path);
    return nullptr;
}

/* Draws up to the next frame that is not skipped. Returns false at the end or on an error. */
static bool draw_next_frame(Capture *capture, const ng_image *frame, GError **error) {
    do {
        if (!frame_source_advance(&capture->source, error) ||
            !session_draw(capture->source.session, frame, error))
            return false;
        progress_increment(&capture->progress);
    } while (frame_source_is_skipping(&capture->source));
    capture->output_frame_count++;
    return true;
}

static void write_raw_frames(Capture *capture, const ng_image *frame, GError **error) {
    descriptor_grow_pipe_buffer(STDOUT_FILENO);
    while (draw_next_frame(capture, frame, error))
        if (!files_write_to(STDOUT_FILENO, "standard output", frame->pixels,
                            frame_get_packed_size(frame), error))
            return;
}

static void write_last_frame(Capture *capture, const ng_image *frame, GError **error) {
    if (!files_check_writable(capture->output.prefix, error))
        return;
    while (draw_next_frame(capture, frame, error))
        continue;
    if (!*error && capture->output_frame_count > 0)
        image_save(capture->output.prefix, frame, IMAGE_OPAQUE, error);
}

/* Returns whether a frame would replace a file, and sets `error` if that file is an input. */
static bool check_frame_paths(Capture *capture, GError **error) {
    bool has_previous_frames = false;
    for (int i = 0; i < MIN(capture->source.frame_count, PRECHECKED_PATH_COUNT); i++) {
        const char *path = get_frame_path(capture, i, error);
        if (!path)
            break;
        has_previous_frames |= g_file_test(path, G_FILE_TEST_IS_REGULAR);
    }
    return has_previous_frames;
}

/* Once a frame would replace a file, it and all later frames go to `spool`. */
static void encode_frames(Capture *capture, FileSpool *spool, bool is_replacing, GError **error) {
    Session *session = capture->source.session;
    PngQueue *queue = png_queue_create(session->renderer.width, session->renderer.height,
                                       ng_workers_count(session->renderer.cache->workers), error);
    if (!queue)
        return;
    while (true) {
        const ng_image *frame = png_queue_acquire_image(queue, error);
        if (!frame || !draw_next_frame(capture, frame, error))
            break;
        const char *path = get_frame_path(capture, capture->output_frame_count - 1, error);
        if (!path)
            break;
        is_replacing |= g_file_test(path, G_FILE_TEST_IS_REGULAR);
        png_queue_submit(queue, path, is_replacing ? spool : nullptr);
    }
    png_queue_finish(queue, error);
}

/* Stops at the first missing number: a file after a gap, such as 2024.png, is not a frame. */
static void delete_surplus_frames(Capture *capture, GError **error) {
    for (int64_t index = capture->output_frame_count; !*error; index++) {
        const char *path = output_pattern_format(&capture->output, index, capture->frame_path);
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return;
        if (!is_input_file(capture, path) && g_unlink(path) != 0)
            files_set_errno_error(path, error);
    }
}

static void write_sequence(Capture *capture, GError **error) {
    bool has_previous_frames = check_frame_paths(capture, error);
    g_autofree char *directory = g_path_get_dirname(capture->frame_path->str);
    if (*error || !files_create_directory(directory, error))
        return;
    g_autoptr(FileSpool) spool = file_spool_create();
    encode_frames(capture, spool, has_previous_frames, error);
    if (*error || capture->output_frame_count == 0)
        return;
    signals_defer_termination();
    if (file_spool_commit(spool, error))
        delete_surplus_frames(capture, error);
    signals_allow_termination();
}

static void write_frames(Capture *capture, GError **error) {
    if (capture->output.kind == OUTPUT_SEQUENCE) {
        write_sequence(capture, error);
    } else if (get_frame_path(capture, 0, error)) {
        Session *session = capture->source.session;
        g_auto(ng_image) frame = {};
        if (!frame_create_packed(&frame, session->renderer.width, session->renderer.height, error))
            return;
        if (capture->output.kind == OUTPUT_RAW)
            write_raw_frames(capture, &frame, error);
        else
            write_last_frame(capture, &frame, error);
    }
}

static bool parse_output_option(const Options *options, OutputPattern *output, GError **error) {
    if (!options->output_path)
        return error_set(error, "capture needs --out: shot.png, a pattern like out/%%04d.png, or - "
                                "for raw frames");
    if (!output_pattern_parse(output, options->output_path, error))
        return false;
    if (output->kind == OUTPUT_RAW && descriptor_is_terminal(STDOUT_FILENO))
        return error_set(error, "--out - writes raw frames, but standard output is a terminal");
    if (output->kind == OUTPUT_FILE && options->frame_count > 1)
        return error_set(error,
                         "%s: one file cannot hold %d frames; use a pattern like out/%%04d.png, or "
                         "--skip %d for the last frame alone",
                         options->output_path, options->frame_count, options->frame_count - 1);
    return true;
}

static void report_frame_count(const Capture *capture, GError **error) {
    if (capture->output_frame_count == 0 && capture->output.kind != OUTPUT_RAW)
        frame_source_set_empty_error(&capture->source, error);
    else if (capture->output_frame_count > 1 && capture->output.kind == OUTPUT_FILE)
        fprintf(stderr,
                "nightglass: %s holds the last of %" G_GINT64_FORMAT " frames; a pattern like "
                "out/%%04d.png writes every frame\n",
                capture->output.prefix, capture->output_frame_count);
}

int command_run_capture(const Options *options, GError **error) {
    g_autoptr(GString) frame_path = g_string_new(nullptr);
    Capture capture = {.options = options, .frame_path = frame_path};
    if (parse_output_option(options, &capture.output, error) &&
        frame_source_open(&capture.source, options, 1, error)) {
        if (capture.output.kind == OUTPUT_FILE && options->skip_count)
            capture.source.frame_count = 1;
        int64_t count = capture.source.frame_count;
        capture.progress = progress_start(count == INT64_MAX ? 0 : options->skip_count + count);
        write_frames(&capture, error);
        progress_finish(&capture.progress);
    }
    if (!*error)
        report_frame_count(&capture, error);
    frame_source_close(&capture.source);
    output_pattern_clear(&capture.output);
    return *error ? EXIT_STATUS_BAD_INPUT : EXIT_STATUS_OK;
}
