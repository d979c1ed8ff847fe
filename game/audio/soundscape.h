/* Maps the world's events and emitters to sounds and stereo gains. */
#pragma once

#include "platform/audio_mixer.h"
#include "world/world.h"

/* `name` is a file in assets/sounds, without its extension. */
typedef struct {
    char name[32];
    StereoGain gain;
} Sound;

/* event_index counts the events of this kind, and selects the sound's variant. */
Sound soundscape_get_event_sound(const World *world, const Event *event, unsigned event_index);

/* One loop serves all sources of a kind, at their maximum gain per channel. */
typedef enum {
    LOOP_AMBIENCE,
    LOOP_DRONE,
    LOOP_JAMMER,
    LOOP_CABLE,
    LOOP_STEAM,
    LOOP_CORE,
    LOOP_ALARM,
    LOOP_HEARTBEAT,
    LOOP_COUNT
} SoundLoop;

extern const char *const sound_loop_names[LOOP_COUNT];

void soundscape_get_loop_gains(const World *world, StereoGain gains[LOOP_COUNT]);
