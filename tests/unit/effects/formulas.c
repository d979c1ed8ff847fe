/* Double-precision reference implementations, each named after its effect. */
#include "formulas.h"

#include <glib.h>
#include <math.h>

typedef struct {
    FormulaInputs inputs;
    int x, y, c;
    double u, v, t;
} SampleContext;

static double get_component(const SampleContext *p, const char *name, int component) {
    return pipeline_fixture_get_value(p->inputs.fixture, name, component);
}

static double get_number(const SampleContext *p, const char *name) {
    return get_component(p, name, 0);
}

static double get_length(const SampleContext *p, const char *name) {
    return get_number(p, name) * p->inputs.input->height / 1080;
}

static double mix(double a, double b, double t) {
    return a + (b - a) * t;
}

static double load_texel(const ng_image *image, double x, double y, int c, bool wraps) {
    if (wraps) {
        x -= image->width * floor(x / image->width);
        y -= image->height * floor(y / image->height);
    }
    return test_image_get_sample(image, (int)x, (int)y, c) / 255.0;
}

static double sample_bilinear(const ng_image *image, double u, double v, int c, bool wraps) {
    double x = u * image->width - 0.5, y = v * image->height - 0.5, left = floor(x), top = floor(y);
    return mix(mix(load_texel(image, left, top, c, wraps),
                   load_texel(image, left + 1, top, c, wraps), x - left),
               mix(load_texel(image, left, top + 1, c, wraps),
                   load_texel(image, left + 1, top + 1, c, wraps), x - left),
               y - top);
}

static double sample_input(const SampleContext *p, double u, double v) {
    return sample_bilinear(p->inputs.input, u, v, p->c, false);
}

static double load_input(const SampleContext *p, int dx, int dy) {
    return test_image_get_sample(p->inputs.input, p->x + dx, p->y + dy, p->c) / 255.0;
}

static double sample_dot(const SampleContext *p, double u, double v, const double weights[3]) {
    double sum = 0;
    for (int c = 0; c < 3; c++)
        sum += weights[c] * sample_bilinear(p->inputs.input, u, v, c, false);
    return sum;
}

constexpr double LUMA[] = {0.30, 0.59, 0.11};

static double film_grain(const SampleContext *p) {
    const ng_image *grain = p->inputs.texture;
    int border = MIN((int)get_number(p, "border"), MIN(grain->width, grain->height) / 2);
    double u = (p->inputs.grain_left + p->u * (grain->width - border)) / grain->width;
    double v = (p->inputs.grain_top + p->v * (grain->height - border)) / grain->height;
    return load_input(p, 0, 0) - get_number(p, "amount") * get_component(p, "tint", p->c) *
                                     sample_bilinear(grain, u, v, p->c, true);
}

static double noise_distortion(const SampleContext *p) {
    double timer = 1 + fabs(fmod(p->t + 60, 120) - 60), amount = get_number(p, "amount");
    double k = get_number(p, "seed") * timer * sin(p->u * p->v + timer);
    k = fmod(k, 8) * fmod(k, 4);
    return sample_input(p, p->u + fmod(k, amount), p->v + fmod(k, amount + 0.002));
}

static double sample_mask(const SampleContext *p) {
    return p->inputs.mask ? sample_bilinear(p->inputs.mask, p->u, p->v, RED, false) : 1;
}

static double mask(const SampleContext *p) {
    return load_input(p, 0, 0) * sample_mask(p);
}

static double night_vision(const SampleContext *p) {
    double n[3], scale = get_number(p, "noise_scale"), amplify = get_number(p, "amplify");
    for (int c = 0; c < 3; c++)
        n[c] = sample_bilinear(p->inputs.texture, scale * p->u + 0.4 * sin(50 * p->t),
                               scale * p->v + 0.4 * cos(50 * p->t), c, true);
    double u = p->u + get_number(p, "jitter") * n[RED],
           v = p->v + get_number(p, "jitter") * n[GREEN];
    double luma = sample_dot(p, u, v, LUMA), hard = luma < get_number(p, "threshold") ? amplify : 1;
    double gain = mix(hard, amplify / (1 + (amplify - 1) * luma), get_number(p, "soft"));
    double tint = mix(get_component(p, "tint", p->c), 1, get_number(p, "burn") * pow(luma, 3));
    return (gain * mix(sample_input(p, u, v), luma, get_number(p, "mono")) +
            get_number(p, "noise") * n[p->c]) *
           tint * sample_mask(p);
}

static double invert(const SampleContext *p) {
    return mix(load_input(p, 0, 0), 1 - load_input(p, 0, 0), get_number(p, "amount"));
}

static double wiggle(const SampleContext *p) {
    double phase = get_number(p, "speed") * p->t, frequency = get_number(p, "frequency"),
           amount = get_number(p, "amount");
    return sample_input(p, p->u + amount * sin(phase + frequency * p->u),
                        p->v + amount * cos(phase + frequency * p->v));
}

static double radial_blur(const SampleContext *p) {
    double sum = 0, samples = get_number(p, "samples"), amount = get_number(p, "amount");
    double u = get_component(p, "center", 0), v = get_component(p, "center", 1);
    for (int i = 0; i < samples; i++) {
        double scale = 1 - amount * i / (samples - 1);
        sum += sample_input(p, mix(u, p->u, scale), mix(v, p->v, scale));
    }
    return sum / samples;
}

static double pixelate(const SampleContext *p) {
    const ng_image *input = p->inputs.input;
    double size = get_length(p, "size");
    int side = size <= 1 ? 1 : MAX((int)round(size), 2), left = p->x - p->x % side,
        top = p->y - p->y % side;
    return test_image_get_rect_mean(input, left, top, MIN(side, input->width - left),
                                    MIN(side, input->height - top), p->c) /
           255;
}

