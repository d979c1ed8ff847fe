/* Mixes WAV files to the default audio device. At most one mixer may be open. */
#pragma once

#include "base/error.h"

typedef struct AudioMixer AudioMixer;

/* Linear gains, 0 to 1. */
typedef struct {
    double left, right;
} StereoGain;

/* Loads every NAME.wav in `directory`, and reports unreadable files on stderr. */
AudioMixer *audio_mixer_open(const char *directory, int loop_count, GError **error);
void audio_mixer_close(AudioMixer *mixer);

/* Plays a sound once. An unknown `name` is ignored. */
void audio_mixer_play_sound(AudioMixer *mixer, const char *name, StereoGain gain);
/* Loops a sound on channel loop_index. It fades in at the start, and out when `gain` is 0. */
void audio_mixer_set_loop(AudioMixer *mixer, int loop_index, const char *name, StereoGain gain);
