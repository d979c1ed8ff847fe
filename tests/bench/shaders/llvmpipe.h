/* A fragment shader on Mesa's software OpenGL. The scene texture stays resident and readback is
 * not timed, both of which favor llvmpipe. Any failure aborts the program. */
#pragma once

#include "nightglass.h"

/* Returns the renderer's name. */
const char *llvmpipe_create_context(const ng_image *scene);
/* `source` defines vec3 shade(vec2 uv), and has scene, size, time and noise as `sl` does. */
void llvmpipe_load_shader(const char *source, double time, uint64_t seed);
void llvmpipe_draw_frame(void);
void llvmpipe_read_pixels(const ng_image *output);
