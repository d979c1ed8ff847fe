#include "image/image_frames.h"

#include "image/orientation.h"

void image_frame_clear(ImageFrame *frame) {
    bitmap_destroy(&frame->color);
    bitmap_destroy(&frame->black);
    g_clear_pointer(&frame->icc_profile, g_bytes_unref);
}

static void free_frame(void *frame) {
    image_frame_clear(frame);
    g_free(frame);
}

void image_frames_init(ImageFrames *frames, FrameSelection selection) {
    *frames =
        (ImageFrames){.selection = selection, .frames = g_ptr_array_new_with_free_func(free_frame)};
}

void image_frames_clear(ImageFrames *frames) {
    g_clear_pointer(&frames->frames, g_ptr_array_unref);
}

bool image_frames_append(ImageFrames *frames, ImageFrame *frame, int orientation, GError **error) {
    frames->byte_count +=
        bitmap_get_byte_count(&frame->color) + bitmap_get_byte_count(&frame->black);
    if (frames->frames->len == IMAGE_MAX_FRAME_COUNT ||
        frames->byte_count > IMAGE_MAX_DECODED_BYTES)
        return error_set(error,
                         "the file is past the limit of %d frames or %zu GiB of decoded pixels",
                         IMAGE_MAX_FRAME_COUNT, IMAGE_MAX_DECODED_BYTES >> 30);
    if (!orientation_apply(&frame->color, orientation, error) ||
        (frame->black.pixels && !orientation_apply(&frame->black, orientation, error)))
        return false;
    g_ptr_array_add(frames->frames, g_memdup2(frame, sizeof *frame));
    *frame = (ImageFrame){};
    return true;
}

bool image_frames_accepts_more(const ImageFrames *frames) {
    return frames->selection == IMAGE_ALL_FRAMES || frames->frames->len == 0;
}
