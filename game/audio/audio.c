/* Sends the soundscape, the theme and UI cues to the mixer, at the master volume. */
#include "audio/audio.h"

#include "audio/soundscape.h"
#include "base/paths.h"

constexpr int THEME_LOOP = LOOP_COUNT;
constexpr double THEME_GAIN = 0.45;
constexpr double CUE_GAIN = 0.25;

struct Audio {
    AudioMixer *mixer; /* nullptr with no device */
    double volume;
    bool is_theme_playing;
    unsigned event_counts[EVENT_COUNT];
};

Audio *audio_open(void) {
    g_autofree char *directory = paths_get_shipped("assets/sounds");
    g_autoptr(GError) error = nullptr;
    Audio *audio = g_new0(Audio, 1);
    audio->volume = 1;
    audio->mixer = audio_mixer_open(directory, THEME_LOOP + 1, &error);
    if (!audio->mixer)
        g_printerr("nightglass: playing without sound: %s\n", error->message);
    return audio;
}

void audio_close(Audio *audio) {
    if (audio)
        audio_mixer_close(audio->mixer);
    g_free(audio);
}

/* The volume is squared to approximate perceived loudness. */
static StereoGain apply_volume(const Audio *audio, StereoGain gain) {
    double factor = audio->volume * audio->volume;
    return (StereoGain){gain.left * factor, gain.right * factor};
}

void audio_set_theme_playing(Audio *audio, bool is_playing) {
    double gain = is_playing ? THEME_GAIN : 0;
    audio->is_theme_playing = is_playing;
    if (audio->mixer)
        audio_mixer_set_loop(audio->mixer, THEME_LOOP, "theme",
                             apply_volume(audio, (StereoGain){gain, gain}));
}

void audio_set_volume(Audio *audio, double volume) {
    audio->volume = volume;
    audio_set_theme_playing(audio, audio->is_theme_playing);
}

void audio_update(Audio *audio, const World *world) {
    if (!audio->mixer || !world)
        return;
    for (const Event *event = world->events; event < world->events + world->event_count; event++) {
        Sound sound = soundscape_get_event_sound(world, event, audio->event_counts[event->kind]++);
        audio_mixer_play_sound(audio->mixer, sound.name, apply_volume(audio, sound.gain));
    }
    StereoGain gains[LOOP_COUNT];
    soundscape_get_loop_gains(world, gains);
    for (int loop = 0; loop < LOOP_COUNT; loop++)
        audio_mixer_set_loop(audio->mixer, loop, sound_loop_names[loop],
                             apply_volume(audio, gains[loop]));
}

void audio_stop_loops(Audio *audio) {
    for (int loop = 0; audio->mixer && loop < LOOP_COUNT; loop++)
        audio_mixer_set_loop(audio->mixer, loop, sound_loop_names[loop], (StereoGain){});
}

void audio_play_cue(Audio *audio, AudioCue cue) {
    static const char *const names[] = {[CUE_MENU_MOVE] = "menu_move",
                                        [CUE_MENU_ACCEPT] = "menu_accept",
                                        [CUE_MENU_BACK] = "menu_back"};
    if (audio->mixer && cue != CUE_NONE)
        audio_mixer_play_sound(audio->mixer, names[cue],
                               apply_volume(audio, (StereoGain){CUE_GAIN, CUE_GAIN}));
}
