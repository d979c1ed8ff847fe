/* The table of command-line options, and a parser for each value type. */
#include "commands/option_table.h"

#include <math.h>

constexpr double MAX_SECONDS = 1e10;
constexpr double MIN_RATE = 0.001;
constexpr double MAX_RATE = 1e6;
#define FIELD(type) G_STRUCT_MEMBER(type, options, spec->field_offset)

static bool parse_flag(const OptionSpec *spec, const char *text, Options *options, GError **error) {
    FIELD(bool) = g_str_equal(text, "true");
    return FIELD(bool) || g_str_equal(text, "false") || error_set(error, "expected true or false");
}

static bool parse_string(const OptionSpec *spec, const char *text, Options *options,
                         GError **error) {
    FIELD(const char *) = text;
    return *text || error_set(error, "expected %s, got an empty string", spec->value_name);
}

static bool parse_integer(const OptionSpec *spec, const char *text, Options *options,
                          GError **error) {
    gint64 number = 0;
    if (!g_ascii_string_to_signed(text, 10, spec->min, spec->max, &number, nullptr))
        return error_set(error, "expected an integer from %d to %d", spec->min, spec->max);
    FIELD(int) = (int)number;
    return true;
}

static bool parse_seed(const OptionSpec *spec, const char *text, Options *options, GError **error) {
    return g_ascii_string_to_unsigned(text, 10, 0, UINT64_MAX, &FIELD(guint64), nullptr) ||
           error_set(error, "expected an integer from 0 to %" G_GUINT64_FORMAT, UINT64_MAX);
}

static bool parse_seconds(const OptionSpec *spec, const char *text, Options *options,
                          GError **error) {
    char *end = nullptr;
    FIELD(double) = g_ascii_strtod(text, &end);
    return (end != text && !*end && fabs(FIELD(double)) <= MAX_SECONDS) ||
           error_set(error, "expected seconds, such as 1.5, up to %.0f", MAX_SECONDS);
}

static bool parse_rate(const OptionSpec *spec, const char *text, Options *options, GError **error) {
    char *end = nullptr;
    FrameRate rate = {g_ascii_strtod(text, &end), 1};
    if (*end == '/')
        rate.seconds = g_ascii_strtod(end + 1, &end);
    FIELD(FrameRate) = rate;
    bool is_well_formed = !*end && rate.seconds > 0 && rate.seconds <= MAX_SECONDS;
    double value = is_well_formed ? rate.frames / rate.seconds : 0;
    return (value >= MIN_RATE && value <= MAX_RATE) ||
           error_set(error, "expected a rate such as 60, 29.97 or 30000/1001, from %g to %.0f",
                     MIN_RATE, MAX_RATE);
}

static bool parse_size(const OptionSpec *, const char *text, Options *options, GError **error) {
    char *end = nullptr;
    int64_t width = g_ascii_strtoll(text, &end, 10), height = 0;
    if (g_ascii_tolower(*end) == 'x')
        height = g_ascii_strtoll(end + 1, &end, 10);
    if (*end || width < 1 || height < 1)
        return error_set(error, "expected a size such as 1280x720");
    ng_error cause;
    if (!ng_size_check(width, height, &cause))
        return error_set(error, "%s", cause.message);
    options->session.width = (int)width;
    options->session.height = (int)height;
    return true;
}

static bool parse_simd(const OptionSpec *spec, const char *text, Options *options, GError **error) {
    for (ng_simd simd = 0; simd < NG_SIMD_COUNT; simd++) {
        if (g_ascii_strcasecmp(text, ng_simd_name(simd)) == 0) {
            FIELD(ng_simd) = simd;
            return ng_simd_supported(simd) || error_set(error, "this CPU does not support it");
        }
    }
    return error_set(error, "expected baseline, avx2, avx512 or neon");
}

static bool parse_script(const OptionSpec *spec, const char *text, Options *options,
                         GError **error) {
    ScriptSource source = {.text = text, .is_code = spec->short_name == 'e'};
    g_array_append_val(options->scripts, source);
    options->session.scripts = &g_array_index(options->scripts, ScriptSource, 0);
    options->session.script_count = (int)options->scripts->len;
    return *text || source.is_code || error_set(error, "expected FILE, got an empty string");
}

static bool parse_allowed_directory(const OptionSpec *, const char *text, Options *options,
                                    GError **error) {
    g_ptr_array_add(options->allowed_directories, (void *)text);
    options->session.allowed_directories = (const char *const *)options->allowed_directories->pdata;
    return g_file_test(text, G_FILE_TEST_IS_DIR) || error_set(error, "no such directory");
}

constexpr int FOR_RENDERERS = FOR_PLAY | FOR_CAPTURE | FOR_BENCH;
constexpr int FOR_SESSIONS = FOR_RENDERERS | FOR_SCENARIO;
constexpr int FOR_COMMANDS = FOR_RENDERERS | FOR_COMPARE | FOR_TEST | FOR_LIST;

