/* Game audio playback. Without an audio device, every function is a no-op. */
#pragma once

#include "world/world.h"

typedef struct Audio Audio;

/* Never fails; reports a missing device on stderr. Call it after opening the window. */
Audio *audio_open(void);
void audio_close(Audio *audio);

void audio_set_volume(Audio *audio, double volume);
/* Call after each audible tick. Plays its events and updates the loop gains. */
void audio_update(Audio *audio, const World *world);
/* Stops the world's loops until the next audio_update, as in a pause or a menu. */
void audio_stop_loops(Audio *audio);
/* Fades the title music in or out. Idempotent. */
void audio_set_theme_playing(Audio *audio, bool is_playing);

typedef enum { CUE_NONE, CUE_MENU_MOVE, CUE_MENU_ACCEPT, CUE_MENU_BACK } AudioCue;

/* Plays a UI sound. */
void audio_play_cue(Audio *audio, AudioCue cue);
