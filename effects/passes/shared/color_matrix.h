/* A 3x3 color matrix: each output channel is a weighted sum of red, green and blue. */
#pragma once

#include "passes/shared/effect.h"

/* The rows produce red, green and blue. Each weight must be within -8..8. */
typedef struct {
    double weights[3][3];
} color_matrix;

/* Applies the matrix, interpolated from the identity by `amount`. `out` may alias `in`. */
void color_matrix_apply(const color_matrix *matrix, double amount, const uint32_t *in,
                        uint32_t *out, int width) NG_PER_ISA(ng_color_matrix_apply);
