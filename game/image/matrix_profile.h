/* Conversion to sRGB for matrix-shaper ICC profiles: tone curves and a matrix, or a gray curve. */
#pragma once

#include <lcms2.h>

#include "image/image_frames.h"

#define ICC_PROFILE_DAMAGED "the ICC color profile is damaged"

bool matrix_profile_is_supported(cmsHPROFILE profile);
/* Converts `frame->color` and sets `frame->clipped_count`. An sRGB profile changes nothing. */
bool matrix_profile_convert(cmsHPROFILE profile, ImageFrame *frame, GError **error);
