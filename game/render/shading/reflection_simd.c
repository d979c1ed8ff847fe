/* Planar reflection: filters the mirrored view into the floor's reflection texture. A texel holds a
 * sharp color for puddles, and a vertically blurred one for rough wet floors. */
#include "render/shading/bin_renderer.h"
#include "render/shading/shading_math.h"

/* The recursive blur's feedback per row, in Q15. */
constexpr int BLUR_FEEDBACK = 26500;

INLINE vwide load_pixels(const ng_frame *frame, int x, int y) {
    return q7_unpack(vu_load_clamped(ng_image_row(&frame->color, y), x, frame->color.width));
}

INLINE vwide blur_horizontally(const ng_frame *frame, int x, int y) {
    vwide sides =
        wide_lerp(load_pixels(frame, x - 1, y), load_pixels(frame, x + 1, y), wide_splat(16384));
    return wide_lerp(load_pixels(frame, x, y), sides, wide_splat(20000));
}

static void fill_columns(const MipLevel *mip, const ng_frame *frame, int x, int top) {
    vwide downward[REFLECTION_MAX_SIDE], blurred[REFLECTION_MAX_SIDE];
    vwide filtered = blur_horizontally(frame, x, top), feedback = wide_splat(BLUR_FEEDBACK);
    for (int y = top; y < mip->height; y++) {
        blurred[y] = blur_horizontally(frame, x, y);
        downward[y] = filtered = wide_lerp(blurred[y], filtered, feedback);
    }
    int count = ng_min(LANES, mip->width + 1 - x);
    for (int y = mip->height; y >= 0; y--) {
        int row = ng_clamp(y, top, mip->height - 1);
        filtered = wide_lerp(downward[row], filtered, feedback);
        vu sharp = vu_load_clamped(ng_image_row(&frame->color, row), x, frame->color.width);
        vu rough = q7_pack(wide_lerp(filtered, blurred[row], wide_splat(5000)));
        vq low = (vq)vu_zip_low(sharp, rough) ^ TEXEL_BIAS,
           high = (vq)vu_zip_high(sharp, rough) ^ TEXEL_BIAS;
        vq even = vq_zip_low(low, high), odd = vq_zip_high(low, high);
        vq texels[2] = {vq_interleave_low(even, odd), vq_interleave_high(even, odd)};
        if (count == LANES)
            memcpy(mip_get_row(mip, y) + x, texels, sizeof texels);
        else
            memcpy(mip_get_row(mip, y) + x, texels, count * sizeof(uint64_t));
    }
}

void reflection_filter_columns(const MipLevel *mip, const RenderView *view, int begin, int end) {
    for (int x = begin; x < end; x += LANES)
        fill_columns(mip, &view->frame, x, view->top);
}
