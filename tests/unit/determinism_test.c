/* A seeded sample of the frames that `make check-determinism` compares. It also compares the depth,
 * heat and glow planes, which a capture does not contain. */
#include "simd/scalar_math.h"
#include "support/images.h"
#include "support/render_fixture.h"
#include "support/suite.h"
#include "support/world_fixture.h"
#include "world/replay.h"

constexpr int SAMPLE_COUNT = 16;
constexpr int MAX_THREAD_COUNT = 3;

typedef struct {
    int tick, width, height;
    double exposure;
    ng_frame expected; /* from the first configuration */
} Sample;

static Replay *load_replay(const char *path) {
    g_autoptr(GError) error = nullptr;
    Replay *replay = replay_load(path, &error);
    ck_assert_msg(replay, "%s", error ? error->message : path);
    return replay;
}

static void check_configuration(const Replay *replay, const Level *level, ng_simd simd,
                                int thread_count, Sample *samples, int sample_count) {
    g_auto(RenderFixture) fixture =
        render_fixture_create(world_create(level, replay_get_seed(replay)), simd, thread_count);
    for (Sample *sample = samples; sample < samples + sample_count; sample++) {
        while (fixture.world->tick < sample->tick) {
            Actions actions = replay_get_tick(replay, (int)fixture.world->tick).actions;
            world_tick(fixture.world, &actions);
        }
        ng_frame frame =
            render_fixture_draw(&fixture, sample->width, sample->height, sample->exposure);
        if (!sample->expected.color.pixels) {
            sample->expected = frame;
            continue;
        }
        ck_assert_msg(test_image_is_equal(&frame.color, &sample->expected.color) &&
                          test_image_is_equal(&frame.planes, &sample->expected.planes),
                      "tick %d differs at %dx%d with %s and %d threads", sample->tick,
                      sample->width, sample->height, ng_simd_name(simd), thread_count);
    }
}

/* `samples` are in tick order. */
static void check_samples(const Replay *replay, Sample *samples, int sample_count) {
    g_autoptr(Level) level = world_fixture_load_level(replay_get_level(replay));
    int thread_count = 0;
    for (ng_simd simd = NG_SIMD_BASELINE; simd < NG_SIMD_COUNT; simd++)
        if (ng_simd_supported(simd))
            check_configuration(replay, level, simd, ++thread_count, samples, sample_count);
    while (thread_count < MAX_THREAD_COUNT)
        check_configuration(replay, level, NG_SIMD_BEST, ++thread_count, samples, sample_count);
}

TEST_EACH(replay_frames_depend_on_no_instruction_set_or_thread_count, 4) {
    static const char *const paths[] = {"assets/replays/title.ngr", "tests/samples/v1/dock-win.ngr",
                                        "tests/samples/v1/labs-win.ngr",
                                        "tests/samples/v1/reactor-win.ngr"};
    g_autoptr(Replay) replay = load_replay(paths[_i]);
    int interval = replay_get_tick_count(replay) / SAMPLE_COUNT;
    Sample samples[SAMPLE_COUNT];
    for (int i = 0; i < SAMPLE_COUNT; i++)
        samples[i] = (Sample){.tick = i * interval + (int)(ng_random(_i, i) % interval),
                              .width = i % 2 ? 131 : 128,
                              .height = i % 2 ? 67 : 72,
                              .exposure = i % 3 ? 1 : 12};
    check_samples(replay, samples, SAMPLE_COUNT);
}

/* In these frames a fragment covers a row outside its quad's bounds, and a vector holds 1, 2 or 4
 * rows. Tick 28 separates 4 lanes from 8, and tick 323 separates 8 from 16. */
TEST(coverage_outside_the_bounding_box_is_textured_at_every_lane_count) {
    g_autoptr(Replay) replay = load_replay("assets/replays/title.ngr");
    Sample samples[] = {{.tick = 28, .width = 128, .height = 72, .exposure = 4},
                        {.tick = 323, .width = 320, .height = 180, .exposure = 4}};
    check_samples(replay, samples, NG_COUNT(samples));
}
