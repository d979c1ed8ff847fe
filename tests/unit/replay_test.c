/* Tests of replay serialization and checksum verification. */
#include "world/replay.h"

#include "nightglass.h"
#include "support/shell.h"
#include "support/suite.h"

static Actions get_random_actions(uint64_t seed, int tick) {
    uint64_t a = ng_random(seed, tick / 3), b = ng_random(seed + 1, tick);
    return (Actions){a, b % 5 ? 0 : a >> 32, b >> 8, b >> 24, a >> 40, a >> 48};
}

static Replay *create_random_replay(uint64_t seed, int tick_count) {
    Replay *replay = replay_create("d\u00F6ck", ng_random(seed, 0));
    for (int i = 0; i < tick_count; i++) {
        for (int k = 0; k < i % 7 - 4; k++)
            replay_add_key(replay, k ? "Ctrl+N" : "G", i % 2);
        Actions actions = get_random_actions(seed, i);
        replay_add_tick(replay, &actions, ng_random(seed + 2, i));
    }
    return replay;
}

static bool are_ticks_equal(ReplayTick a, ReplayTick b) {
    bool is_equal = a.actions.held == b.actions.held && a.actions.pressed == b.actions.pressed &&
                    a.actions.turn == b.actions.turn && a.actions.pitch == b.actions.pitch &&
                    a.actions.forward == b.actions.forward &&
                    a.actions.strafe == b.actions.strafe && a.key_count == b.key_count;
    for (int i = 0; is_equal && i < a.key_count; i++)
        is_equal = a.keys[i].kind == b.keys[i].kind && g_str_equal(a.keys[i].name, b.keys[i].name);
    return is_equal;
}

TEST_EACH(replay_round_trips_through_a_file, 4) {
    int tick_count = _i * 700;
    g_autoptr(Replay) saved = create_random_replay(_i, tick_count);
    ck_assert(replay_save(saved, scratch_get_path("run"), nullptr));
    g_autoptr(Replay) loaded = replay_load(scratch_get_path("run"), nullptr);
    ck_assert_str_eq(replay_get_level(loaded), replay_get_level(saved));
    ck_assert_uint_eq(replay_get_seed(loaded), replay_get_seed(saved));
    ck_assert_int_eq(replay_get_tick_count(loaded), tick_count);
    int mismatch_count = 0;
    for (int i = 0; i <= tick_count; i++)
        mismatch_count += !are_ticks_equal(replay_get_tick(saved, i), replay_get_tick(loaded, i)) ||
                          !replay_verify_checksum(loaded, i, ng_random(_i + 2, i), nullptr);
    ck_assert_int_eq(mismatch_count, 0);
}

/* Every later release must load these bytes. */
TEST(version_1_stays_readable) {
    static const char file[] = "nightglass replay 1\ndock\0\x07\x02"
                               "\x45\x01\xAB\x02\x01\x01G\0\x34\x12"
                               "\x04\x00\x78\x56"
                               "\xB7\xB9\xD1\x33";
    g_autoptr(Replay) replay = replay_parse("old", file, sizeof file - 1, nullptr);
    ck_assert_ptr_nonnull(replay);
    ck_assert_str_eq(replay_get_level(replay), "dock");
    ck_assert_uint_eq(replay_get_seed(replay), 7);
    Actions walking = {.held = ACTION_BIT(ACTION_FORWARD)}, turning = walking;
    turning.turn = -150;
    ck_assert(are_ticks_equal(replay_get_tick(replay, 0),
                              (ReplayTick){turning, &(ReplayKey){"G", true}, 1}));
    ck_assert(are_ticks_equal(replay_get_tick(replay, 1), (ReplayTick){.actions = walking}));
    ck_assert(replay_verify_checksum(replay, 1, 0x5678, nullptr));
}

TEST(every_truncation_and_bit_flip_is_detected) {
    g_autoptr(Replay) replay = create_random_replay(1, 8);
    size_t length = 0;
    g_autofree uint8_t *file = g_bytes_unref_to_data(replay_encode(replay), &length);
    int undetected_count = 0;
    for (size_t i = 0; i < length; i++) {
        g_autoptr(GError) error = nullptr;
        undetected_count +=
            replay_parse("run", file, i, &error) || !strstr(error->message, "truncated");
        for (int bit = 0; bit < 8; bit++) {
            file[i] ^= 1 << bit;
            undetected_count += replay_parse("run", file, length, nullptr) != nullptr;
            file[i] ^= 1 << bit;
        }
    }
    ck_assert_int_eq(undetected_count, 0);
}

TEST(wrong_format_and_newer_version_have_specific_errors) {
    g_autoptr(GError) format_error = nullptr, version_error = nullptr;
    ck_assert(!replay_load(scratch_write_file("a", "fx.add('invert')"), &format_error));
    ck_assert(strstr(format_error->message, "a: not a replay file"));
    ck_assert(!replay_load(scratch_write_file("b", "nightglass replay 12\n"), &version_error));
    ck_assert(strstr(version_error->message, "format version 12"));
}

TEST(desynchronization_reports_the_tick_and_checksums) {
    g_autoptr(Replay) replay = create_random_replay(1, 100);
    g_autoptr(GError) error = nullptr;
    uint32_t recorded = ng_random(3, 89);
    uint16_t folded = recorded ^ recorded >> 16;
    ck_assert(!replay_verify_checksum(replay, 89, 0xBEEF, &error));
    g_autofree char *expected = g_strdup_printf(
        "replay desynchronized at tick 90: expected checksum %04x, got beef (1.50 s)", folded);
    ck_assert(strstr(error->message, expected));
}

TEST_EACH(level_path_is_resolved_relative_to_the_replay, 2) {
    g_autoptr(Replay) saved = replay_create("elsewhere/cellar.lua", 1);
    const char *level = scratch_write_file(_i ? "elsewhere/cellar.lua" : "cellar.lua", "");
    ck_assert(replay_save(saved, scratch_get_path("run"), nullptr));
    g_autoptr(Replay) loaded = replay_load(scratch_get_path("run"), nullptr);
    ck_assert_str_eq(replay_get_level(loaded), level);
}
