/* Replay serialization, in the file format of docs/replays.md. */
#include <libdeflate.h>

#include "base/files.h"
#include "world/replay_internal.h"

#include <stdio.h>
#include <string.h>

#define MAGIC "nightglass replay "
constexpr size_t MAX_FILE_BYTES = 64 * MEBIBYTE + REPLAY_MAX_BUNDLE_BYTES;

/* A tick's first byte is a bit mask of the fields that follow. */
enum { HELD, PRESSED, TURN, PITCH, FORWARD, STRAFE, FIELD_COUNT, HAS_KEYS = 1 << FIELD_COUNT };
constexpr int VARINT_CONTINUATION = 0x80;
constexpr int VARINT_BITS = 7;
constexpr int CHECKSUM_BYTES = 2;
constexpr int CRC_BYTES = 4;

/* ZigZag encoding: values of small magnitude become short varints. */
static uint64_t zigzag_encode(int number) {
    return number < 0 ? -2 * number - 1 : 2 * number;
}

static int zigzag_decode(uint64_t number) {
    int half = (uint16_t)number / 2;
    return number & 1 ? -half - 1 : half;
}

static void encode_actions(const Actions *actions, uint64_t fields[FIELD_COUNT]) {
    fields[HELD] = actions->held;
    fields[PRESSED] = actions->pressed;
    fields[TURN] = zigzag_encode(actions->turn);
    fields[PITCH] = zigzag_encode(actions->pitch);
    fields[FORWARD] = zigzag_encode(actions->forward);
    fields[STRAFE] = zigzag_encode(actions->strafe);
}

static Actions decode_actions(const uint64_t fields[FIELD_COUNT]) {
    return (Actions){.held = fields[HELD],
                     .pressed = fields[PRESSED],
                     .turn = zigzag_decode(fields[TURN]),
                     .pitch = zigzag_decode(fields[PITCH]),
                     .forward = zigzag_decode(fields[FORWARD]),
                     .strafe = zigzag_decode(fields[STRAFE])};
}

static void write_fixed(GString *out, uint32_t number, int byte_count) {
    for (int i = 0; i < byte_count; i++)
        g_string_append_c(out, number >> 8 * i);
}

static void write_varint(GString *out, uint64_t number) {
    for (; number >= VARINT_CONTINUATION; number >>= VARINT_BITS)
        write_fixed(out, number | VARINT_CONTINUATION, 1);
    write_fixed(out, number, 1);
}

static void write_string(GString *out, const char *text) {
    g_string_append_len(out, text, strlen(text) + 1);
}

static void write_tick(GString *out, const ReplayTick *tick, uint64_t previous[FIELD_COUNT]) {
    uint64_t fields[FIELD_COUNT];
    encode_actions(&tick->actions, fields);
    unsigned field_mask = tick->key_count ? HAS_KEYS : 0;
    for (int i = 0; i < FIELD_COUNT; i++)
        field_mask |= (fields[i] != previous[i]) << i;
    write_fixed(out, field_mask, 1);
    for (int i = 0; i < FIELD_COUNT; i++)
        if (field_mask & 1 << i)
            write_varint(out, fields[i]);
    memcpy(previous, fields, sizeof fields);
    if (field_mask & HAS_KEYS)
        write_varint(out, tick->key_count);
    for (int i = 0; i < tick->key_count; i++) {
        write_fixed(out, tick->keys[i].kind, 1);
        write_string(out, tick->keys[i].name);
    }
}

GBytes *replay_encode(const Replay *replay) {
    GString *out = g_string_new(nullptr);
    g_string_printf(out, MAGIC "%d\n", REPLAY_VERSION);
    write_string(out, replay->level);
    write_varint(out, replay->seed);
    size_t bundle_length = 0;
    const char *bundle =
        replay->script_bundle ? g_bytes_get_data(replay->script_bundle, &bundle_length) : "";
    write_varint(out, bundle_length);
    g_string_append_len(out, bundle, (gssize)bundle_length);
    write_varint(out, replay_get_tick_count(replay));
    uint64_t fields[FIELD_COUNT] = {};
    for (int i = 0; i < replay_get_tick_count(replay); i++) {
        ReplayTick tick = replay_get_tick(replay, i);
        write_tick(out, &tick, fields);
        write_fixed(out, g_array_index(replay->ticks, StoredTick, i).checksum, CHECKSUM_BYTES);
    }
    write_fixed(out, libdeflate_crc32(0, out->str, out->len), CRC_BYTES);
    return g_string_free_to_bytes(out);
}

bool replay_save(const Replay *replay, const char *path, GError **error) {
    g_autoptr(GBytes) file = replay_encode(replay);
    return files_write(path, g_bytes_get_data(file, nullptr), g_bytes_get_size(file), error);
}

/* A read past `end` returns 0 and sets is_truncated. */
typedef struct {
    const uint8_t *next, *end;
    bool is_truncated;
    unsigned version;
} ReplayReader;

static uint32_t read_fixed(ReplayReader *in, int byte_count) {
    uint32_t number = 0;
    in->is_truncated |= in->end - in->next < byte_count;
    for (int i = 0; i < byte_count && !in->is_truncated; i++)
        number |= (uint32_t)*in->next++ << 8 * i;
    return number;
}

