/* Patches for looping sounds. */
#include "sounds/synth.h"

#define LOOP(file, length, reverb, ...)                                                            \
    {                                                                                              \
        .name = (file), length, reverb, true, {                                                    \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }
#define PULSE(beat, frequency) DECAY(SAW, 0.55, (beat) / 4.0, 0.3, frequency, .attack = 0.008)
#define PAD(start, frequency) DECAY(SAW, 0.13, start, 9, frequency, .attack = 2.5)
#define CHIME(start, frequency) DECAY(BELL, 0.2, start, 2.5, frequency)

const SoundPatch loop_patches[] = {
    LOOP("ambience", 6, 0.6, SUSTAIN(NOISE, 0.6, 70, .lfo_rate = 1 / 6.0, .depth = 0.4),
         SUSTAIN(NOISE, 0.2, 380, .q = 4, .lfo_rate = 1 / 3.0, .depth = 0.7),
         SUSTAIN(SINE, 0.22, 55), SUSTAIN(SINE, 0.1, 110.5), SUSTAIN(NOISE, 0.02, 2400)),
    LOOP("drone", 2, 0.1, SUSTAIN(SAW, 0.5, 117, .lfo_rate = 23, .depth = 0.5),
         SUSTAIN(SAW, 0.4, 120.5), SUSTAIN(NOISE, 0.35, 1100, .lfo_rate = 47, .depth = 0.8),
         SUSTAIN(SINE, 0.04, 1880)),
    LOOP("jammer", 2, 0.1, SUSTAIN(NOISE, 0.6, 2300, .lfo_rate = 9, .depth = 0.9),
         SUSTAIN(SQUARE, 0.3, 196, .lfo_rate = 5.5, .depth = 1), SUSTAIN(CRACKLE, 0.5, 1500),
         DECAY(SINE, 0.25, 0.2, 0.8, 2600, 700, 0.3), DECAY(SINE, 0.25, 1.3, 0.6, 500, 1900, 0.3)),
    LOOP("cable", 1, 0, SUSTAIN(SAW, 0.4, 100, .lfo_rate = 7, .depth = 0.4),
         SUSTAIN(CRACKLE, 0.7, 4200)),
    LOOP("steam", 2, 0, SUSTAIN(NOISE, 0.6, 4200, .lfo_rate = 1.5, .depth = 0.2),
         SUSTAIN(NOISE, 0.3, 900)),
    LOOP("core_hum", 2, 0.3, SUSTAIN(SINE, 0.4, 587, .lfo_rate = 1, .depth = 0.7),
         SUSTAIN(SINE, 0.3, 293.5), SUSTAIN(SINE, 0.2, 880, .lfo_rate = 1.5, .depth = 0.9),
         SUSTAIN(SINE, 0.06, 1761, .lfo_rate = 6, .depth = 1)),
    LOOP("alarm", 2, 0.4, PULSE(0, 73.4), PULSE(1, 73.4), PULSE(2, 146.8), PULSE(3, 73.4),
         PULSE(4, 77.8), PULSE(5, 73.4), PULSE(6, 155.6), PULSE(7, 73.4),
         DECAY(SINE, 1, 0, 0.25, 130, 45), DECAY(SINE, 1, 1, 0.25, 130, 45),
         DECAY(NOISE, 0.3, 0.5, 0.12, 3800), DECAY(NOISE, 0.3, 1.5, 0.12, 3800),
         DECAY(SQUARE, 0.2, 0, 1.4, 440, 740, 0.6), DECAY(SQUARE, 0.2, 1, 1.4, 440, 740, 0.6)),
    LOOP("heartbeat", 1, 0, DECAY(SINE, 1, 0, 0.2, 95, 45, 0.015),
         DECAY(SINE, 0.7, 0.27, 0.2, 85, 42, 0.015)),
    LOOP("theme", 12, 0.9, PAD(0, 73.4), PAD(0, 110), PAD(0.2, 174.6), PAD(0.4, 220.4),
         PAD(6, 58.3), PAD(6, 116.9), PAD(6.2, 146.8), PAD(6.4, 220), CHIME(1.5, 587.3),
         CHIME(2.25, 880), CHIME(3, 698.5), CHIME(4.5, 659.3), CHIME(7.5, 587.3),
         CHIME(8.25, 932.3), CHIME(9, 880), CHIME(10.5, 440),
         SUSTAIN(NOISE, 0.03, 500, .lfo_rate = 1 / 6.0, .depth = 0.8)),
    {},
};
