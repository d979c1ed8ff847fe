/* run-bench FILTER PROGRAM [BASE]: benchmarks the rows in rows.c, and every effect and preset. The
 * variants are interleaved and medians are reported; only ratios within one run are reliable. */
#include <math.h>
#include <png.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/error.h"
#include "rows.h"

constexpr int ROUND_COUNT = 3;
constexpr int BENCH_FRAMES = 60;
enum { CURRENT, BASE, PEER, VARIANT_COUNT };

typedef double TimingFunction(const char *program, const char *command);

static const char *filter, *programs[VARIANT_COUNT];
static bool any_failed;

/* Returns the command's standard output, or nullptr if it fails. */
static char *run_shell(const char *program, const char *command) {
    const char *arguments[] = {"bash", "-o", "pipefail", "-c", command, nullptr};
    char *output = nullptr;
    int status = 0;
    g_setenv("NG", program, TRUE);
    if (g_spawn_sync(nullptr, (char **)arguments, nullptr, G_SPAWN_SEARCH_PATH, nullptr, nullptr,
                     &output, nullptr, &status, nullptr) &&
        status == 0)
        return output;
    any_failed = true;
    g_free(output);
    return nullptr;
}

static double time_command(const char *program, const char *command) {
    g_autofree char *silent = g_strdup_printf("{ %s; } > /dev/null", command);
    int64_t start_us = g_get_monotonic_time();
    g_autofree char *output = run_shell(program, silent);
    return output ? (g_get_monotonic_time() - start_us) / 1e3 : NAN;
}

static double time_frame(const char *program, const char *options) {
    static const char label[] = "\"frame\": {\"median_ms\": ";
    g_autofree char *command =
        g_strdup_printf("$NG bench --json --frames %d %s", BENCH_FRAMES, options);
    g_autofree char *json = run_shell(program, command);
    const char *found = json ? strstr(json, label) : nullptr;
    return found ? g_ascii_strtod(found + strlen(label), nullptr) : NAN;
}

static double read_printed_time(const char *program, const char *command) {
    g_autofree char *output = run_shell(program, command);
    return output && *output ? g_ascii_strtod(output, nullptr) : NAN;
}

static double get_median(const double ms[ROUND_COUNT]) {
    return fmax(fmin(ms[0], ms[1]), fmin(fmax(ms[0], ms[1]), ms[2]));
}

static void run_row(const BenchmarkRow *row, TimingFunction *timer) {
    if (!strstr(row->name, filter))
        return;
    if (row->setup_command)
        time_command(programs[CURRENT], row->setup_command);
    double ms[VARIANT_COUNT][ROUND_COUNT] = {{}};
    for (int round = 0; round < ROUND_COUNT; round++) {
        if (row->peer)
            ms[PEER][round] = timer(programs[CURRENT], row->peer_command);
        if (programs[BASE])
            ms[BASE][round] = timer(programs[BASE], row->command);
        ms[CURRENT][round] = timer(programs[CURRENT], row->command);
    }
    double current_ms = get_median(ms[CURRENT]);
    printf("%-34s %9.2f", row->name, current_ms);
    const char *names[VARIANT_COUNT] = {[BASE] = programs[BASE] ? "base" : nullptr,
                                        [PEER] = row->peer};
    for (int variant = BASE; variant < VARIANT_COUNT; variant++)
        if (names[variant])
            printf("   %5.2fx %s (%.2f)", get_median(ms[variant]) / current_ms, names[variant],
                   get_median(ms[variant]));
    g_autofree char *note =
        row->note_command ? run_shell(programs[CURRENT], row->note_command) : nullptr;
    printf("%s%s\n", note ? ", " : "", note ? g_strchomp(note) : "");
    fflush(stdout);
}

/* Runs a row for each line that list_command prints, with options `prefix`, the line, `suffix`. */
static void run_listed_rows(const char *kind, const char *list_command, const char *prefix,
                            const char *suffix) {
    g_autofree char *output = run_shell(programs[CURRENT], list_command);
    g_auto(GStrv) names = g_strsplit(output ? g_strchomp(output) : "", "\n", 0);
    for (char **name = names; *name; name++) {
        g_autofree char *title = g_strconcat(kind, " ", *name, nullptr);
        g_autofree char *options = g_strconcat("--input 1080.png ", prefix, *name, suffix, nullptr);
        run_row(&(BenchmarkRow){.name = title, .command = options}, time_frame);
    }
}

static void run_all_rows(void) {
    time_command(programs[CURRENT], shared_setup_command);
    puts("ms per frame, at 1080p unless stated; a ratio above 1 means that this build is faster");
    run_listed_rows("effect", "$NG list | grep -o '^[a-z0-9_]\\+'", "-e 'fx.add(\"", "\")'");
    run_listed_rows("preset", "$NG list --presets", "--preset '", "'");
    for (const BenchmarkRow *row = frame_rows; row->name; row++)
        run_row(row, time_frame);
    for (const BenchmarkRow *row = window_rows; row->name; row++)
        run_row(row, read_printed_time);
    puts("\nms for the whole command");
    for (const BenchmarkRow *row = command_rows; row->name; row++)
        run_row(row, time_command);
}

/* The baseline for `compare`: decodes the same files with libpng. */
static bool decode_png(const char *path) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&png, path))
        return false;
    png.format = PNG_FORMAT_BGRA;
    void *pixels = g_malloc((size_t)png.width * png.height * sizeof(uint32_t));
    bool ok = png_image_finish_read(&png, nullptr, pixels, 0, nullptr);
    g_free(pixels);
    return ok;
}

int main(int argc, char **argv) {
    if (argc == 4 && g_str_equal(argv[1], "--decode"))
        return decode_png(argv[2]) && decode_png(argv[3]) ? EXIT_SUCCESS : EXIT_FAILURE;
    g_autofree char *executable_path = g_file_read_link("/proc/self/exe", nullptr);
    g_autofree char *scratch_directory =
        argc < 3 ? nullptr : g_dir_make_tmp("nightglass-bench-XXXXXX", nullptr);
    if (!scratch_directory || chdir(scratch_directory) != 0) {
        fputs("usage: run-bench FILTER /path/to/nightglass [/path/to/base]\n", stderr);
        return EXIT_FAILURE;
    }
    filter = argv[1];
    programs[CURRENT] = argv[2];
    programs[BASE] = argv[3];
    g_setenv("BENCH", executable_path, TRUE);
    g_setenv("SCRATCH", scratch_directory, TRUE);
    g_setenv("XDG_CONFIG_HOME", scratch_directory, TRUE);
    g_setenv("SDL_AUDIODRIVER", "dummy", TRUE);
    g_setenv("LC_ALL", "C", TRUE);
    run_all_rows();
    time_command(programs[CURRENT], "rm -r \"$SCRATCH\"");
    return any_failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
