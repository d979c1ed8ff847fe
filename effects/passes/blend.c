/* Blend modes: composites a color or an image over the frame. */
#include "passes/shared/effect.h"

enum { MULTIPLY, ADD, SUBTRACT, SCREEN, OVERLAY, DARKEN, LIGHTEN, NORMAL };
static const char *const modes[] = {"multiply", "add",     "subtract", "screen", "overlay",
                                    "darken",   "lighten", "normal",   nullptr};
static const char *const no_texture[] = {"none", nullptr};

enum { AMOUNT, MODE, FILL_COLOR, TEXTURE };
static const ng_param params[] = {
    [AMOUNT] = NUMBER("amount", 1, 0, 1, "Strength"),
    [MODE] = CHOICE("mode", modes, "How the layer meets the frame"),
    [FILL_COLOR] = COLOR("color", 1, 0.75, 0.5, "The layer, when there is no texture"),
    [TEXTURE] = {.name = "texture",
                 .type = NG_FILE,
                 .choices = no_texture,
                 .is_color_image = true,
                 .help = "An image, stretched over the frame"},
};

static bool allocate_buffers(ng_job *job) {
    const ng_image *image = get_param_image(job, TEXTURE);
    ng_image *layer = job->state;
    if (!image)
        return true;
    if (!ng_pass_allocate_image(job, layer, job->width, job->height))
        return false;
    for (int y = 0; y < job->height; y++) {
        for (int x = 0; x < job->width; x += LANES)
            vu_store(ng_image_row(layer, y) + x,
                     sample_stretched(image, x, y, job->width, job->height));
    }
    return true;
}

INLINE vb multiply_bytes(vb a, vb b) {
    return (vb)wide_pack(wide_multiply(wide_unpack((vu)a), wide_unpack((vu)b)));
}

INLINE vb apply_blend_mode(int mode, vb frame, vb layer) {
    switch (mode) {
    case MULTIPLY:
        return multiply_bytes(frame, layer);
    case ADD:
        return vb_add_saturated(frame, layer);
    case SUBTRACT:
        return vb_subtract_saturated(frame, layer);
    case SCREEN:
        return ~multiply_bytes(~frame, ~layer);
    case OVERLAY: {
        /* Above mid-gray, overlay is screen: a multiply of the complements. */
        vb flip = (vb)(frame > 127), folded = frame ^ flip;
        return multiply_bytes(folded + folded, layer ^ flip) ^ flip;
    }
    case DARKEN:
        return vb_min(frame, layer);
    case LIGHTEN:
        return vb_max(frame, layer);
    default:
        return layer;
    }
}

static void process_row(const ng_job *job, const ng_row *row) {
    const ng_image *layer = job->state;
    const uint32_t *texture = layer->pixels ? ng_image_row(layer, row->y) : nullptr;
    vb color = (vb)wide_pack(wide_tint(ng_get_vector(job, FILL_COLOR), 255));
    vwide amount = wide_splat(weight_from_unit(ng_get_number(job, AMOUNT)));
    for (int x = 0, mode = ng_get_integer(job, MODE); x < job->width; x += LANES) {
        vb frame = vb_load(row->in + x);
        vb result = apply_blend_mode(mode, frame, texture ? vb_load(texture + x) : color);
        pixels_store(row->out + x, pixels_lerp((vu)frame, (vu)result, amount));
    }
}

EFFECT(blend, "Lays a color or an image over the frame", params, .state_size = sizeof(ng_image),
       .is_identity = ng_is_zero_strength, .allocate_buffers = allocate_buffers);
