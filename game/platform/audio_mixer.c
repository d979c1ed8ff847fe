/* The audio mixer, on SDL_mixer channels. */
#include "platform/audio_mixer.h"

#include <SDL.h>
#include <SDL_mixer.h>

/* SAMPLE_RATE matches the shipped sounds, so loading does not resample. */
constexpr int SAMPLE_RATE = 22050;
constexpr int BUFFER_FRAMES = 512;
constexpr int VOICE_COUNT = 20;
constexpr int VOICE_GROUP = 1;
constexpr int FADE_MS = 200;

struct AudioMixer {
    GHashTable *sounds; /* name to Mix_Chunk */
};

static void free_chunk(void *chunk) {
    Mix_FreeChunk(chunk);
}

static void load_sounds(AudioMixer *mixer, const char *directory) {
    g_autoptr(GError) error = nullptr;
    g_autoptr(GDir) entries = g_dir_open(directory, 0, &error);
    if (!entries) {
        g_printerr("%s\n", error->message);
        return;
    }
    for (const char *file = g_dir_read_name(entries); file; file = g_dir_read_name(entries)) {
        if (!g_str_has_suffix(file, ".wav"))
            continue;
        g_autofree char *path = g_build_filename(directory, file, nullptr);
        Mix_Chunk *chunk = Mix_LoadWAV(path);
        if (chunk)
            g_hash_table_insert(mixer->sounds, g_strndup(file, strlen(file) - strlen(".wav")),
                                chunk);
        else
            g_printerr("%s: %s\n", path, Mix_GetError());
    }
}

AudioMixer *audio_mixer_open(const char *directory, int loop_count, GError **error) {
    /* Initialized separately, because a failed combined SDL_Init also shuts down video. */
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        error_set(error, "%s", SDL_GetError());
        return nullptr;
    }
    if (Mix_OpenAudioDevice(SAMPLE_RATE, AUDIO_S16SYS, 2, BUFFER_FRAMES, nullptr, 0) != 0) {
        error_set(error, "%s", Mix_GetError());
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        return nullptr;
    }
    Mix_AllocateChannels(loop_count + VOICE_COUNT);
    Mix_GroupChannels(loop_count, loop_count + VOICE_COUNT - 1, VOICE_GROUP);
    AudioMixer *mixer = g_new0(AudioMixer, 1);
    mixer->sounds = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_chunk);
    load_sounds(mixer, directory);
    return mixer;
}

void audio_mixer_close(AudioMixer *mixer) {
    if (!mixer)
        return;
    Mix_HaltChannel(-1);
    g_hash_table_destroy(mixer->sounds);
    Mix_CloseAudio();
    Mix_Quit();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    g_free(mixer);
}

static Uint8 quantize_gain(double gain) {
    return (Uint8)(255 * CLAMP(gain, 0, 1) + 0.5);
}

static bool is_audible(StereoGain gain) {
    return quantize_gain(gain.left) > 0 || quantize_gain(gain.right) > 0;
}

static void set_panning(int channel, StereoGain gain) {
    Mix_SetPanning(channel, quantize_gain(gain.left), quantize_gain(gain.right));
}

/* Halting a channel resets its panning, so the panning is set last. */
static void reset_channel(int channel, StereoGain gain) {
    Mix_HaltChannel(channel);
    Mix_Volume(channel, MIX_MAX_VOLUME);
    set_panning(channel, gain);
}

void audio_mixer_play_sound(AudioMixer *mixer, const char *name, StereoGain gain) {
    Mix_Chunk *chunk = g_hash_table_lookup(mixer->sounds, name);
    if (!chunk || !is_audible(gain))
        return;
    int channel = Mix_GroupAvailable(VOICE_GROUP);
    if (channel < 0)
        channel = Mix_GroupOldest(VOICE_GROUP);
    if (channel < 0)
        return;
    reset_channel(channel, gain);
    Mix_PlayChannel(channel, chunk, 0);
}

void audio_mixer_set_loop(AudioMixer *mixer, int loop_index, const char *name, StereoGain gain) {
    Mix_Chunk *chunk = g_hash_table_lookup(mixer->sounds, name);
    bool is_playing = Mix_Playing(loop_index) && Mix_FadingChannel(loop_index) != MIX_FADING_OUT;
    if (!chunk || !is_audible(gain)) {
        if (is_playing)
            Mix_FadeOutChannel(loop_index, FADE_MS);
    } else if (is_playing) {
        set_panning(loop_index, gain);
    } else {
        reset_channel(loop_index, gain);
        Mix_FadeInChannel(loop_index, chunk, -1, FADE_MS);
    }
}
