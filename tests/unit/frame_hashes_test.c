/* Checks frames at sizes for which a golden PNG would be too large, against a table of hashes. */
#include <libdeflate.h>

#include "effect_stack/stack_presets.h"
#include "support/pipeline_fixture.h"
#include "support/session_fixture.h"

static const char TABLE_PATH[] = "tests/frame_hashes.txt";

/* 1080p, and odd sizes that are no multiple of any vector, tile or pyramid level. */
static const struct {
    int width, height;
} sizes[] = {{1920, 1080}, {1001, 563}, {67, 131}};

/* The rows of one group of the table, as "NAME WIDTHxHEIGHT" and a hash. */
typedef struct {
    const char *name;
    GKeyFile *table;
    bool is_updating;
    gsize frame_count;
    GString *mismatches;
} HashGroup;

static HashGroup open_group(const char *name) {
    HashGroup group = {.name = name,
                       .table = g_key_file_new(),
                       .is_updating = g_getenv("UPDATE_FRAME_HASHES") != nullptr,
                       .mismatches = g_string_new("")};
    ASSERT_OK(g_key_file_load_from_file(group.table, TABLE_PATH, G_KEY_FILE_KEEP_COMMENTS, &error));
    if (group.is_updating)
        g_key_file_remove_group(group.table, name, nullptr);
    return group;
}

static void check_frame(HashGroup *group, const char *name, const ng_image *frame) {
    uint32_t crc = 0;
    for (int y = 0; y < frame->height; y++)
        crc = libdeflate_crc32(crc, ng_image_row(frame, y), frame->width * sizeof(uint32_t));
    g_autofree char *key = g_strdup_printf("%s %dx%d", name, frame->width, frame->height);
    g_autofree char *actual = g_strdup_printf("%08x", crc);
    if (group->is_updating)
        g_key_file_set_value(group->table, group->name, key, actual);
    g_autofree char *expected = g_key_file_get_value(group->table, group->name, key, nullptr);
    if (g_strcmp0(actual, expected) != 0)
        g_string_append_printf(group->mismatches, "\n  %s: expected %s, got %s", key,
                               expected ? expected : "no frame", actual);
    group->frame_count++;
}

static void close_group(HashGroup *group) {
    g_autoptr(GKeyFile) table = group->table;
    g_autofree char *mismatches = g_string_free(group->mismatches, false);
    if (group->is_updating)
        ASSERT_OK(g_key_file_save_to_file(table, TABLE_PATH, &error));
    gsize row_count = 0;
    g_strfreev(g_key_file_get_keys(table, group->name, &row_count, nullptr));
    ck_assert_msg(!*mismatches && row_count == group->frame_count && row_count > 0,
                  "%s has %zu rows for %zu frames of %s; to accept the changes, run "
                  "`make frame-hashes`%.1500s",
                  TABLE_PATH, row_count, group->frame_count, group->name, mismatches);
}

/* Gradients, checkered edges, noise, and highlights on the border and inside it. The arithmetic is
 * all integer, because libm's results differ between systems. */
static ng_frame create_input(int width, int height) {
    const ng_frame frame = {test_image_create_solid(width, height, 0),
                            test_image_create_solid(width, height, 0)};
    for (int y = 0; y < height; y++) {
        const uint32_t v = 256 * y / height;
        for (int x = 0; x < width; x++) {
            const uint32_t u = 256 * x / width;
            const bool is_highlight = u % 84 < 4 && v % 83 < 7;
            const bool is_near = (u + v / 4) / 32 % 2 == v / 64 % 2;
            const uint32_t gradient = u * 7 / 8 << 16 | (255 - v) * 7 / 8 << 8 | (u + v) / 4;
            const uint32_t color = (is_near ? gradient : gradient >> 2 & 0x3F3F3F) +
                                   ((uint32_t)ng_random(y, x) & 0x0F0F0F);
            const uint32_t depth = (is_near ? 3 : 4 + v / 8) * NG_DEPTH_PER_METRE;
            frame.color.pixels[y * width + x] = is_highlight ? ~0U : 0xFF000000 | color;
            frame.planes.pixels[y * width + x] = depth << 16 | u << 8 | (is_highlight ? 255 : v);
        }
    }
    return frame;
}

