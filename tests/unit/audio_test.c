/* Tests of positional audio and the mixer's output. */
#include "audio/audio.h"
#include "audio/soundscape.h"
#include "base/files.h"
#include "script/level_file.h"
#include "support/shell.h"
#include "support/suite.h"

/* The player faces east, so the drone to the south is on the right. */
static World *create_hall_world(void) {
    const char *path =
        scratch_write_file("hall.lua", "return { map = [[\n"
                                       "#########\n"
                                       "#.......#\n"
                                       "#...@...#\n"
                                       "#.....###\n"
                                       "#...d...#\n"
                                       "#########]],\n"
                                       "legend = { d = { 'drone', facing = 'south' } } }");
    g_autoptr(GError) error = nullptr;
    g_autoptr(Level) level = level_file_load(path, nullptr, &error);
    ck_assert_msg(level, "%s", error ? error->message : "");
    World *world = world_create(level, 1);
    world->player.pose.heading = 0;
    return world;
}

static StereoGain get_shot_gain(const World *world, double east, double south) {
    Event event = {EVENT_DRONE_FIRE, vec_add(world->player.pose.position, (Vec3){east, south, 0}),
                   1};
    return soundscape_get_event_sound(world, &event, 0).gain;
}

TEST(gain_is_panned_and_attenuated_by_distance_and_occlusion) {
    g_autoptr(World) world = create_hall_world();
    StereoGain right = get_shot_gain(world, 0, 2), left = get_shot_gain(world, 0, -2);
    StereoGain ahead = get_shot_gain(world, 2, 0);
    ck_assert(right.right > 3 * right.left && left.left > 3 * left.right);
    ck_assert_double_eq_tol(ahead.left, ahead.right, 1e-9);
    ck_assert(get_shot_gain(world, -2, 0).left < ahead.left &&
              get_shot_gain(world, 6, 0).left < ahead.left);
    ck_assert(get_shot_gain(world, 6, 4).right < 0.6 * get_shot_gain(world, -6, 4).right);
    ck_assert(get_shot_gain(world, 500, 0).left == 0);
}

static void assert_sound_exists(const char *name) {
    g_autofree char *path = g_strdup_printf("assets/sounds/%s.wav", name);
    ck_assert_msg(g_file_test(path, G_FILE_TEST_EXISTS), "%s", path);
}

TEST(every_event_and_loop_has_a_sound) {
    g_autoptr(World) world = create_hall_world();
    for (int kind = 0; kind < EVENT_COUNT; kind++)
        for (unsigned event_index = 0; event_index < 5; event_index++) {
            Sound sound = soundscape_get_event_sound(
                world, &(Event){kind, world->player.pose.position, 1}, event_index);
            ck_assert(sound.gain.left > 0);
            assert_sound_exists(sound.name);
        }
    for (int loop = 0; loop < LOOP_COUNT; loop++)
        assert_sound_exists(sound_loop_names[loop]);
}

/* Opens SDL's disk driver, which writes the mixed samples to a file. */
static Audio *open_disk_audio(void) {
    g_setenv("SDL_AUDIODRIVER", "disk", true);
    g_setenv("SDL_DISKAUDIOFILE", scratch_get_path("output.raw"), true);
    g_setenv("SDL_DISKAUDIODELAY", "10", true);
    return audio_open();
}

static int16_t *read_samples(size_t *sample_count) {
    size_t length = 0;
    char *bytes = files_read(scratch_get_path("output.raw"), 1024 * MEBIBYTE, &length, nullptr);
    ck_assert_ptr_nonnull(bytes);
    *sample_count = length / sizeof(int16_t);
    return (int16_t *)bytes;
}

/* The energy in each channel from the end of the last call to half a second of audio from now. */
static StereoGain measure_next_energy(void) {
    constexpr size_t WINDOW_SAMPLES = 24 * 1024;
    static size_t index;
    size_t sample_count = 0;
    g_autofree int16_t *samples = read_samples(&sample_count);
    for (const size_t end = sample_count + WINDOW_SAMPLES; sample_count < end;) {
        g_usleep(2000);
        g_free(samples);
        samples = read_samples(&sample_count);
    }
    StereoGain energy = {};
    for (; index + 1 < sample_count; index += 2) {
        energy.left += (double)samples[index] * samples[index];
        energy.right += (double)samples[index + 1] * samples[index + 1];
    }
    return energy;
}

/* Whether the output falls silent within ten seconds of audio, which is far longer than a fade. */
static bool wait_for_silence(void) {
    for (int window = 0; window < 20; window++) {
        StereoGain energy = measure_next_energy();
        if (energy.left == 0 && energy.right == 0)
            return true;
    }
    return false;
}

TEST(drone_loop_is_panned_right_until_loops_are_stopped) {
    g_autoptr(World) world = create_hall_world();
    world->drones[0].power = 1;
    Audio *audio = open_disk_audio();
    audio_update(audio, world);
    StereoGain energy = measure_next_energy();
    ck_assert(energy.left > 0 && energy.right > 2 * energy.left);
    audio_stop_loops(audio);
    ck_assert(wait_for_silence());
    audio_close(audio);
}

TEST(the_theme_and_cues_play_unless_the_volume_is_zero) {
    Audio *audio = open_disk_audio();
    audio_set_theme_playing(audio, true);
    ck_assert_double_gt(measure_next_energy().left, 0);
    audio_set_volume(audio, 0);
    ck_assert(wait_for_silence());
    audio_set_theme_playing(audio, false);
    audio_play_cue(audio, CUE_MENU_MOVE);
    ck_assert_double_eq(measure_next_energy().left, 0);
    audio_set_volume(audio, 1);
    audio_play_cue(audio, CUE_MENU_MOVE);
    ck_assert_double_gt(measure_next_energy().left, 0);
    audio_close(audio);
}

static char stderr_text[1024];

static void capture_stderr(const char *text) {
    g_strlcat(stderr_text, text, sizeof stderr_text);
}

TEST(missing_device_warns_once_and_calls_are_no_ops) {
    g_setenv("SDL_AUDIODRIVER", "no-such-driver", true);
    g_autoptr(World) world = create_hall_world();
    world->events[world->event_count++] = (Event){EVENT_FIRE, world->player.pose.position, 1};
    g_set_printerr_handler(capture_stderr);
    Audio *audio = audio_open();
    ASSERT_MATCHES(stderr_text, "nightglass: playing without sound: *no-such-driver*\n");

    stderr_text[0] = '\0';
    audio_set_volume(audio, 0.5);
    audio_set_theme_playing(audio, true);
    audio_update(audio, world);
    audio_play_cue(audio, CUE_MENU_MOVE);
    audio_stop_loops(audio);
    audio_close(audio);
    ck_assert_str_eq(stderr_text, "");
}