static uint64_t read_varint(ReplayReader *in) {
    uint64_t number = 0, digit = VARINT_CONTINUATION;
    for (int shift = 0; shift < 64 && digit >= VARINT_CONTINUATION; shift += VARINT_BITS) {
        digit = read_fixed(in, 1);
        number |= digit % VARINT_CONTINUATION << shift;
    }
    return number;
}

static const char *read_string(ReplayReader *in) {
    const uint8_t *text = in->next, *end = memchr(text, '\0', in->end - text);
    in->is_truncated |= !end;
    in->next = end ? end + 1 : in->end;
    return end ? (const char *)text : "";
}

static void read_tick(ReplayReader *in, Replay *replay, uint64_t fields[FIELD_COUNT]) {
    unsigned field_mask = read_fixed(in, 1);
    for (int i = 0; i < FIELD_COUNT; i++)
        if (field_mask & 1 << i)
            fields[i] = read_varint(in);
    for (uint64_t keys = field_mask & HAS_KEYS ? read_varint(in) : 0; keys && !in->is_truncated;
         keys--) {
        uint32_t kind = read_fixed(in, 1);
        if (kind == REPLAY_PRESET_CHOSEN)
            replay_add_preset_choice(replay, read_string(in));
        else
            replay_add_key(replay, read_string(in), kind != REPLAY_KEY_UP);
    }
    Actions actions = decode_actions(fields);
    uint32_t checksum = read_fixed(in, CHECKSUM_BYTES);
    if (!in->is_truncated)
        replay_add_tick(replay, &actions, checksum);
}

bool replay_can_overwrite(const char *path) {
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rb") : nullptr;
    if (!file)
        return true;
    char start[sizeof MAGIC - 1];
    size_t length = fread(start, 1, sizeof start, file);
    fclose(file);
    return memcmp(start, MAGIC, length) == 0;
}

static void read_script_bundle(ReplayReader *in, Replay *replay) {
    uint64_t length = read_varint(in);
    in->is_truncated |= length > (uint64_t)(in->end - in->next);
    if (in->is_truncated || length == 0)
        return;
    replay->script_bundle = g_bytes_new(in->next, length);
    in->next += length;
}

static bool read_version(ReplayReader *in, GError **error) {
    for (const char *expected = MAGIC; *expected; expected++)
        if (read_fixed(in, 1) != (uint8_t)*expected && !in->is_truncated)
            return error_set(error, "not a replay file");
    unsigned version = 0, digit = read_fixed(in, 1);
    for (; g_ascii_isdigit(digit); digit = read_fixed(in, 1))
        version = version * 10 + (digit - '0');
    in->version = version;
    if (in->is_truncated || (version >= 1 && version <= REPLAY_VERSION && digit == '\n'))
        return true;
    if (version > REPLAY_VERSION)
        return error_set(error, "the replay has format version %u, and this release reads up to %d",
                         version, REPLAY_VERSION);
    return error_set(error, "the replay is corrupt: invalid version line");
}

static bool read_ticks(ReplayReader *in, const uint8_t *start, Replay *replay, GError **error) {
    uint64_t count = read_varint(in), fields[FIELD_COUNT] = {};
    if (count > REPLAY_MAX_TICKS)
        return error_set(error, "the replay is longer than the limit of %d ticks",
                         REPLAY_MAX_TICKS);
    for (uint64_t i = 0; i < count && !in->is_truncated; i++)
        read_tick(in, replay, fields);
    uint32_t expected = libdeflate_crc32(0, start, in->next - start);
    bool is_intact = read_fixed(in, CRC_BYTES) == expected && in->next == in->end;
    if (in->is_truncated)
        return error_set(error, "the replay is truncated after tick %d",
                         replay_get_tick_count(replay));
    return is_intact ||
           error_set(error, "the replay is corrupt: CRC-32 mismatch or trailing bytes");
}

Replay *replay_parse(const char *path, const void *data, size_t length, GError **error) {
    ReplayReader in = {.next = data, .end = (const uint8_t *)data + length};
    if (read_version(&in, error)) {
        const char *level = read_string(&in);
        g_autoptr(Replay) replay = replay_create(level, read_varint(&in));
        replay->path = g_strdup(path);
        if (in.version >= 2)
            read_script_bundle(&in, replay);
        if (read_ticks(&in, data, replay, error))
            return g_steal_pointer(&replay);
    }
    g_prefix_error(error, "%s: ", path);
    return nullptr;
}

/* If the recorded level path does not exist, tries it relative to the replay's directory. */
static void resolve_level_path(Replay *replay) {
    if (!g_str_has_suffix(replay->level, ".lua") || g_file_test(replay->level, G_FILE_TEST_EXISTS))
        return;
    g_autofree char *directory = g_path_get_dirname(replay->path);
    g_autofree char *name = g_path_get_basename(replay->level);
    const char *const paths[] = {replay->level, name};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autofree char *candidate = g_build_filename(directory, paths[i], nullptr);
        if (g_file_test(candidate, G_FILE_TEST_EXISTS)) {
            g_free(replay->level);
            replay->level = g_steal_pointer(&candidate);
            return;
        }
    }
}

Replay *replay_load(const char *path, GError **error) {
    size_t length = 0;
    g_autofree char *data = files_read(path, MAX_FILE_BYTES, &length, error);
    Replay *replay = data ? replay_parse(path, data, length, error) : nullptr;
    if (replay)
        resolve_level_path(replay);
    return replay;
}
