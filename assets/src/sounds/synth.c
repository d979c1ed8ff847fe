/* Oscillators, envelopes, a state-variable filter and reverb. */
#include "sounds/synth.h"

#include "nightglass.h"

#include <glib.h>
#include <math.h>

constexpr double TWO_PI = 2 * NG_PI;
constexpr double PEAK = 0.8;
constexpr double MIN_ATTACK = 0.002;

typedef struct {
    double low, band;
} Filter;

/* A state-variable band-pass filter, normalized for nearly constant loudness. */
static double apply_band_pass(Filter *filter, double input, double frequency, double q) {
    double g = ng_tan(NG_PI * frequency / SAMPLE_RATE);
    double high = (input - (1 / q + g) * filter->band - filter->low) / (1 + g * (g + 1 / q));
    double band = filter->band + g * high;
    filter->band = band + g * high;
    filter->low += 2 * g * band;
    return band / sqrt(q * g);
}

static double sum_harmonics(double phase, double frequency, int step) {
    const double max_frequency = 5000;
    double sum = 0;
    for (int k = 1; k * frequency < max_frequency && k < 24; k += step)
        sum += ng_sin(k * phase) / k * (1 - k * frequency / max_frequency);
    return sum;
}

/* A raised-cosine attack, then a cubic decay to 0 at `length`. A sustained layer is constant. */
static double get_envelope(const Layer *layer, double t) {
    if (layer->length == 0)
        return 1;
    double attack = fmax(layer->attack, MIN_ATTACK);
    if (t < attack)
        return 0.5 - 0.5 * ng_cos(NG_PI * t / attack);
    double remaining = 1 - (t - attack) / (layer->length - attack);
    return remaining * remaining * remaining;
}

static double generate_sample(const Layer *layer, Filter *filter, double phase, double frequency,
                              double level, double random) {
    double q = layer->q > 0 ? layer->q : 1;
    switch (layer->waveform) {
    case SQUARE:
        return sum_harmonics(phase, frequency, 2);
    case SAW:
        return sum_harmonics(phase, frequency, 1);
    case BELL:
        return ng_sin(phase + 1.2 * level * ng_sin(2 * phase));
    case METAL:
        return ng_sin(phase + 2.2 * sqrt(level) * ng_sin(1.41 * phase));
    case NOISE:
        return apply_band_pass(filter, 2 * random - 1, frequency, q);
    case CRACKLE:
        return apply_band_pass(filter, random < 0.004 ? 1000 * random : 0, frequency, q);
    default:
        return ng_sin(phase);
    }
}

/* Samples past the end of a loop wrap to its start. A sustained layer first runs for one period
 * with no output, so that its filter state is the same at both ends. */
static void add_layer(double *mix, int count, const Layer *layer, uint64_t seed) {
    bool is_sustained = layer->length == 0;
    int length = is_sustained ? count : (int)(layer->length * SAMPLE_RATE);
    double glide = layer->end_frequency > 0 ? ng_log(layer->end_frequency / layer->frequency) : 0;
    double phase = 0;
    Filter filter = {};
    for (int i = is_sustained ? -count : 0; i < length; i++) {
        double t = (double)i / SAMPLE_RATE, level = get_envelope(layer, t);
        double frequency = layer->frequency * ng_exp(glide * i / length);
        double random = ng_random_unit(seed, (i + length) % length);
        double sample = generate_sample(layer, &filter, phase, frequency, level, random);
        double tremolo = 1 - layer->depth * (0.5 - 0.5 * ng_cos(TWO_PI * layer->lfo_rate * t));
        if (i >= 0)
            mix[(i + (int)(layer->start * SAMPLE_RATE)) % count] +=
                layer->gain * level * tremolo * sample;
        phase += TWO_PI * frequency / SAMPLE_RATE;
    }
}

/* Schroeder reverb: parallel comb filters, each with a low-pass in its feedback path. */
static void add_reverb(double *mix, int count, const SoundPatch *patch) {
    static const int delays[] = {743, 919, 1153, 1327, 1571, 1873};
    g_autofree double *dry = g_memdup2(mix, count * sizeof *mix);
    for (size_t comb = 0; comb < G_N_ELEMENTS(delays); comb++) {
        g_autofree double *delay_line = g_new0(double, delays[comb]);
        double damped = 0, feedback = patch->seconds > 1 ? 0.78 : 0.5;
        for (int i = 0, warm_up = patch->is_loop ? count : 0; i < warm_up + count; i++) {
            double *delayed = &delay_line[i % delays[comb]];
            damped += 0.55 * (*delayed - damped);
            if (i >= warm_up)
                mix[i % count] += patch->reverb * damped * (comb % 2 ? -0.4 : 0.4);
            *delayed = dry[i % count] + feedback * damped;
        }
    }
}

int16_t *synth_render(const SoundPatch *patch, int *count) {
    *count = (int)(patch->seconds * SAMPLE_RATE);
    g_autofree double *mix = g_new0(double, *count);
    for (int i = 0; i < MAX_LAYERS && patch->layers[i].waveform != SILENCE; i++) {
        const Layer *layer = &patch->layers[i];
        g_assert(patch->is_loop || layer->start + layer->length <= patch->seconds + 1e-9);
        add_layer(mix, *count, layer, g_str_hash(patch->name) + i);
    }
    add_reverb(mix, *count, patch);

    double peak = 0;
    for (int i = 0; i < *count; i++) {
        if (!patch->is_loop)
            mix[i] *= fmin(1, 5.0 * (*count - 1 - i) / *count);
        peak = fmax(peak, fabs(mix[i]));
    }
    int16_t *samples = g_new(int16_t, *count);
    for (int i = 0; i < *count; i++)
        samples[i] = (int16_t)floor(mix[i] / peak * PEAK * INT16_MAX + 0.5);
    return samples;
}
