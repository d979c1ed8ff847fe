/* The built-in effects, in the order that `list` and the reference show them. */
#include "core/catalog.h"

#include "passes/shared/effect.h"

// clang-format off
#define EACH_EFFECT(X) \
    X(film_grain) \
    X(noise_distortion) \
    X(night_vision) \
    X(mask) \
    X(thermal) \
    X(auto_gain) \
    X(trails) \
    X(blur) \
    X(box_blur) \
    X(radial_blur) \
    X(bloom) \
    X(light_shafts) \
    X(depth_of_field) \
    X(fog) \
    X(wiggle) \
    X(lens_distortion) \
    X(chromatic_aberration) \
    X(shockwave) \
    X(vignette) \
    X(color_grade) \
    X(lut) \
    X(blend) \
    X(grayscale) \
    X(sepia) \
    X(invert) \
    X(posterize) \
    X(dither) \
    X(pixelate) \
    X(sharpen) \
    X(edges) \
    X(fxaa) \
    X(crt) \
    X(vhs) \
    X(glitch)
// clang-format on

#define DECLARE(name) DECLARE_EFFECT(name);
#define ADDRESS_OF(name) &ng_##name,
EACH_EFFECT(DECLARE)
static const ng_effect *const effects[] = {EACH_EFFECT(ADDRESS_OF)};

static void mix_row(uint32_t *out, const uint32_t *from, const uint32_t *to, double mix,
                    int width) {
    vwide weight = wide_splat(weight_from_unit(mix));
    for (int x = 0; x < width; x += LANES)
        pixels_store(out + x, pixels_lerp(vu_load(from + x), vu_load(to + x), weight));
}

extern const ng_catalog ng_built_in_catalog NG_PER_ISA(ng_built_in_catalog);
const ng_catalog ng_built_in_catalog = {effects, sizeof effects / sizeof(const ng_effect *),
                                        pixels_copy, mix_row};