/* A session with no script, whose frames come from session_set_stream_frame. */
static Session *open_stream(int width, int height, const char *preset) {
    const ScriptSource empty_script = {"", true};
    const SessionOptions options = {.mode = SESSION_TEST,
                                    .scripts = &empty_script,
                                    .script_count = 1,
                                    .preset = preset,
                                    .input = "-",
                                    .width = width,
                                    .height = height,
                                    .time = 1.25,
                                    .seed = SESSION_DEFAULT_SEED,
                                    .thread_count = 2};
    Session *session = nullptr;
    ASSERT_OK(session = session_open(&options, &error));
    return session;
}

static void add_visible_pass(PipelineFixture *rig, const char *effect_name) {
    pipeline_fixture_apply(rig, effect_name);
    /* These two are neutral at their defaults. */
    if (g_str_equal(effect_name, "color_grade"))
        pipeline_fixture_apply(rig,
                               "exposure=0.3 contrast=1.2 saturation=1.3 hue=20 temperature=0.3");
    if (g_str_equal(effect_name, "lut"))
        pipeline_fixture_set_cube(rig, "LUT_3D_SIZE 2\n0 0 0.1\n1 0.2 0\n0 0.9 0\n1 1 0\n"
                                       "0.1 0 1\n0.8 0 1\n0 1 0.7\n1 0.9 0.8\n");
}

TEST(every_effect_matches_its_hashes) {
    HashGroup group = open_group("effects");
    g_autoptr(Session) session = open_stream(16, 16, nullptr);
    PipelineFixture *rig = pipeline_fixture_wrap(stack_get_pipeline(session_get_stack(session)));
    for (size_t size = 0; size < G_N_ELEMENTS(sizes); size++) {
        const ng_frame input = create_input(sizes[size].width, sizes[size].height);
        const ng_image output = test_image_copy(&input.color);
        rig->planes = input.planes;
        for (int i = 0; i < ng_pipeline_effect_count(rig->pipeline); i++) {
            const char *name = ng_pipeline_effect(rig->pipeline, i)->name;
            add_visible_pass(rig, name);
            /* Any different image gives the history something to show. */
            if (ng_pipeline_has_history(rig->pipeline))
                pipeline_fixture_render_into(rig, &input.planes, &output, 1.2);
            pipeline_fixture_render_into(rig, &input.color, &output, 1.25);
            check_frame(&group, name, &output);
            ng_pipeline_remove(rig->pipeline, rig->pass);
        }
    }
    close_group(&group);
}

TEST(every_preset_matches_its_hashes) {
    HashGroup group = open_group("presets");
    g_autoptr(Session) listing = open_stream(16, 16, nullptr);
    const Stack *stack = session_get_stack(listing);
    for (size_t size = 0; size < G_N_ELEMENTS(sizes); size++) {
        const ng_image input = create_input(sizes[size].width, sizes[size].height).color;
        const ng_image output = test_image_copy(&input);
        for (int i = 0; i < stack_count_presets(stack); i++) {
            const char *name = stack_get_preset_name(stack, i);
            g_autoptr(Session) session = open_stream(input.width, input.height, name);
            session->renderer.stream_frame = input;
            ASSERT_OK(session_draw(session, &output, &error));
            check_frame(&group, name, &output);
        }
    }
    close_group(&group);
}

TEST(game_frames_with_the_hud_match_their_hashes) {
    static const struct {
        const char *name, *level, *key;
    } views[] = {{"dock torch", "dock", "F"},
                 {"labs goggles", "labs", "N"},
                 {"reactor thermal", "reactor", "T"}};
    HashGroup group = open_group("game");
    for (size_t i = 0; i < G_N_ELEMENTS(views); i++) {
        const SessionOptions options = {.mode = SESSION_TEST,
                                        .level = views[i].level,
                                        .seed = SESSION_DEFAULT_SEED,
                                        .thread_count = 2};
        g_autoptr(Session) session = nullptr;
        ASSERT_OK(session = session_open(&options, &error));
        fixture_press_key(session, views[i].key);
        session->input.stick_forward = 1;
        fixture_run_ticks(session, 90);
        for (size_t size = 0; size < G_N_ELEMENTS(sizes); size++) {
            ASSERT_OK(session_resize(session, sizes[size].width, sizes[size].height, &error));
            ng_image frame = fixture_draw_frame(session);
            check_frame(&group, views[i].name, &frame);
        }
    }
    close_group(&group);
}
