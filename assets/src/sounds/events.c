/* Patches for one-shot sounds. Melodies are in D minor, like the title theme. */
#include "sounds/synth.h"

#define SOUND(file, length, reverb, ...)                                                           \
    {                                                                                              \
        .name = (file), length, reverb, .layers = { __VA_ARGS__ }                                  \
    }
#define CLICK(start, frequency) DECAY(NOISE, 0.8, start, 0.025, frequency, .q = 3)
#define THUD(start, frequency) DECAY(SINE, 1, start, 0.16, frequency, (frequency) / 2.0)
#define NOTE(start, length, frequency) DECAY(BELL, 0.5, start, length, frequency)
#define BEEP(start, length, ...) DECAY(SQUARE, 0.5, start, length, __VA_ARGS__, .attack = 0.015)
/* A footstep on steel: the heel's impact, then the toe's. */
#define STEP(file, heel, toe, ring)                                                                \
    SOUND(file, 0.3, 0.2, THUD(0, heel), DECAY(NOISE, 0.7, 0, 0.07, 5 * (heel)),                   \
          DECAY(NOISE, 0.25, toe, 0.09, 1900, .attack = 0.01), DECAY(METAL, 0.07, 0, 0.2, ring))
#define SPLASH(file, frequency)                                                                    \
    SOUND(file, 0.45, 0.25, DECAY(NOISE, 1, 0, 0.35, frequency, 3 * (frequency), 0.03),            \
          DECAY(SINE, 0.4, 0.06, 0.08, (frequency) / 2.0, frequency),                              \
          DECAY(SINE, 0.25, 0.17, 0.07, 0.8 * (frequency), 1.6 * (frequency)))

