/* nightglass compare: frame-by-frame comparison of two image files, which may be animated. */
#include <stdio.h>

#include "base/files.h"
#include "commands/commands.h"
#include "commands/difference.h"
#include "image/color_profile.h"
#include "image/image_file.h"

typedef struct {
    const char *path;
    ImageFrames frames;
    GError *error;
} InputFile;

typedef struct {
    Difference difference;
    const Bitmap *bitmaps[2]; /* the compared pair, borrowed from the inputs */
} Comparison;

static void load_input_range(void *context, int begin, int end, [[maybe_unused]] int worker) {
    InputFile *inputs = context;
    for (int i = begin; i < end; i++)
        image_load_frames(inputs[i].path, IMAGE_ALL_FRAMES, &inputs[i].frames, &inputs[i].error);
}

static bool load_inputs(InputFile inputs[2], GError **error) {
    ng_workers *workers = ng_workers_create(2, nullptr);
    ng_workers_run(workers, 2, 1, load_input_range, inputs);
    ng_workers_destroy(workers);
    for (int i = 0; i < 2; i++)
        if (inputs[i].error)
            return error_set(error, "%s", inputs[i].error->message);
    return true;
}

G_GNUC_PRINTF(2, 3) static void set_mismatch(Difference *difference, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(difference->summary, sizeof difference->summary, format, arguments);
    va_end(arguments);
    difference->is_within_threshold = false;
}

static Comparison compare_bitmaps(const Bitmap *a, const Bitmap *b, DifferenceThreshold threshold) {
    return (Comparison){difference_measure_bitmaps(a, b, threshold), {a, b}};
}

/* Frames with the same color profile are compared by their stored samples. Others are converted to
 * sRGB in place. */
static bool compare_frames(const InputFile inputs[2], ImageFrame *frames[2],
                           DifferenceThreshold threshold, Comparison *result, GError **error) {
    if (color_profile_is_equal(frames[0], frames[1])) {
        *result = compare_bitmaps(&frames[0]->color, &frames[1]->color, threshold);
        if (result->difference.is_within_threshold && frames[0]->black.pixels) {
            Comparison black = compare_bitmaps(&frames[0]->black, &frames[1]->black, threshold);
            if (!black.difference.is_within_threshold)
                *result = black;
        }
        return true;
    }
    int clipped_count = 0;
    for (int i = 0; i < 2; i++) {
        if (!color_profile_convert_to_srgb(frames[i], error)) {
            g_prefix_error(error, "%s: ", inputs[i].path);
            return false;
        }
        clipped_count = MAX(clipped_count, frames[i]->clipped_count);
    }
    *result = compare_bitmaps(&frames[0]->color, &frames[1]->color, threshold);
    if (result->difference.is_within_threshold && threshold.tolerance == 0 &&
        clipped_count > threshold.max_pixels)
        set_mismatch(&result->difference,
                     "the color profiles differ, and %d pixels are outside the sRGB gamut",
                     clipped_count);
    return true;
}

/* `result` describes the first frame that exceeds `threshold`, or else frame 0. */
static bool compare_sequences(const InputFile inputs[2], DifferenceThreshold threshold,
                              Comparison *result, GError **error) {
    const ImageFrames *files[2] = {&inputs[0].frames, &inputs[1].frames};
    guint frame_counts[2] = {files[0]->frames->len, files[1]->frames->len};
    for (guint index = 0; index < MIN(frame_counts[0], frame_counts[1]); index++) {
        ImageFrame *frames[2] = {image_frames_get(files[0], index),
                                 image_frames_get(files[1], index)};
        Comparison current;
        if (!compare_frames(inputs, frames, threshold, &current, error))
            return false;
        if (index == 0)
            *result = current;
        if (frame_counts[0] != frame_counts[1])
            set_mismatch(&result->difference, "the frame counts differ: %u and %u", frame_counts[0],
                         frame_counts[1]);
        if (frame_counts[0] != frame_counts[1] || frame_counts[0] == 1)
            return true;
        if (current.difference.is_within_threshold &&
            frames[0]->duration_ms != frames[1]->duration_ms)
            set_mismatch(&current.difference, "the durations differ: %g ms and %g ms",
                         frames[0]->duration_ms, frames[1]->duration_ms);
        if (!current.difference.is_within_threshold) {
            *result = current;
            set_mismatch(&result->difference, "frame %u of %u: %s", index + 1, frame_counts[0],
                         current.difference.summary);
            return true;
        }
    }
    if (files[0]->play_count != files[1]->play_count)
        set_mismatch(&result->difference, "the play counts differ: %d and %d (0 is forever)",
                     files[0]->play_count, files[1]->play_count);
    return true;
}

static bool write_diff(const Options *options, const InputFile inputs[2], const Comparison *result,
                       GError **error) {
    if (image_has_non_png_extension(options->diff_path))
        return error_set(error, "%s: --diff writes a .png file", options->diff_path);
    if (files_is_same_file(options->diff_path, inputs[0].path) ||
        files_is_same_file(options->diff_path, inputs[1].path))
        return error_set(error, "%s: refusing to overwrite an input of this comparison",
                         options->diff_path);
    g_auto(ng_image) diff_image = {};
    return difference_draw_image(result->bitmaps[0], result->bitmaps[1], options->tolerance,
                                 &diff_image, error) &&
           image_save(options->diff_path, &diff_image, IMAGE_OPAQUE, error);
}

static int compare_inputs(const Options *options, const InputFile inputs[2], GError **error) {
    DifferenceThreshold threshold = {options->tolerance, options->max_pixels};
    Comparison result = {};
    if (!compare_sequences(inputs, threshold, &result, error))
        return EXIT_STATUS_BAD_INPUT;
    Difference difference = result.difference;
    const char *diff_path = options->diff_path;
    if (diff_path && difference.is_same_size && !write_diff(options, inputs, &result, error))
        return EXIT_STATUS_BAD_INPUT;
    bool is_diff_on_stdout = diff_path && files_is_same_file(diff_path, "/dev/stdout");
    fprintf(is_diff_on_stdout ? stderr : stdout, "%s\n", difference.summary);
    return difference.is_within_threshold ? EXIT_STATUS_OK : EXIT_STATUS_MISMATCH;
}

int command_run_compare(const Options *options, GError **error) {
    InputFile inputs[2] = {{.path = options->operands[0]}, {.path = options->operands[1]}};
    int status =
        load_inputs(inputs, error) ? compare_inputs(options, inputs, error) : EXIT_STATUS_BAD_INPUT;
    for (int i = 0; i < 2; i++) {
        image_frames_clear(&inputs[i].frames);
        g_clear_error(&inputs[i].error);
    }
    return status;
}
