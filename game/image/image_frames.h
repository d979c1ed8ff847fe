/* The frames or pages of an image file, at the file's own bit depth and before color conversion. */
#pragma once

#include "image/bitmap.h"

constexpr int IMAGE_MAX_FRAME_COUNT = 10000;
/* Of all the decoded frames of one file. */
constexpr size_t IMAGE_MAX_DECODED_BYTES = (size_t)1 << 30;

typedef struct {
    /* The stored samples, oriented. In CMYK, r, g and b are the complements of C, M and Y. */
    Bitmap color;
    Bitmap black;        /* only in CMYK: r is the complement of K */
    GBytes *icc_profile; /* null if there is none */
    double duration_ms;  /* 0 outside an animation */
    int clipped_count;   /* pixels that the conversion to sRGB clipped to its gamut */
} ImageFrame;

typedef enum { IMAGE_FIRST_FRAME, IMAGE_ALL_FRAMES } FrameSelection;

typedef struct {
    FrameSelection selection;
    GPtrArray *frames; /* of ImageFrame */
    int play_count;    /* of an animation; 0 means forever */
    size_t byte_count; /* a decoder adds what it decodes beyond the frames' own pixels */
} ImageFrames;

void image_frames_init(ImageFrames *frames, FrameSelection selection);
void image_frames_clear(ImageFrames *frames);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ImageFrames, image_frames_clear)

/* Moves the contents of `frame` to the end of the list, and applies its orientation tag. */
bool image_frames_append(ImageFrames *frames, ImageFrame *frame, int orientation, GError **error);
/* Whether the selection includes a frame after those in the list. */
bool image_frames_accepts_more(const ImageFrames *frames);

static inline ImageFrame *image_frames_get(const ImageFrames *frames, guint index) {
    return frames->frames->pdata[index];
}

void image_frame_clear(ImageFrame *frame);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ImageFrame, image_frame_clear)
