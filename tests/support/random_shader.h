/* Random shaders for differential tests: every function, NaN, infinity and huge coordinates. */
#pragma once

#include "nightglass_shader.h"

constexpr int RANDOM_SHADER_WIDTH = 37;
constexpr int RANDOM_SHADER_HEIGHT = 9;

typedef struct {
    uint32_t pixels[RANDOM_SHADER_HEIGHT * RANDOM_SHADER_WIDTH];
} RandomShaderFrame;

/* Renders the shader that `bytes` encode. Returns the second frame, so that there is history. */
RandomShaderFrame random_shader_render(const uint8_t *bytes, size_t count, ng_graph_mode mode,
                                       ng_options options);