const SoundPatch event_patches[] = {
    STEP("step_1", 120, 0.05, 310),
    STEP("step_2", 104, 0.07, 365),
    STEP("step_3", 132, 0.06, 283),
    STEP("step_4", 112, 0.045, 402),
    SPLASH("splash_1", 800),
    SPLASH("splash_2", 1050),

    SOUND("torch_on", 0.15, 0.1, CLICK(0, 2200), CLICK(0.05, 3400)),
    SOUND("torch_off", 0.15, 0.1, CLICK(0, 3000), CLICK(0.05, 1700)),
    SOUND("goggles_on", 0.9, 0, CLICK(0, 1800), THUD(0, 150),
          DECAY(SINE, 0.22, 0.04, 0.85, 1400, 7000, 0.25)),
    SOUND("goggles_off", 0.35, 0, CLICK(0, 1500), DECAY(SINE, 0.25, 0, 0.33, 3200, 300)),
    SOUND("thermal_on", 0.6, 0, CLICK(0, 1400), DECAY(SAW, 0.4, 0.02, 0.55, 110, 330, 0.2),
          BEEP(0.3, 0.12, 1175)),
    SOUND("scope_on", 0.25, 0, DECAY(NOISE, 0.5, 0, 0.18, 700, 2400, 0.1), CLICK(0.15, 2800)),
    SOUND("scope_off", 0.2, 0, DECAY(NOISE, 0.5, 0, 0.18, 2000, 600, 0.04)),
    SOUND("battery_low", 0.4, 0, BEEP(0, 0.15, 880), BEEP(0.2, 0.15, 880)),
    SOUND("battery_empty", 0.7, 0, BEEP(0, 0.7, 880, 110), CLICK(0.45, 1200)),

    SOUND("fire", 0.4, 0.2, DECAY(NOISE, 1, 0, 0.2, 4200, 700), THUD(0, 240), CLICK(0.25, 2100)),
    SOUND("dry_fire", 0.12, 0.1, CLICK(0, 1300), DECAY(METAL, 0.3, 0, 0.08, 900)),
    SOUND("dart_hit", 0.5, 0.4, CLICK(0, 3200), DECAY(METAL, 0.6, 0, 0.3, 1240)),
    SOUND("lamp_broken", 0.8, 0.4, DECAY(NOISE, 1, 0, 0.15, 3500), THUD(0, 200),
          DECAY(CRACKLE, 0.9, 0.03, 0.7, 5200, .q = 30),
          DECAY(CRACKLE, 0.7, 0.08, 0.6, 3700, .q = 30)),

    SOUND("core", 1.5, 0.5, NOTE(0, 0.7, 587.3), NOTE(0.09, 0.7, 880), NOTE(0.18, 1, 1174.7),
          DECAY(SINE, 0.5, 0, 1.2, 146.8, .attack = 0.05)),
    SOUND("battery", 0.5, 0.2, CLICK(0, 2000), DECAY(BELL, 0.5, 0.03, 0.4, 440, 1175, 0.1)),
    SOUND("darts", 0.35, 0.2, CLICK(0, 2600), CLICK(0.07, 3100),
          DECAY(METAL, 0.4, 0.14, 0.18, 1480)),
    SOUND("medkit", 0.7, 0.2, DECAY(NOISE, 0.4, 0, 0.35, 4000, .attack = 0.05),
          NOTE(0.15, 0.4, 698.5), NOTE(0.27, 0.4, 880)),

    SOUND("door_open", 0.8, 0.3, THUD(0, 140), DECAY(NOISE, 0.5, 0, 0.4, 3800, 2200, 0.02),
          DECAY(SAW, 0.3, 0.05, 0.7, 80, 130, 0.3), DECAY(NOISE, 0.5, 0.05, 0.7, 300, 520, 0.3)),
    SOUND("door_close", 0.8, 0.3, DECAY(SAW, 0.3, 0, 0.6, 125, 78, 0.3),
          DECAY(NOISE, 0.5, 0, 0.6, 520, 280, 0.3), THUD(0.45, 130), CLICK(0.45, 900)),
    SOUND("door_locked", 0.45, 0.2, BEEP(0, 0.18, 155), BEEP(0.17, 0.25, 147)),
    SOUND("unlock", 0.6, 0.3, BEEP(0, 0.12, 587.3), BEEP(0.1, 0.2, 880), THUD(0.25, 170),
          CLICK(0.25, 1100)),
    SOUND("switch", 1.1, 0.5, CLICK(0, 1500), THUD(0.02, 130), DECAY(METAL, 0.3, 0.02, 0.25, 260),
          DECAY(SAW, 0.25, 0.04, 0.9, 100, 35)),
    SOUND("terminal_on", 0.5, 0.1, THUD(0, 110), DECAY(NOISE, 0.4, 0, 0.35, 3000),
          BEEP(0.15, 0.08, 1319), BEEP(0.24, 0.12, 1760)),
    SOUND("terminal_next", 0.2, 0, CLICK(0, 1800), DECAY(NOISE, 0.5, 0, 0.2, 2600)),
    SOUND("terminal_off", 0.3, 0.1, CLICK(0, 1500), DECAY(SINE, 0.4, 0, 0.25, 1800, 120)),
    SOUND("jammer_off", 1.1, 0.3, CLICK(0, 1200),
          DECAY(SAW, 0.6, 0, 1, 620, 40, .lfo_rate = 17, .depth = 0.7), NOTE(0.5, 0.5, 587.3)),

    SOUND("drone_suspicious", 0.6, 0.4, BEEP(0, 0.16, 523), BEEP(0.15, 0.35, 587, 880)),
    SOUND("drone_alert", 1.1, 0.5, DECAY(SAW, 0.6, 0, 0.3, 740, 1245, 0.1),
          DECAY(SAW, 0.6, 0.22, 0.3, 740, 1245, 0.1), DECAY(SAW, 0.6, 0.44, 0.5, 740, 1397, 0.1),
          DECAY(SAW, 0.6, 0, 0.9, 73.4)),
    SOUND("drone_search", 0.7, 0.4, BEEP(0, 0.2, 784), BEEP(0.18, 0.2, 622), BEEP(0.36, 0.25, 784)),
    SOUND("drone_give_up", 0.7, 0.4, BEEP(0, 0.22, 587), BEEP(0.2, 0.4, 440, 392)),
    SOUND("drone_charge", 0.9, 0.2,
          DECAY(SAW, 0.6, 0, 0.9, 220, 1900, 0.75, .lfo_rate = 28, .depth = 0.5)),
    SOUND("drone_fire", 0.6, 0.4, DECAY(SAW, 0.8, 0, 0.35, 2100, 110),
          DECAY(NOISE, 0.8, 0, 0.25, 2500, 500), THUD(0, 160)),
    SOUND("drone_stunned", 1.1, 0.3, DECAY(CRACKLE, 1, 0, 0.7, 3000),
          DECAY(SAW, 0.6, 0, 1, 420, 38, .lfo_rate = 21, .depth = 0.6),
          DECAY(METAL, 0.4, 0, 0.3, 700)),
    SOUND("drone_wake", 0.9, 0.3, DECAY(SAW, 0.5, 0, 0.9, 45, 240, 0.6), BEEP(0.6, 0.2, 698)),
    SOUND("shock", 0.5, 0.2, DECAY(SAW, 0.8, 0, 0.45, 100, .lfo_rate = 31, .depth = 0.7),
          DECAY(CRACKLE, 1, 0, 0.45, 3600), DECAY(NOISE, 0.5, 0, 0.2, 4500)),
    SOUND("hit", 0.7, 0.2, DECAY(SINE, 1, 0, 0.4, 150, 38), DECAY(NOISE, 0.9, 0, 0.25, 1200, 200),
          DECAY(SINE, 0.06, 0.05, 0.65, 3100, .attack = 0.1)),

    SOUND("prompt", 0.5, 0.3, DECAY(SINE, 0.5, 0, 0.4, 1174.7, .attack = 0.01)),
    SOUND("exit_open", 2, 0.5, NOTE(0.45, 0.6, 698.5), NOTE(0.6, 0.6, 880), NOTE(0.75, 0.6, 1046.5),
          NOTE(0.9, 1, 1396.9), DECAY(SAW, 0.25, 0.4, 1.5, 87.3, .attack = 0.4)),
    SOUND("win", 3, 0.6, NOTE(0, 1, 293.7), NOTE(0.14, 1, 440), NOTE(0.28, 1, 587.3),
          NOTE(0.42, 1.2, 740), NOTE(0.7, 2, 880), NOTE(0.7, 2, 1174.7),
          DECAY(SAW, 0.25, 0, 2.9, 73.4, .attack = 0.7),
          DECAY(SAW, 0.15, 0, 2.9, 185, .attack = 0.8)),
    SOUND("lose", 2.6, 0.6, DECAY(SINE, 1, 0, 1.2, 110, 30), DECAY(SAW, 0.4, 0, 2.2, 293.7, 55),
          DECAY(SAW, 0.4, 0, 2.2, 311.1, 58), NOTE(0.7, 1.6, 146.8), NOTE(0.7, 1.6, 174.6)),

    SOUND("menu_move", 0.08, 0, DECAY(BELL, 0.5, 0, 0.07, 880)),
    SOUND("menu_accept", 0.35, 0.2, NOTE(0, 0.15, 880), NOTE(0.06, 0.25, 1174.7)),
    SOUND("menu_back", 0.3, 0.2, NOTE(0, 0.12, 698.5), NOTE(0.06, 0.2, 587.3)),
    {},
};