static double box_blur(const SampleContext *p) {
    int radius = MAX((int)round(get_length(p, "radius")), 1), side = 2 * radius + 1;
    return test_image_get_rect_mean(p->inputs.input, p->x - radius, p->y - radius, side, side,
                                    p->c) /
           255;
}

static double blend(const SampleContext *p) {
    double a = load_input(p, 0, 0);
    double b = p->inputs.texture ? sample_bilinear(p->inputs.texture, p->u, p->v, p->c, false)
                                 : get_component(p, "color", p->c);
    double overlay = a < 0.5 ? 2 * a * b : 1 - 2 * (1 - a) * (1 - b);
    double modes[] = {a * b,   fmin(a + b, 1), fmax(a - b, 0), 1 - (1 - a) * (1 - b),
                      overlay, fmin(a, b),     fmax(a, b),     b};
    return mix(a, modes[(int)get_number(p, "mode")], get_number(p, "amount"));
}

static double vignette(const SampleContext *p) {
    double inner = get_number(p, "inner"),
           t = (hypot(p->u - 0.5, p->v - 0.5) - inner) / (get_number(p, "outer") - inner);
    t = CLAMP(t, 0, 1);
    return mix(load_input(p, 0, 0), get_component(p, "color", p->c),
               get_number(p, "amount") * t * t * (3 - 2 * t));
}

static double chromatic_aberration(const SampleContext *p) {
    double scale = 1 + get_number(p, "amount") * (1 - p->c);
    return sample_input(p, mix(0.5, p->u, scale), mix(0.5, p->v, scale));
}

static double lens_distortion(const SampleContext *p) {
    double amount = get_number(p, "amount"),
           scale = 1 + amount * pow(hypot(p->u - 0.5, p->v - 0.5), 2);
    scale /= get_number(p, "fit") ? 1 + amount / 2 : 1;
    return sample_input(p, mix(0.5, p->u, scale), mix(0.5, p->v, scale));
}

static double sepia(const SampleContext *p) {
    static const double rows[3][3] = {
        {0.393, 0.769, 0.189}, {0.349, 0.686, 0.168}, {0.272, 0.534, 0.131}};
    return mix(load_input(p, 0, 0), sample_dot(p, p->u, p->v, rows[p->c]), get_number(p, "amount"));
}

static double grayscale(const SampleContext *p) {
    return mix(load_input(p, 0, 0), sample_dot(p, p->u, p->v, LUMA), get_number(p, "amount"));
}

static double posterize(const SampleContext *p) {
    double steps = get_number(p, "levels") - 1;
    return round(load_input(p, 0, 0) * steps) / steps;
}

static double sharpen(const SampleContext *p) {
    double neighbors =
        load_input(p, -1, 0) + load_input(p, 1, 0) + load_input(p, 0, -1) + load_input(p, 0, 1);
    return load_input(p, 0, 0) + get_number(p, "amount") * (4 * load_input(p, 0, 0) - neighbors);
}

static double edges(const SampleContext *p) {
    double dx = 0, dy = 0;
    for (int i = -1; i <= 1; i++) {
        dx += (i ? 1 : 2) * (load_input(p, 1, i) - load_input(p, -1, i));
        dy += (i ? 1 : 2) * (load_input(p, i, 1) - load_input(p, i, -1));
    }
    return get_number(p, "gain") * hypot(dx, dy);
}

static double fog(const SampleContext *p) {
    const ng_image *planes = &p->inputs.fixture->planes;
    double depth = planes->pixels ? (ng_image_row(planes, p->y)[p->x] >> 16) / 256.0 : 10;
    double transmittance = exp(-get_number(p, "density") * fmax(depth - get_number(p, "start"), 0));
    return mix(get_component(p, "color", p->c), load_input(p, 0, 0), transmittance);
}

#define FORMULA(name) {#name, name}
static const struct {
    const char *effect;
    double (*formula)(const SampleContext *);
} formulas[] = {FORMULA(film_grain),
                FORMULA(noise_distortion),
                FORMULA(night_vision),
                FORMULA(invert),
                FORMULA(wiggle),
                FORMULA(radial_blur),
                FORMULA(pixelate),
                FORMULA(box_blur),
                FORMULA(blend),
                FORMULA(vignette),
                FORMULA(chromatic_aberration),
                FORMULA(lens_distortion),
                FORMULA(sepia),
                FORMULA(grayscale),
                FORMULA(posterize),
                FORMULA(sharpen),
                FORMULA(edges),
                FORMULA(fog),
                FORMULA(mask)};

ng_image formula_render(const FormulaInputs *inputs) {
    size_t index = 0;
    while (strcmp(formulas[index].effect, ng_pass_effect(inputs->fixture->pass)->name) != 0)
        index++;
    ng_image out = test_image_create_solid(inputs->input->width, inputs->input->height, 0xFF000000);
    SampleContext p = {.inputs = *inputs, .t = inputs->time};
    for (p.y = 0; p.y < out.height; p.y++) {
        for (p.x = 0; p.x < out.width; p.x++) {
            p.u = (p.x + 0.5) / out.width;
            p.v = (p.y + 0.5) / out.height;
            for (p.c = 0; p.c < 3; p.c++) {
                double value = formulas[index].formula(&p);
                ng_image_row(&out, p.y)[p.x] |= (uint32_t)round(255 * CLAMP(value, 0, 1))
                                                << (16 - 8 * p.c);
            }
        }
    }
    return out;
}
