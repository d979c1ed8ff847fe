/* Applies a 3x3 color matrix in Q12 fixed point. */
#include "passes/shared/color_matrix.h"

constexpr int Q12_BITS = 12;
constexpr int Q12_ONE = 1 << Q12_BITS;

void color_matrix_apply(const color_matrix *matrix, double amount, const uint32_t *in,
                        uint32_t *out, int width) {
    vs blue_red_weights[3], green_alpha_weights[3];
    for (int row = 0; row < 3; row++) {
        int weights[3];
        for (int column = 0; column < 3; column++)
            weights[column] = ng_round(
                Q12_ONE * (amount * matrix->weights[row][column] + (1 - amount) * (row == column)));
        blue_red_weights[row] = vs_pairs(weights[2], weights[0]);
        green_alpha_weights[row] = vs_pairs(weights[1], Q12_ONE / 2 / 255);
    }
    for (int x = 0; x < width; x += LANES) {
        /* The alpha of 255 times its weight adds the rounding bias. */
        vus pixels = (vus)(vu_load(in + x) | OPAQUE);
        vs blue_red = (vs)(pixels & 255), green_alpha = (vs)(pixels >> 8);
        vi r = vs_dot(blue_red, blue_red_weights[0]) + vs_dot(green_alpha, green_alpha_weights[0]);
        vi g = vs_dot(blue_red, blue_red_weights[1]) + vs_dot(green_alpha, green_alpha_weights[1]);
        vi b = vs_dot(blue_red, blue_red_weights[2]) + vs_dot(green_alpha, green_alpha_weights[2]);
        vu_store(out + x, pixels_join(r >> Q12_BITS, g >> Q12_BITS, b >> Q12_BITS));
    }
}