#define OFFSET(member) .field_offset = offsetof(Options, member)

/* clang-format off */
const OptionSpec option_table[] = {
    {"out", "PATH", FOR_CAPTURE, 'o', "shot.png, a pattern like out/%04d.png, or - for raw BGRA",
     parse_string, OFFSET(output_path)},
    {"record", "FILE", FOR_PLAY, 0, "Save the input as a replay",
     parse_string, OFFSET(session.record)},
    {"fullscreen", nullptr, FOR_PLAY, 0, "Start in full screen", parse_flag, OFFSET(fullscreen)},
    {"timings", nullptr, FOR_PLAY, 0, "On quitting, print the frame rate and frame times",
     parse_flag, OFFSET(timings)},
    {"tolerance", "LEVELS", FOR_COMPARE, 0, "Ignore errors up to this size in each channel (0)",
     parse_integer, OFFSET(tolerance), .max = UINT8_MAX},
    {"max-pixels", "N", FOR_COMPARE, 0, "Allow this many pixels beyond the tolerance (0)",
     parse_integer, OFFSET(max_pixels), .max = INT_MAX},
    {"diff", "FILE", FOR_COMPARE, 0, "Write a PNG that marks the differences",
     parse_string, OFFSET(diff_path)},
    {"update", nullptr, FOR_TEST, 0, "Write the golden frames that are missing or differ",
     parse_flag, OFFSET(update)},
    {"report", "DIR", FOR_TEST, 0, "Write index.html and junit.xml to DIR",
     parse_string, OFFSET(report_directory)},
    {"json", nullptr, FOR_LIST | FOR_BENCH, 0, "Print JSON", parse_flag, OFFSET(json)},
    {"presets", nullptr, FOR_LIST, 0, "List the presets' names instead",
     parse_flag, OFFSET(presets)},
    {"script", "FILE", FOR_SESSIONS | FOR_LIST, 0, "Run FILE instead of init.lua; repeatable",
     .parse = parse_script, .is_repeatable = true},
    {"eval", "CODE", FOR_SESSIONS | FOR_LIST, 'e', "Like --script, for inline Lua code",
     .parse = parse_script, .is_repeatable = true},
    {"allow-read", "DIRECTORY", FOR_RENDERERS | FOR_TEST | FOR_LIST, 0,
     "Let scripts also read files in DIRECTORY; repeatable", .parse = parse_allowed_directory,
     .is_repeatable = true},
    {"preset", "NAME|FILE", FOR_SESSIONS | FOR_LIST, 0, "Start with this preset",
     parse_string, OFFSET(session.preset)},
    {"input", "FILE", FOR_SESSIONS, 'i', "An image instead of the game, or - for raw BGRA frames",
     parse_string, OFFSET(session.input)},
    {"level", "NAME|FILE", FOR_SESSIONS, 0, "dock, labs, reactor, gallery or a level file",
     parse_string, OFFSET(session.level)},
    {"replay", "FILE", FOR_SESSIONS, 0, "Play recorded input",
     parse_string, OFFSET(session.replay)},
    {"no-hud", nullptr, FOR_SESSIONS, 0, "Omit the HUD", parse_flag, OFFSET(session.no_hud)},
    {"size", "WxH", FOR_SESSIONS, 0, "Frame size (1280x720)", .parse = parse_size},
    {"time", "SECONDS", FOR_SESSIONS, 0, "Initial time of the effect clock (0)",
     parse_seconds, OFFSET(session.time)},
    {"fps", "RATE", FOR_SESSIONS, 0, "Frames per second, such as 29.97 or 30000/1001 (60)",
     parse_rate, OFFSET(frame_rate)},
    {"frames", "N", FOR_RENDERERS, 0, "Stop after this many frames",
     parse_integer, OFFSET(frame_count), .min = 1, .max = INT_MAX},
    {"skip", "N", FOR_SESSIONS, 0, "Run this many frames first",
     parse_integer, OFFSET(skip_count), .max = INT_MAX},
    {"seed", "N", FOR_SESSIONS, 0, "Random seed (1)", parse_seed, OFFSET(session.seed)},
    {"threads", "N", FOR_SESSIONS | FOR_TEST, 0, "Threads (one for each core)",
     parse_integer, OFFSET(session.thread_count), .min = 1, .max = NG_MAX_THREADS},
    {"simd", "SET", FOR_SESSIONS | FOR_TEST, 0, "baseline, avx2, avx512 or neon (the CPU's best)",
     parse_simd, OFFSET(session.simd)},
    {"help", nullptr, FOR_COMMANDS, 'h', "Show this help", parse_flag, OFFSET(help)},
    {"version", nullptr, FOR_COMMANDS, 0, "Show the version", parse_flag, OFFSET(version)},
    {},
};
/* clang-format on */
