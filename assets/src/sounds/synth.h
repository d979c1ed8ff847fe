/* A synthesizer: a sound is a sum of oscillator and filtered noise layers, with reverb. */
#pragma once

#include <stdint.h>

constexpr int SAMPLE_RATE = 22050;
constexpr int MAX_LAYERS = 20;

typedef enum {
    SILENCE,
    SINE,
    SQUARE,  /* odd harmonics */
    SAW,     /* all harmonics */
    BELL,    /* FM with harmonic partials; the modulation decays with the envelope */
    METAL,   /* FM with inharmonic partials */
    NOISE,   /* band-pass noise at the frequency */
    CRACKLE, /* sparse impulses through the band-pass filter */
} Waveform;

typedef struct {
    Waveform waveform;
    double gain;
    double start, length; /* seconds; with length 0, the layer lasts the whole loop */
    double frequency, end_frequency;
    double attack;          /* seconds; the decay follows it */
    double q;               /* of the band-pass filter; 1 by default */
    double lfo_rate, depth; /* tremolo: its rate in Hz, and its depth from 0 to 1 */
} Layer;

/* The variable arguments are the frequency and any later members of Layer. */
#define DECAY(kind, level, from, seconds, ...)                                                     \
    {.waveform = (kind), level, from, seconds, __VA_ARGS__}
#define SUSTAIN(kind, level, ...) DECAY(kind, level, 0, 0, __VA_ARGS__)

typedef struct {
    const char *name;
    double seconds;
    double reverb; /* the wet level */
    bool is_loop;  /* sustained tones and tremolos must then have a whole number of periods */
    Layer layers[MAX_LAYERS];
} SoundPatch;

/* Returns `count` samples, normalized to one peak level for all sounds. Free with g_free. */
int16_t *synth_render(const SoundPatch *patch, int *count);

/* Both arrays end with a null name. */
extern const SoundPatch event_patches[], loop_patches[];
