/* Color management: converts a frame's stored samples to sRGB by its ICC profile. */
#pragma once

#include "image/image_frames.h"

/* Converts `frame->color` in place, by the frame's ICC profile, and drops the profile and the black
 * plane. With no profile, RGB is unchanged and CMY is multiplied by K. */
bool color_profile_convert_to_srgb(ImageFrame *frame, GError **error);
/* Whether equal samples mean equal colors in both frames. */
bool color_profile_is_equal(const ImageFrame *a, const ImageFrame *b);
